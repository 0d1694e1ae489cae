// Notifications, for a player who has asked for them on this device. With Web Push they come though the page is closed.

import { byId } from "./dom.js";

const isPossible = "Notification" in window && "serviceWorker" in navigator;
const isWanted = () => isPossible && Notification.permission === "granted" && localStorage.getItem("notify") === "on";
const worker = () => navigator.serviceWorker.register("/static/notifier.js");

/**
 * @param {string} csrf
 * @param {(scene: number) => void} openScene Is told when a notification has been tapped.
 */
export function offerNotifications(csrf, openScene) {
  const box = /** @type {HTMLInputElement} */ (byId("notify"));
  box.checked = isWanted();
  if (!isPossible) return void box.parentElement?.remove();
  navigator.serviceWorker.addEventListener("message", ({ data }) => openScene(Number(data)));
  navigator.serviceWorker.startMessages();
  box.addEventListener("change", async () => {
    if (box.checked) await Promise.all([Notification.requestPermission(), worker()]);
    localStorage.setItem("notify", box.checked ? "on" : "off");
    box.checked = isWanted();
    byId("said").textContent = await subscribe(box.checked ? (box.dataset.key ?? "") : "", csrf);
  });
  if (isWanted()) subscribe(box.dataset.key ?? "", csrf); // a push service may have given it a new address
}

/**
 * Start pushes with the game's key or, with none, stop them. Returns what to tell the player, if that failed.
 * @param {string} key
 * @param {string} csrf
 */
async function subscribe(key, csrf) {
  const body = new URLSearchParams();
  try {
    const { pushManager } = await activated(await worker());
    if (key) {
      const { endpoint = "", keys } = (
        await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key })
      ).toJSON();
      for (const [name, value] of Object.entries({ endpoint, ...keys })) body.set(name, value);
    } else await (await pushManager.getSubscription())?.unsubscribe();
    const answer = await fetch("/push/", { method: "POST", body, headers: { "X-CSRFToken": csrf } });
    return answer.ok ? "" : await answer.text();
  } catch {
    return key ? "This browser can notify you only while the page is open." : "";
  }
}

/**
 * A worker, once it can take a subscription.
 * @param {ServiceWorkerRegistration} registration
 */
async function activated(registration) {
  const starting = registration.installing ?? registration.waiting;
  while (starting && !registration.active && starting.state !== "redundant") {
    await new Promise((changed) => starting.addEventListener("statechange", changed, { once: true }));
  }
  return registration;
}

/**
 * @param {string} title
 * @param {string} body
 */
export async function notify(title, body) {
  const options = { body, tag: "move", renotify: true };
  if (isWanted() && !document.hasFocus()) await (await worker()).showNotification(title, options);
}
