// Draws a map, for playing and for editing. A square is [column, row], and is one unit across.
import { surface, zoomToFit } from "../zoom.js";

const SVG = "http://www.w3.org/2000/svg";
const LAYERS = ["picture", "grid", "run", "walk", "walls", "cover", "fog", "area", "planned", "path", "aim", "tokens", "cursor"];
// In pixels: the smallest square that a thumb can hit, and the largest worth showing.
const [HANDY, LARGEST] = [22, 120];
// A tap within so many pixels of a token's centre is meant for it, however small the squares are.
const THUMB = 14;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function shape(name, attributes = {}, ...children) {
  const element = document.createElementNS(SVG, name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children.filter(Boolean));
  return element;
}

const letter = (number) => String.fromCharCode(65 + number);
const columnName = (column) => (column > 25 ? letter(Math.floor(column / 26) - 1) : "") + letter(column % 26);
export const squareName = ([column, row]) => `${columnName(column)}${row + 1}`;
export const same = (one, other) => Boolean(one && other) && one[0] === other[0] && one[1] === other[1];
const centre = ([column, row]) => `${column + 0.5} ${row + 0.5}`;
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

// Each side has its shape, so that none is told by colour alone.
const OUTLINES = {
  party: "M-45 0a45 45 0 0 0 90 0a45 45 0 0 0-90 0Z",
  foes: "M-27-45H27Q45-45 45-27V27Q45 45 27 45H-27Q-45 45-45 27V-27Q-45-45-27-45Z",
  third: "M0-50 45-25V25L0 50-45 25V-25Z",
};

function tokenShape(token, chosen) {
  const body = (properties) => shape("path", { d: OUTLINES[token.side], ...properties });
  const badge = (name, x, d) => shape("g", { class: `badge ${name}`, transform: `translate(${x} -33)` }, shape("circle", { r: 17 }), shape("path", { d }));
  const number = token.portrait && token.initials.match(/\d+$/)?.[0];
  const states = ["hidden", "down", "ghost"].filter((state) => token[state]);
  return shape(
    "g",
    { class: ["token", token.side, ...states].join(" "), "data-key": token.key },
    shape("title", {}, token.name),
    chosen && body({ class: "halo" }),
    body({ class: "body" }),
    shape("text", { y: 14, class: token.initials.length > 2 ? "long" : "" }, token.initials),
    token.portrait && shape("image", { href: token.portrait, x: -45, y: -45, width: 90, height: 90, "clip-path": `url(#map-${token.side})` }),
    body({ class: "rim" }),
    token.down && shape("path", { class: "cross", d: "M-30-30 30 30M30-30-30 30" }),
    token.hurt && !token.down && badge("hurt", 33, "M0-11C5-4 8 0 8 3A8 8 0 0 1-8 3C-8 0-5-4 0-11Z"),
    token.marked && badge("marked", -33, "M-3-11H3V3H-3ZM-3 6H3V11H-3Z"),
    number && shape("g", { class: "badge number", transform: "translate(31 31)" }, shape("circle", { r: 20 }), shape("text", { y: 10 }, number)),
  );
}

