// Adding rows to an admin list. Without JavaScript, each list ends in one spare row.

for (const list of document.querySelectorAll("[data-rows]:has(template)")) {
  const total = list.querySelector(`[name="${list.dataset.rows}-TOTAL_FORMS"]`);
  const template = list.querySelector("template");
  const spare = list.querySelector("[data-spare]");
  // A browser that restores a form on reload restores the count too, but not the rows added since.
  total.value = list.querySelectorAll(".admin-row").length;
  if (spare && total.value > 1) spare.hidden = true;
  spare?.querySelector(".eyebrow").remove();

  list.querySelector("[data-add-row]").addEventListener("click", () => {
    if (spare?.hidden) spare.hidden = false;
    else template.insertAdjacentHTML("beforebegin", template.innerHTML.replaceAll("__prefix__", total.value++));
    template.previousElementSibling.querySelector("input:not([type=hidden]), select").focus();
  });
}

if (!document.querySelector(".admin-form .alert-warning")) {
  document.querySelector(".field-wrong :is(input, select, textarea)")?.focus();
}
