// What changes under a card after it is drawn: who has answered, and what a roll still offers.
import { parse } from "./dom.js";
import { fetchHtml } from "./requests.js";

const feet = new Map();
const painted = new WeakMap();
const liveParts = () => [...document.querySelectorAll("[data-live]")];
let refreshes = 0;

export function renderLiveParts() {
  for (const part of liveParts()) {
    const html = feet.get(part.dataset.live);
    if (html === undefined || html === (painted.get(part) ?? part.innerHTML)) continue;
    painted.set(part, html);
    part.innerHTML = html;
  }
}

export async function refreshCards() {
  const keys = new Set(liveParts().map((part) => part.dataset.live).slice(-100));
  if (!keys.size) return;
  const { cards } = document.querySelector("script[data-stylesheet]").dataset;
  const turn = ++refreshes;
  const query = new URLSearchParams([...keys].map((key) => ["e", key]));
  const html = await fetchHtml(`${cards}?${query}`);
  if (html === null || turn !== refreshes) return;
  for (const key of keys) feet.set(key, "");
  for (const part of parse(html).children) feet.set(part.dataset.live, part.innerHTML);
  renderLiveParts();
}

document.addEventListener("candil:news", refreshCards);
if (document.querySelector("[data-revisable]")) refreshCards();
