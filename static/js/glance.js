// The situation at a glance comes with the tracker, and is put wherever the reader has arrived.
import { byId } from "./dom.js";

const place = byId("glance");
let [drawn, moved] = ["", performance.getEntriesByType("navigation")[0]?.type !== "navigate"];
for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => (moved = true), { once: true, passive: true });

// A link to the first unread post leads to its line or, with nothing unread, to the last post.
const target = byId(location.hash.slice(1));
const isLastPage = Boolean(byId("poll"));
const last = isLastPage && target?.id === `p-${byId("poll").dataset.after}`;
const arrival = target?.matches(".unread-line") || last ? target : null;
if (arrival) (arrival.previousElementSibling?.matches(".unread-line") ? arrival.previousElementSibling : arrival).before(place);

document.addEventListener("candil:tracker", () => {
  // An old page is for reading back.
  if (!arrival && !isLastPage) return;
  const html = byId("glance-source")?.innerHTML ?? "";
  if (html === drawn) return;
  // Whatever is being read or typed below it must stay where it is.
  const below = place.nextElementSibling;
  const { top } = below.getBoundingClientRect();
  const passed = place.getBoundingClientRect().top < 0 || byId("composer")?.contains(document.activeElement);
  place.innerHTML = html;
  for (const link of byId("composer") ? [] : place.querySelectorAll("[data-at-the-end]")) {
    link.href = link.dataset.atTheEnd;
    delete link.dataset.dialog;
  }
  if (arrival && !drawn && !moved) {
    // If the page is still loading, the browser will yet scroll to its link's target.
    arrival.style.scrollMarginTop = `${arrival.getBoundingClientRect().top - place.getBoundingClientRect().top}px`;
    place.scrollIntoView({ behavior: "instant" });
  } else if (passed) scrollBy({ top: below.getBoundingClientRect().top - top, behavior: "instant" });
  drawn = html;
});

place.addEventListener("click", (event) => {
  if (!event.target.closest("[data-reply]") || !byId("composer")) return;
  event.preventDefault();
  byId("composer").scrollIntoView();
  byId("text").focus({ preventScroll: true });
});
