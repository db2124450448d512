// Turning pushes on for this device, from the page of devices or from the offer on another page.
import { byId } from "./dom.js";
import { csrfToken } from "./requests.js";
import { onDevice } from "./storage.js";

const box = byId("push");
const { url, user, tag } = box.dataset;
const isOffer = "offer" in box.dataset;
const [MINUTE, DAY] = [60_000, 86_400_000];
const supported = "PushManager" in window && "serviceWorker" in navigator && "Notification" in window;
const installed = matchMedia("(display-mode: standalone)").matches;
// Only Safari on an iPhone or an iPad has this, and it has pushes only once the site is on the home screen.
const mustInstall = !supported && isSecureContext && navigator.standalone === false;

function show(state) {
  for (const part of box.querySelectorAll("[data-state]")) part.hidden = !part.dataset.state.split(" ").includes(state);
  box.hidden = false;
}

const firstState = () => (mustInstall ? "install" : !supported ? "unsupported" : Notification.permission === "denied" ? "denied" : "off");

async function subscribe(renewal) {
  const { pushManager } = await navigator.serviceWorker.ready;
  const { key } = await (await fetch(url)).json();
  // One that is left from before may be dead, or tied to another key.
  if (!renewal) await (await pushManager.getSubscription())?.unsubscribe();
  const { endpoint, keys } = (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })).toJSON();
  const body = new URLSearchParams({ endpoint, ...keys, ...(renewal && { renewal }) });
  const answer = await (await fetch(url, { method: "POST", body, headers: { "X-CSRFToken": csrfToken() } })).json();
  onDevice.set("push", answer.on ? { user, endpoint } : null);
  return answer;
}

async function turnOn(button) {
  button.disabled = true;
  try {
    const permission = await Notification.requestPermission();
    if (permission !== "granted") return show(firstState());
    const { error } = await subscribe();
    if (error) box.querySelector("[data-state=refused]").textContent = error;
    if (error || isOffer) show(error ? "refused" : "on");
    else location.reload();
  } catch {
    show("failed");
  } finally {
    button.disabled = false;
  }
}

box.addEventListener("click", ({ target }) => {
  if (target.matches("[data-turn-on]")) turnOn(target);
  if (!target.matches("[data-not-now]")) return;
  onDevice.set("push-declined", Date.now());
  box.hidden = true;
});

// Browsers change a subscription when they like, and someone else may have signed in on this one.
async function keepUp() {
  const [known, registration] = [onDevice.get("push"), await navigator.serviceWorker.ready];
  const subscription = await registration.pushManager.getSubscription();
  if (known.user !== user || Notification.permission !== "granted") {
    onDevice.set("push", null);
    return subscription?.unsubscribe();
  }
  for (const shown of tag ? await registration.getNotifications({ tag }) : []) shown.close();
  if (subscription?.endpoint !== known.endpoint) await subscribe(true);
}
// If it fails, the next page tries again.
if (supported && onDevice.get("push")) keepUp().catch(() => {});

function offerAtTheRightMoment() {
  // Nobody is asked on their first visit, which ends after half an hour away. Whoever installed the site has made one.
  const last = onDevice.get("visits");
  const returning = installed || (last !== null && (last.returning || Date.now() - last.at > 30 * MINUTE));
  onDevice.set("visits", { at: Date.now(), returning });

  function offer() {
    const wanted = returning && !onDevice.get("push") && Date.now() - onDevice.get("push-declined") > 30 * DAY;
    if (wanted && ["off", "install"].includes(firstState())) show(firstState());
  }

  // The moments are two: finding that a move was waiting, and having just posted, when an answer is awaited.
  if (box.dataset.offer === "now" || (installed && box.dataset.offer === "installed")) offer();
  document.addEventListener("candil:published", offer);
}

if (isOffer) offerAtTheRightMoment();
else show(supported && "on" in box.dataset && Notification.permission === "granted" ? "on" : firstState());
