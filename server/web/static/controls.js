// What the buttons do. Each acts on the state that the player saw, and a double click is one click.

import { ask } from "./asking.js";
import { byId, element } from "./dom.js";

/**
 * @typedef {object} Context
 * @property {import("./outbox.js").Outbox} outbox
 * @property {import("./drafts.js").Drafts} drafts
 * @property {() => string[]} others The people who could be named in a form.
 * @property {() => {id: number, scene: number | null, events: number, phase: string} | null} conflict The one on show.
 * @property {(receipt: Receipt, button: Button) => void} pressed
 */

export class Controls {
  #dialog = /** @type {HTMLDialogElement} */ (byId("ask"));

  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    // The first click may have had its button replaced by another, which the second must not press.
    /** @param {MouseEvent} event */
    const guard = (event) => {
      const control = event.target instanceof Element && event.target.closest("button, summary");
      if (!control || (event.detail < 2 && !control.matches('[aria-busy="true"] :not(.cancel)'))) return;
      event.preventDefault();
      event.stopPropagation();
    };
    byId("client").addEventListener("click", guard, { capture: true });
  }

  /**
   * @param {string} text
   * @param {{box?: string, shown?: string}} draft
   */
  send = (text, draft = {}) => this.context.outbox.add({ name: "line", values: { text }, ...draft });

  /** @param {Hint} hint */
  perform = (hint) => this.#ask(hint, this.send);

  /** @param {string} text */
  move = (text) => this.context.outbox.add({ name: "line", values: this.#asSeen()(text) });

  /**
   * A move with a form is for the conflict as it was when the form opened, or when it was last refused.
   * @param {Hint} hint
   */
  performMove = (hint) => {
    let seen = this.#asSeen();
    this.#ask(hint, async (text, draft) => {
      const receipt = await this.context.outbox.add({ name: "line", values: seen(text), ...draft });
      seen = this.#asSeen();
      return receipt;
    });
  };

  /** A move goes to the conflict on show, wherever the player's focus is. */
  #asSeen() {
    const [conflict, focus] = [this.context.conflict(), this.context.outbox.focus()];
    const prefix = conflict && (conflict.scene ?? 0) !== focus ? `scene ${conflict.scene ?? "room"} = ` : "";
    const state = conflict && { conflict: conflict.id, version: `${conflict.events} ${conflict.phase}` };
    return (/** @type {string} */ text) => ({ text: prefix + text, ...state });
  }

  /**
   * @param {Hint} hint
   * @param {Parameters<typeof ask>[3]} send
   */
  #ask(hint, send) {
    ask(this.#dialog, hint, { people: this.context.others(), drafts: this.context.drafts }, send);
  }

  /** @param {Button} button */
  drawButton = (button) => {
    const { label, hint, action = "", values = {}, href, confirm } = button;
    if (href) return element("a", { class: "button", href }, label);
    /** @param {Promise<Receipt>} sent */
    const report = async (sent) => {
      this.context.pressed(await sent, button);
      return sent;
    };
    const onclick = () => {
      if (confirm && !window.confirm(confirm)) return;
      if (hint) this.#ask(hint, (text, draft) => report(this.send(text, draft)));
      else report(this.context.outbox.add({ name: action, values }));
    };
    return element("button", { "data-key": hint?.command ?? `${action} ${JSON.stringify(values)}`, onclick }, label);
  };
}
