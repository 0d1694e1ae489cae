// The story on show, the others that this page has seen, and the lines that are on their way to the game.

import { byId, element, redraw } from "./dom.js";
import { Following } from "./following.js";
import { Story } from "./story.js";

const NEAR_THE_TOP = 200;
const SETTLING = 200;

export class Stories {
  #scroller = byId("scene");
  #pending = element("div");
  #content = element("div", {}, this.#pending);
  /** @type {Map<number, Story>} */
  #all = new Map();
  /** 0 for the room. */
  focus = 0;

  /** @param {import("./story.js").Game} game */
  constructor(game) {
    this.game = game;
    this.#scroller.append(this.#content);
    this.following = new Following(this.#scroller, this.#content);
    this.#scroller.addEventListener("scroll", () => {
      if (!this.following.isOn && this.#scroller.scrollTop < NEAR_THE_TOP) this.current.loadEarlier();
      else this.current.loadLater();
    });
    document.addEventListener("visibilitychange", () => this.reveal());
    this.turnTo(0);
  }

  /** @param {number} scene */
  of(scene) {
    const story = this.#all.get(scene) ?? new Story(scene, this.game);
    this.#all.set(scene, story);
    return story;
  }

  get current() {
    return this.of(this.focus);
  }

  /** Another character reads none of the last one's. */
  forget() {
    this.#all.clear();
    this.turnTo(0);
  }

  /** @param {number} scene */
  turnTo(scene) {
    this.current.lostTouch();
    this.focus = scene;
    this.#content.replaceChildren(this.current.root, this.#pending);
    this.following.toEnd();
  }

  /** Fetch whatever the story on show lacks, and go to where its reader left off. */
  async catchUp() {
    const story = this.current;
    const page = await story.catchUp();
    if (story !== this.current) return;
    this.reveal();
    return page;
  }

  /** Go to the first line that has not been read, now that the story is on show. */
  reveal() {
    if (document.hidden || !this.#scroller.offsetParent) return;
    const mark = this.current.markUnread();
    if (mark) this.following.backTo(mark);
    else this.current.noteSeen();
    this.current.loadLater();
    // Lines that were in view already give no further notice of it.
    setTimeout(() => this.current.noteSeen(), SETTLING);
  }

  /**
   * Add a screen. A line from another scene is only mentioned here, and is fetched when that scene is opened.
   * @param {Block[]} blocks
   */
  show(blocks) {
    /** @param {Block} block */
    const here = (block) =>
      block.type === "line" && block.number && (block.scene ?? 0) !== this.focus ? { ...block, number: 0 } : block;
    if (blocks.length) this.current.show(blocks.map(here));
  }

  /** @param {string[]} texts */
  showPending(texts) {
    const label = () => element("span", { class: "label" }, "Sending");
    redraw(this.#pending, ...texts.map((text) => element("p", { class: "line prose pending" }, label(), " ", text)));
  }
}
