// Panning and zooming, by Leaflet. None of it is loaded until a map or a picture is opened.
import { loadScript, loadStyles, make } from "./dom.js";

const assets = document.querySelector("script[data-leaflet]").dataset;

export const loadLeaflet = () => Promise.all([loadStyles(assets.leafletStyles), loadScript(assets.leaflet)]);

// A flat surface whose points are [y, x], with y growing downwards. At zoom z, one unit is 2 ** z pixels.
export function surface(container, options) {
  const crs = { ...L.CRS.Simple, transformation: new L.Transformation(1, 0, 1, 0) };
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const motion = { zoomAnimation: !still, inertia: !still, bounceAtZoomLimits: false, maxBoundsViscosity: 0.8 };
  const view = L.map(container, { crs, zoomSnap: 0, zoomDelta: 0.7, wheelPxPerZoomLevel: 90, zoomControl: false, attributionControl: false, trackResize: false, ...motion, ...options });
  new ResizeObserver(() => container.offsetHeight && view.invalidateSize({ animate: false })).observe(container);
  return view;
}

// The zoom at which so many units fill the container.
export const zoomToFit = (container, width, height) => Math.log2(Math.min(container.clientWidth / width, container.clientHeight / height));

export async function showPicture(picture) {
  await Promise.all([loadLeaflet(), loadStyles(assets.zoomStyles), picture.decode()]);
  if (document.querySelector(".picture-viewer")) return;
  const { naturalWidth: width, naturalHeight: height } = picture;
  const dialog = make("dialog", { className: "picture-viewer" });
  const button = (textContent, label, onclick) => {
    const made = make("button", { type: "button", className: "btn", textContent, onclick });
    made.setAttribute("aria-label", label);
    return made;
  };
  const [canvas, buttons] = [make("div"), make("div", { className: "picture-buttons" })];
  buttons.append(button("+", assets.zoomIn, () => view.zoomIn()), button("−", assets.zoomOut, () => view.zoomOut()), button("✕", assets.close, () => dialog.close()));
  dialog.setAttribute("aria-label", picture.alt || assets.picture);
  dialog.append(canvas, buttons);
  document.body.append(dialog);
  dialog.showModal();

  const whole = zoomToFit(canvas, width, height);
  const bounds = L.latLngBounds([0, 0], [height, width]);
  const view = surface(canvas, { minZoom: Math.min(whole, 0) - 0.5, maxZoom: Math.max(whole, 0) + 3, maxBounds: bounds.pad(0.5) });
  view.setView(bounds.getCenter(), Math.min(whole, 1));
  L.imageOverlay(make("img", { referrerPolicy: "no-referrer", src: picture.currentSrc, alt: picture.alt }), bounds).addTo(view);
  view.on("click", ({ latlng }) => bounds.contains(latlng) || dialog.close());
  // Leaflet keeps the keys that it knows, Escape among them.
  canvas.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
  canvas.focus();
  dialog.addEventListener("close", () => {
    view.remove();
    dialog.remove();
  });
}
