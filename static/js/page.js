// A campaign page that is being written stays on this device until it is saved or cancelled.

(() => {
  const LAST = "candil:page-sent";
  const form = document.getElementById("page-form");
  if (!form) {
    if (location.hash !== "#saved") return;
    localStorage.removeItem(sessionStorage.getItem(LAST));
    sessionStorage.removeItem(LAST);
    history.replaceState(null, "", location.pathname);
    return;
  }

  const place = `candil:page:${form.elements.owner.value}:${location.pathname}`;
  // Readers are stored too, so that a secret never comes back as public; so are the digests, so that no later edit is
  // lost.
  const fields = [...form.querySelectorAll("[name=title], [name=kind], [name=text], [name=shown], [name=names], [name=who], [name=characters]")];
  const isTick = (field) => field.type === "radio" || field.type === "checkbox";
  const nameOf = (field) => (isTick(field) ? `${field.name}:${field.value}` : field.name);
  const property = (field) => (isTick(field) ? "checked" : "value");
  const saveLocalCopy = () => localStorage.setItem(place, JSON.stringify(Object.fromEntries(fields.map((field) => [nameOf(field), field[property(field)]]))));

  const kept = JSON.parse(localStorage.getItem(place));
  if ("sent" in form.dataset) saveLocalCopy();
  else if (kept && kept.text !== form.elements.text.value) {
    for (const field of fields) field[property(field)] = kept[nameOf(field)] ?? (isTick(field) ? false : "");
    document.getElementById("recovered").hidden = false;
  }
  form.addEventListener("input", saveLocalCopy);
  form.addEventListener("click", ({ target }) => {
    const [{ text }, { passage }, readers] = [form.elements, form.dataset, target.dataset.private];
    if (readers === undefined) return;
    const words = text.value.slice(text.selectionStart, text.selectionEnd);
    const opener = readers ? `[${passage}=${readers}]` : `[${passage}]`;
    const inside = text.selectionStart + opener.length;
    text.setRangeText(`${opener}${words}[/${passage}]`);
    text.focus();
    text.setSelectionRange(inside, inside + words.length);
    saveLocalCopy();
  });
  form.addEventListener("submit", () => sessionStorage.setItem(LAST, place));
  document.getElementById("cancel").addEventListener("click", () => localStorage.removeItem(place));
})();
