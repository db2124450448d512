// The demo's bar.

const bar = document.querySelector(".demo-bar");
const measure = () => document.documentElement.style.setProperty("--demo-bar", `${bar.offsetHeight}px`);
new ResizeObserver(measure).observe(bar);

// Changing seats keeps the place in a scene, so that one post can be read from both sides.
bar.addEventListener("click", ({ target }) => {
  const post = [...document.querySelectorAll(".post[id]")].find((one) => one.getBoundingClientRect().bottom > 150);
  if (post && scrollY && target.matches("[data-stay]")) target.hash = post.id;
});

// On a phone the map would cover the step's words, so there the visitor opens it.
if ("opensMap" in bar.dataset && matchMedia("(min-width: 64rem)").matches) {
  addEventListener("load", () => document.querySelector(".map-stage[open]") || document.getElementById("map-handle")?.click());
}

// The step is kept in the session, so the browser's Back and Forward must ask again for the one that this page showed.
const shown = history.state?.demoStep;
if (shown && bar.dataset.step && shown !== bar.dataset.step) location.replace(shown);
else history.replaceState({ demoStep: bar.dataset.step }, "");

// A step takes one press, and no typing or scrolling.
const button = bar.dataset.button && document.querySelector(bar.dataset.button);
if (button) {
  const { reason } = button.form.elements;
  if (reason) reason.value ||= bar.dataset.reason;
  addEventListener("load", async () => {
    await document.fonts.ready;
    measure();
    button.scrollIntoView({ block: "nearest", behavior: "instant" });
  });
}
