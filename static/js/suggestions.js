// Typing [ suggests what may come next in a tag, and @ suggests people. The suggestions come from the server.
import { byId, parse } from "./dom.js";
import { fetchPart } from "./requests.js";
import { insert } from "./typing.js";

export async function attach(expander, opener) {
  const text = expander.querySelector("textarea");
  let pending;

  async function menuFor(key, typed) {
    pending?.abort();
    pending = new AbortController();
    const query = new URLSearchParams({ key, typed, voice: byId("voice").value });
    try {
      const response = await fetchPart(`${opener.dataset.suggestions}?${query}`, { signal: pending.signal });
      return response.status === 200 ? { matched: true, fragment: parse(await response.text()).firstElementChild } : { matched: false };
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

  expander.addEventListener("text-expander-value", (event) => {
    event.preventDefault();
    const match = typing();
    if (!match) return;
    const { value } = event.detail.item.dataset;
    text.focus({ preventScroll: true });
    text.selectionStart = text.selectionEnd - (match[2] ?? match[4]).length;
    insert(text, value);
  });

  // The library calls the text a combobox, which may not have several lines. A textbox can point at an option too.
  expander.addEventListener("text-expander-activate", () => queueMicrotask(() => {
    text.removeAttribute("role");
    text.removeAttribute("aria-expanded");
  }));

  expander.setAttribute("keys", "[ @");
  expander.setAttribute("multiword", "[ @");
  await import("../vendor/text-expander/text-expander.js");
}
