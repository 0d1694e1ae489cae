// The conflicts that a player is in or can see, and which of them the panel shows.

/** @param {ConflictState | null | undefined} conflict */
export const isOpen = (conflict) => Boolean(conflict) && conflict?.phase !== "closed";

/**
 * @param {ConflictState} conflict
 * @param {string} name
 */
export const leads = (conflict, name) => conflict.sides.some((side) => side.name === name);

/**
 * @param {ConflictState} conflict
 * @param {string} name
 */
export const involves = (conflict, name) => leads(conflict, name) || conflict.helpers.includes(name);

export class Watching {
  /** @type {Map<number, ConflictState>} */
  #open = new Map();
  /** @type {Room | null} */
  #room = null;
  /** @type {number | null} */
  #focus = null;
  /** @type {ConflictState | null} */
  shown = null;

  get #you() {
    return this.#room?.you ?? "";
  }

  /** The other open ones, which the player can turn to. */
  get others() {
    return [...this.#open.values()].filter((each) => each.id !== this.shown?.id);
  }

  /** The one that waits for the player, if any does. */
  get awaiting() {
    return [this.shown, ...this.others].find((each) => each?.waiting.includes(this.#you));
  }

  forget() {
    this.#open.clear();
    this.shown = null;
  }

  /**
   * Only the player's own conflicts follow them out of a room. So does their result, as far as the next room,
   * since it may be what sent them there.
   * @param {Room} room
   */
  enter(room) {
    const [before, shown] = [this.#room, this.shown];
    this.#room = room;
    if (before?.you !== room.you) return this.forget();
    if (before.id === room.id) return;
    this.#keepOwn();
    if (shown?.room === before.id && !isOpen(shown) && leads(shown, room.you)) this.shown ??= shown;
  }

  /**
   * Open ones of their own also follow a change of focus, after which the panel shows the conflict of the new scene.
   * @param {number | null} scene
   */
  focusOn(scene) {
    if (scene === this.#focus) return;
    this.#focus = scene;
    if (!this.#room) return;
    const before = this.shown;
    this.#keepOwn();
    // A scene that was opened for one conflict ends with it, and its players have yet to read the result.
    const result = before && !isOpen(before) && scene === null && involves(before, this.#you) ? before : null;
    this.shown = [...this.#open.values()].find((each) => each.scene === scene) ?? result ?? this.shown;
  }

  #keepOwn() {
    const own = [...this.#open.values()].filter((each) => involves(each, this.#you));
    this.forget();
    for (const each of own) this.hear(each);
  }

  /**
   * The panel turns to a conflict that the player has just come into, and from a result to a new conflict.
   * @param {ConflictState} conflict
   */
  hear(conflict) {
    const own = involves(conflict, this.#you);
    const inView = conflict.scene === this.#focus && (conflict.scene !== null || conflict.room === this.#room?.id);
    if (!own && (!inView || conflict.sparring)) return this.#drop(conflict);
    const known = this.#open.get(conflict.id);
    const joined = own && isOpen(conflict) && !(known && involves(known, this.#you));
    if (isOpen(conflict)) this.#open.set(conflict.id, conflict);
    else this.#open.delete(conflict.id);
    if (joined || (!known && !isOpen(this.shown)) || this.shown?.id === conflict.id) this.shown = conflict;
  }

  /**
   * No more news of it will come.
   * @param {ConflictState} conflict
   */
  #drop(conflict) {
    if (this.#open.delete(conflict.id) && this.shown?.id === conflict.id) this.shown = null;
  }
}
