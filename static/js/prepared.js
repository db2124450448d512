// A prepared post's editor.
import { byId } from "./dom.js";
import { insertTag, wrap } from "./typing.js";

const [where, plan, opener] = ["id_where", "planned-scene", "open-builder"].map(byId);
const { text } = where.form.elements;
const [builder, suggestions] = [opener.href, opener.dataset.suggestions];

// Its scene is described only while it is a new one. The builder works in that scene, if it has been opened.
function follow() {
  plan.hidden = where.value !== "new";
  const scene = where.form.dataset.scenes.split(" ").includes(where.value) ? `${where.value}/` : "";
  [opener.href, opener.dataset.suggestions] = [builder + scene, suggestions + scene];
}

where.addEventListener("change", follow);
where.form.addEventListener("click", ({ target }) => (target.dataset.insert ? insertTag(text, target.dataset.insert) : follow()));
document.addEventListener("candil:insert", ({ detail }) => (detail.closer ? wrap(text, detail.text, detail.closer) : insertTag(text, detail.text)));
opener.hidden = false;
// Until its author has clicked in the text, a tag goes after it.
if (document.activeElement !== text) text.setSelectionRange(text.value.length, text.value.length);
follow();
