// The toolbar's bold, italics and quotation. Each is a toggle: it is removed if the whole selection has it.
import { insert, wrap } from "../typing.js";

const STYLES = { bold: { stars: "**", code: "b" }, italic: { stars: "*", code: "i" } };
const LETTER = /[\p{L}\p{N}\p{M}]/u;
// Emphasis ends at a line's end, a table's cell or a block's edge. The separators are kept when splitting.
const EDGE = /(\n|\||\[\/?(?:privado|private|percibir|notice|idioma|language|spoiler|notas|ooc|quote|list|\*)(?:[\s=:][^[\]]*)?\])/i;
const LINE_MARKS = /^(?:\s*(?:>(?=[\s\p{L}])|(?:\*|#{1,6}|\d+[.)])(?=\s)))*/u;
const NO_WORDS = /^(?:[-:*_~\s]*|```.*|~~~.*)$/;

// The words without that style, or null if it is not around them all.
function without({ stars, code }, words) {
  const [, around, inside] = words.match(/^(\*{1,3})([^*]+)\1$/) ?? [];
  if (around === stars || around === "***") return words.slice(stars.length, -stars.length);
  const [, found, coded] = words.match(/^\[([bi])\]((?:(?!\[\/\1\]).)*)\[\/\1\]$/) ?? [];
  if (found === code) return coded;
  const inner = (inside ?? coded) && without({ stars, code }, inside ?? coded);
  return inner ? words.replace(inside ?? coded, () => inner) : null;
}

// Asterisks are only read at the edges of words, and among no others. Elsewhere the forums' codes do the job.
function styled({ stars, code }, { words, before, after }) {
  const fits = !/[\p{L}\p{N}\p{M}*\\]/u.test(before + after) && LETTER.test(words) && /^(\*{0,2})[^*\\]+\1$/.test(words);
  return fits ? stars + words + stars : `[${code}]${words}[/${code}]`;
}

// With nothing selected, the word at the caret. Marks that hug the selection are part of it.
function selectionOf({ value, selectionStart: start, selectionEnd: end }) {
  if (start === end) {
    while (LETTER.test(value[start - 1] ?? "")) start--;
    while (LETTER.test(value[end] ?? "")) end++;
  }
  for (;;) {
    const opener = value.slice(Math.max(0, start - 3), start).match(/\*$|\[[bi]\]$/)?.[0];
    const closer = opener?.replace("[", "[/");
    if (!opener || !value.startsWith(closer, end)) return [start, end];
    [start, end] = [start - opener.length, end + closer.length];
  }
}

function emphasise(style, text) {
  const { value } = text;
  const [start, end] = selectionOf(text);
  if (!/[^\s*]/.test(value.slice(start, end))) {
    text.selectionStart = text.selectionEnd;
    return wrap(text, style.stars, style.stars);
  }
  let at = start;
  const parts = value.slice(start, end).split(EDGE).map((typed, index) => {
    const marks = at === 0 || value[at - 1] === "\n" ? typed.match(LINE_MARKS)[0] : "";
    const words = index % 2 || NO_WORDS.test(typed.trim()) ? "" : typed.slice(marks.length).trim();
    const from = typed.indexOf(words, marks.length);
    const [before = "", after = ""] = [value[at + from - 1], value[at + from + words.length]];
    at += typed.length;
    return { typed, words, from, before, after, plain: without(style, words) };
  });
  const undo = parts.every(({ words, plain }) => !words || plain);
  const changed = parts.map((part) => {
    const { typed, words, from, plain } = part;
    if (!words || (plain && !undo)) return typed;
    return typed.slice(0, from) + (undo ? plain : styled(style, part)) + typed.slice(from + words.length);
  });
  const caret = text.selectionStart === text.selectionEnd;
  const whole = replace(start, end, changed.join(""), text);
  // The words stay selected without their marks, so that typing goes on inside them.
  const [, opener, closer] = whole.match(/^((?:\*|\[[bi]\])*)[^*\n[]+((?:\*|\[\/[bi]\])*)$/) ?? ["", "", ""];
  const last = start + whole.length - closer.length;
  text.setSelectionRange(caret ? last : start + opener.length, last);
}

function quote(text) {
  const { value, selectionStart, selectionEnd } = text;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  const end = `${value}\n`.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const lines = value.slice(start, end).split("\n");
  const undo = lines.every((line) => /^>(\s|$)/.test(line));
  const whole = replace(start, end, lines.map((line) => (undo ? line.slice(2) : `> ${line}`)).join("\n"), text);
  if (selectionStart < selectionEnd) text.setSelectionRange(start, start + whole.length);
}

function replace(start, end, words, text) {
  text.setSelectionRange(start, end);
  insert(text, words);
  return words;
}

export function format(name, text) {
  if (name === "quote") quote(text);
  else emphasise(STYLES[name], text);
}
