// What is typed in a form with data-kept-as stays on this device until the site has taken it.
// A form that has come back with mistakes or a preview carries data-sent: what it holds is then the newer copy.
import { byId } from "./dom.js";
import { inTab, onDevice } from "./storage.js";

const placeOf = (form) => `${form.dataset.keptAs}:${location.pathname}`;

// `read` gives what the form holds, and `restore` puts a kept copy back.
function keep(form, read, restore) {
  const kept = onDevice.get(placeOf(form));
  const save = () => onDevice.set(placeOf(form), read());
  if ("sent" in form.dataset) save();
  else if (kept && JSON.stringify(kept) !== JSON.stringify(read())) restore(kept);
  form.addEventListener("input", save);
  return save;
}

// An ordinary form has been taken when the page that follows it says "#sent".
function keepUntilSent(form) {
  const notice = form.querySelector("[data-recovered]");
  // Readers are kept, so that a secret never comes back as public. So are an edit form's digests and a page's names, so
  // that a change made meanwhile shows as a conflict.
  const fields = [...form.querySelectorAll("textarea, select, input:not([type=hidden], [type=file]), [name=shown], [name=names]")];
  const isTick = (field) => field.type === "radio" || field.type === "checkbox";
  const nameOf = (field) => (isTick(field) ? `${field.name}:${field.value}` : field.name);
  const read = () => Object.fromEntries(fields.map((field) => [nameOf(field), isTick(field) ? field.checked : field.value]));
  const drawn = read();

  function write(copy) {
    for (const field of fields) {
      if (isTick(field)) field.checked = copy[nameOf(field)] ?? false;
      else field.value = copy[field.name] ?? (field.type === "hidden" ? "" : field.value);
    }
  }

  keep(form, read, (kept) => {
    write(kept);
    notice.hidden = false;
  });
  form.addEventListener("submit", () => inTab.set("form-sent", placeOf(form)));
  form.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-cancel], [data-recovered] button")) return;
    onDevice.remove(placeOf(form));
    write(drawn);
    notice.hidden = true;
  });
}

// A form that htmx sends has been taken when this same page answers.
function keepUntilSwapped(form) {
  const fields = [...form.querySelectorAll("textarea, input[type=text]")];
  keep(form, () => fields.map(({ value }) => value), (kept) => kept.forEach((value, at) => (fields[at].value = value)));
  byId(form.getAttribute("hx-target").slice(1)).addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.shouldSwap && new URL(detail.xhr.responseURL).pathname === location.pathname) return onDevice.remove(placeOf(form));
    // The sign-in has run out, or the site has failed: the page itself will say which.
    detail.shouldSwap = false;
    form.submit();
  });
}

// A form that makes a post has been taken when its key is among those in data-published.
function keepUntilPublished(form) {
  const { text, key } = form.elements;
  if (!text) return;
  const read = () => ({ key: key.value, text: text.value });
  const save = keep(form, read, (kept) => {
    if (!form.dataset.published.split(" ").includes(kept.key)) text.value ||= kept.text;
  });
  // The copy takes this page's key, under which its text will be published.
  save();
  // scene.js marks the copy as sent. Coming back to this page takes the mark off.
  addEventListener("pageshow", save);
}

function start() {
  const form = document.querySelector("form[data-kept-as]:not([data-ready])");
  if (!form) return;
  form.dataset.ready = "";
  if (form.hasAttribute("hx-post")) keepUntilSwapped(form);
  else if ("published" in form.dataset) keepUntilPublished(form);
  else keepUntilSent(form);
}

if (location.hash === "#sent") {
  onDevice.remove(inTab.get("form-sent"));
  inTab.remove("form-sent");
  history.replaceState(null, "", location.pathname);
}
start();
document.addEventListener("htmx:load", start);
