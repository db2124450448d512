// The paragraph of the crowd's turn stays on this device until the post that it went into exists.
(() => {
  const { text, key } = document.getElementById("crowd").elements;
  if (!text) return;
  const { keptAs, published } = text.form.dataset;
  const place = `candil:crowd:${keptAs}:${location.pathname}`;
  const keep = () => localStorage.setItem(place, JSON.stringify({ key: key.value, text: text.value }));
  try {
    const kept = JSON.parse(localStorage.getItem(place));
    if (kept && !published.split(" ").includes(kept.key)) text.value ||= kept.text;
    keep();
    text.addEventListener("input", keep);
  } catch {
    // Storage is switched off.
  }
})();
