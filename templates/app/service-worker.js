// Shows pushes, and says so when there is no connection. It stores nothing, since any page may hold a secret.
const OFFLINE_PAGE = {{ offline_page|safe }};

addEventListener("install", () => skipWaiting());
// With preloading, a page is asked for while this worker is still starting.
addEventListener("activate", (event) => event.waitUntil(Promise.all([clients.claim(), registration.navigationPreload?.enable()])));

addEventListener("fetch", (event) => {
  // A form that fails is left to the browser, which can send it again.
  if (event.request.mode === "navigate" && event.request.method === "GET") event.respondWith(pageFor(event));
});

async function pageFor(event) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return new Response(OFFLINE_PAGE, { headers: { "Content-Type": "text/html; charset=utf-8", "Cache-Control": "no-store" } });
  }
}

addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

async function show({ title, body, path, tag, urgent }) {
  // Safari does not replace by tag.
  const earlier = await registration.getNotifications({ tag });
  for (const one of earlier) one.close();
  const icons = { icon: "{% static 'img/icon-192.png' %}", badge: "{% static 'img/badge.png' %}" };
  await registration.showNotification(title, { body, tag, data: { path }, silent: earlier.length > 0 && !urgent, ...icons });
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});

// A window that is on the same scene is used again. Any other may hold a half-filled form.
async function openPage(path) {
  const scene = path.match(/^(.+\/)unread\/$/)?.[1];
  const windows = scene ? await clients.matchAll({ type: "window" }) : [];
  const same = windows.find(({ url }) => new URL(url).pathname.replace(/\/\d+\/$/, "/") === scene);
  if (!same) return clients.openWindow(path);
  await Promise.all([same.focus(), same.navigate(path)]);
}
