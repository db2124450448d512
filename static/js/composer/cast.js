// Whoever joins the scene while its page is open can be written as, and written to.
// Nobody is taken away: a tick that vanished would change who reads the post.
import { byId, make } from "../dom.js";
import { boxes, form } from "./form.js";

function tickBox(name, properties, className) {
  const label = make("label", { className });
  label.append(make("input", { type: "checkbox", className: className && "form-check-input", ...properties }), ` ${name}`);
  return label;
}

export function addNewcomers({ voices, addressees, next }) {
  const lacking = (choices, present) => choices.filter(([key]) => !present.some(({ value }) => value === key));
  const select = byId("voice");
  for (const [value, name] of lacking(voices, [...select.options])) select.add(new Option(name, value), select.length - 1);
  for (const [value, name, written] of lacking(addressees, boxes("to"))) {
    form.querySelector(".addressees").append(tickBox(name, { name: "to", value }, "form-check"));
    const forPassages = tickBox(name, {}, "form-check");
    forPassages.control.dataset.name = written;
    form.querySelector("[data-argument=names]").before(forPassages);
  }
  for (const [value, name] of lacking(next, boxes("next"))) {
    form.querySelector(".next-up label:last-of-type")?.after(tickBox(name, { name: "next", value }, ""));
  }
}
