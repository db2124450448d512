// What is in the composer's form. The text area is never replaced: what the server changes in it is spliced in around
// what was typed meanwhile.
import { byId } from "../dom.js";

export const [form, text] = ["composer", "text"].map(byId);
export const field = (name) => form.querySelector(`[name="${name}"]`);
export const editing = "editing" in form.dataset;
// The server keeps no draft of an edit.
export const drafted = !editing || "drafted" in form.dataset;
export const newKey = () => [...crypto.getRandomValues(new Uint8Array(10))].map((byte) => (byte % 36).toString(36)).join("");
export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

export const boxes = (name = "to") => [...form.querySelectorAll(`[name=${name}]`)];
const ticked = (name) => boxes(name).filter((box) => box.checked).map((box) => box.value).sort();
export const toEnd = () => text.setSelectionRange(text.value.length, text.value.length);

export function readForm() {
  if (editing) return { text: text.value };
  const to = ticked("to");
  return { text: text.value, voice: byId("voice").value, to: to.length || field("private").checked ? to : null, next: ticked("next") };
}

export function splice(start, end, words) {
  text.setRangeText(words, start, end, "preserve");
  form.dispatchEvent(new Event("candil:spliced"));
}

function difference(from, to) {
  let [start, tail] = [0, 0];
  const most = Math.min(from.length, to.length);
  while (start < most && from[start] === to[start]) start++;
  while (tail < most - start && from.at(-1 - tail) === to.at(-1 - tail)) tail++;
  return { start, end: from.length - tail, words: to.slice(start, to.length - tail) };
}

function rebase(from, to) {
  const { start, end, words } = difference(from, to);
  const typed = difference(from, text.value);
  const shift = text.value.length - from.length;
  const at = text.value.indexOf(from.slice(start, end));
  if (text.value === from || typed.start >= end) splice(start, end, words);
  else if (typed.end <= start) splice(start + shift, end + shift, words);
  else if (end > start && at >= 0) splice(at, at + end - start, words);
  else if (to) splice(text.value.length, text.value.length, `\n\n${to.includes(from) ? words : to}`);
}

// Applies to the form only the parts of `draft` that differ from `from`.
export function writeForm(draft, from) {
  if (draft.text !== from.text) rebase(from.text, draft.text);
  if (!from.text && text.value === draft.text) toEnd();
  if (editing) return;
  if (draft.voice !== from.voice && [...byId("voice").options].some(({ value }) => value === draft.voice)) byId("voice").value = draft.voice;
  if (!same(draft.next, from.next)) for (const box of boxes("next")) box.checked = draft.next?.includes(box.value) ?? false;
  if (same(draft.to, from.to)) return;
  field("private").checked = draft.to !== null;
  for (const box of boxes()) box.checked = draft.to?.includes(box.value) ?? false;
}
