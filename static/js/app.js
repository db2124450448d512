// The installed site: its service worker, the word that it is offline, and forgetting everything on signing out.
import { byId } from "./dom.js";
import { inTab, onDevice } from "./storage.js";

const { worker, unsent } = document.querySelector("script[data-worker]").dataset;
// Without HTTPS there is no worker, and the site does without.
navigator.serviceWorker?.register(worker).catch(() => {});

const banner = byId("offline");
const showConnection = () => (banner.hidden = navigator.onLine);
for (const type of ["online", "offline"]) addEventListener(type, showConnection);
showConnection();

// The server also asks the browser to forget, but browsers heed that only over HTTPS.
document.addEventListener("submit", (event) => {
  if (!event.target.matches("[data-sign-out]")) return;
  const hasUnsent = ["draft:", "page:", "form:"].some((kind) => onDevice.names(kind).length);
  const hasParagraph = onDevice.names("crowd:").map(onDevice.get).some((copy) => copy?.text.trim() && !copy.sent);
  if ((hasUnsent || hasParagraph) && !confirm(unsent)) return event.preventDefault();
  onDevice.clear();
  inTab.clear();
  navigator.serviceWorker?.getRegistration().then(async (registration) => {
    for (const shown of (await registration?.getNotifications?.()) ?? []) shown.close();
  });
});
