// Browser notifications, for a player who has asked for them. A phone shows them only through a service worker.

import { byId } from "./dom.js";

const isPossible = "Notification" in window && "serviceWorker" in navigator;
const isWanted = () => isPossible && Notification.permission === "granted" && localStorage.getItem("notify") === "on";
const worker = () => navigator.serviceWorker.register("/static/notifier.js");

export function offerNotifications() {
  const box = /** @type {HTMLInputElement} */ (byId("notify"));
  box.checked = isWanted();
  if (!isPossible) box.parentElement?.remove();
  box.addEventListener("change", async () => {
    if (box.checked) await Promise.all([Notification.requestPermission(), worker()]);
    localStorage.setItem("notify", box.checked ? "on" : "off");
    box.checked = isWanted();
  });
}

/**
 * @param {string} title
 * @param {string} body
 */
export async function notify(title, body) {
  if (isWanted() && !document.hasFocus()) await (await worker()).showNotification(title, { body, tag: "move" });
}
