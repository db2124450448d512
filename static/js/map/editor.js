// The GM's editor. Nothing reaches the server, or the players, until it is saved.
import { byId } from "../dom.js";
import { csrfToken } from "../requests.js";
import { loadLeaflet } from "../zoom.js";
import { MapCanvas, same, squareName } from "./canvas.js";
import * as sketches from "./sketch.js";

const form = byId("map-editor");
const start = JSON.parse(byId("map-start").textContent);
await loadLeaflet();

const fields = form.elements;
const part = (name) => form.querySelector(`.map-${name}`);
const tool = () => fields.tool.value;
const isPaint = () => !["hand", "scale", "tokens"].includes(tool());
const earlier = [];
let sketch = { ...start.layout, tokens: start.tokens };
// The token in hand, the line dragged to set the scale, and the gesture under way.
let [chosen, ruler, gesture] = [null, null, null];
let [base, saved, lastCursor] = [start.base, false, null];

const canvas = new MapCanvas(part("frame"), {
  onCursor(square, { shiftKey }) {
    if (shiftKey && isPaint()) change(sketches.painted(sketch, tool(), [lastCursor ?? square, square]));
    lastCursor = square;
    describe(square);
  },
});

function draw() {
  const { columns, rows, ground, fog, tokens } = sketch;
  canvas.setTerrain({ columns, rows, ground, fog, picture: start.picture, box: sketches.pictureBox(sketch) });
  canvas.setTokens(tokens.filter(({ square }) => square), tool() === "tokens" && chosen);
  canvas.trace("path", ruler && tool() === "scale" ? ruler.map(([x, y]) => [x - 0.5, y - 0.5]) : []);
  for (const { key, square } of tokens) {
    const button = form.querySelector(`[data-token="${key}"]`);
    button.setAttribute("aria-pressed", key === chosen);
    button.querySelector("small").textContent = square ? squareName(square) : "";
  }
  const token = tokens.find(({ key }) => key === chosen);
  form.querySelector("[data-chosen]").hidden = !token;
  form.querySelector("[data-nobody-chosen]").hidden = Boolean(token);
  form.querySelector("[data-outsider]").hidden = !token?.outsider;
  fields.hiding.checked = Boolean(token?.hidden);
  fields["take-off"].disabled = !token?.square;
  fields.undo.disabled = !earlier.length;
}

function change(next, from = sketch) {
  if (JSON.stringify(next) !== JSON.stringify(from)) earlier.push(from);
  sketch = next;
  draw();
}

function undo() {
  sketch = earlier.pop() ?? sketch;
  draw();
  showNumbers();
}

function describe(square) {
  const [at, words] = [square[1] * sketch.columns + square[0], part("said").dataset];
  const names = sketch.tokens.filter((token) => same(token.square, square)).map(({ name }) => name);
  const facts = [squareName(square), { "#": words.wall, o: words.cover }[sketch.ground[at]], sketch.fog[at] === "?" && words.fog, ...names];
  part("said").textContent = facts.filter(Boolean).join(", ");
}

function complain(text) {
  Object.assign(part("problem"), { textContent: text, hidden: !text });
}

function useTool() {
  for (const element of form.querySelectorAll("[data-for]")) element.hidden = !element.dataset.for.split(" ").includes(tool());
  form.dataset.tool = tool();
  // One finger draws. With the tokens, it moves the map unless it starts on one.
  canvas.view.dragging[isPaint() || (tool() === "scale" && start.picture) ? "disable" : "enable"]();
  draw();
}

// Gestures. Each is a function of where the pointer is, and gives the sketch as it would be if it ended there.

const squareOf = (point) => point.map(Math.floor);
const tokenOn = (square) => sketch.tokens.findLast((token) => same(token.square, square));

function painting(origin) {
  const [before, first] = [sketch, squareOf(origin)];
  let last = first;
  return (point) => {
    if (fields.shape.value === "box") return sketches.painted(before, tool(), sketches.box(first, squareOf(point), { hollow: tool() === "wall" }));
    const stroke = sketches.line(last, (last = squareOf(point)));
    return sketches.painted(sketch, tool(), stroke);
  };
}

// `grip` is the way from the pointer to the token's centre, so that picking one up does not move it.
function carrying(key, grip = [0, 0]) {
  const before = sketch;
  chosen = key;
  return ([x, y], { clientX, clientY }) => {
    const point = [x + grip[0], y + grip[1]];
    const overTheMap = canvas.container.contains(document.elementFromPoint(clientX, clientY)) && canvas.holds(squareOf(point));
    return overTheMap ? sketches.withToken(before, key, { square: squareOf(point) }) : before;
  };
}

function measuring(origin) {
  return (point) => {
    ruler = [origin, point];
    return sketch;
  };
}

function begin(event, follow) {
  gesture = { follow, before: sketch, pointer: event.pointerId };
  move(event);
}

function move(event) {
  if (gesture?.pointer !== event.pointerId) return;
  sketch = gesture.follow(canvas.pointAt(event), event);
  draw();
}

function end({ pointerId, type }) {
  if (gesture?.pointer !== pointerId) return;
  const { before } = gesture;
  gesture = null;
  change(type === "pointerup" ? sketch : before, before);
  useTool();
  if (tool() !== "scale" || type !== "pointerup") return;
  fields.namedItem("length").disabled = !rulerLength();
  fields.namedItem("length").focus();
}

