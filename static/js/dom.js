export const byId = (id) => document.getElementById(id);
export const make = (name, properties) => Object.assign(document.createElement(name), properties);
export const parse = (html) => make("template", { innerHTML: html }).content;

// Ticks every box, or unticks them if all are ticked.
export function toggleAll(boxes) {
  const checked = [...boxes].some((box) => !box.checked);
  for (const box of boxes) box.checked = checked;
}

const loading = new Map();

// Adds a stylesheet or a script once. One that failed is tried again the next time.
function load(address, element) {
  if (!loading.has(address)) {
    const loaded = new Promise((onload, onerror) => document.head.append(Object.assign(element, { onload, onerror })));
    loading.set(address, loaded);
    loaded.catch(() => loading.delete(address));
  }
  return loading.get(address);
}

export const loadStyles = (href) => load(href, make("link", { rel: "stylesheet", href }));
export const loadScript = (src) => load(src, make("script", { src }));
