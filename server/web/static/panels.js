// Draws the state around the story: where the player is, their scenes and exits, the conflict and the sheet.

import { drawConflict } from "./conflict.js";
import { byId, element, redraw } from "./dom.js";
import { notify } from "./notifications.js";
import { drawSheet, narrowed } from "./sheet.js";
import { ownScenes, state } from "./state.js";

export const GAME_NAME = document.title;

export class Panels {
  /** The title of what last awaited the player, of which they have been notified. */
  #awaited = "";

  /** @param {import("./controls.js").Controls} controls */
  constructor(controls) {
    this.controls = controls;
  }

  /** @param {number} focus The scene on show, or 0 for the room. */
  draw(focus) {
    /** @param {unknown} conflict */
    const turnTo = (conflict) => {
      state.conflicts.shown = conflict;
      this.draw(focus);
    };
    const { perform, move, performMove } = this.controls;
    const title = ownScenes().find((each) => each.id === focus)?.title ?? "A scene that has ended";
    byId("room").textContent = focus ? title : state.room.name;
    redraw(byId("scenes"), this.#drawScenes(focus));
    byId("scenes").querySelector("[aria-pressed=true]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    redraw(byId("exits"), focus ? [] : state.room.exits.map(this.#drawExit));
    drawConflict(byId("conflict"), state, { perform, start: this.#start, turnTo, move, performMove });
    drawSheet(byId("sheet"), state, { perform, move });
    this.#announceTurn();
  }

  /**
   * Open a starter's form with its choices as they are now. The game sends no news of other players' sheets.
   * @param {string} label
   * @param {Hint} shown
   */
  #start = async (label, shown) => {
    const { answer } = await this.controls.context.outbox.ask("starters");
    const { buttons = [] } = /** @type {{buttons?: Button[]}} */ (answer ?? {});
    this.controls.perform(narrowed(buttons.find((each) => each.label === label)?.hint ?? shown, state.sheet));
  };

  #announceTurn() {
    const { awaiting } = state.conflicts;
    const turn = awaiting ? `Your move: ${awaiting.moves.join(", ")}.` : "";
    if (byId("turn").textContent !== turn) byId("turn").textContent = turn;
    const where = awaiting?.title ?? ownScenes().find((each) => each.awaited)?.title ?? "";
    if (where && where !== this.#awaited) notify(`Your move in ${GAME_NAME}`, where);
    this.#awaited = where;
  }

  /** @param {string} name */
  #drawExit = (name) => {
    const isLocked = state.room.locked.includes(name);
    const attributes = { type: "button", class: isLocked && "locked", onclick: () => this.controls.send(`go ${name}`) };
    return element("button", attributes, name, isLocked && " (locked)");
  };

  /** @param {number} focus */
  #drawScenes(focus) {
    /** @param {Pick<SceneEntry, "id" | "title"> & Partial<SceneEntry>} scene */
    const draw = ({ id, title, awaited, unread }) => {
      const onclick = () => this.controls.context.outbox.add({ name: "turn_to", values: { scene: id } });
      const attributes = { type: "button", "data-key": `scene ${id}`, "aria-pressed": String(id === focus), onclick };
      return element("button", attributes, title, awaited ? ", your move" : unread && `, ${unread} new`);
    };
    return focus || ownScenes().length ? [{ id: 0, title: state.room.name }, ...ownScenes()].map(draw) : [];
  }
}
