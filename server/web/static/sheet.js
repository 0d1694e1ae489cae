// The live sheet.

import { drawBlocks } from "./blocks.js";
import { countdown, element, redraw } from "./dom.js";

/** @type {Block[]} */
const WAYS_TO_A_SHEET = [
  { type: "hint", command: "chargen/quick", meaning: "Get a ready-made one." },
  { type: "hint", command: "chargen", meaning: "Choose or build one by typing." },
];

/**
 * A hint whose blanks offer only the choices that are open to a sheet, where the sheet says which those are.
 * @param {Hint} hint
 * @param {SheetState | null | undefined} sheet
 * @returns {Hint}
 */
export function narrowed(hint, sheet) {
  const form = hint.form?.map((part) =>
    typeof part === "string" || !part.choices ? part : { ...part, choices: sheet?.blanks?.[part.name] ?? part.choices },
  );
  return { ...hint, form };
}

/**
 * @param {HTMLElement} panel
 * @param {PanelState} state
 * @param {Pick<PanelControls, "move" | "perform">} controls
 */
export function drawSheet(panel, state, { move, perform }) {
  const { sheet, room } = state;
  const ruleset = state.starters?.ruleset ?? "";
  if (!sheet || sheet.name !== room.you || sheet.retired) {
    const href = `/chargen/?${new URLSearchParams({ character: room.you, ruleset })}`;
    return redraw(
      panel,
      element("h2", {}, "No sheet in play"),
      element("a", { class: "button primary make", href, "data-key": "make" }, "Make a sheet"),
      ruleset && drawBlocks(WAYS_TO_A_SHEET, perform),
    );
  }
  redraw(
    panel,
    element("h2", {}, `${sheet.name}, in ${sheet.ruleset}`),
    sheet.traits ? drawTraits(state, sheet, move) : drawBlocks(sheet.screen),
    sheet.traits && sheet.titles?.length ? element("p", {}, `Titles: ${sheet.titles.join(", ")}`) : null,
    sheet.traits && sheet.invocations ? element("p", {}, `Facts that you can invoke: ${sheet.invocations}`) : null,
    sheet.notes?.map((note) => element("p", { class: "line faint" }, note)),
    sheet.returns ? element("p", {}, "Back in ", until(state, sheet.returns)) : null,
  );
}

/**
 * Countdowns show game time, like every other date in the game.
 * @param {PanelState} state
 * @param {number} moment
 */
function until(state, moment) {
  return countdown(() => {
    const { clock } = state;
    return clock ? moment - clock.now - ((performance.now() - clock.received) / 1000) * clock.speed : 0;
  });
}

/**
 * @param {PanelState} state
 * @param {SheetState} sheet
 * @param {PanelControls["move"]} move
 */
function drawTraits(state, { traits = [], attribute_names: names = {} }, move) {
  return [...Map.groupBy(traits, (trait) => names[trait.attribute])].map(([attribute, held]) =>
    element(
      "div",
      { class: "attribute" },
      element("span", { class: "label" }, attribute),
      element(
        "ul",
        { "aria-label": attribute },
        ...held.map((trait) => element("li", {}, drawTrait(state, trait, move))),
      ),
    ),
  );
}

/**
 * A Trait, which is a button while the conflict on show offers to bid it.
 * @param {PanelState} state
 * @param {SheetTrait} trait
 * @param {PanelControls["move"]} move
 */
function drawTrait(state, { name, owner, via, equipment, prize, status, returns }, move) {
  const label = owner ? `${owner}'s ${name}` : name;
  const marks = [via, prize ? "title" : equipment, status !== "ready" && status].filter(Boolean).join(", ");
  const parts = [label, marks && element("small", {}, ` ${marks} `), returns ? until(state, returns) : null];
  const bid = state.conflicts.shown?.options.flatMap((option) => option.choices).find((each) => each.trait === label);
  if (bid) {
    return element("button", { class: "trait", "aria-label": `Bid ${label}`, onclick: () => move(bid.command) }, parts);
  }
  return element("span", { class: `trait ${{ ready: "", staked: "staked" }[status] ?? "away"}` }, parts);
}