canvas.container.addEventListener("pointerdown", (event) => {
  // A second finger means a pinch, so what the first one drew was not meant.
  if (!event.isPrimary) return gesture && end({ pointerId: gesture.pointer });
  if (event.button) return;
  const point = canvas.pointAt(event);
  const token = tool() === "tokens" && tokenOn(canvas.aimedAt(event, sketch.tokens));
  if (token) canvas.view.dragging.disable();
  if (token) begin(event, carrying(token.key, token.square.map((at, axis) => at + 0.5 - point[axis])));
  else if (isPaint()) begin(event, painting(point));
  else if (tool() === "scale" && start.picture) begin(event, measuring(point));
}, true);
part("tray").addEventListener("pointerdown", (event) => {
  const key = event.target.closest("[data-token]")?.dataset.token;
  if (key && event.isPrimary && !event.button) begin(event, carrying(key));
});
part("tray").addEventListener("dragstart", (event) => event.preventDefault());
document.addEventListener("pointermove", move);
document.addEventListener("pointerup", end);
document.addEventListener("pointercancel", end);

// After placing someone by a tap, the next of the scene's cast is in hand.
function placeChosen(square) {
  const fresh = !sketch.tokens.find(({ key }) => key === chosen).square;
  const next = sketches.withToken(sketch, chosen, { square });
  if (fresh) chosen = next.tokens.find((token) => !token.square && !token.outsider)?.key ?? null;
  change(next);
  form.querySelector(`[data-token="${chosen}"]`)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

canvas.view.on("click", ({ originalEvent }) => {
  const square = squareOf(canvas.pointAt(originalEvent));
  if (tool() === "tokens" && chosen && canvas.holds(square) && !tokenOn(canvas.aimedAt(originalEvent, sketch.tokens))) placeChosen(square);
});
canvas.container.addEventListener("keydown", (event) => {
  const square = canvas.cursor;
  if (!["Enter", " "].includes(event.key) || !square) return;
  event.preventDefault();
  if (isPaint()) change(sketches.painted(sketch, tool(), [square]));
  else if (tool() === "tokens" && chosen) placeChosen(square);
  describe(square);
});

// The scale

const rulerLength = () => (ruler ? Math.hypot(ruler[1][0] - ruler[0][0], ruler[1][1] - ruler[0][1]) : 0);
const typed = (name) => Number(fields.namedItem(name)?.value.trim().replace(",", "."));

function showNumbers() {
  fields.columns.value = sketch.columns;
  fields.metres.value = (sketch.centimetres / 100).toLocaleString(document.documentElement.lang, { useGrouping: false });
  if (fields.rows) fields.rows.value = sketch.rows;
}

function rescale() {
  const { side, smallest, largest } = start.limits;
  const centimetres = Math.round(typed("metres") * 100);
  const measured = rulerLength() && fields.namedItem("length").value.trim();
  let shape = { columns: typed("columns"), rows: typed("rows") };
  if (measured) shape = sketches.gridFor(sketch, (typed("length") * 100) / centimetres / rulerLength(), ruler[0]);
  else if (start.picture) shape = shape.columns === sketch.columns ? sketch : sketches.gridFor(sketch, (shape.columns * 1000) / sketch.width);
  const fits = (count) => Number.isInteger(count) && count >= 1 && count <= side;
  const valid = fits(shape.columns) && fits(shape.rows) && centimetres >= smallest && centimetres <= largest && typed(measured ? "length" : "columns") > 0;
  complain(valid ? "" : part("problem").dataset.badScale);
  if (!valid) return;
  ruler = null;
  if (start.picture) Object.assign(fields.namedItem("length"), { value: "", disabled: true });
  change({ ...(start.picture ? sketches.rescaled(sketch, shape) : sketches.resized(sketch, shape.columns, shape.rows)), centimetres });
  showNumbers();
  canvas.fit();
}

// Saving

async function save() {
  const { tokens, ...layout } = sketch;
  const entry = ({ square, hidden }) => (square ? { square: squareName(square), hidden } : null);
  // On a map in play, only those whom the GM has moved are sent: the players may have moved the others meanwhile.
  const moved = tokens.filter((token, at) => !start.laid_out || JSON.stringify(entry(token)) !== JSON.stringify(entry(start.tokens[at])));
  const body = new URLSearchParams({ ...layout, base, csrfmiddlewaretoken: csrfToken(), tokens: JSON.stringify(Object.fromEntries(moved.map((one) => [one.key, entry(one)]))) });
  fields.save.disabled = true;
  const answer = await fetch(location.pathname, { method: "POST", body }).then((response) => response.json()).catch(() => ({}));
  base = answer.base ?? base;
  saved = Boolean(answer.next);
  if (saved) return location.assign(answer.next);
  fields.save.disabled = false;
  complain(answer.problem ?? part("problem").dataset.failed);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
form.addEventListener("keydown", (event) => {
  const typing = event.target.matches(".form-control");
  if (event.key === "Enter" && event.target.matches("input")) {
    // Enter in a field must not lay a half-drawn map before the players.
    event.preventDefault();
    if (typing) rescale();
  } else if (event.key === "z" && (event.ctrlKey || event.metaKey) && !typing) undo();
});
form.addEventListener("change", ({ target }) => {
  if (target.name === "tool") useTool();
  if (target.name === "hiding") change(sketches.withToken(sketch, chosen, { hidden: target.checked }));
});
form.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.token) {
    chosen = button.dataset.token;
    draw();
  } else if (button?.name === "undo") undo();
  else if (button?.name === "rescale") rescale();
  else if (button?.name === "take-off") change(sketches.withToken(sketch, chosen, { square: null }));
  else if (button?.name === "everywhere") change(sketches.painted(sketch, tool(), sketches.box([0, 0], [sketch.columns, sketch.rows])));
});
addEventListener("beforeunload", (event) => earlier.length && !saved && event.preventDefault());

fields.tool.value = location.hash === "#scale" ? "scale" : start.laid_out ? "tokens" : "wall";
useTool();
showNumbers();
canvas.view.invalidateSize();
canvas.fit();
form.dataset.ready = "";
