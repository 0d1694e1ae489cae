// What the server has last said of the room, the scenes, the conflicts and the sheets.

import { Watching } from "./watching.js";

/** @type {any} */
export const state = {
  clock: null,
  room: null,
  people: [],
  scenes: null,
  starters: null,
  conflicts: new Watching(),
  /** By ruleset, with the latest last. */
  sheets: new Map(),
  /** The one for the scene in focus, or where no game is played, the latest. */
  get sheet() {
    const ruleset = this.starters?.ruleset;
    return ruleset ? this.sheets.get(ruleset) : [...this.sheets.values()].at(-1);
  },
};

/** @returns {SceneEntry[]} */
export const ownScenes = () => state.scenes?.scenes ?? [];

/** @param {Place} place */
export function canReach({ scene, room }) {
  return scene ? ownScenes().some((each) => each.id === scene && !each.ended) : room === state.room.id;
}
