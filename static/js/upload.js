// A large upload is refused before it is sent, and a slow one says that it is under way and cannot be sent twice.

for (const input of document.querySelectorAll("input[data-most]")) {
  input.addEventListener("change", () => {
    input.setCustomValidity(input.files[0]?.size > Number(input.dataset.most) ? input.dataset.tooLarge : "");
    input.reportValidity();
  });
}

for (const note of document.querySelectorAll("[data-under-way]")) {
  const form = note.closest("form");
  form.addEventListener("submit", (event) => {
    if (!note.hidden) event.preventDefault();
    note.hidden = false;
  });
  window.addEventListener("pageshow", () => (note.hidden = true));
}
