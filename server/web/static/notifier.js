// The service worker that shows notifications. It caches nothing.

const worker = /** @type {any} */ (self);

worker.addEventListener("push", (/** @type {any} */ event) => {
  const { title, body, scene } = event.data.json();
  const options = { body, data: scene, tag: `scene ${scene}`, renotify: true, icon: "/static/icon-192.png" };
  event.waitUntil(worker.registration.showNotification(title, options));
});

worker.addEventListener("notificationclick", (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.data));
});

/** @param {number | null} scene The one to open, if the notification was about one. */
async function bringForward(scene) {
  /** @type {{url: string, focus: () => Promise<unknown>, postMessage: (scene: number) => void}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const playing = tabs.find((each) => new URL(each.url).pathname === "/play/");
  if (scene !== null) playing?.postMessage(scene);
  await (playing?.focus() ?? worker.clients.openWindow(scene === null ? "/play/" : `/play/#scene-${scene}`));
}
