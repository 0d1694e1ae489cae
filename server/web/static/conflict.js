// The conflict panel. Every control is one of the server's options; no rule is known here.

import { drawBlocks } from "./blocks.js";
import { countdown, element, redraw } from "./dom.js";
import { involves, isOpen, leads } from "./watching.js";

const SHOWN_AT_ONCE = 10;
const bar = element("div");
const odds = element("div", { class: "odds", "aria-hidden": "true" }, bar);

const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

export function drawConflict(panel, state, { perform, turnTo, move, performMove }) {
  const { room, conflicts: { shown: conflict, others } } = state;
  const open = isOpen(conflict);
  const busy = [conflict, ...others].some((each) => isOpen(each) && involves(each, room.you) && each.scene === (state.scenes?.focus ?? null));
  redraw(
    panel,
    others.length > 0 && drawOthers(others, room.you, turnTo),
    conflict ? [element("h2", {}, conflict.title), element("div", { class: "sides" }, conflict.sides.map(drawSide))] : [],
    open && !conflict.winner && conflict.phase !== "tiebreak" ? drawOdds(conflict) : [],
    open ? [drawDeadline(conflict, room.you), ...drawBlocks(conflict.question), ...drawOptions(conflict.options, move, performMove)] : [],
    conflict ? drawResult(conflict) : [],
    busy ? [] : drawStarters(room, !conflict, perform),
  );
}

function drawOthers(conflicts, you, turnTo) {
  const draw = (each) =>
    element(
      "button", { "data-key": `conflict ${each.id}`, onclick: () => turnTo(each) },
      each.sides.map((side) => side.name).join(" against "),
      each.waiting.includes(you) && element("span", { class: "yours" }, ", your move"),
    );
  return element("p", { class: "choices others" }, element("span", { class: "faint" }, "Also open"), conflicts.map(draw));
}

function drawSide({ name, dice, parts, ready, stakes }) {
  return element(
    "div", {},
    element("h3", {}, name),
    element("div", {}, `${dice} ${dice === 1 ? "die" : "dice"}${ready ? ", ready" : ""}`),
    stakes && element("p", { class: "line prose", tabindex: stakes.length > 150 && "0" }, stakes),
    element(
      "ul", {},
      parts.filter((part) => part.label).map((part) =>
        element("li", { class: part.colour }, part.dice === 1 && !part.colour ? part.label : `${part.label} ${part.dice}`)),
    ),
  );
}

function drawResult({ result, dice }) {
  const [headline, ...costs] = result.map((text) => element("p", { class: "line notice" }, text));
  return [headline, ...drawBlocks(dice), ...costs];
}

function drawOdds({ sides, if_all_bid: allIn, ...asTheyStand }) {
  const { win, chances } = allIn ?? asTheyStand;
  // The bar is put back at its old width first, so that it slides to the new one.
  requestAnimationFrame(() => requestAnimationFrame(() => (bar.style.width = `${win * 100}%`)));
  return [odds, element("p", { class: "between" }, element("span", {}, `${allIn ? "If both bid all, " : ""}${sides[0].name} wins: ${chances[0]}`), element("span", {}, `Otherwise: ${chances[1]}`))];
}

function drawDeadline(conflict, you) {
  const { waiting, received } = conflict;
  const yours = waiting.includes(you);
  const seconds = yours && !leads(conflict, you) ? conflict.seconds_to_help : conflict.seconds;
  return element(
    "p", { class: "between" },
    element("span", { class: yours && "yours" }, yours ? "Your move" : `Waiting for ${waiting.join(", ")}`),
    countdown(() => seconds - (performance.now() - received) / 1000),
  );
}

function drawOptions(options, send, perform) {
  const choice = ({ label, command, form }) =>
    element("button", { "data-key": command, onclick: () => perform({ command, form, meaning: label }) }, label);
  return options.map(({ verb, usage, meaning, choices }, index) => {
    const lone = element("button", { class: index === 0 && "primary", onclick: () => send(usage) }, capitalised(verb));
    if (!choices.length) return element("p", { class: "hint move-alone" }, lone, meaning);
    const rest = choices.slice(SHOWN_AT_ONCE);
    return element(
      "div", { class: "move", role: "group", "aria-label": capitalised(verb) },
      element("p", { title: meaning }, element("strong", {}, capitalised(verb)), " ", meaning.length < 110 && meaning),
      element("div", { class: "choices" }, choices.slice(0, SHOWN_AT_ONCE).map(choice)),
      rest.length > 0 && element("details", {}, element("summary", { "data-key": `more ${verb}` }, "More"), element("div", { class: "choices" }, rest.map(choice))),
    );
  });
}

function drawStarters(room, alone, perform) {
  const start = (move) =>
    element("button", { title: move.meaning, onclick: () => perform(move) }, capitalised(move.command.split(" ")[0]));
  return [
    alone && element("h2", {}, room.ruleset ? "Start something" : "No game is played in this room"),
    !alone && room.moves.length > 0 && element("p", { class: "line faint" }, "Start something of your own:"),
    room.moves.length > 0 && element("div", { class: "choices move" }, room.moves.map(start)),
  ];
}
