// The installed site: its service worker, the word that it is offline, and forgetting everything on signing out.
(() => {
  const { worker, unsent } = document.currentScript.dataset;
  // Without HTTPS there is no worker, and the site does without.
  navigator.serviceWorker?.register(worker).catch(() => {});

  const banner = document.getElementById("offline");
  const showConnection = () => (banner.hidden = navigator.onLine);
  for (const type of ["online", "offline"]) addEventListener(type, showConnection);
  showConnection();

  // The server also asks the browser to forget, but browsers heed that only over HTTPS.
  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-sign-out]")) return;
    const hasUnsent = Object.keys(localStorage).some((name) => /^candil:(draft|page):/.test(name));
    if (hasUnsent && !confirm(unsent)) return event.preventDefault();
    localStorage.clear();
    sessionStorage.clear();
    navigator.serviceWorker?.getRegistration().then(async (registration) => {
      for (const shown of (await registration?.getNotifications?.()) ?? []) shown.close();
    });
  });
})();
