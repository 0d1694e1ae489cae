// The conflict panel. Every control is one of the server's options; no rule is known here.

import { drawBlocks } from "./blocks.js";
import { countdown, element, redraw } from "./dom.js";
import { involves, isOpen, leads } from "./watching.js";

const SHOWN_AT_ONCE = 10;
/** Milliseconds in which a roll is told, and in which each part of it fades in. */
const [TELLING, FADE] = [1500, 200];
/** @type {Map<number, number>} When the result of each conflict was first drawn. */
const rolled = new Map();
const bar = element("div");
const odds = element("div", { class: "odds", "aria-hidden": "true" }, bar);

/** @param {string} text */
const capitalised = (text) => text[0].toUpperCase() + text.slice(1);

/**
 * @param {HTMLElement} panel
 * @param {PanelState} state
 * @param {PanelControls} controls
 */
export function drawConflict(panel, state, controls) {
  const { room, conflicts, scenes } = state;
  const { shown, others } = conflicts;
  const focus = scenes?.focus ?? null;
  const busy = [shown, ...others].some((each) => each?.scene === focus && isOpen(each) && involves(each, room.you));
  redraw(
    panel,
    others.length > 0 && drawOthers(others, room.you, controls),
    shown && drawShown(shown, room.you, controls),
    !busy && drawStarters(state, controls),
  );
}

/**
 * @param {ConflictState} conflict
 * @param {string} you
 * @param {PanelControls} controls
 */
function drawShown(conflict, you, controls) {
  const { id, title, sides, headline, result, dice, wrote } = conflict;
  const outcome = [wrote, ...result.slice(1)].map((each) => each && element("p", { class: "line notice" }, each));
  const told = [...drawBlocks(dice), headline && element("p", { class: "headline" }, headline), ...outcome].filter(
    (each) => each instanceof HTMLElement,
  );
  if (headline && !rolled.has(id)) {
    rolled.set(id, performance.now());
  }
  showInTurn(told, rolled.get(id));
  return [
    element("h2", {}, title),
    element("div", { class: "sides" }, sides.map(drawSide)),
    isOpen(conflict) && headline ? element("p", { class: "headline" }, headline) : null,
    ...(isOpen(conflict) ? drawAsking(conflict, you, controls) : []),
    isOpen(conflict) ? drawBlocks(dice) : told,
  ];
}

/**
 * Fade in the rounds one after another, and then the result. Drawing them again goes on from where that had got to.
 * @param {HTMLElement[]} parts
 * @param {number | undefined} since When they were first drawn.
 */
function showInTurn(parts, since) {
  if (since === undefined || matchMedia("(prefers-reduced-motion)").matches) return;
  for (const [index, part] of parts.entries()) {
    const delay = (index * TELLING) / parts.length - (performance.now() - since);
    if (delay > -FADE) part.animate({ opacity: [0, 1] }, { delay, duration: FADE, fill: "backwards" });
  }
}

/**
 * What an open conflict waits for, and what this player can do about it.
 * @param {ConflictState} conflict
 * @param {string} you
 * @param {PanelControls} controls
 */
function drawAsking(conflict, you, controls) {
  const { winner, phase, question, options } = conflict;
  const drawn = options.map((option, index) => drawOption(option, index === 0, controls));
  // On a phone, `fight` is the one button that most moves need.
  const isFolded = options[0]?.verb === "fight" && drawn.length > 2 && matchMedia("(width <= 56rem)").matches;
  const others = element("summary", { "data-key": "other moves" }, "Other moves");
  return [
    !winner && phase !== "tiebreak" && drawOdds(conflict),
    drawDeadline(conflict, you),
    !options.some((option) => option.replaces_question) && drawBlocks(question),
    isFolded ? [drawn[0], element("details", { class: "other-moves" }, others, drawn.slice(1))] : drawn,
  ];
}

/**
 * @param {ConflictState[]} conflicts
 * @param {string} you
 * @param {PanelControls} controls
 */
