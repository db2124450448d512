// A campaign page's editor: its buttons keep the selected words for some readers.
import { byId } from "./dom.js";
import { wrap } from "./typing.js";

const form = byId("page-form");

form.addEventListener("click", ({ target }) => {
  const [{ passage }, readers] = [form.dataset, target.dataset.private];
  if (readers !== undefined) wrap(form.elements.text, readers ? `[${passage}=${readers}]` : `[${passage}]`, `[/${passage}]`);
});
