// The rulebook's forms: rows that come and go, and the roll builder writing into a field.
import { byId, toggleAll } from "./dom.js";

const form = byId("entry-form");
let target, replaces;

function addRow(button) {
  const last = button.previousElementSibling;
  const row = last.cloneNode(true);
  clear(row);
  last.after(row);
  row.querySelector("input, select").focus();
}

function clear(row) {
  for (const control of row.querySelectorAll("input, select")) control.value = "";
}

function dropRow(row) {
  const list = row.parentElement;
  if (list.querySelectorAll(".field-row").length > 1) row.remove();
  else clear(row);
  list.dispatchEvent(new Event("input", { bubbles: true }));
}

function build(button) {
  target = button.closest(".field-row").querySelector("textarea, [data-tags]");
  replaces = button.dataset.builds === "roll";
  const detail = `${form.dataset.builder}?writes=${button.dataset.builds}`;
  document.dispatchEvent(new CustomEvent("candil:build", { detail }));
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.matches("[data-add-row]")) addRow(button);
  else if (button?.matches("[data-drop-row]")) dropRow(button.closest(".field-row"));
  else if (button?.matches("[data-builds]")) build(button);
  else if (button?.matches("[data-tick-all]")) toggleAll(button.form.querySelectorAll("[type=checkbox]:enabled"));
});

document.addEventListener("candil:insert", ({ detail: { text } }) => {
  target.value = replaces ? text : `${target.value.trim()} ${text}`.trim();
  form.dataset.unsaved = "";
});

// The browser asks before a page with unsaved work is left.
function guardUnsavedWork() {
  const settle = () => delete form.dataset.unsaved;
  form.addEventListener("input", () => (form.dataset.unsaved = ""));
  form.querySelector("[data-cancel]").addEventListener("click", settle);
  document.addEventListener("submit", ({ target }) => target.closest("dialog") || settle());
  window.addEventListener("beforeunload", (event) => "unsaved" in form.dataset && event.preventDefault());
}

if (form) guardUnsavedWork();
