// A scene's map. The server works out every distance and option; this shows them, and writes their tags in the draft.
import { byId, loadStyles, make } from "../dom.js";
import { fetchPart } from "../requests.js";
import { inTab } from "../storage.js";
import { loadLeaflet } from "../zoom.js";
import { MapCanvas, same, squareName } from "./canvas.js";

const WIDE = matchMedia("(min-width: 64rem)");
// Beside the scene, the map stays open from one page to the next.
const KEPT_OPEN = `map:${byId("map-handle").pathname}`;

const dialog = make("dialog", { id: "map", className: "map-stage" });
dialog.setAttribute("aria-labelledby", "map-title");
const part = (name) => dialog.querySelector(`.map-${name}`);
let [address, canvas, starting, timer] = [];
let [state, asked] = [{ actor: "", square: null }, 0];

async function fetchState({ actor = state.actor, at = state.square ? squareName(state.square) : "", radius = state.radius ?? "" } = {}) {
  const fields = new URLSearchParams({ as: actor, at, radius, terrain: state.stamp ?? "" });
  const composer = byId("composer");
  if (composer) {
    fields.set("draft", byId("text").value);
    fields.set("voice", composer.elements.voice?.value ?? "");
  }
  const response = await (composer ? fetchPart(address, { method: "POST", body: fields }) : fetchPart(`${address}?${fields}`));
  return response.json();
}

// `said`: the reader asked for this, so a screen reader tells the answer.
async function ask(question, { said = false } = {}) {
  clearTimeout(timer);
  const mine = ++asked;
  part("panel").ariaBusy = "true";
  const answer = await fetchState(question).catch((failure) => ({ failure }));
  if (mine !== asked) return;
  part("panel").ariaBusy = null;
  const problem = part("problem");
  problem.hidden = !answer.failure;
  if (answer.failure) return (problem.textContent = problem.dataset[answer.failure.status === 404 ? "gone" : "failed"]);
  show(answer);
  if (!said) return;
  part("panel").scrollTop = 0;
  part("said").textContent = [...dialog.querySelectorAll("[data-said]")].map((line) => line.textContent).join(". ");
  if (state.square ?? canvas.home) canvas.reveal(state.square ?? canvas.home);
}

function show(answer) {
  state = { ...answer, stamp: answer.terrain?.stamp ?? state.stamp };
  const { terrain, tokens, actor, planned, path, walk, run, aim, square } = state;
  if (terrain) canvas.setTerrain(terrain);
  const own = tokens.find(({ key }) => key === actor);
  canvas.home = own?.square;
  canvas.setTokens(planned.length ? [...tokens, { ...own, square: planned.at(-1), ghost: true }] : tokens, actor);
  canvas.shade("walk", walk);
  canvas.shade("run", run, [...walk, ...run]);
  canvas.trace("planned", planned);
  canvas.trace("path", path);
  canvas.trace("aim", aim ? [aim, square] : []);
  canvas.shade("area", state.area);
  canvas.setCursor(square ?? (canvas.container.matches(":focus-visible") ? canvas.cursor : null));

  const panel = part("panel");
  const [listed, focused] = [byId("map-list")?.open, panel.contains(document.activeElement) && document.activeElement];
  panel.innerHTML = answer.panel;
  byId("map-list").open = Boolean(listed);
  if (focused) ((focused.closest(".map-radius") && byId(focused.id)) || (panel.querySelector(square ? "[data-option] button" : "[data-to-draft]") ?? byId(focused.id)) || canvas.container).focus({ preventScroll: true });
}

function tap({ originalEvent }) {
  const square = canvas.aimedAt(originalEvent, state.tokens);
  choose(canvas.holds(square) ? square : null);
}

function choose(square) {
  const here = state.tokens.filter((token) => same(token.square, square));
  canvas.setCursor(square);
  // With nobody in hand, a token is picked up. A second tap on a target picks it up instead, if it is the reader's.
  const mine = here.length === 1 && state.playable.includes(here[0].key) && here[0].key;
  if (mine && mine !== state.actor && (!state.actor || same(state.square, square))) return ask({ actor: mine, at: "" }, { said: true });
  const home = mine === state.actor && !state.planned.length;
  return ask({ at: square && !home ? squareName(square) : "" }, { said: true });
}

