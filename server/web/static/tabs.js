// Which pane is on show, and the marks on the others. A wide screen shows the story beside the pane.

import { byId } from "./dom.js";

export const MESSAGES = ["pages", "channels", "mail", "boards", "requests"];

export class Tabs {
  #client = byId("client");
  #buttons = /** @type {HTMLElement[]} */ ([...this.#client.querySelectorAll("button[data-tab]")]);
  #messages = MESSAGES[0];
  /** @type {Record<string, string>} */
  #marks = {};
  /** The pane that is on show, or that would be but for the story. */
  side = "conflict";

  /** @param {(name: string) => void} shown */
  constructor(shown) {
    this.shown = shown;
    for (const each of this.#buttons) each.addEventListener("click", () => this.show(each.dataset.tab ?? ""));
  }

  /** What this tab of the browser showed before it was reloaded. */
  get remembered() {
    return sessionStorage.getItem("tab");
  }

  /** @param {string} id */
  isVisible(id) {
    return byId(id).offsetParent !== null;
  }

  /**
   * @param {string} wanted
   * @param {{isQuiet?: boolean}} options A quiet change leaves the pane at the view that it had.
   */
  show(wanted, { isQuiet = false } = {}) {
    const name = wanted === "messages" ? (MESSAGES.find((each) => this.#marks[each]) ?? this.#messages) : wanted;
    if (MESSAGES.includes(name)) this.#messages = name;
    if (name !== "scene") this.side = name;
    sessionStorage.setItem("tab", name);
    const group = MESSAGES.includes(this.side) ? "messages" : this.side;
    Object.assign(this.#client.dataset, { tab: name, side: group });
    for (const each of this.#buttons) {
      const own = each.dataset.tab;
      each.ariaPressed = String(own === name || (name !== "scene" && own === group));
      each.classList.toggle("beside", own === this.side || own === group);
    }
    if (!isQuiet) this.shown(name);
  }

  /**
   * @param {string} name
   * @param {string | false} news Words for a screen reader. Others see a dot.
   */
  mark(name, news) {
    this.#marks[name] = news || "";
    this.#marks.messages = MESSAGES.some((each) => this.#marks[each]) ? "unread" : "";
    for (const each of this.#buttons) each.dataset.news = this.#marks[each.dataset.tab ?? ""] ?? "";
  }
}
