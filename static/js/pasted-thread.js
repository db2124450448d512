// A thread copied from a forum's page keeps its bold, italics and links.
import { fromClipboard } from "./rich-text.js";

const box = document.querySelector("[data-pasted-thread]");

// Forums lay their pages out with these. Run together, they would hide a name, a date or a line such as "Private to Ana:".
const LAYOUT = "table, tbody, tr, td, th, dl, dt, dd, article, section, header, footer, fieldset, legend, summary, cite, li:has(div, p)";
const SECRETS = "[class*=priva i], [class*=secret i], [class*=whisper i], [class*=susurr i], [class*=ocult i]";

function block(body, ...content) {
  const element = body.ownerDocument.createElement("div");
  element.append(...content);
  return element;
}

function keepLines(body) {
  for (const [selector, code] of [[SECRETS, "private"], ["blockquote:has(cite)", "quote"]]) {
    for (const element of body.querySelectorAll(selector)) {
      if (!element.textContent.trim()) continue;
      element.prepend(block(body, `[${code}]`));
      element.append(block(body, `[/${code}]`));
    }
  }
  for (const element of body.querySelectorAll(LAYOUT)) element.replaceWith(block(body, ...element.childNodes));
}

box.addEventListener("paste", (event) => {
  const html = event.clipboardData.getData("text/html");
  // Cells copied from a spreadsheet are read by their tabs, which the conversion would lose.
  const isSpreadsheet = /google-sheets|Excel\.Sheet|LibreOffice/.test(html);
  const text = html && !isSpreadsheet && fromClipboard(html, keepLines);
  if (!text) return;
  event.preventDefault();
  box.setRangeText(`${text}\n`, box.selectionStart, box.selectionEnd, "end");
});
