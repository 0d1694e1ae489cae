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
  /** @type {Map<string, HTMLElement>} The parts on show. Each stays in place, so that typing is not disturbed. */
  #parts = new Map();
  /** @type {WeakMap<HTMLElement, string>} */
  #shown = new WeakMap();
  /** @type {Block[]} What the player was told on logging in. */
  news = [];
  owner = "";
  /** @type {Record<string, number>} The last line of each conversation that has been read. */
  marks = {};

  /** @param {Game & {showTab: (name: string) => void, viewed: () => void}} game */
  constructor(game) {
    this.game = game;
  }

  /** @param {Pick<Link, "view" | "values">} link */
  async open({ view, values }) {
    if (JSON.stringify({ view, values }) !== JSON.stringify(this.#at)) this.#parts.clear();
    this.#at = { view, values };
    sessionStorage.setItem("view", JSON.stringify(this.#at));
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
    if (view.chat && !document.hidden) this.markRead(view.chat);
    const { title, sections } = view;
    const back = view.back ?? (Object.values(PANES).includes(at.view) ? null : { label: "Home", view: "home" });
    const news = at.view === "home" ? this.news : [];
    const parts = [
      this.#part("top", [title, back, news], () => [
        back && this.#drawLink({ ...back, label: `‹ ${back.label}` }),
        element("h2", {}, title),
        news.length > 0 && element("section", { class: "card" }, drawBlocks(news, this.game.perform)),
      ]),
      ...sections.flatMap((each, index) => [
        this.#part(`section ${each.heading ?? index}`, each, () => [this.#drawSection(each)]),
        ...(each.forms ?? []).map((form) => this.#drawForm(form)),
      ]),
    ];
    for (const each of [...this.#root.children]) if (!parts.some((part) => part === each)) each.remove();
    for (const [index, part] of parts.entries()) {
      if (this.#root.children[index] !== part) this.#root.insertBefore(part, this.#root.children[index] ?? null);
    }
    if (isNew || (view.chat && wasAtEnd)) scroller.scrollTop = view.chat ? scroller.scrollHeight : 0;
    this.game.viewed();
  }

  /**
   * A part of the view, which is drawn again only if what it shows has changed.
   * @param {string} key
   * @param {unknown} data
   * @param {() => import("./dom.js").Child[]} draw
   */
  #part(key, data, draw) {
    const [part, shown] = [this.#parts.get(key) ?? element("div"), JSON.stringify(data)];
    if (this.#shown.get(part) !== shown) redraw(part, draw());
    this.#shown.set(part, shown);
    this.#parts.set(key, part);
    return part;
  }

  /** @param {Partial<Receipt>} receipt */
  say({ refusal, answer }) {
    this.#said.textContent = refusal ?? (typeof answer === "string" ? answer : "");
    this.#said.className = `line ${refusal ? "refusal" : "notice"}`;
  }

  /** @param {Chat} chat */
  markRead([key, latest]) {
    if (!this.isUnread([key, latest])) return;
    this.marks[key] = latest;
    this.game.outbox.ask("read_chat", { chat: key, latest });
  }

  /** @param {Chat} chat */
  isUnread([key, latest]) {
    return latest > (this.marks[key] ?? 0);
  }

  /** @param {Section} section */
  #drawSection({ heading, blocks = [], items = [], links = [], buttons = [] }) {
    const controls = [...buttons.map(this.game.drawButton), ...links.map((each) => this.#drawLink(each))];
    return element(
      "section",
      {},
      heading && element("h3", {}, heading),
      drawBlocks(blocks, this.game.perform),
      items.length > 0 && element("ul", { class: "items" }, ...items.map((each) => this.#drawItem(each))),
      controls.length > 0 && element("p", { class: "choices" }, controls),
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
  #drawForm({ action, view, label: submit, fields, values, title, tab }) {
    const { outbox, drafts, showTab } = this.game;
    const box = `${this.owner} ${action ?? view} ${JSON.stringify(values ?? {})}`;
    const key = JSON.stringify([box, title, fields]);
    const known = this.#parts.get(key);
    if (known) return known;

    /** @type {import("./fields.js").Plan["send"]} */
    const send = async (written, shown) => {
      if (view) return this.open({ view, values: { ...values, ...written } }).then(() => ({ id: "" }));
      const receipt = await outbox.add({ name: action ?? "", values: { ...values, ...written }, box, shown });
      if (!receipt.refusal) {
        if (tab) showTab(tab);
        drawn.removeAttribute("open");
        this.say(receipt);
      }
      return receipt;
    };
    const form = drawForm({ box, fields, submit, send }, drafts);
    const wasOpen = this.#root.querySelector(`details[open] > [data-box="${CSS.escape(box)}"]`);
    const drawn = title
      ? element("details", { open: Boolean(wasOpen || drafts.read(box)) }, element("summary", {}, title), form)
      : form;
    this.#parts.set(key, drawn);
    return drawn;
  }
}
