// The service worker that shows notifications. It caches nothing, and only brings the game forward when one is clicked.

const worker = /** @type {any} */ (self);

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringForward());
});

async function bringForward() {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find((each) => each.url.endsWith("/play/"))?.focus() ?? worker.clients.openWindow("/play/"));
}
