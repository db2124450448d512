// A thread copied from a forum's page keeps its bold, italics and links.

const { richText } = document.querySelector("script[data-rich-text]").dataset;
const { fromClipboard } = await import(richText);
const box = document.querySelector("[data-pasted-thread]");

box.addEventListener("paste", (event) => {
  const html = event.clipboardData.getData("text/html");
  // Cells copied from a spreadsheet are read by their tabs, which the conversion would lose.
  const isSpreadsheet = /google-sheets|Excel\.Sheet|LibreOffice/.test(html);
  const text = html && !isSpreadsheet && fromClipboard(html);
  if (!text) return;
  event.preventDefault();
  box.setRangeText(`${text}\n`, box.selectionStart, box.selectionEnd, "end");
});
