// What is typed in a form that is sent without leaving the page stays on this device until the site has taken it.
htmx.onLoad(() => {
  const form = document.querySelector("form[data-kept-in-place]:not([data-ready])");
  if (!form) return;
  form.dataset.ready = "";
  const place = `candil:form:${form.dataset.keptInPlace}:${location.pathname}`;
  const fields = [...form.querySelectorAll("textarea, input[type=text]")];
  const keep = () => localStorage.setItem(place, JSON.stringify(fields.map((field) => field.value)));
  if ("sent" in form.dataset) keep();
  else JSON.parse(localStorage.getItem(place))?.forEach((value, at) => (fields[at].value = value));
  form.addEventListener("input", keep);
  document.getElementById(form.getAttribute("hx-target").slice(1)).addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.shouldSwap && new URL(detail.xhr.responseURL).pathname === location.pathname) return localStorage.removeItem(place);
    // The sign-in has run out, or the site has failed: the page itself will say which.
    detail.shouldSwap = false;
    form.submit();
  });
});

// A prepared post's editor.
(() => {
  const [where, plan, opener] = ["id_where", "planned-scene", "open-builder"].map((id) => document.getElementById(id));
  if (!where) return;
  const { text } = where.form.elements;
  const [builder, suggestions] = [opener.href, opener.dataset.suggestions];

  // Its scene is described only while it is a new one. The builder works in that scene, if it has been opened.
  function follow() {
    plan.hidden = where.value !== "new";
    const scene = where.form.dataset.scenes.split(" ").includes(where.value) ? `${where.value}/` : "";
    [opener.href, opener.dataset.suggestions] = [builder + scene, suggestions + scene];
  }

  // A passage goes around the words selected, and a tag after them.
  function insert(tag, closer = "") {
    const [start, end] = [closer ? text.selectionStart : text.selectionEnd, text.selectionEnd];
    const opening = !closer && /\S/.test(text.value[start - 1] ?? "") ? ` ${tag}` : tag;
    text.setRangeText(opening + text.value.slice(start, end) + closer, start, end);
    text.setSelectionRange(end + opening.length, end + opening.length);
    text.dispatchEvent(new Event("input", { bubbles: true }));
    text.focus();
  }

  where.addEventListener("change", follow);
  where.form.addEventListener("click", ({ target }) => (target.dataset.insert ? insert(target.dataset.insert) : follow()));
  document.addEventListener("candil:insert", ({ detail }) => insert(detail.text, detail.closer ?? ""));
  opener.hidden = false;
  follow();
})();
