// What the site keeps in the browser, as JSON. Storage may be switched off or full, and pages work on without it.
const PREFIX = "candil:";

function attempt(use, otherwise) {
  try {
    return use();
  } catch {
    return otherwise;
  }
}

const shelf = (area) => ({
  get: (name) => attempt(() => JSON.parse(area().getItem(PREFIX + name)), null),
  // These two return whether they could.
  set: (name, value) => attempt(() => area().setItem(PREFIX + name, JSON.stringify(value)) ?? true, false),
  remove: (name) => attempt(() => area().removeItem(PREFIX + name) ?? true, false),
  names: (start) => attempt(() => Object.keys(area()), []).filter((name) => name.startsWith(PREFIX + start)).map((name) => name.slice(PREFIX.length)),
  clear: () => attempt(() => area().clear()),
});

export const onDevice = shelf(() => localStorage);
export const inTab = shelf(() => sessionStorage);
