// The box that a player writes in: its ways of writing, history, completion, and a draft for each scene.

import { byId, element, fit, redraw } from "./dom.js";

/** @import { Drafts } from "./drafts.js" */

const MOST_REMEMBERED = 200;
const SECRET = /^[+@]?(password|newpassword|pcreate|account|connect|create|email)\b/i;
/** An on-screen keyboard has no Shift+Enter, so there Enter starts a new line of prose. */
const IS_TOUCH = matchMedia("(pointer: coarse)").matches;
const TYPING_PAUSE = 600;
/** @type {Way} */
const COMMAND = {
  name: "",
  label: "Command",
  example: "Type a command, or :pose",
  has_voices: false,
  has_reminders: false,
};

/**
 * @typedef {object} Game
 * @property {(errand: Omit<Errand, "id">) => unknown} send
 * @property {(text: string) => Promise<string[]>} reminders
 * @property {(after: string) => string[]} words What could be typed next.
 */

export class Input {
  #line = /** @type {HTMLTextAreaElement} */ (byId("line"));
  #voice = /** @type {HTMLSelectElement} */ (byId("voice"));
  #box = "";
  #ways = [COMMAND];
  #chosen = localStorage.getItem("way") ?? (IS_TOUCH ? "pose" : "");
  /** @type {string[]} */
  #history;
  #place;
  #unsent = "";
  #pause = 0;

  /**
   * @param {Drafts} drafts
   * @param {Game} game
   */
  constructor(drafts, game) {
    this.drafts = drafts;
    this.game = game;
    this.#history = JSON.parse(sessionStorage.getItem(`${drafts.prefix}history`) ?? "[]");
    this.#place = this.#history.length;
    this.#line.addEventListener("keydown", (event) => this.#press(event));
    this.#line.addEventListener("input", () => this.#changed());
    this.#line.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  get #way() {
    return this.#ways.find((each) => each.name === this.#chosen) ?? COMMAND;
  }

  /**
   * Turn to another scene's draft.
   * @param {string} box
   */
  turnTo(box) {
    if (box === this.#box) return;
    const typedEarly = this.#box ? "" : this.#line.value;
    this.#box = box;
    this.#put(typedEarly || this.drafts.read(box));
  }

  /**
   * Show a draft afresh, after something else has changed it. Returns whether it is the one in the box.
   * @param {string} box
   */
  restore(box) {
    if (box === this.#box) this.#put(this.drafts.read(box));
    return box === this.#box;
  }

  /**
   * @param {Way[]} ways
   * @param {string[]} voices The player's own name, and then their NPCs'.
   */
  offer(ways, voices) {
    this.#ways = [...ways, COMMAND];
    const speaker = this.#voice.value;
    const options = voices.map((name, index) => new Option(`as ${name}`, index ? name : ""));
    this.#voice.replaceChildren(...options);
    this.#voice.value = voices.includes(speaker) ? speaker : "";
    this.#drawWays();
  }

  #drawWays() {
    /** @param {Way} way */
    const choose = ({ name }) => {
      this.#chosen = name;
      localStorage.setItem("way", name);
      this.#drawWays();
      this.#line.focus();
    };
    /** @param {Way} way */
    const draw = (way) =>
      element(
        "button",
        { type: "button", "aria-pressed": String(way === this.#way), onclick: () => choose(way) },
        way.label,
      );
    redraw(byId("ways"), this.#ways.map(draw));
    this.#voice.hidden = !this.#way.has_voices || this.#voice.length < 2;
    this.#line.placeholder = this.#way.example;
    this.#line.autocapitalize = this.#way === COMMAND || this.#way.name === "pose" ? "off" : "sentences";
    this.#remind();
  }

  #changed() {
    if (this.#box) this.drafts.write(this.#box, SECRET.test(this.#line.value) ? "" : this.#line.value);
    fit(this.#line);
    this.#remind();
  }

  /** Show the facts that a narration touches, once its writer pauses. */
  #remind() {
    clearTimeout(this.#pause);
    const text = this.#line.value.trim();
    if (!this.#way.has_reminders || !text) return redraw(byId("reminders"));
    this.#pause = setTimeout(async () => {
      const facts = await this.game.reminders(text);
      if (text === this.#line.value.trim()) redraw(byId("reminders"), ...facts.map((each) => element("p", {}, each)));
    }, TYPING_PAUSE);
  }

  /** @param {string} text */
  #put(text) {
    this.#line.value = text;
    this.#changed();
  }

  #submit() {
    const [draft, way] = [this.#line.value, this.#way];
    const text = draft.trim();
    if (!text) return;
    const kept = way === COMMAND && SECRET.test(text) ? {} : { box: this.#box, shown: text };
    const values = way === COMMAND ? { text } : { text, way: way.name, voice: way.has_voices ? this.#voice.value : "" };
    this.game.send({ name: way === COMMAND ? "line" : "speak", values, ...kept });
    this.drafts.sent(this.#box, draft);
    if (kept.shown && text !== this.#history.at(-1)) this.#history.push(text);
    sessionStorage.setItem(`${this.drafts.prefix}history`, JSON.stringify(this.#history.slice(-MOST_REMEMBERED)));
    this.#place = this.#history.length;
    this.#put(this.#unsent);
    this.#unsent = "";
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (IS_TOUCH && this.#way !== COMMAND) return;
    const { value, selectionEnd } = this.#line;
    const isRecalled = value === this.#history[this.#place];
    if (event.key === "Enter") this.#submit();
    const isTaken =
      event.key === "Enter" ||
      (event.key === "Tab" && this.#complete()) ||
      (event.key === "ArrowUp" && (selectionEnd === 0 || isRecalled) && this.#recall(-1)) ||
      (event.key === "ArrowDown" && isRecalled && this.#recall(+1));
    if (isTaken) event.preventDefault();
  }

  /** @param {number} step */
  #recall(step) {
    if (this.#place + step < 0 || this.#place + step > this.#history.length) return false;
    if (this.#place === this.#history.length) this.#unsent = this.#line.value;
    this.#place += step;
    this.#put(this.#history[this.#place] ?? this.#unsent);
    return true;
  }

  /** Finish the longest run of typed words that starts a known name. With nothing to add, Tab moves on as usual. */
  #complete() {
    const before = this.#line.value.slice(0, this.#line.selectionStart);
    for (const { index } of before.matchAll(/(?<=^|[\s,=/])\S/g)) {
      const typed = before.slice(index).toLowerCase();
      const fits = this.game.words(before.slice(0, index)).filter((word) => word.toLowerCase().startsWith(typed));
      const shared = fits.reduce(commonStart, fits[0] ?? "");
      if (shared.length > typed.length) {
        this.#line.setRangeText(shared, index, before.length, "end");
        this.#changed();
        return true;
      }
    }
    return false;
  }
}

/**
 * @param {string} one
 * @param {string} other
 */
function commonStart(one, other) {
  let size = 0;
  while (size < one.length && one[size].toLowerCase() === other[size]?.toLowerCase()) size++;
  return one.slice(0, size);
}
