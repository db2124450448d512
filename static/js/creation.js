// The character guide autosaves through htmx. This reports failures, retries, and warns before work is lost.
import { byId } from "./dom.js";

const RETRY_MS = 5000;

function watch(tally) {
  const form = tally.closest("form");
  const warning = byId("unsaved");
  let typed = 0, sent = 0, saved = 0, leaving = false, retry, portraitSent;
  const portrait = form.elements.namedItem("portrait");

  // An expired sign-in answers with its own page, which must not land in the tally.
  const wasSaved = (xhr) => xhr.status === 200 && new URL(xhr.responseURL).pathname === location.pathname;

  form.addEventListener("input", ({ target }) => {
    target.closest(".guide-rating")?.querySelector(".guide-count").replaceChildren(target.value);
    typed++;
    leaving = false;
  });
  form.addEventListener("submit", () => (leaving = true));
  tally.addEventListener("htmx:beforeRequest", (event) => {
    if (leaving) event.preventDefault();
    else [sent, portraitSent] = [typed, portrait?.files[0]];
  });
  tally.addEventListener("htmx:beforeSwap", ({ detail }) => (detail.shouldSwap = wasSaved(detail.xhr)));
  tally.addEventListener("htmx:afterRequest", ({ detail }) => {
    warning.hidden = wasSaved(detail.xhr);
    clearTimeout(retry);
    if (!warning.hidden) {
      retry = setTimeout(() => htmx.trigger(tally, "retry"), RETRY_MS);
      return;
    }
    saved = sent;
    // Clear the file input, or its file would be uploaded again with every autosave.
    if (portraitSent && portraitSent === portrait.files[0]) portrait.value = "";
  });
  addEventListener("beforeunload", (event) => {
    if ((saved < typed || tally.querySelector("[data-unsaved]")) && !leaving) event.preventDefault();
  });
}

if (byId("tally")) watch(byId("tally"));
