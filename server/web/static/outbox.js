// What has been sent and not yet confirmed. It is sent again until it is, and the game does each id only once.

/** The Portal drops a request of more characters, with no receipt. */
const LONGEST = 40000;
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
/** @type {(from: number, to: number) => number} */
const seconds = (from, to) => Math.max(0, to - from) / 1000;

/** @typedef {{errand: Errand, settle: (receipt: Receipt) => void}} Waiting */

export class Outbox {
  /** @type {Waiting[]} Sent one at a time, so that they are done in order. */
  #queue = [];
  /** @type {Map<string, (receipt: Receipt) => void>} */
  #questions = new Map();
  #prefix = "";
  #isReady = false;
  /** Questions can be asked from when the game has logged the player in. */
  canAsk = false;

  /**
   * @param {(request: string) => void} send
   * @param {() => Place} place The scene and the room that the player has in front of them.
   * @param {(errand: Errand, receipt?: Receipt) => void} changed Is told when one is added, and of its receipt.
   */
  constructor(send, place, changed) {
    this.send = send;
    this.place = place;
    this.changed = changed;
  }

  get pending() {
    return this.#queue.map((each) => each.errand);
  }

  get isWaiting() {
    return this.#queue.length + this.#questions.size > 0;
  }

  /**
   * Start sending, with whatever an earlier page of this character's left unconfirmed.
   * @param {string} owner
   */
  resume(owner) {
    this.#prefix = `unsent-${owner}-`;
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix));
    /** @type {Errand[]} */
    const kept = keys.map((key) => JSON.parse(localStorage.getItem(key) ?? "{}"));
    for (const errand of kept.sort((one, other) => (one.made ?? 0) - (other.made ?? 0))) {
      if (!this.pending.some((each) => each.id === errand.id)) this.#queue.push({ errand, settle() {} });
      this.changed(errand);
    }
    this.#isReady = true;
    this.#sendFirst();
  }

  /** Stop until `resume`. Questions are dropped, since they are asked again on reconnecting. */
  pause() {
    [this.#isReady, this.canAsk] = [false, false];
    for (const [id, settle] of this.#questions) settle({ id, refusal: "The game is not connected." });
    this.#questions.clear();
  }

  /**
   * Have the game do something. One with a `box` holds a player's words, and is kept through a reload.
   * @param {Omit<Errand, "id">} what
   * @returns {Promise<Receipt>}
   */
  add(what) {
    const errand = { ...what, values: { ...this.place(), ...what.values }, id: newId(), made: Date.now() };
    return new Promise((settle) => {
      this.#queue.push({ errand, settle });
      this.#keep(errand);
      if (this.#queue.length === 1) this.#sendFirst();
      this.changed(errand);
    });
  }

  /**
   * Ask the game something that changes nothing.
   * @param {string} name
   * @param {Values} values
   * @returns {Promise<Receipt>}
   */
  ask(name, values = {}) {
    const id = newId();
    if (!this.canAsk) return Promise.resolve({ id, refusal: "The game is not connected." });
    this.send(JSON.stringify({ id, name, values }));
    return new Promise((settle) => this.#questions.set(id, settle));
  }

  /** @param {Receipt} receipt */
  receive(receipt) {
    this.#questions.get(receipt.id)?.(receipt);
    this.#questions.delete(receipt.id);
    const [first] = this.#queue;
    if (first?.errand.id !== receipt.id) return;
    this.#queue.shift();
    if (first.errand.name === "line" && receipt.answer) this.#redirect(first.errand, receipt.answer);
    this.changed(first.errand, receipt); // which puts refused words back in their box, before they are forgotten here
    for (const key of Object.keys(localStorage)) if (key.endsWith(receipt.id)) localStorage.removeItem(key);
    first.settle(receipt);
    this.#sendFirst();
  }

  /**
   * Words that were begun after a command are for the place that the command took the player to.
   * @param {Errand} command
   * @param {object} place
   */
  #redirect({ values, made = 0 }, place) {
    for (const errand of this.pending) {
      if (errand.name === "turn_to") return;
      const isFromThere = errand.values.scene === values.scene && errand.values.room === values.room;
      if (!isFromThere || (errand.begun ?? 0) < made) continue;
      Object.assign(errand.values, place);
      this.#keep(errand);
    }
  }

  #sendFirst() {
    const errand = this.#queue[0]?.errand;
    if (!errand) return;
    const { id, name, made = Date.now(), begun = made } = errand;
    const values = { ...errand.values, waited: seconds(made, Date.now()), begun: seconds(begun, made) };
    const request = JSON.stringify({ id, name, values });
    const tooLong = { id: errand.id, refusal: "That is far too long. Send it in parts." };
    if (request.length > LONGEST) queueMicrotask(() => this.receive(tooLong));
    else if (this.#isReady) this.send(request);
  }

  /** @param {Errand} errand */
  #keep(errand) {
    if (errand.box && this.#prefix) localStorage.setItem(this.#prefix + errand.id, JSON.stringify(errand));
  }
}
