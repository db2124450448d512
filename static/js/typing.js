// Writing in a text area on its author's behalf. Each of these ends in an input event, as typing does.

// With execCommand where possible, so that the browser's undo works.
export function insert(text, words) {
  text.focus();
  if (document.activeElement === text && document.execCommand("insertText", false, words)) return;
  text.setRangeText(words, text.selectionStart, text.selectionEnd, "end");
  text.dispatchEvent(new Event("input", { bubbles: true }));
}

// Wraps the selection, which stays selected.
export function wrap(text, opener, closer) {
  const inside = text.selectionStart + opener.length;
  const words = text.value.slice(text.selectionStart, text.selectionEnd);
  insert(text, opener + words + closer);
  text.setSelectionRange(inside, inside + words.length);
}

// Puts a tag after the selection, apart from the words beside it. Returns where it starts.
export function insertTag(text, tag) {
  const start = text.selectionEnd;
  const space = /\S/.test(text.value[start - 1] ?? "") ? " " : "";
  text.selectionStart = start;
  insert(text, `${space}${tag}${/\s/.test(text.value[start] ?? "") ? "" : " "}`);
  return start + space.length;
}

// A place in a text. The server counts characters, and the browser UTF-16 units.
export const toCharacters = (words, units) => [...words.slice(0, units)].length;
export const toUnits = (words, characters) => [...words].slice(0, characters).join("").length;
