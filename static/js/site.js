// What every page shares. Pages work without it: controls that need it start hidden and carry data-needs-js.
import { byId, make } from "./dom.js";
import { csrfToken } from "./requests.js";

const root = document.documentElement;
const openMenus = () => document.querySelectorAll("details.menu[open]");

// A picture in someone's text opens full screen, unless it is a link.
const ZOOMS = ".prose img:not(a img, .portrait)";
const enlarge = (picture) => import("./zoom.js").then(({ showPicture }) => showPicture(picture)).catch(() => {});
document.addEventListener("click", ({ target }) => target.matches(ZOOMS) && enlarge(target));
document.addEventListener("keydown", (event) => {
  if (!["Enter", " "].includes(event.key) || !event.target.matches(ZOOMS)) return;
  event.preventDefault();
  enlarge(event.target);
});
// Pictures also arrive in previews and amended posts.
const offerZoom = () => {
  for (const picture of document.querySelectorAll(`${ZOOMS}:not([tabindex])`)) {
    picture.tabIndex = 0;
    picture.setAttribute("role", "button");
    picture.setAttribute("aria-label", picture.alt || document.querySelector("script[data-picture]").dataset.picture);
  }
};
new MutationObserver(offerZoom).observe(document.body, { childList: true, subtree: true });
offerZoom();

function reveal() {
  for (const control of document.querySelectorAll("[data-needs-js][hidden]")) control.hidden = false;
  // A wide table scrolls by itself, and not every browser lets the keyboard stop on it.
  for (const table of document.querySelectorAll(".prose table")) table.tabIndex = 0;
}

// The choice lives in a cookie, so that the server sends the next page already in its theme.
function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  // Coming back to the system's theme means following the system again.
  const age = theme === system ? 0 : 365 * 24 * 60 * 60;
  document.cookie = `theme=${theme}; path=/; max-age=${age}; samesite=lax`;
}

async function copy(button) {
  const field = byId(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // A site on a home network has no HTTPS, and so no clipboard API.
    if (!document.execCommand("copy")) return;
  }
  button.dataset.label ??= button.textContent;
  button.textContent = button.dataset.copied;
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

// The token printed in this page may be out of date.
document.addEventListener("submit", ({ target }) => {
  const field = target.elements.csrfmiddlewaretoken;
  if (field) field.value = csrfToken() ?? field.value;
}, true);

// A file that is too large is dropped as it is chosen. Sent, it could take the form's text down with it.
document.addEventListener("change", ({ target: input }) => {
  if (!input.matches("input[data-most]:not([hidden])")) return;
  if (input.nextElementSibling?.matches(".file-refusal")) input.nextElementSibling.remove();
  const [file] = input.files;
  if (!(file?.size > Number(input.dataset.most))) return;
  const textContent = `${file.name}: ${input.dataset.tooLarge}`;
  input.after(make("p", { className: "file-refusal alert alert-danger mt-2", role: "alert", textContent }));
  input.value = "";
}, true);

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const token = csrfToken();
  if (!token) return;
  detail.headers["X-CSRFToken"] = token;
  if (detail.formData.has("csrfmiddlewaretoken")) detail.formData.set("csrfmiddlewaretoken", token);
});

document.addEventListener("click", ({ target }) => {
  for (const menu of openMenus()) if (!menu.contains(target)) menu.open = false;
  if (target.closest("[data-theme-switch]")) switchTheme();
  const copier = target.closest("[data-copy]");
  if (copier) copy(copier);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.open = false;
    menu.querySelector("summary").focus();
  }
});

// Close a menu that loses the focus, or it would cover whatever the keyboard reaches next.
document.addEventListener("focusout", ({ target, relatedTarget }) => {
  const cover = target.closest("details.menu[open]");
  if (!relatedTarget || !cover || cover.contains(relatedTarget)) return;
  // Pressing a menu's plain text moves the focus to the page around it, and closing the menu then crashes Chromium.
  if (relatedTarget.contains(cover)) return;
  cover.open = false;
});

// When a redrawn part takes the focus with it, the nearest thing around it that is left gets it.
let around = [];
document.addEventListener("focusin", (event) => (around = event.composedPath()));
document.addEventListener("pointerdown", () => (around = []));
new MutationObserver(() => {
  if (around[0]?.isConnected !== false || document.activeElement !== document.body) return;
  const heir = around.find((element) => element.isConnected && element.offsetHeight);
  if (!heir.hasAttribute("tabindex")) heir.tabIndex = -1;
  heir.focus({ preventScroll: true });
}).observe(document.body, { childList: true, subtree: true });

// The composer grows with its text. Safari has no way to say so in CSS, and a phone has no corner to drag.
if (!CSS.supports("field-sizing", "content")) {
  document.addEventListener("input", ({ target }) => {
    if (!target.matches(".composer textarea") || target.scrollHeight <= target.clientHeight) return;
    target.style.height = `${target.scrollHeight + target.offsetHeight - target.clientHeight}px`;
  });
}

// A form that comes back with mistakes opens on the first, which a screen reader then says.
document.querySelector("form:not(.admin-form) [aria-invalid=true]:is(input, select, textarea)")?.focus();

document.addEventListener("htmx:load", reveal);
reveal();
