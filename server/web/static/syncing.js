// Keeps each started scene's draft on the server too, so that it follows its player from one device to another.

/** @import { Drafts } from "./drafts.js" */
/** @import { Outbox } from "./outbox.js" */

const PAUSE = 1500;

export class Syncing {
  /** @type {Map<string, number>} */
  #waiting = new Map();

  /**
   * @param {Drafts} drafts
   * @param {Outbox} outbox
   */
  constructor(drafts, outbox) {
    this.drafts = drafts;
    this.outbox = outbox;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) for (const box of this.#waiting.keys()) this.#send(box);
    });
  }

  /**
   * Send a draft once its writer pauses, or at once if it has been emptied.
   * @param {string} box
   */
  changed(box) {
    if (!sceneOf(box) || this.drafts.read(box) === this.drafts.read(`synced ${box}`)) return;
    clearTimeout(this.#waiting.get(box));
    this.#waiting.set(
      box,
      setTimeout(() => this.#send(box), this.drafts.read(box) ? PAUSE : 0),
    );
  }

  /** @param {string} box */
  async #send(box) {
    clearTimeout(this.#waiting.get(box));
    this.#waiting.delete(box);
    const text = this.drafts.read(box);
    const over = this.drafts.read(`synced ${box}`);
    const { refusal } = await this.outbox.ask("keep_draft", { scene: sceneOf(box), text, over });
    if (!refusal) this.drafts.write(`synced ${box}`, text);
  }

  /**
   * Take the server's draft, unless this device has words that it has not sent. Returns whether the draft changed.
   * @param {string} box
   * @param {string} theirs
   */
  receive(box, theirs) {
    const [own, synced] = [this.drafts.read(box), this.drafts.read(`synced ${box}`)];
    if (theirs === synced || this.#waiting.has(box)) return false;
    this.drafts.write(`synced ${box}`, theirs);
    if (own === synced) this.drafts.write(box, theirs);
    else if (theirs && !own.includes(theirs)) this.drafts.write(box, [theirs, own].filter(Boolean).join("\n"));
    return this.drafts.read(box) !== own;
  }
}

/** @param {string} box The name of a draft of the main box, which ends with its scene's number. */
const sceneOf = (box) => Number(box.split(" ").at(-1));
