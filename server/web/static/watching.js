// The conflicts that a player is in or can see, and which of them the panel shows.

export const isOpen = (conflict) => Boolean(conflict) && conflict.phase !== "closed";
export const leads = (conflict, name) => conflict.sides.some((side) => side.name === name);
export const involves = (conflict, name) => leads(conflict, name) || conflict.helpers.includes(name);

export class Watching {
  #open = new Map();
  #room = null;
  #focus = null;
  shown = null;

  // The other open ones, which the player can turn to.
  get others() {
    return [...this.#open.values()].filter((each) => each.id !== this.shown?.id);
  }

  // The one that waits for the player, if any does.
  get awaiting() {
    return [this.shown, ...this.others].find((each) => each?.waiting.includes(this.#room.you));
  }

  forget() {
    this.#open.clear();
    this.shown = null;
  }

  // Only the player's own conflicts follow them out of a room.
  enter(room) {
    const before = this.#room;
    this.#room = room;
    if (before?.you !== room.you) this.forget();
    else if (before.id !== room.id) this.#keepOwn();
  }

  // The same goes for a change of focus, after which the panel shows the conflict of the new scene.
  focusOn(scene) {
    if (scene === this.#focus) return;
    this.#focus = scene;
    if (!this.#room) return;
    this.#keepOwn();
    this.shown = [...this.#open.values()].find((each) => each.scene === scene) ?? this.shown;
  }

  #keepOwn() {
    const own = [...this.#open.values()].filter((each) => involves(each, this.#room.you));
    this.forget();
    own.forEach((each) => this.hear(each));
  }

  // The panel turns to a conflict that the player has just come into, and from a result to a new conflict.
  hear(conflict) {
    const { id, you } = this.#room;
    const own = involves(conflict, you);
    const inView = conflict.scene === this.#focus && (conflict.scene !== null || conflict.room === id);
    if (!own && (!inView || conflict.sparring)) return this.#drop(conflict);
    const known = this.#open.get(conflict.id);
    const joined = own && isOpen(conflict) && !(known && involves(known, you));
    if (isOpen(conflict)) this.#open.set(conflict.id, conflict);
    else this.#open.delete(conflict.id);
    if (joined || (!known && !isOpen(this.shown)) || this.shown?.id === conflict.id) this.shown = conflict;
  }

  // No more news of it will come.
  #drop(conflict) {
    if (this.#open.delete(conflict.id) && this.shown?.id === conflict.id) this.shown = null;
  }
}
