// The copy on this device: one for each writer and tab, holding only what the server does not have yet.
import { byId } from "../dom.js";
import { onDevice } from "../storage.js";
import { editing, field, form, newKey, readForm, same, text, writeForm } from "./form.js";

const storagePrefix = `draft:${field("owner").value}:${form.dataset.place}:`;
const tab = storagePrefix + newKey();
const COPIED_FIELDS = ["key", "follows", "base"];
// What the server has, and whether the last copy could be stored.
let saved, copied;
// The names of copies for another voice or other readers.
let waiting = [];

export const unsaved = () => !same(readForm(), saved);
export const markSaved = (draft) => (saved = draft);
export const wouldBeLost = () => unsaved() && !copied;
export const hasBeenTypedIn = () => copied !== undefined;

export function saveLocalCopy() {
  const fields = Object.fromEntries(COPIED_FIELDS.map((name) => [name, field(name)?.value]));
  copied = unsaved() ? onDevice.set(tab, { draft: readForm(), ...fields }) : onDevice.remove(tab);
}

// Restores local copies. Texts are joined only if they have the same voice and readers; the rest are offered later.
function recover(names) {
  const copies = names.map((name) => ({ name, ...onDevice.get(name) })).filter(({ draft }) => draft);
  const typed = unsaved() && text.value.trim() ? [readForm()] : [];
  const [first] = [...typed, ...copies.map(({ draft }) => draft).sort((one, other) => !one.text.trim() - !other.text.trim())];
  const alike = copies.filter(({ draft }) => same([draft.voice, draft.to], [first.voice, first.to]));
  waiting = copies.filter((copy) => !alike.includes(copy) && copy.draft.text.trim()).map(({ name }) => name);
  if (!editing) byId("waiting-copy").hidden = !waiting.length;
  if (!alike.length) return;
  const texts = [...alike.map(({ draft }) => draft), ...typed].map((draft) => draft.text);
  const whole = [...new Set(texts)].filter((one, _, all) => !all.some((other) => other !== one && other.includes(one)));
  writeForm({ ...alike[0].draft, text: whole.join("\n\n") }, readForm());
  if (editing) byId("recovered").hidden = !unsaved();
  if (unsaved()) for (const name of COPIED_FIELDS) if (field(name)) field(name).value = alike[0][name] ?? "";
  saveLocalCopy();
  if (copied) for (const { name } of copies) if (!waiting.includes(name)) onDevice.remove(name);
}

export const recoverOtherTabs = () => recover(onDevice.names(storagePrefix).filter((name) => name !== tab));

export function recoverWaiting() {
  if (waiting.length && !unsaved() && !text.value.trim()) recover(waiting);
}

export function dropLocalCopy() {
  saved = readForm();
  saveLocalCopy();
}
