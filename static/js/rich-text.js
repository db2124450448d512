// From HTML to a post's text: what is pasted from a word processor, and what is selected in a post.

const BLOCKS = /^(P|DIV|H[1-6]|BLOCKQUOTE|PRE|UL|OL|TABLE|ASIDE|DETAILS)$/;
const MARKS = { bold: "**", italic: "*", struck: "~~" };
const CODES = { bold: "b", italic: "i", struck: "s" };
const LETTER = /[\p{L}\p{N}\p{M}]/u;
const SECRETS = ".passage, .roll, .foreign";

// Google Docs wraps everything in a <b> that its style then undoes, so the style has the last word.
function styleOf(element, outer) {
  const css = (name) => element.getAttribute("data-css")?.match(new RegExp(`(?:^|;)\\s*${name}\\s*:\\s*([^;]+)`, "i"))?.[1];
  const [weight, slant] = [css("font-weight"), css("font-style")];
  return {
    bold: weight ? /bold|[6-9]00/.test(weight) : outer.bold || /^(B|STRONG|H[1-6])$/.test(element.tagName),
    italic: slant ? /italic|oblique/.test(slant) : outer.italic || /^(I|EM)$/.test(element.tagName),
    struck: outer.struck || /^(S|DEL|STRIKE)$/.test(element.tagName) || /line-through/.test(css("text-decoration(?:-line)?")),
  };
}

// A link's words hold no bracket or line break, and its address nothing that would end it.
function linkOf(element, clean) {
  const address = element.getAttribute("href")?.trim().replace(/[\s[\]()<>]/g, (mark) => `%${mark.charCodeAt(0).toString(16).padStart(2, "0")}`);
  const typed = element.textContent;
  if (!/^(https?:\/\/|mailto:)/i.test(address ?? "") || !typed.trim()) return null;
  const words = toText(element, (text) => clean(text.replaceAll("[", "(").replaceAll("]", ")"))).replace(/\s+/g, " ");
  const link = typed.trim() === address ? address : words.includes("[") ? `[url=${address}]${words}[/url]` : `[${words}](${address})`;
  return `${/^\s/.test(typed) ? " " : ""}${link}${/\s$/.test(typed) ? " " : ""}`;
}

function* runsOf(parent, style, clean) {
  for (const node of parent.childNodes) {
    if (node.nodeType === Node.TEXT_NODE) {
      const kept = parent.closest?.("pre");
      yield { ...style, text: clean(kept ? node.data : node.data.replace(/\s+/g, " ")) };
    } else if (node.nodeType === Node.ELEMENT_NODE && !/^(SCRIPT|TITLE|SUMMARY)$/.test(node.tagName)) {
      const name = node.tagName;
      const edge = BLOCKS.test(name) && !node.closest("li, td") ? "\n\n" : "";
      const item = parent.tagName === "OL" ? `${[...parent.children].indexOf(node) + 1}. ` : "* ";
      const spoiler = node.matches("details.spoiler");
      yield { text: { BR: "\n", LI: `\n${item}`, TR: "\n", TD: " ", TH: " " }[name] ?? edge };
      if (spoiler) yield { text: "[spoiler]" };
      const link = name === "A" && linkOf(node, clean);
      if (link) yield { ...styleOf(node, style), text: link, link: true };
      else yield* runsOf(node, styleOf(node, style), clean);
      if (spoiler) yield { text: "[/spoiler]" };
      yield { text: edge };
    }
  }
}

// Marks hug their words and never cross a line, or Markdown would not read them. Inside a word they are forum codes.
function toText(root, clean = (text) => text) {
  let out = "";
  let gap = "";
  const open = [];
  const closeUntil = (fits, next = "") => {
    while (!open.every(({ mark }) => fits(mark))) {
      const { mark, at } = open.pop();
      const [before, words] = [out.slice(0, at), out.slice(at)];
      const inWord = LETTER.test(before.slice(-1) + next);
      out = inWord ? `${before}[${CODES[mark]}]${words}[/${CODES[mark]}]` : before + MARKS[mark] + words + MARKS[mark];
    }
  };
  for (const run of runsOf(root, {}, clean)) {
    for (const piece of run.text.match(/\s+|\S+/g) ?? []) {
      if (!piece.trim()) {
        gap += piece;
        continue;
      }
      const breaks = gap.split("\n").length - 1;
      closeUntil((mark) => run[mark] && !breaks, gap ? "" : piece[0]);
      out += breaks ? "\n".repeat(Math.min(breaks, 2)) : gap && " ";
      gap = "";
      // After "!", a link would be read as a picture.
      if (run.link && out.endsWith("!")) out = `${out.slice(0, -1)}\\!`;
      for (const mark of Object.keys(MARKS)) if (run[mark] && !open.some((one) => one.mark === mark)) open.push({ mark, at: out.length });
      out += piece;
    }
  }
  closeUntil(() => false);
  return out.trim();
}

// Brackets stay as they are, since people write their tags in Word too.
export function fromClipboard(html, prepare = () => {}) {
  // The page's security policy would refuse the styles, even in a document that is never shown.
  const inert = html.replace(/<style[^]*?<\/style>/gi, "").replace(/<[^<>]+>/g, (tag) => tag.replace(/\sstyle=/i, " data-css="));
  const { body } = new DOMParser().parseFromString(inert, "text/html");
  prepare(body);
  return toText(body);
}

// Secrets and cards are left out. Words from inside one go in a private passage, for the GM alone.
export function fromSelection(range, prose, privateWord) {
  if (!prose.contains(range.startContainer)) range.setStart(prose, 0);
  if (!prose.contains(range.endContainer)) range.setEnd(prose, prose.childNodes.length);
  const common = range.commonAncestorContainer;
  const around = common.nodeType === Node.ELEMENT_NODE ? common : common.parentElement;
  const copy = range.cloneContents();
  for (const secret of copy.querySelectorAll(`${SECRETS}, .passage-for`)) secret.remove();
  const text = toText(copy, (words) => words.replace(/[\\[*_`~]/g, "\\$&"));
  if (text && around.closest(SECRETS)) return `[${privateWord}]${text}[/${privateWord}]`;
  return text && around.closest(".spoiler") ? `[spoiler]${text}[/spoiler]` : text;
}
