// A scene's page: new posts arrive by polling, and never disturb someone who is typing.
(() => {
  const POLL_EVERY = 10_000;
  const byId = (id) => document.getElementById(id);

  function poll() {
    if (byId("poll") && !document.hidden) htmx.trigger("#poll", "poll");
  }

  // A poll and a reply can cross, so the same post may arrive twice.
  function dropRepeats() {
    const seen = new Set();
    for (const element of [...document.querySelectorAll("#posts > [id]")].reverse()) {
      if (seen.has(element.id)) element.remove();
      seen.add(element.id);
    }
  }

  // Until someone starts writing, their form follows what is on the page.
  function catchUp() {
    const form = byId("composer");
    const { after, round } = byId("poll")?.dataset ?? {};
    if (!form || form.elements.text.value.trim() || round === undefined) return;
    form.elements.seen.value = after;
    form.elements.round.value = round;
  }

  let composerTop = null;
  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (detail.target.id !== "poll") return;
    // A sign-in page, once the session has run out, is no news.
    if (!detail.xhr.responseURL.includes("/news/")) detail.shouldSwap = false;
    const form = byId("composer");
    composerTop = detail.shouldSwap && form?.contains(document.activeElement) ? form.getBoundingClientRect().top : null;
  });

  document.addEventListener("htmx:afterSwap", ({ detail }) => {
    dropRepeats();
    catchUp();
    if (detail.target.id !== "poll") return;
    if (composerTop !== null) scrollBy({ top: byId("composer").getBoundingClientRect().top - composerTop, behavior: "instant" });
    composerTop = null;
    byId("arrivals").textContent = byId("arrivals").dataset.text;
    setTimeout(() => (byId("arrivals").textContent = ""), 5000);
  });

  document.addEventListener("htmx:configRequest", ({ detail }) => {
    if (detail.elt.id === "composer") detail.formData.set("after", byId("poll")?.dataset.after ?? "");
  });

  for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ detail }) => {
      if (detail.elt.id === "composer") byId("offline").hidden = false;
    });
  }

  document.addEventListener("click", ({ target }) => {
    const place = target.closest("[data-select]")?.dataset.select;
    if (!place) return;
    const text = byId("text");
    // The server counts characters, and the browser UTF-16 units.
    const [start, end] = place.split(",").map((at) => [...text.value].slice(0, at).join("").length);
    text.focus();
    text.setSelectionRange(start, end);
  });

  setInterval(poll, POLL_EVERY);
  document.addEventListener("visibilitychange", poll);
})();
