// What has been sent and not yet confirmed. It is sent again until it is, and the game does each id only once.

/** The Portal drops a request of more characters, with no receipt. */
const LONGEST = 40000;
const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
/** @type {(from: number, to: number) => number} */
const seconds = (from, to) => Math.max(0, to - from) / 1000;

/** @typedef {{request: ClientRequest, settle: (receipt: Receipt) => void}} Waiting */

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
   * @param {(request: ClientRequest, receipt?: Receipt) => void} changed Is told when one is added, and of its receipt.
   */
  constructor(send, place, changed) {
    this.send = send;
    this.place = place;
    this.changed = changed;
  }

  get pending() {
    return this.#queue.map((each) => each.request);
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
    /** @type {ClientRequest[]} */
    const kept = keys.map((key) => JSON.parse(localStorage.getItem(key) ?? "{}"));
    for (const request of kept.sort((one, other) => (one.made ?? 0) - (other.made ?? 0))) {
      if (!this.pending.some((each) => each.id === request.id)) this.#queue.push({ request, settle() {} });
      this.changed(request);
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
   * @param {Omit<ClientRequest, "id">} what
   * @returns {Promise<Receipt>}
   */
  add(what) {
    const request = { ...what, values: { ...this.place(), ...what.values }, id: newId(), made: Date.now() };
    return new Promise((settle) => {
      this.#queue.push({ request, settle });
      this.#keep(request);
      if (this.#queue.length === 1) this.#sendFirst();
      this.changed(request);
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
    if (first?.request.id !== receipt.id) return;
    this.#queue.shift();
    if (first.request.name === "line" && receipt.answer) this.#redirect(first.request, receipt.answer);
    this.changed(first.request, receipt); // which puts refused words back in their box, before they are forgotten here
    for (const key of Object.keys(localStorage)) if (key.endsWith(receipt.id)) localStorage.removeItem(key);
    first.settle(receipt);
    this.#sendFirst();
  }

  /**
   * Words that were begun after a command are for the place that the command took the player to.
   * @param {ClientRequest} command
   * @param {object} place
   */
  #redirect({ values, made = 0 }, place) {
    for (const request of this.pending) {
      if (request.name === "turn_to") return;
      const isFromThere = request.values.scene === values.scene && request.values.room === values.room;
      if (!isFromThere || (request.begun ?? 0) < made) continue;
      Object.assign(request.values, place);
      this.#keep(request);
    }
  }

  #sendFirst() {
    const request = this.#queue[0]?.request;
    if (!request) return;
    const { id, name, made = Date.now(), begun = made } = request;
    const values = { ...request.values, waited: seconds(made, Date.now()), begun: seconds(begun, made) };
    const encoded = JSON.stringify({ id, name, values });
    const tooLong = { id: request.id, refusal: "That is far too long. Send it in parts." };
    if (encoded.length > LONGEST) queueMicrotask(() => this.receive(tooLong));
    else if (this.#isReady) this.send(encoded);
  }

  /** @param {ClientRequest} request */
  #keep(request) {
    if (request.box && this.#prefix) localStorage.setItem(this.#prefix + request.id, JSON.stringify(request));
  }
}
