// The live sheet.

import { drawBlocks } from "./blocks.js";
import { countdown, element, redraw } from "./dom.js";

export function drawSheet(panel, state, { move, perform }) {
  const { sheet, room } = state;
  if (sheet?.name !== room.you || (room.ruleset && !state.scenes?.focus && room.ruleset !== sheet.ruleset) || sheet.retired) {
    const hints = [
      { type: "hint", command: "chargen/quick", meaning: "Get a ready-made one." },
      { type: "hint", command: "chargen", meaning: "Choose or build your own." },
    ];
    return redraw(panel, element("h2", {}, "No sheet in play"), drawBlocks(room.ruleset ? hints : [], perform));
  }
  redraw(
    panel,
    element("h2", {}, `${sheet.name}, in ${sheet.ruleset}`),
    sheet.traits ? drawTraits(state, move) : drawBlocks(sheet.screen),
    (sheet.notes ?? []).map((note) => element("p", { class: "line faint" }, note)),
    sheet.returns && element("p", {}, "Back in ", until(state, sheet.returns)),
  );
}

// Countdowns show game time, like every other date in the game.
function until(state, moment) {
  return countdown(() => moment - state.clock.now - ((performance.now() - state.clock.received) / 1000) * state.clock.speed);
}

function drawTraits(state, send) {
  const offered = new Set(state.conflicts.shown?.options.flatMap((option) => option.choices.map((choice) => choice.command)));
  const draw = ({ name, owner, equipment, status, returns }) => {
    const label = owner ? `${owner}'s ${name}` : name;
    const marks = [equipment, status !== "ready" && status].filter(Boolean).join(", ");
    const parts = [label, marks && element("small", {}, ` ${marks} `), returns && until(state, returns)];
    if (offered.has(`bid ${label}`)) {
      return element("button", { class: "trait", "aria-label": `Bid ${label}`, onclick: () => send(`bid ${label}`) }, parts);
    }
    return element("span", { class: `trait ${{ ready: "", staked: "staked" }[status] ?? "away"}` }, parts);
  };
  return [...Map.groupBy(state.sheet.traits, (trait) => state.sheet.attribute_names[trait.attribute])].map(([attribute, traits]) =>
    element(
      "div", { class: "attribute" },
      element("span", { class: "label" }, attribute),
      element("ul", { "aria-label": attribute }, traits.map((trait) => element("li", {}, draw(trait)))),
    ));
}
