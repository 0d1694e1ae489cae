// Home, pages, channels, mail, boards and requests. The game describes each view, and this draws any of them.

import { drawBlocks } from "./blocks.js";
import { byId, element, redraw } from "./dom.js";
import { drawForm } from "./fields.js";

/** @import { Game } from "./story.js" */

/** @type {Record<string, string>} The view that each pane opens at. */
export const PANES = {
  home: "home",
  pages: "page_list",
  channels: "channel_list",
  mail: "mailbox",
  boards: "board_list",
  requests: "request_list",
};

export class Panes {
  #root = byId("pane");
  #said = byId("said");
  /** @type {Pick<Link, "view" | "values">} */
  #at = JSON.parse(sessionStorage.getItem("view") ?? '{"view": "home"}');
  /** @type {Map<string, HTMLElement>} The forms on show. They are not redrawn, so that typing is not disturbed. */
  #forms = new Map();
  /** @type {Block[]} What the player was told on logging in. */
  news = [];
  owner = "";

  /** @param {Game & {showTab: (name: string) => void, viewed: () => void}} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {Pick<Link, "view" | "values">} link */
  async open({ view, values }) {
    this.#at = { view, values };
    sessionStorage.setItem("view", JSON.stringify(this.#at));
    this.#forms.clear();
    this.say({});
    await this.refresh({ isNew: true });
  }

  async refresh({ isNew = false } = {}) {
    const at = this.#at;
    const { answer, refusal } = await this.game.outbox.ask(at.view, at.values);
    if (at !== this.#at) return;
    if (!answer) return this.say({ refusal });
    const view = /** @type {View} */ (answer);
    const scroller = /** @type {HTMLElement} */ (this.#root.parentElement);
    const wasAtEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 80;
    if (view.chat) this.markRead(view.chat);
    const news = at.view === "home" && this.news.length > 0;
    redraw(
      this.#root,
      view.back && this.#drawLink({ ...view.back, label: `‹ ${view.back.label}` }),
      element("h2", {}, view.title),
      news && element("section", { class: "card" }, drawBlocks(this.news, this.game.perform)),
      view.sections.map((each) => this.#drawSection(each)),
    );
    if (isNew || (view.chat && wasAtEnd)) scroller.scrollTop = view.chat ? scroller.scrollHeight : 0;
    this.game.viewed();
  }

  /** @param {Partial<Receipt>} receipt */
  say({ refusal, answer }) {
    this.#said.textContent = refusal ?? (typeof answer === "string" ? answer : "");
    this.#said.className = `line ${refusal ? "refusal" : "notice"}`;
  }

  /** @param {Chat} chat */
  markRead([key, latest]) {
    localStorage.setItem(`read-${this.owner}-${key}`, String(latest));
  }

  /** @param {Chat} chat */
  isUnread([key, latest]) {
    return latest > Number(localStorage.getItem(`read-${this.owner}-${key}`));
  }

  /** @param {Section} section */
  #drawSection({ heading, blocks = [], items = [], links = [], buttons = [], forms = [] }) {
    const controls = [...buttons.map(this.game.drawButton), ...links.map((each) => this.#drawLink(each))];
    return element(
      "section",
      {},
      heading && element("h3", {}, heading),
      drawBlocks(blocks, this.game.perform),
      items.length > 0 && element("ul", { class: "items" }, ...items.map((each) => this.#drawItem(each))),
      controls.length > 0 && element("p", { class: "choices" }, controls),
      forms.map((each) => this.#drawForm(each)),
    );
  }

  /** @param {Item} item */
  #drawItem({ title, about, news, link, buttons = [], chat }) {
    const mark = news || (chat && this.isUnread(chat) && "new");
    const name = link ? this.#drawLink({ ...link, label: title }) : element("strong", {}, title);
    return element(
      "li",
      {},
      element(
        "div",
        {},
        name,
        mark && element("span", { class: "mark" }, mark),
        element("p", { class: "faint" }, about),
      ),
      buttons.length > 0 &&
        element("div", { class: "choices", role: "group", "aria-label": title }, buttons.map(this.game.drawButton)),
    );
  }

  /** @param {Link} link */
  #drawLink(link) {
    return element("button", { class: "link", onclick: () => this.open(link) }, link.label);
  }

  /** @param {Form} form */
  #drawForm({ action, submit, fields, values, title, tab }) {
    const { outbox, drafts, showTab } = this.game;
    const box = `${this.owner} ${action} ${JSON.stringify(values ?? {})}`;
    const known = this.#forms.get(box);
    if (known) return known;

    /** @type {import("./fields.js").Plan["send"]} */
    const send = async (written, shown) => {
      const receipt = await outbox.add({ name: action, values: { ...values, ...written }, box, shown });
      if (!receipt.refusal) {
        if (tab) showTab(tab);
        drawn.removeAttribute("open");
        this.say(receipt);
      }
      return receipt;
    };
    const form = drawForm({ box, fields, submit, send }, drafts);
    const drawn = title
      ? element("details", { open: Boolean(drafts.read(box)) }, element("summary", {}, title), form)
      : form;
    this.#forms.set(box, drawn);
    return drawn;
  }
}
