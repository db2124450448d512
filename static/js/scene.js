// A scene's page: new and changed posts arrive by polling, and never disturb someone who is typing.
import { byId, make } from "./dom.js";
import { inTab, onDevice } from "./storage.js";

const POLL_EVERY = 10_000;

// Importing a scene's past moves its posts to later pages, so an older link may name a page that lacks its post.
const [, linked] = location.hash.match(/^#p-(\w+)$/) ?? [];
if (linked && !byId(`p-${linked}`)) {
  const permalink = `${location.pathname.replace(/\/\d{1,9}\/$/, "/")}p/${linked}/`;
  fetch(permalink, { redirect: "manual" }).then(({ type }) => type === "opaqueredirect" && location.replace(permalink));
}

// The crowd's turn ends at its post. Its paragraph stays on the device, and signing out must not warn of it.
if (linked && document.referrer && performance.getEntriesByType("navigation")[0]?.redirectCount) {
  const place = onDevice.names("crowd:").find((name) => name.endsWith(`:${new URL(document.referrer).pathname}`));
  if (place) onDevice.set(place, { ...onDevice.get(place), sent: true });
}

function poll() {
  if (!document.hidden && byId("poll")?.matches(":not(.htmx-request)")) htmx.trigger("#poll", "poll");
}

// A poll in flight may predate the reason for this request, so another is sent after it.
let again = false;
document.addEventListener("poll", ({ target }) => (again ||= target.matches(".htmx-request")), true);
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.target?.id !== "poll" || !again) return;
  again = false;
  setTimeout(() => htmx.trigger("#poll", "poll"));
});

// A card that was rolled first arrives again inside its post, and leaves the place where it stood alone.
function dropRepeats() {
  const seen = new Set();
  for (const element of [...document.querySelectorAll("#posts > [id], #posts .roll[id]")].reverse()) {
    if (seen.has(element.id)) element.remove();
    seen.add(element.id);
  }
  for (const place of document.querySelectorAll("#posts > .post-bare:not(:has(.roll))")) {
    place.replaceChildren();
    place.className = "";
  }
}

// A post that has changed takes the place of its old copy, and what the reader had unfolded stays so.
function amend(known) {
  for (const template of document.querySelectorAll("#posts > .amended")) {
    const post = document.importNode(template.content.firstElementChild, true);
    const old = byId(post.id);
    const folds = post.querySelectorAll(".prose details");
    old?.querySelectorAll(".prose details").forEach(({ open }, at) => folds[at]?.toggleAttribute("open", open));
    if (old) old.replaceWith(post);
    else byId(`p-${template.dataset.followedBy}`)?.before(post);
    known.add(post);
    template.remove();
  }
}

// The map's code is fetched when it is first opened. Its button comes and goes with the news.
const openMap = (link) => link && import("./map/play.js").then((map) => map.openMap(link), () => location.assign(link.href));

function updateMapHandle() {
  const news = byId("map-news");
  if (!news) byId("map-handle")?.remove();
  else if (!byId("map-handle")) byId("tracker-handle").after(news.content);
  news?.remove();
}

document.addEventListener("click", (event) => {
  if (!event.target.closest("#map-handle") || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  openMap(byId("map-handle"));
});
if (location.hash === "#map" || (byId("map-handle") && inTab.get(`map:${byId("map-handle").pathname}`))) {
  if (location.hash === "#map") history.replaceState(null, "", location.pathname);
  openMap(byId("map-handle"));
}

let before = null;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.target.id !== "poll") return;
  // Ignore the sign-in page that comes back once the session has expired.
  if (!new URL(detail.xhr.responseURL).pathname.endsWith("/news/")) detail.shouldSwap = false;
  if (!detail.shouldSwap) return;
  const form = byId("composer");
  const top = form?.getBoundingClientRect().top;
  const writing = form && top < innerHeight && (form.contains(document.activeElement) || byId("text").value);
  before = { top: writing ? top : null, posts: new Set(byId("posts").children) };
});

// The event fires once for each new element, and the first is enough.
document.addEventListener("htmx:afterSwap", ({ detail }) => {
  if (detail.target.id !== "poll" || !before) return;
  const { top, posts } = before;
  before = null;
  amend(posts);
  updateMapHandle();
  dropRepeats();
  if (top !== null) scrollBy({ top: byId("composer").getBoundingClientRect().top - top, behavior: "instant" });
  const arrived = [...document.querySelectorAll("#posts > .post")].filter((post) => !posts.has(post));
  document.dispatchEvent(new CustomEvent("candil:news", { detail: arrived }));
  if (!arrived.length) return;
  byId("arrivals").textContent = byId("arrivals").dataset.text;
  setTimeout(() => (byId("arrivals").textContent = ""), 5000);
});

document.addEventListener("htmx:responseError", ({ detail }) => {
  if (detail.target?.id !== "poll" || detail.xhr.status !== 404) return;
  const notice = { className: "alert alert-warning", role: "alert", textContent: byId("arrivals").dataset.gone };
  byId("poll").replaceChildren(make("p", notice));
  clearInterval(polling);
});

const polling = setInterval(poll, POLL_EVERY);
document.addEventListener("visibilitychange", poll);

// Selecting words in a post offers to quote just those.
function offerQuoting(offer) {
  let selected = null;

  document.addEventListener("selectionchange", () => {
    const selection = getSelection();
    const range = selection.isCollapsed ? null : selection.getRangeAt(0);
    const touched = range ? [...document.querySelectorAll("#posts article > .prose")].filter((prose) => range.intersectsNode(prose)) : [];
    const button = touched.length === 1 && touched[0].parentElement.querySelector("[name=quote]");
    offer.hidden = !button;
    if (button) selected = { range: range.cloneRange(), prose: touched[0], button };
  });

  offer.addEventListener("pointerdown", (event) => event.preventDefault());
  offer.addEventListener("click", async () => {
    const { range, prose, button } = selected;
    const value = (await import("./rich-text.js")).fromSelection(range, prose, offer.dataset.private);
    getSelection().removeAllRanges();
    if (!value) return;
    const field = make("input", { type: "hidden", name: "selection", value });
    button.form.append(field);
    button.form.requestSubmit(button);
    field.remove();
  });
}

if (byId("quote-selection")) offerQuoting(byId("quote-selection"));