function drawOthers(conflicts, you, { turnTo }) {
  const buttons = conflicts.map((each) =>
    element(
      "button",
      { "data-key": `conflict ${each.id}`, onclick: () => turnTo(each) },
      each.sides.map((side) => side.name).join(" against "),
      each.waiting.includes(you) && element("span", { class: "yours" }, ", your move"),
    ),
  );
  return element("p", { class: "choices others" }, element("span", { class: "faint" }, "Also open"), buttons);
}

/** @param {ConflictSide} side */
function drawSide({ name, dice, parts, ready, stakes }) {
  const sources = parts
    .filter((part) => part.label)
    .map(({ label, dice, colour }) =>
      element("li", { class: colour }, dice === 1 && !colour ? label : `${label} ${dice}`),
    );
  return element(
    "div",
    {},
    element("h3", {}, name),
    element("div", {}, `${dice} ${dice === 1 ? "die" : "dice"}${ready ? ", ready" : ""}`),
    stakes && element("p", { class: "line prose", tabindex: stakes.length > 150 && "0" }, stakes),
    element("ul", {}, sources),
  );
}

/** @param {ConflictState} conflict */
function drawOdds(conflict) {
  const { win, chances, supposing } = conflict.if_all_bid ?? conflict;
  const slide = () => {
    bar.style.width = `${win * 100}%`;
  };
  // The bar is put back at its old width first, so that it slides to the new one.
  requestAnimationFrame(() => requestAnimationFrame(slide));
  const first = element("span", {}, supposing && `${supposing}, `, `${conflict.sides[0].name} wins: ${chances[0]}`);
  return [odds, element("p", { class: "between" }, first, element("span", {}, `Otherwise: ${chances[1]}`))];
}

/**
 * @param {ConflictState} conflict
 * @param {string} you
 */
function drawDeadline(conflict, you) {
  const { waiting, received } = conflict;
  const yours = waiting.includes(you);
  const seconds = (yours && !leads(conflict, you) ? conflict.seconds_to_help : conflict.seconds) ?? 0;
  return element(
    "p",
    { class: "between" },
    element("span", { class: yours && "yours" }, yours ? "Your move" : `Waiting for ${waiting.join(", ")}`),
    countdown(() => seconds - (performance.now() - received) / 1000),
  );
}

/**
 * @param {MoveOption} option
 * @param {boolean} isFirst
 * @param {PanelControls} controls
 */
function drawOption({ verb, usage, explanation, choices, form }, isFirst, { move, performMove }) {
  const name = capitalised(verb);
  if (!choices.length) {
    const onclick = () => (form.length ? performMove({ command: usage, form, meaning: explanation }) : move(usage));
    const button = element("button", { class: isFirst && verb !== "extend" && "primary", onclick }, name);
    return element("p", { class: "hint move-alone" }, button, explanation);
  }
  const buttons = choices.map(({ label, command, form }, index) => {
    const onclick = () => performMove({ command, form, meaning: label });
    const isMain = verb === "fight" && index === 0;
    return element("button", { "data-key": command, class: isMain && "primary", onclick }, label);
  });
  const rest = buttons.splice(SHOWN_AT_ONCE);
  const more = element("summary", { "data-key": `more ${verb}` }, `More (${rest.length})`);
  return element(
    "div",
    { class: "move", role: "group", "aria-label": name },
    element("p", {}, element("strong", {}, name), " ", explanation),
    element("div", { class: "choices" }, buttons),
    rest.length > 0 && element("details", {}, more, element("div", { class: "choices" }, rest)),
  );
}

/**
 * @param {PanelState} state
 * @param {PanelControls} controls
 */
function drawStarters({ starters, conflicts }, { start }) {
  if (!starters) return [];
  const buttons = starters.buttons.map(
    ({ label, hint }) => hint && element("button", { title: hint.meaning, onclick: () => start(label, hint) }, label),
  );
  return [
    !conflicts.shown && element("h2", {}, starters.ruleset ? "Start something" : "No game is played here"),
    conflicts.shown && buttons.length > 0 && element("p", { class: "line faint" }, "Start something of your own:"),
    buttons.length > 0 && element("div", { class: "choices move" }, buttons),
  ];
}
