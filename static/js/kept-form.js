// What is typed in a form with data-kept-for stays on this device, until the page that follows says "#sent".
(() => {
  const LAST = "candil:form-sent";
  const form = document.querySelector("form[data-kept-for]");
  try {
    localStorage.getItem(LAST);
  } catch {
    return; // Storage is switched off.
  }
  if (location.hash === "#sent") {
    localStorage.removeItem(sessionStorage.getItem(LAST));
    history.replaceState(null, "", location.pathname);
  }
  if (!form) return;

  const place = `candil:form:${form.dataset.keptFor}:${location.pathname}`;
  const notice = form.querySelector("[data-recovered]");
  // The digests of an edit form are kept too, so that a change made meanwhile shows as a conflict.
  const fields = [...form.querySelectorAll("textarea, select, input:not([type=hidden], [type=file]), [name=shown]")];
  const isTick = (field) => field.type === "radio" || field.type === "checkbox";
  const nameOf = (field) => (isTick(field) ? `${field.name}:${field.value}` : field.name);
  const property = (field) => (isTick(field) ? "checked" : "value");
  const read = () => JSON.stringify(Object.fromEntries(fields.map((field) => [nameOf(field), field[property(field)]])));
  const keep = () => localStorage.setItem(place, read());
  const write = (copy) => fields.forEach((field) => (field[property(field)] = copy[nameOf(field)] ?? field[property(field)]));

  const [drawn, kept] = [read(), localStorage.getItem(place)];
  if ("sent" in form.dataset) keep();
  else if (kept && kept !== drawn) {
    write(JSON.parse(kept));
    notice.hidden = false;
  }

  form.addEventListener("input", keep);
  form.addEventListener("submit", () => sessionStorage.setItem(LAST, place));
  form.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-cancel], [data-recovered] button")) return;
    localStorage.removeItem(place);
    write(JSON.parse(drawn));
    notice.hidden = true;
  });
})();
