// A slow upload says that it is under way, and cannot be sent twice.

for (const note of document.querySelectorAll("[data-under-way]")) {
  const form = note.closest("form");
  form.addEventListener("submit", (event) => {
    if (!note.hidden) event.preventDefault();
    note.hidden = false;
  });
  window.addEventListener("pageshow", () => (note.hidden = true));
}
