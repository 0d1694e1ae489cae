// The conflicts that a player is in or can see, and which of them the panel shows.

export const isOpen = (conflict) => Boolean(conflict) && conflict.phase !== "closed";
export const leads = (conflict, name) => conflict.sides.some((side) => side.name === name);
export const involves = (conflict, name) => leads(conflict, name) || conflict.helpers.includes(name);

export class Watching {
  #open = new Map();
  #room = null;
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

  // Only the player's own conflict follows them out of a room.
  enter(room) {
    const before = this.#room;
    this.#room = room;
    if (before?.you === room.you && before.id === room.id) return;
    const own = [...this.#open.values()].find((each) => before.you === room.you && involves(each, room.you));
    this.forget();
    if (own) this.hear(own);
  }

  // The panel turns to a conflict that the player has just come into, and from a result to a new conflict.
  hear(conflict) {
    const { id, you } = this.#room;
    const own = involves(conflict, you);
    if (!own && (conflict.room !== id || conflict.sparring)) return this.#drop(conflict);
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
