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

// A prepared post's scene is described only while it is a new one.
(() => {
  const [where, plan] = [document.getElementById("id_where"), document.getElementById("planned-scene")];
  if (!where) return;
  const show = () => (plan.hidden = where.value !== "new");
  where.addEventListener("change", show);
  where.form.addEventListener("click", ({ target }) => {
    if (!target.dataset.insert) return show();
    const { text } = where.form.elements;
    text.setRangeText(target.dataset.insert, text.selectionEnd, text.selectionEnd, "end");
    text.dispatchEvent(new Event("input", { bubbles: true }));
    text.focus();
  });
  show();
})();
