// The box that a player writes in: its ways of writing, history, completion, and a draft for each scene.
//
// Words belong to the place where they were begun. If the player is taken elsewhere, the box keeps them and says so.

import { byId, element, fit, redraw } from "./dom.js";
import { holdsPassword, mayHoldPassword } from "./passwords.js";

/** @import { Drafts } from "./drafts.js" */

const MOST_REMEMBERED = 200;
/** The name of the draft that says where the words in the box were begun. */
const BEGUN = "begun";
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

/** @type {Way} It stands in until the game has said which ways there are. */
const POSE = { ...COMMAND, name: "pose", label: "Pose", example: "" };
/** The key code of a press that an input method has taken. Safari sets no `isComposing` on the Enter that ends one. */
const COMPOSING = 229;

/**
 * @typedef {object} Game
 * @property {(request: Omit<ClientRequest, "id">) => unknown} send
 * @property {(place: Place) => boolean} canReach Whether the player could still speak there.
 * @property {(text: string) => Promise<string[]>} reminders
 * @property {(box: string) => void} drafted Is told when a draft has changed.
 * @property {(after: string) => string[]} words What could be typed next.
 */

export class Input {
  #line = /** @type {HTMLTextAreaElement} */ (byId("line"));
  #voice = /** @type {HTMLSelectElement} */ (byId("voice"));
  /** @type {NamedPlace} Where the player's words go now. */
  #here = { scene: 0, room: 0, title: "", character: "", box: "" };
  /** @type {(NamedPlace & {at: number}) | null} Where and when the words in the box were begun, if there are any. */
  #begun = null;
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
    const chosen = this.#ways.find((each) => each.name === this.#chosen);
    // Where the chosen way is not on offer, words are still never taken for a command.
    return chosen ?? this.#ways.find((each) => each.name === POSE.name) ?? POSE;
  }

  /** The name of the draft that is in the box. */
  get box() {
    return (this.#begun ?? this.#here).box;
  }

  /** Whether the words in the box were begun for another audience than they would now reach. */
  get #isAstray() {
    const [begun, here] = [this.#begun, this.#here];
    return begun !== null && (begun.box !== here.box || (!here.scene && begun.room !== here.room));
  }

  /**
   * Follow the player to a place. Its draft is shown, unless the box holds words for the last one.
   * @param {NamedPlace} here
   */
  turnTo(here) {
    const before = this.#here;
    this.#here = here;
    if (!before.box) this.#start();
    else if (this.#begun) this.#caution();
    else if (here.box !== before.box) this.#put(this.drafts.read(here.box));
  }

  /** Show what was typed while the page loaded, or else words that were left with nowhere to go, or else the draft. */
  #start() {
    const left = JSON.parse(this.drafts.read(BEGUN) || "null");
    const isStranded =
      left?.character === this.#here.character && this.drafts.read(left.box) && !this.game.canReach(left);
    if (isStranded && !this.#line.value) this.#begun = left;
    this.#put(this.#line.value || this.drafts.read(this.box));
  }

  /**
   * The player has come here by their own choice. Words begun since go with them, and earlier ones stay as a draft.
   * @param {number} chosenAt
   */
  settle(chosenAt) {
    if (!this.#begun || !this.#isAstray) return;
    if (this.#begun.at > chosenAt) this.#bringHere();
    else if (this.game.canReach(this.#begun)) {
      this.#begun = null;
      this.#put(this.drafts.read(this.box));
    }
  }

  /** Make the words in the box this place's. A draft that it had is shown again once they are sent. */
  #bringHere() {
    if (this.box !== this.#here.box) {
      this.drafts.write(this.box, "");
      this.#unsent = this.drafts.read(this.#here.box);
    }
    this.#begun = { ...this.#here, at: this.#begun?.at ?? Date.now() };
    this.#changed();
  }

  /** Say above the box that its words are for another place, if they are. */
  #caution() {
    const text = this.#isAstray ? `You began this in ${this.#begun?.title}. You are now in ${this.#here.title}.` : "";
    if (byId("caution").textContent !== text) byId("caution").textContent = text;
  }

  /**
   * Show a draft afresh, after something else has changed it. Returns whether it is the one in the box.
   * @param {string} box
   */
  restore(box) {
    if (box !== this.box) return false;
    this.#put(this.drafts.read(box));
    return true;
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
    // With a keyboard the box takes commands from the start, but buttons show theirs only once that is chosen.
    byId("client").classList.toggle("commanding", localStorage.getItem("way") === COMMAND.name);
    redraw(byId("ways"), this.#ways.map(draw));
    this.#voice.hidden = !this.#way.has_voices || this.#voice.length < 2;
    this.#line.placeholder = this.#way.example;
    this.#line.autocapitalize = this.#way === COMMAND || this.#way.name === "pose" ? "off" : "sentences";
    this.#remind();
  }

  #changed() {
    if (this.#here.box) this.#keep();
    fit(this.#line);
    this.#caution();
    this.#remind();
  }

  /** Save the draft, and where it was begun. Emptying the box of another place's words brings this place's back. */
  #keep() {
    const [text, box] = [this.#line.value, this.box];
    this.drafts.write(box, holdsPassword(text) ? "" : text);
    this.game.drafted(box);
    if (!text) this.#begun = null;
    if (box !== this.box) this.#line.value = this.drafts.read(this.box);
    if (this.#line.value) this.#begun ??= { ...this.#here, at: Date.now() };
    this.drafts.write(BEGUN, this.#begun ? JSON.stringify(this.#begun) : "");
  }

  /** Show the facts that a narration touches, once its writer pauses. */
  #remind() {
    clearTimeout(this.#pause);
    const text = this.#line.value.trim();
    if (!this.#way.has_reminders || !text || holdsPassword(text)) return redraw(byId("reminders"));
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
    if (way !== COMMAND && holdsPassword(text)) return this.#refusePassword();
    if (this.#isAstray) return this.#handBack();
    const kept = way === COMMAND && mayHoldPassword(text) ? {} : { box: this.box, shown: text };
    const values =
      way === COMMAND
        ? { text, is_typed: true }
        : { text, way: way.name, voice: way.has_voices ? this.#voice.value : "" };
    this.game.send({ name: way === COMMAND ? "line" : "speak", values, begun: this.#begun?.at, ...kept });
    this.drafts.sent(this.box, draft);
    this.#begun = null;
    if (kept.shown && text !== this.#history.at(-1)) this.#history.push(text);
    sessionStorage.setItem(`${this.drafts.prefix}history`, JSON.stringify(this.#history.slice(-MOST_REMEMBERED)));
    this.#place = this.#history.length;
    this.#put(this.#unsent);
    this.#unsent = "";
  }

  #handBack() {
    const from = this.#begun?.title;
    this.#bringHere();
    byId("caution").textContent =
      `Not sent: you began this in ${from}. If it is for ${this.#here.title}, send it again.`;
  }

  #refusePassword() {
    const link = element("a", { href: "/password/", target: "_blank" }, "change your password here");
    const rest = ', or choose Command to run it. To say those words, choose Command and start with " or :';
    byId("caution").replaceChildren("Not sent: that looks like a command with a password. You can ", link, rest);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.shiftKey || event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
    if (event.keyCode === COMPOSING) return;
    if (IS_TOUCH && this.#way !== COMMAND) return;
    const { value, selectionEnd } = this.#line;
    const isRecalled = value === this.#history[this.#place];
    if (event.key === "Enter" && !event.repeat) this.#submit();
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