export class MapCanvas {
  // Leaflet must have been loaded. `onCursor(square, event)` hears the arrow keys.
  constructor(frame, { onCursor }) {
    this.container = frame.querySelector(".map-canvas");
    this.zoomToFit = (columns, rows) => zoomToFit(this.container, columns, rows);
    this.view = surface(this.container, { keyboard: false, doubleClickZoom: false, boxZoom: false, minZoom: -2, maxZoom: Math.log2(LARGEST) });
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, shape("g", { class: name })]));
    const clips = Object.entries(OUTLINES).map(([side, d]) => shape("clipPath", { id: `map-${side}` }, shape("path", { d })));
    this.svg = shape("svg", { class: "map-drawing", "aria-hidden": "true" }, shape("defs", {}, ...clips), ...Object.values(this.layers));
    this.rulers = ["columns", "rows"].map((name) => frame.appendChild(Object.assign(document.createElement("div"), { className: `map-ruler map-ruler-${name}` })));
    for (const ruler of this.rulers) ruler.setAttribute("aria-hidden", "true");
    this.view.on("move zoom resize", () => this.drawRulers());
    // From afar, tokens outgrow their squares, so that they can still be told apart.
    this.view.on("zoomend", () => this.svg.style.setProperty("--token-size", clamp(24 / 2 ** this.view.getZoom(), 1, 4)));
    frame.addEventListener("click", ({ target }) => {
      const control = target.closest("[data-zoom-by], [data-fit]")?.dataset;
      if (control?.zoomBy) this.view.zoomIn(control.zoomBy * 0.7);
      else if (control) this.fit();
    });
    this.container.addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key in ARROWS) onCursor(this.step(ARROWS[event.key]), event);
      else if (["+", "=", "-"].includes(event.key)) this.view.zoomIn(event.key === "-" ? -0.7 : 0.7);
      else return;
      event.preventDefault();
    });
  }

  // `ground` and `fog` have a character for each square. A picture fills `box`, or else all the squares.
  setTerrain({ left = 0, top = 0, columns, rows, ground, fog, picture, box }) {
    const resized = String([left, top, columns, rows]) !== String(Object.values(this.window ?? {}));
    this.window = { left, top, columns, rows };
    if (resized) this.frameWindow();
    const area = { x: left, y: top, width: columns, height: rows };
    if (resized || String([picture, Object.values(box ?? {})]) !== this.picture) {
      this.picture = String([picture, Object.values(box ?? {})]);
      this.layers.picture.replaceChildren(shape("rect", area), ...(picture ? [shape("image", { href: picture, preserveAspectRatio: "none", ...(box ?? area) })] : []));
    }
    this.svg.classList.toggle("has-picture", Boolean(picture));
    this.svg.classList.toggle("sees-under-fog", !ground.includes("?"));
    this.draw("walls", this.runs(ground, /#+/g));
    this.draw("fog", this.runs(fog, /\?+/g));
    const crates = [...ground.matchAll(/o/g)].map(({ index }) => `M${left + (index % columns) + 0.14} ${top + Math.floor(index / columns) + 0.14}h.72v.72h-.72zl.72 .72m0-.72l-.72 .72`);
    this.draw("cover", crates.join(""));
  }

  frameWindow() {
    const { left, top, columns, rows } = this.window;
    this.bounds = L.latLngBounds([top, left], [top + Math.max(rows, 1), left + Math.max(columns, 1)]);
    this.svg.setAttribute("viewBox", `${left} ${top} ${Math.max(columns, 1)} ${Math.max(rows, 1)}`);
    const lines = (count, line) => Array.from({ length: count + 1 }, (_, at) => line(at)).join("");
    this.draw("grid", lines(columns, (at) => `M${left + at} ${top}v${rows}`) + lines(rows, (at) => `M${left} ${top + at}h${columns}`));
    const least = Math.min(this.wholeZoom(), Math.log2(HANDY)) - 0.5;
    // Left below the new limit, Leaflet would start an animation, and ignore the view that is set next.
    if (!this.overlay || this.view.getZoom() < least) this.fit();
    this.overlay = this.overlay?.setBounds(this.bounds) ?? L.svgOverlay(this.svg, this.bounds).addTo(this.view);
    this.view.setMinZoom(least);
    this.view.setMaxBounds(L.latLngBounds([top - 8, left - 8], [top + rows + 8, left + columns + 8]).pad(0.25));
    this.drawRulers();
  }

  // The rulers take a little of each side.
  wholeZoom = () => Math.min(this.zoomToFit(this.window.columns * 1.13 || 1, this.window.rows * 1.13 || 1), 6);

  fit() {
    this.view.setView(this.bounds.getCenter(), this.wholeZoom(), { animate: false });
  }

  // The whole map if its squares are then large enough to tap. Otherwise, as many tokens as fit around the first.
  open(squares) {
    if (!squares.length || 2 ** this.wholeZoom() >= HANDY) return this.fit();
    const { left, top, columns, rows } = this.window;
    const spread = L.latLngBounds(squares.map(([column, row]) => [row + 0.5, column + 0.5]));
    const [least, most] = [spread.getSouthWest(), spread.getNorthEast()];
    const side = clamp(2 ** this.zoomToFit(most.lng - least.lng + 8, most.lat - least.lat + 8), HANDY, 2 * HANDY);
    const along = (middle, first, start, count, pixels) => {
      const half = pixels / side / 2 - 1;
      return count < 2 * half ? start + count / 2 : clamp(clamp(middle, first - half + 3, first + half - 2), start + half, start + count - half);
    };
    const { lat, lng } = spread.getCenter();
    const middle = [along(lat, squares[0][1], top, rows, this.container.clientHeight), along(lng, squares[0][0], left, columns, this.container.clientWidth)];
    this.view.setView(middle, Math.log2(side), { animate: false });
  }

  draw(layer, ...outlines) {
    this.layers[layer].replaceChildren(...outlines.filter(Boolean).map((d) => shape("path", { d })));
  }

  // One rectangle for each run of matching squares in a row.
  runs(squares, pattern) {
    const { left, top, columns, rows } = this.window;
    const row = (at) => [...squares.slice(at * columns, (at + 1) * columns).matchAll(pattern)].map(({ index, 0: { length } }) => `M${left + index} ${top + at}h${length}v1h${-length}z`);
    return Array.from({ length: rows }, (_, at) => row(at).join("")).join("");
  }

  // Tints `squares`, and draws a line around `within`.
  shade(layer, squares, within = squares) {
    const inside = new Set(within.map(String));
    const edges = within.flatMap(([x, y]) => [
      inside.has(`${x},${y - 1}`) ? "" : `M${x} ${y}h1`,
      inside.has(`${x},${y + 1}`) ? "" : `M${x} ${y + 1}h1`,
      inside.has(`${x - 1},${y}`) ? "" : `M${x} ${y}v1`,
      inside.has(`${x + 1},${y}`) ? "" : `M${x + 1} ${y}v1`,
    ]);
    this.draw(layer, ...(squares.length ? [squares.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join(""), edges.join("")] : []));
  }

  // Twice: a pale casing, and the line inside it.
  trace(layer, squares) {
    const line = squares.length > 1 && `M${squares.map(centre).join("L")}`;
    this.draw(layer, line, line);
  }

  setTokens(tokens, chosen) {
    const drawn = tokens.map((token) => {
      const sharing = tokens.filter((other) => same(other.square, token.square));
      const [angle, apart] = [2 * Math.PI * (sharing.indexOf(token) / sharing.length + 5 / 8), sharing.length > 1 ? 0.27 : 0];
      const element = tokenShape(token, token.key === chosen && !token.ghost);
      const place = centre([token.square[0] + apart * Math.cos(angle), token.square[1] + apart * Math.sin(angle)]);
      return shape("g", { transform: `translate(${place}) scale(${apart ? 0.0066 : 0.01})` }, element);
    });
    this.layers.tokens.replaceChildren(...drawn);
  }

  setCursor(square) {
    this.cursor = square;
    const outline = square && `M${square[0]} ${square[1]}h1v1h-1z`;
    this.draw("cursor", outline, outline);
    this.drawRulers();
  }

  reveal([column, row]) {
    this.view.panInside([row + 0.5, column + 0.5], { padding: [55, 55] });
  }

  step([right, down]) {
    const { left, top, columns, rows } = this.window;
    const { lat, lng } = this.view.getCenter();
    const [column, row] = this.cursor ?? this.home ?? [Math.floor(lng), Math.floor(lat)];
    const square = [clamp(column + right, left, left + columns - 1), clamp(row + down, top, top + rows - 1)];
    this.setCursor(square);
    this.reveal(square);
    return square;
  }

  // The point under the pointer, in squares and their fractions.
  pointAt(event) {
    const { lat, lng } = this.view.mouseEventToLatLng(event);
    return [lng, lat];
  }

  // The square under the pointer, or that of the token which it is nearly on.
  aimedAt(event, tokens) {
    const [x, y] = this.pointAt(event);
    const pixelsTo = ([column, row]) => Math.hypot(column + 0.5 - x, row + 0.5 - y) * 2 ** this.view.getZoom();
    const near = tokens.map(({ square }) => square).filter((square) => square && pixelsTo(square) < THUMB);
    return near.sort((one, other) => pixelsTo(one) - pixelsTo(other))[0] ?? [Math.floor(x), Math.floor(y)];
  }

  holds([column, row]) {
    const { left, top, columns, rows } = this.window;
    return column >= left && row >= top && column < left + columns && row < top + rows;
  }

  // The coordinates stay along the edges, however the map is moved. When squares are small, some are skipped.
  drawRulers() {
    if (!this.overlay) return;
    const { left, top, columns, rows } = this.window;
    const [side, corner] = [2 ** this.view.getZoom(), this.view.latLngToContainerPoint([top, left])];
    const fill = (axis, first, count, start, room, name) => {
      const every = Math.ceil(22 / side);
      const chosen = this.cursor?.[axis];
      const labels = [];
      for (let at = first; at < first + count; at++) {
        const place = start + (at - first + 0.5) * side;
        const due = at === chosen || (at % every === 0 && !(Math.abs(at - chosen) < every));
        if (!due || place < 24 || place > room) continue;
        const label = Object.assign(document.createElement(at === chosen ? "b" : "span"), { textContent: name(at) });
        label.style[axis ? "top" : "left"] = `${place}px`;
        labels.push(label);
      }
      this.rulers[axis].replaceChildren(...labels);
    };
    fill(0, left, columns, corner.x, this.container.clientWidth, columnName);
    fill(1, top, rows, corner.y, this.container.clientHeight, (row) => row + 1);
  }
}
