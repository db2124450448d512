// What every page shares. Pages work without it: controls that need it start hidden and carry data-needs-js.
(() => {
  const root = document.documentElement;
  const openMenus = () => document.querySelectorAll("details.menu[open]");

  function reveal() {
    for (const control of document.querySelectorAll("[data-needs-js][hidden]")) control.hidden = false;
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
    const field = document.getElementById(button.dataset.copy);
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

  // Signing in again in another tab changes the token, and the one printed in this page stops working.
  const currentToken = () => document.cookie.match(`(?:^|; )${document.body.dataset.csrfCookie}=(\\w+)`)?.[1];

  document.addEventListener("submit", ({ target }) => {
    const field = target.elements.csrfmiddlewaretoken;
    if (field) field.value = currentToken() ?? field.value;
  }, true);

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    const token = currentToken();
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

  document.addEventListener("htmx:load", reveal);
  reveal();
})();
