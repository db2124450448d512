for (const field of document.querySelectorAll("[data-guess-zone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
}
