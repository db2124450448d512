// The demo's bar.

const bar = document.querySelector(".demo-bar");
new ResizeObserver(() => document.documentElement.style.setProperty("--demo-bar", `${bar.offsetHeight}px`)).observe(bar);

// Changing seats keeps the place in a scene, so that one post can be read from both sides.
bar.addEventListener("click", ({ target }) => {
  const post = [...document.querySelectorAll(".post[id]")].find((one) => one.getBoundingClientRect().bottom > 150);
  if (post && scrollY && target.matches("[data-stay]")) target.hash = post.id;
});

// On a phone the map would cover the step's words, so there the visitor opens it.
if ("opensMap" in bar.dataset && matchMedia("(min-width: 64rem)").matches) {
  addEventListener("load", () => document.querySelector(".map-stage[open]") || document.getElementById("map-handle")?.click());
}