function goToDraft() {
  if (dialog.matches(":modal")) dialog.close();
  byId("composer").scrollIntoView({ block: "center" });
  if (WIDE.matches) byId("text").focus();
}

function place(beside) {
  dialog.close();
  dialog.classList.toggle("map-beside", beside);
  dialog.querySelector("[data-widen]").setAttribute("aria-pressed", !beside);
  if (beside) dialog.show();
  else dialog.showModal();
  inTab.set(KEPT_OPEN, beside);
}

function listen() {
  canvas.view.on("click", tap);
  canvas.container.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key) || !canvas.cursor) return;
    event.preventDefault();
    choose(canvas.cursor);
  });
  dialog.addEventListener("click", (event) => {
    const control = event.target.closest("a, button");
    if (control?.matches("[data-close]")) dialog.close();
    else if (control?.matches("[data-widen]")) place(!dialog.matches(".map-beside"));
    else if (control?.matches("[data-to-draft]") && byId("composer")) goToDraft();
    else if (control?.matches("a[data-ask]")) {
      const query = new URL(control.href).searchParams;
      ask({ actor: query.get("as"), at: query.get("at") ?? "", radius: query.get("radius") ?? undefined }, { said: !query.has("radius") });
    } else {
      // The roll builder writes in the composer, which a full-screen map would cover.
      if (control?.matches("[data-dialog]") && dialog.matches(":modal")) dialog.close();
      return;
    }
    event.preventDefault();
  });
  dialog.addEventListener("submit", (event) => {
    const { elements, dataset } = event.target;
    if ("ask" in dataset) ask({ at: elements.at.value }, { said: true });
    else if (!byId("composer")) return;
    else {
      document.dispatchEvent(new CustomEvent("candil:plan", { detail: { text: elements.tag.value, replaces: elements.replaces.value } }));
      ask({ at: "" }).then(() => (part("said").textContent = part("draft")?.firstElementChild.textContent ?? ""));
    }
    event.preventDefault();
  });
  dialog.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
  dialog.addEventListener("close", () => dialog.open || inTab.remove(KEPT_OPEN));
  // The tracker needs the room that the map has.
  byId("tracker-handle").addEventListener("click", (event) => {
    if (!dialog.open) return;
    dialog.close();
    event.stopPropagation();
  });
  WIDE.addEventListener("change", () => dialog.open && place(WIDE.matches));

  const later = (wait) => {
    clearTimeout(timer);
    if (dialog.open) timer = setTimeout(() => ask({ at: canvas.cursor ? squareName(canvas.cursor) : "" }), wait);
  };
  document.addEventListener("candil:news", () => later(0));
  document.addEventListener("visibilitychange", () => document.hidden || later(0));
  // Only the tags of a draft matter to the map.
  const tags = () => String([byId("text").value.match(/\[[^\]]*\]/g), byId("composer").elements.voice?.value]);
  let last = byId("composer") && tags();
  document.addEventListener("input", ({ target }) => {
    if (!target.closest("#composer") || last === tags()) return;
    last = tags();
    later(500);
  });
}

async function start({ href, dataset }) {
  address = href;
  const [answer] = await Promise.all([fetchState(), loadLeaflet(), loadStyles(dataset.styles)]);
  dialog.innerHTML = answer.stage;
  byId("main").append(dialog);
  place(WIDE.matches);
  const onCursor = (square) => {
    // An answer on its way is about a square that has been left.
    asked++;
    clearTimeout(timer);
    timer = setTimeout(() => ask({ at: squareName(square) }, { said: true }), 200);
  };
  canvas = new MapCanvas(part("frame"), { onCursor });
  show(answer);
  canvas.open([canvas.home, ...answer.tokens.map(({ square }) => square)].filter(Boolean));
  listen();
}

// `link` leads to the map's own page, and has the address of its styles.
export async function openMap(link) {
  if (!canvas) return (starting ??= start(link).catch(() => location.assign(link.href)));
  if (!dialog.open) place(WIDE.matches);
  return ask();
}
