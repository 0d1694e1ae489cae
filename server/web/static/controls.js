// What the buttons do. Each acts on the state that the player saw, and a double click is one click.

import { ask } from "./asking.js";
import { byId, element } from "./dom.js";
import { drawForm } from "./fields.js";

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

  /** @param {string} text */
  send = (text) => this.context.outbox.add({ name: "line", values: { text } });

  /** @param {Hint} hint */
  perform = (hint) => this.#ask(hint, () => this.#asPlaced());

  /** @param {string} text */
  move = (text) => this.context.outbox.add({ name: "line", values: this.#asSeen()(text) });

  /** @param {Hint} hint */
  performMove = (hint) => this.#ask(hint, () => this.#asSeen());

  /** A command goes to the scene and the room on show. */
  #asPlaced() {
    const place = this.context.outbox.place();
    return (/** @type {string} */ text) => ({ text, ...place });
  }

  /** A move goes to the conflict on show, wherever the player's focus is. */
  #asSeen() {
    const [conflict, place] = [this.context.conflict(), this.context.outbox.place()];
    const state = conflict && { conflict: conflict.id, version: `${conflict.events} ${conflict.phase}` };
    return (/** @type {string} */ text) => ({ text, ...place, ...state });
  }

  /**
   * A form is for the place and the conflict as they were when it opened, or when it was last refused.
   * @param {Hint} hint
   * @param {() => (text: string) => Values} look Notes how things stand, and returns what makes a request of that.
   * @param {(receipt: Receipt) => void} [report]
   */
  #ask(hint, look, report) {
    const { outbox, drafts, others } = this.context;
    let seen = look();
    ask(this.#dialog, hint, { people: others(), drafts }, async (text, draft) => {
      const receipt = await outbox.add({ name: "line", values: seen(text), ...draft });
      seen = look();
      report?.(receipt);
      return receipt;
    });
  }

  /**
   * Ask for an action's fields in a dialog, and send it.
   * @param {Button} button
   * @param {Field[]} fields
   * @param {(receipt: Receipt) => void} report
   */
  #askFields({ label, action = "", values }, fields, report) {
    const { outbox, drafts } = this.context;
    const box = `form ${action} ${JSON.stringify(values ?? {})}`;
    /** @type {import("./fields.js").Plan["send"]} */
    const send = async (written, shown) => {
      const receipt = await outbox.add({ name: action, values: { ...values, ...written }, box, shown });
      if (!receipt.refusal) {
        this.#dialog.close();
        report(receipt);
      }
      return receipt;
    };
    const form = drawForm({ box, fields, submit: label, send, cancel: () => this.#dialog.close() }, drafts);
    this.#dialog.replaceChildren(element("h2", { id: "asking" }, label), form);
    this.#dialog.showModal();
  }

  /** @param {Button} button */
  drawButton = (button) => {
    const { label, hint, action = "", values = {}, fields, href, confirm } = button;
    if (href) return element("a", { class: "button", href }, label);
    /** @param {Receipt} receipt */
    const report = (receipt) => this.context.pressed(receipt, button);
    const onclick = () => {
      if (confirm && !window.confirm(confirm)) return;
      if (hint) this.#ask(hint, () => this.#asPlaced(), report);
      else if (fields) this.#askFields(button, fields, report);
      else this.context.outbox.add({ name: action, values }).then(report);
    };
    return element("button", { "data-key": hint?.command ?? `${action} ${JSON.stringify(values)}`, onclick }, label);
  };
}
