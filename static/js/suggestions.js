// Typing [ suggests what may come next in a tag, and @ suggests people. The suggestions come from the server.

export async function attach(expander, library, opener) {
  const text = expander.querySelector("textarea");
  let pending;

  async function menuFor(key, typed) {
    pending?.abort();
    pending = new AbortController();
    const query = new URLSearchParams({ key, typed, voice: document.getElementById("voice").value });
    try {
      const response = await fetch(`${opener.dataset.suggestions}?${query}`, { signal: pending.signal });
      if (response.status !== 200 || response.redirected) return { matched: false };
      const template = Object.assign(document.createElement("template"), { innerHTML: await response.text() });
      return { matched: true, fragment: template.content.firstElementChild };
    } catch {
      return { matched: false };
    }
  }

  // What has been typed since the key, if the caret is still in a tag or a name.
  const typing = () => text.value.slice(0, text.selectionEnd).match(/(?:(?:^|[^\\])(\[)([^[\]\n]{0,500})|(?:^|\s)(@)([^[\]@\n]{0,30}))$/);

  expander.addEventListener("text-expander-change", ({ detail }) => {
    const match = typing();
    if (match) detail.provide(menuFor(match[1] ?? match[3], match[2] ?? match[4]));
    else pending?.abort();
  });

  // Typed in by the browser's own command, so that it can be undone and the composer hears of it.
  expander.addEventListener("text-expander-value", (event) => {
    event.preventDefault();
    const match = typing();
    if (!match) return;
    const { value } = event.detail.item.dataset;
    text.focus({ preventScroll: true });
    text.selectionStart = text.selectionEnd - (match[2] ?? match[4]).length;
    if (document.execCommand("insertText", false, value)) return;
    text.setRangeText(value, text.selectionStart, text.selectionEnd, "end");
    text.dispatchEvent(new Event("input", { bubbles: true }));
  });

  // The library calls the text a combobox, which may not have several lines. A textbox can point at an option too.
  expander.addEventListener("text-expander-activate", () => queueMicrotask(() => {
    text.removeAttribute("role");
    text.removeAttribute("aria-expanded");
  }));

  expander.setAttribute("keys", "[ @");
  expander.setAttribute("multiword", "[ @");
  await import(library);
}
