// One scene's story: its stored lines, each shown once, among the screens that answer the player's commands.

import { drawBlocks, drawLine } from "./blocks.js";
import { element, redraw } from "./dom.js";
import { drawForm } from "./fields.js";

/** @import { Drafts } from "./drafts.js" */
/** @import { Outbox } from "./outbox.js" */

const MOST_SCREENS = 1500;
const REPORT_WAIT = 300;
const NEAR_THE_END = 1500;

/**
 * @typedef {object} Game
 * @property {Outbox} outbox
 * @property {Drafts} drafts
 * @property {(hint: Hint) => void} perform
 * @property {(button: Button) => HTMLElement} drawButton
 */

export class Story {
  /** @type {Map<number, HTMLElement>} */
  #drawn = new Map();
  /** The last line up to which none is missing. */
  #last = 0;
  #isInStep = false;
  #hasLater = false;
  #isLoading = false;
  #earlier = element("button", { class: "earlier", hidden: true, onclick: () => this.loadEarlier() }, "Earlier");
  #lines = element("div");
  root = element("div", {}, this.#earlier, this.#lines);
  /** The highest number among the lines that are drawn. */
  #highest = 0;
  /** The last line that has been on a screen, here or on another device. Until the game has said, none is new. */
  #readTo = Number.POSITIVE_INFINITY;
  #reporting = 0;
  /** @type {HTMLElement | null} */
  #mark = null;
  /** @type {Set<Element>} */
  #inView = new Set();
  #watcher = new IntersectionObserver((changes) => {
    for (const { target, isIntersecting } of changes) this.#inView[isIntersecting ? "add" : "delete"](target);
    this.noteSeen();
  });

  /**
   * @param {number} scene 0 for the room.
   * @param {Game} game
   */
  constructor(scene, game) {
    this.scene = scene;
    this.game = game;
  }

  /** Lines may be missed from now on, until `catchUp`. */
  lostTouch() {
    this.#isInStep = false;
  }

  /**
   * Ask for the next page of lines after the last one here, and return it; or nothing, if the game did not answer.
   * Those after it are left for `loadLater`, so that a long absence costs no more than a short one.
   */
  async catchUp() {
    const page = await this.#nextPage();
    if (page) this.#readTo = page.left_off || Math.max(this.#last, this.#highest);
    return page;
  }

  /** Fetch another page if there is one, and the last line before it is not far below the screen. */
  async loadLater() {
    const below = (this.#drawn.get(this.#last)?.getBoundingClientRect().top ?? 0) - innerHeight;
    if (!this.#hasLater || this.#isLoading || below > NEAR_THE_END) return;
    this.#isLoading = true;
    const page = await this.#nextPage();
    this.#isLoading = false;
    if (page && this.root.offsetParent) requestAnimationFrame(() => this.loadLater());
  }

  async #nextPage() {
    const page = await this.#ask({ after: this.#last });
    if (!page) return;
    const isFirst = !this.#last;
    if (isFirst) this.#earlier.hidden = !page.has_earlier;
    for (const lines of Map.groupBy(page.lines, (each) => each.number).values()) this.#place(lines, isFirst);
    this.#last = page.lines.at(-1)?.number ?? this.#last;
    this.#isInStep = !page.has_later;
    this.#hasLater = Boolean(page.has_later) && page.lines.length > 0;
    return page;
  }

  async loadEarlier() {
    if (this.#earlier.hidden || this.#isLoading) return;
    this.#isLoading = true;
    const page = await this.#ask({ before: Math.min(...this.#drawn.keys()) });
    this.#isLoading = false;
    if (!page) return;
    const scroller = this.root.closest("#scene");
    const fromTheEnd = scroller ? scroller.scrollHeight - scroller.scrollTop : 0;
    this.#earlier.hidden = !page.has_earlier;
    for (const lines of Map.groupBy(page.lines, (each) => each.number).values()) this.#place(lines, true);
    scroller?.scrollTo({ top: scroller.scrollHeight - fromTheEnd });
  }

  /** @param {Values} bound */
  async #ask(bound) {
    const { answer } = await this.game.outbox.ask("story", { scene: this.scene, ...bound });
    return /** @type {StoryPage | undefined} */ (answer);
  }

  /** Put a mark above the first line that has not been read, and return it; or nothing, if all have been. */
  markUnread() {
    const first = [...this.#drawn.keys()].reduce(
      (least, number) => (number > this.#readTo && number < least ? number : least),
      Number.POSITIVE_INFINITY,
    );
    const line = this.scene ? this.#drawn.get(first) : undefined;
    if (!line) return null;
    this.#mark ??= element("p", { class: "left-off" }, "New since you were here");
    line.before(this.#mark);
    return this.#mark;
  }

  /** Tell the game how far the lines that are on the screen go. A hidden page or tab has none. */
  noteSeen() {
    const numbers = [...this.#inView].map((each) => Number(each.getAttribute("data-read")));
    const inOrder = this.#hasLater ? numbers.filter((each) => each <= this.#last) : numbers; // not past a gap
    const furthest = document.hidden || !this.root.offsetParent ? 0 : Math.max(0, ...inOrder);
    if (!this.scene || furthest <= this.#readTo) return;
    this.#readTo = furthest;
    this.#reporting ||= setTimeout(() => {
      this.#reporting = 0;
      this.game.outbox.ask("seen", { scene: this.scene, number: this.#readTo });
    }, REPORT_WAIT);
  }

  /**
   * @param {number} number
   * @param {HTMLElement} drawn
   */
  #keep(number, drawn) {
    this.#drawn.set(number, drawn);
    this.#highest = Math.max(this.#highest, number);
    drawn.setAttribute("data-read", String(number));
    if (this.scene) this.#watcher.observe(drawn);
  }

  /**
   * Add a screen that has just come.
   * @param {Block[]} blocks
   */
  show(blocks) {
    const stored = blocks.filter((each) => each.type === "line").filter((each) => each.number || each.corrects);
    if (stored.length === blocks.length) {
      for (const lines of Map.groupBy(stored, (each) => each.number).values()) this.#place(lines, false);
    } else {
      const screen = element("div", { class: "screen" }, drawBlocks(blocks, this.game.perform));
      this.#lines.append(screen);
      for (const { number } of stored) if (number && !this.#drawn.has(number)) this.#keep(number, screen);
    }
    if (this.#isInStep) this.#last = Math.max(this.#last, ...stored.map((each) => each.number ?? 0));
    if (!this.scene && this.#lines.childElementCount > MOST_SCREENS) this.#lines.firstElementChild?.remove();
  }

  /**
   * Draw one stored line before any later one, unless it is here already. A correction redraws the line that it is to.
   * @param {Line[]} lines
   * @param {boolean} isOld It comes before the screens that are here, too.
   */
  #place(lines, isOld) {
    const [{ number = 0, corrects }] = lines;
    if (corrects && this.#drawn.get(corrects)?.dataset.line) return void this.#refresh(corrects);
    if (number && this.#drawn.has(number)) return;
    const drawn = this.#draw(lines);
    if (number > this.#highest && this.#highest) {
      if (isOld) this.#drawn.get(this.#highest)?.after(drawn);
      else this.#lines.append(drawn);
      return this.#keep(number, drawn);
    }
    const numbers = number ? [...this.#drawn.keys()] : [];
    const next = this.#drawn.get(Math.min(...numbers.filter((each) => each > number)));
    const previous = isOld && this.#drawn.get(Math.max(...numbers.filter((each) => each < number)));
    if (previous) previous.after(drawn);
    else if (isOld) this.#lines.prepend(drawn);
    else if (next) next.before(drawn);
    else this.#lines.append(drawn);
    if (number) this.#keep(number, drawn);
  }

  /** @param {number} number */
  async #refresh(number) {
    const { answer } = await this.game.outbox.ask("one_line", { number });
    if (!answer) return;
    const drawn = this.#draw(/** @type {Line[]} */ (answer));
    this.#drawn.get(number)?.replaceWith(drawn);
    this.#keep(number, drawn);
  }

  /**
   * A line, without the scene's number in its label, since this story has no other's.
   * @param {Line[]} lines
   */
  #draw(lines) {
    const [{ number, style, corrects }] = lines;
    const plain = lines.map((each) => drawLine({ ...each, label: each.label?.replace(/^Scene \d+(, |$)/, "") }));
    const drawn = element("div", { class: "screen told", "data-line": number }, plain);
    if (number && style === "prose" && !corrects) {
      const menu = element("div", { class: "offers" });
      const attributes = { class: "more", "aria-label": "What you can do about this line", "aria-expanded": "false" };
      const button = element("button", { ...attributes, onclick: () => this.#toggle(number, button, menu) }, "⋯");
      drawn.append(button, menu);
      if (this.game.drafts.read(`edit ${number}`)) this.#edit(number, "", menu);
    }
    return drawn;
  }

  /**
   * @param {number} number
   * @param {HTMLElement} button
   * @param {HTMLElement} menu
   */
  async #toggle(number, button, menu) {
    button.ariaExpanded = String(!menu.hasChildNodes());
    if (menu.hasChildNodes()) return redraw(menu);
    const { answer, refusal } = await this.game.outbox.ask("offers", { number });
    const { words = null, buttons = [], forms = [] } = /** @type {Offers} */ (answer ?? {});
    const edit = words !== null && element("button", { onclick: () => this.#edit(number, words, menu) }, "Edit");
    const openers = forms.map((each) => element("button", { onclick: () => this.#fillIn(each, menu) }, each.label));
    const isEmpty = !edit && !buttons.length && !forms.length;
    const none = isEmpty && (refusal ?? "There is nothing to be done about this line now.");
    redraw(menu, element("p", { class: "choices faint" }, edit, openers, buttons.map(this.game.drawButton), none));
    menu.onclick = ({ target }) => {
      if (!(target instanceof Element) || !target.matches("[data-key]")) return;
      button.ariaExpanded = "false"; // what is on offer changes once any of it is taken
      redraw(menu);
    };
    menu.scrollIntoView({ block: "nearest" });
  }

  /**
   * Open the form of one of a line's offers, in its menu.
   * @param {Form} offer
   * @param {HTMLElement} menu
   */
  #fillIn({ action = "", label, fields, values }, menu) {
    const { outbox, drafts } = this.game;
    const box = `${action} ${JSON.stringify(values)}`;
    const close = () => redraw(menu);

    /** @type {import("./fields.js").Plan["send"]} */
    const send = async (written, shown) => {
      const receipt = await outbox.add({ name: action, values: { ...values, ...written }, box, shown });
      if (!receipt.refusal) close();
      return receipt;
    };
    const form = drawForm({ box, fields, submit: label, send, cancel: close }, drafts);
    redraw(menu, form);
    form.querySelector("textarea")?.focus();
  }

  /**
   * @param {number} number
   * @param {string} words
   * @param {HTMLElement} menu
   */
  #edit(number, words, menu) {
    const { outbox, drafts } = this.game;
    const box = `edit ${number}`;
    const form = drawForm(
      {
        box,
        fields: [{ name: "text", label: "Your words", is_long: true }],
        start: { text: words },
        submit: "Save",
        send: (values, shown) => outbox.add({ name: "rewrite", values: { ...values, number }, box, shown }),
        cancel() {
          drafts.write(box, "");
          redraw(menu);
        },
      },
      drafts,
    );
    redraw(menu, form);
    form.querySelector("textarea")?.focus();
  }
}
