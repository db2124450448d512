// The tracker is fetched after its scene's page, and again when there is news. So are the rolls of a declared round.
import { byId, toggleAll } from "./dom.js";
import { fetchHtml } from "./requests.js";

const [tracker, body, handle] = ["tracker", "tracker-body", "tracker-handle"].map(byId);
let [stale, asked] = [false, 0];

function afterRender() {
  const said = body.querySelector(".tracker")?.dataset;
  if (!said) return;
  // The form that started a fight or a round is at the foot, and who acts first is at the top.
  if (handle.textContent.split(" · ")[0] !== said.handle.split(" · ")[0]) tracker.scrollTop = 0;
  handle.textContent = said.handle;
  handle.classList.toggle("btn-primary", "mine" in said);
  document.dispatchEvent(new Event("candil:tracker"));
}

// A form that the GM is filling in is left alone until it is closed or sent.
async function refresh() {
  const mine = ++asked;
  const html = await fetchHtml(tracker.dataset.url);
  if (mine !== asked || html === null) return;
  stale = Boolean(body.querySelector("details[open][data-edited], .htmx-request"));
  if (stale) return;
  const focused = body.contains(document.activeElement) && document.activeElement.id;
  const problem = body.querySelector(".alert-danger");
  const opened = [...body.querySelectorAll("details[open]")].map(({ id }) => id);
  body.innerHTML = html;
  for (const id of opened) byId(id)?.setAttribute("open", "");
  if (problem?.dataset.fresh) body.querySelector("header").after(problem);
  htmx.process(body);
  if (focused) byId(focused)?.focus({ preventScroll: true });
  afterRender();
}

async function fetchRolls() {
  const posts = [...document.querySelectorAll("#posts > .post:has(.roll-declared)")].slice(-60);
  if (!posts.length) return;
  const query = new URLSearchParams(posts.map(({ id }) => ["post", id.slice("p-".length)]));
  const fresh = new DOMParser().parseFromString((await fetchHtml(`${tracker.dataset.url}posts/?${query}`)) ?? "", "text/html");
  const missing = [...fresh.querySelectorAll(".roll[id]")].filter(({ id }) => !byId(id));
  for (const card of missing) {
    const cards = [...card.closest(".post").querySelectorAll(".roll[id]")];
    byId(cards[cards.indexOf(card) - 1]?.id)?.after(card.cloneNode(true));
  }
  for (const fold of new Set(missing.map((card) => card.closest(".rolls")))) {
    byId(fold?.querySelector(".roll[id]").id)?.closest(".rolls")?.querySelector("summary").replaceWith(fold.querySelector("summary"));
  }
  if (missing.some(({ id }) => byId(id))) document.dispatchEvent(new CustomEvent("candil:news", { detail: [] }));
}

document.addEventListener("candil:news", ({ detail }) => {
  if (!detail.length) return;
  refresh();
  fetchRolls();
});
// A form that changes a sheet leaves no post, and so no news.
document.addEventListener("candil:ruling", refresh);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
tracker.addEventListener("toggle", ({ target }) => stale && !target.open && refresh(), true);

// On a narrow screen the tracker is a drawer. It does not use the popover API, which iOS 16 lacks.
const place = tracker.parentElement;
const isOpen = () => place.matches(".tracker-open");

function setOpen(open) {
  if (open === isOpen()) return;
  if (!open && tracker.contains(document.activeElement)) handle.focus({ preventScroll: true });
  place.classList.toggle("tracker-open", open);
  handle.setAttribute("aria-expanded", open);
  if (open) refresh();
}

place.addEventListener("click", ({ target }) => {
  if (target === handle) setOpen(!isOpen());
  // A click on the backdrop has the drawer's container as its target.
  else if (target === place || target.closest(".tracker-close")) setOpen(false);
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && setOpen(false));
// Left open, it would cover whatever the keyboard reaches next.
document.addEventListener("focusin", ({ target }) => {
  if (!place.contains(target) && !target.contains(place) && !target.closest("dialog")) setOpen(false);
});

body.addEventListener("input", ({ target }) => target.closest("details[name]")?.setAttribute("data-edited", ""));
// On a phone the drawer would stay over the post that the builder writes.
document.addEventListener("candil:insert", () => setOpen(false));

body.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!new URL(detail.xhr.responseURL).pathname.endsWith("/tracker/")) location.reload();
});
body.addEventListener("htmx:afterSwap", () => {
  [stale, asked] = [false, asked + 1];
  afterRender();
  // The news that caused this refusal is about to arrive, and its refresh must not wipe the message away.
  const problem = body.querySelector(".alert-danger");
  if (problem) {
    problem.dataset.fresh = "yes";
    setTimeout(() => delete problem.dataset.fresh, 8000);
  }
  byId("tracker-title").focus({ preventScroll: !problem });
  if (byId("poll")) htmx.trigger("#poll", "poll");
});

byId("next-everyone")?.addEventListener("click", () => {
  const boxes = document.querySelectorAll("#composer [name=next]");
  toggleAll(boxes);
  boxes[0].dispatchEvent(new Event("input", { bubbles: true }));
});

// Not every browser unfolds the crowd's card for a link to one of its rolls.
const unfold = () => byId(location.hash.slice(1))?.closest(".rolls")?.setAttribute("open", "");
addEventListener("hashchange", unfold);
unfold();

refresh();
