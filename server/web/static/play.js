// The web client: keeps the state that the server sends, and hands it to the panels.

import { answered, ask } from "./asking.js";
import { drawBlocks } from "./blocks.js";
import { drawConflict } from "./conflict.js";
import { Connection } from "./connection.js";
import { element, redraw } from "./dom.js";
import { setUpInput } from "./input.js";
import { drawSheet } from "./sheet.js";
import { involves, isOpen, Watching } from "./watching.js";

const MOST_SCREENS = 1000;
const byId = (id) => document.getElementById(id);
const [client, scene] = [byId("client"), byId("scene")];
const gameName = document.title;
const state = { clock: null, room: null, people: [], sheet: null, scenes: null, conflicts: new Watching() };
let unread = 0;
let answerDue = false;
let sentFromPanel = false;

const connection = new Connection(client.dataset.socket, client.dataset.csrf, {
  character: () => sessionStorage.getItem("character") ?? "",
  status(text, stopped = false) {
    byId("status").textContent = text;
    byId("reconnect").hidden = !stopped;
  },
  opened: () => state.conflicts.forget(), // any that is still open is sent again
  message(name, fields) {
    RECEIVE[name]?.({ ...fields, received: performance.now() });
    if (name !== "text" && name !== "sayso_people" && state.room) drawPanels();
    drawTitle();
  },
});

function send(line) {
  sentFromPanel = false;
  return (answerDue = connection.send(line));
}
const focused = () => state.scenes?.scenes.find((each) => each.id === state.scenes.focus);
const others = () => (focused()?.members ?? [...state.people, ...state.room.partners, ...state.room.opponents]).filter((name) => name !== state.room.you);

// A move goes to the conflict on show, wherever the player's focus is.
function routed(line) {
  const [wanted, focus] = [state.conflicts.shown?.scene ?? null, state.scenes?.focus ?? null];
  return wanted === focus ? line : `scene ${wanted ?? "room"} = ${line}`;
}
const move = (line) => (sentFromPanel = send(routed(line)));
const performMove = (hint) => ask(byId("ask"), hint, others(), move);
const isYourMove = () => Boolean(state.conflicts.awaiting);

function turnTo(conflict) {
  state.conflicts.shown = conflict;
  drawPanels();
}

const perform = (hint) => ask(byId("ask"), hint, others(), send);

const RECEIVE = {
  text({ screen }) {
    const board = screen.findIndex((block) => block.style === "board");
    const blocks = board < 0 ? screen : screen.slice(0, board); // the conflict panel shows the rest
    if (answerDue) {
      answerDue = false;
      const refused = blocks.some((block) => block.style === "refusal");
      answered(refused);
      if (board < 0 && (refused || !sentFromPanel)) showTab("scene");
    }
    if (!blocks.length) return;
    const following = scene.scrollHeight - scene.scrollTop - scene.clientHeight < 80;
    scene.append(element("div", { class: "screen" }, drawBlocks(blocks, perform)));
    if (scene.childElementCount > MOST_SCREENS) scene.firstElementChild.remove();
    if (following) scene.scrollTop = scene.scrollHeight;
    if (!document.hasFocus()) unread++;
  },
  sayso_clock: (clock) => (state.clock = clock),
  sayso_people: ({ names }) => (state.people = names),
  sayso_scenes(scenes) {
    state.conflicts.focusOn(scenes.focus);
    state.scenes = scenes;
  },
  sayso_room(room) {
    state.conflicts.enter(room);
    state.room = room;
    sessionStorage.setItem("character", room.you);
  },
  sayso_sheet(sheet) {
    if (sheet.own) state.sheet = sheet;
  },
  sayso_conflict(conflict) {
    const before = state.conflicts.shown;
    state.conflicts.hear(conflict);
    const { shown } = state.conflicts;
    if (shown?.id !== before?.id || shown?.phase !== before?.phase) client.querySelector(".side").scrollTop = 0;
    if (shown?.id !== before?.id && isOpen(shown) && involves(shown, state.room.you)) showTab("conflict");
  },
};

function drawExit(name) {
  const locked = state.room.locked.includes(name);
  const attributes = { type: "button", class: locked && "locked", onclick: () => send(`go ${name}`) };
  return element("button", attributes, name, locked && " (locked)");
}

function drawScenes() {
  const { focus, scenes = [], invitations = [] } = state.scenes ?? {};
  const draw = (command, pressed, ...parts) =>
    element("button", { type: "button", "data-key": command, "aria-pressed": String(pressed), onclick: () => send(command) }, parts);
  const news = ({ awaited, unread }) => (awaited ? ", your move" : unread > 0 && `, ${unread} new`);
  return [
    (focus || scenes.length > 0) && draw("scene room", !focus, state.room.name),
    scenes.map((each) => draw(`scene ${each.id}`, each.id === focus, each.title, news(each))),
    invitations.map((each) => draw(`scene ${each.id}`, false, `Invited: ${each.title}`)),
  ];
}

function drawPanels() {
  const controls = { send, perform, turnTo, move, performMove };
  const focus = state.scenes?.focus;
  byId("room").textContent = focus ? `Scene ${focus}: ${focused()?.title ?? "ended"}` : state.room.name;
  redraw(byId("scenes"), drawScenes());
  redraw(byId("exits"), state.room.exits.map(drawExit));
  drawConflict(byId("conflict"), state, controls);
  drawSheet(byId("sheet"), state, controls);
  client.querySelector(".tabs [data-tab=conflict]").classList.toggle("waiting", isYourMove());
  const { awaiting } = state.conflicts;
  const turn = awaiting ? `Your move: ${awaiting.moves.join(", ")}.` : "";
  if (byId("turn").textContent !== turn) byId("turn").textContent = turn;
}

function drawTitle() {
  const count = isYourMove() ? Math.max(unread, 1) : unread;
  document.title = `${count ? `(${count}) ` : ""}${isYourMove() ? "Your move · " : ""}${gameName}`;
}

function showTab(name) {
  if (client.dataset.tab === name) return;
  client.dataset.tab = name;
  for (const tab of client.querySelectorAll(".tabs button")) tab.ariaPressed = tab.dataset.tab === name;
  if (name === "scene") scene.scrollTop = scene.scrollHeight;
}

for (const tab of client.querySelectorAll(".tabs button")) tab.addEventListener("click", () => showTab(tab.dataset.tab));
byId("reconnect").addEventListener("click", () => {
  byId("reconnect").hidden = true;
  connection.open();
});
addEventListener("focus", () => {
  unread = 0;
  drawTitle();
});
// Following a link to the rest of the site must not take a player out of their scene.
for (const link of document.querySelectorAll(".masthead a")) link.target = "_blank";

setUpInput(byId("prompt"), byId("line"), {
  storageKey: `draft-${client.dataset.account}`,
  send(line) {
    scene.scrollTop = scene.scrollHeight;
    return send(line);
  },
  words(after) {
    const { exits = [], attribute_names = {} } = state.room ?? {};
    const attributes = Object.values(attribute_names).map((name) => name.toLowerCase());
    if (!after) return [...client.dataset.verbs.split(" "), ...exits];
    if (after.endsWith("/")) return attributes;
    return [...others(), ...attributes, ...(state.sheet?.traits ?? []).map((trait) => trait.name)];
  },
});
byId("line").focus();
connection.open();
