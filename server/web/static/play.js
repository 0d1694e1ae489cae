// The web client: keeps the state that the server sends, and hands it to the story, the panels and the panes.

import { Connection } from "./connection.js";
import { Controls } from "./controls.js";
import { byId } from "./dom.js";
import { Drafts } from "./drafts.js";
import { Input } from "./input.js";
import { offerNotifications } from "./notifications.js";
import { Outbox } from "./outbox.js";
import { GAME_NAME, Panels } from "./panels.js";
import { PANES, Panes } from "./panes.js";
import { narrowed } from "./sheet.js";
import { canReach, ownScenes, state } from "./state.js";
import { Stories } from "./stories.js";
import { Syncing } from "./syncing.js";
import { MESSAGES, Tabs } from "./tabs.js";
import { involves, isOpen } from "./watching.js";

const client = byId("client");
const { socket = "", csrf = "", account = "", verbs = "" } = client.dataset;
/** The start of the name of each draft of the main box. A form's draft is JSON, and this one is plain text. */
const PROSE = "prose ";
const REFRESH_WAIT = 250;

/** @type {Block[][] | null} The screens that come with a login, until the state that they belong to is known. */
let greeting = [];
let character = "";
/** Whether this connection has been sent the player's scenes. Those from the last stay on show until it has. */
let hasScenes = false;
let unseen = 0;
/** Vetoes and questions that are open to the player. */
let awaitingAtHome = 0;
let refreshing = 0;
let askingForStarters = 0;

const drafts = new Drafts(account);
const connection = new Connection(socket, csrf, {
  character: () => sessionStorage.getItem("character") ?? "",
  isWaiting: () => outbox.isWaiting,
  status(text, isStopped = false) {
    byId("status").textContent = text;
    byId("reconnect").hidden = !isStopped;
  },
  closed() {
    outbox.pause();
    stories.current.lostTouch();
    for (const screen of greeting?.splice(0) ?? []) stories.show(screen);
    greeting = [];
    hasScenes = false;
    state.conflicts.forget(); // any that is still open is sent again
  },
  message(name, fields) {
    RECEIVE[name]?.({ ...fields, received: performance.now() });
    if (state.room && hasScenes && !outbox.canAsk) begin();
    if (state.room && !["text", "sayso_people", "sayso_receipt", "sayso_pong"].includes(name)) drawPanels();
    drawTitle();
  },
});
/** @type {Outbox} */
const outbox = new Outbox(
  (request) => connection.send("request", request),
  () => ({ scene: stories.focus, room: state.room?.id ?? 0 }),
  follow,
);
const controls = new Controls({
  outbox,
  drafts,
  others,
  conflict: () => state.conflicts.shown,
  pressed(receipt, { tab }) {
    if (!tab || receipt.refusal) panes.say(receipt);
    else if (tabs.isVisible("pane")) tabs.show(tab); // unless the player has gone elsewhere meanwhile
  },
});
/** @param {Hint} hint */
const performHint = (hint) => controls.perform(narrowed(hint, state.sheet));
const game = { outbox, drafts, perform: performHint, drawButton: controls.drawButton };
const stories = new Stories(game);
const panels = new Panels(controls);
const panes = new Panes({ ...game, showTab: (name) => tabs.show(name), viewed: markUnread });
const tabs = new Tabs((name) => {
  if (name in PANES) panes.open({ view: PANES[name] });
  if (name === "conflict") askForStarters();
  if (name !== "scene") return;
  tabs.mark("scene", false);
  stories.reveal();
});
const syncing = new Syncing(drafts, outbox);
const input = new Input(drafts, {
  drafted: (box) => syncing.changed(box),
  send(request) {
    stories.following.toEnd();
    return outbox.add(request);
  },
  canReach,
  reminders: async (text) => /** @type {string[]} */ ((await outbox.ask("touched_facts", { text })).answer ?? []),
  words(after) {
    const { exits = [], attribute_names = {} } = /** @type {Room} */ (state.room ?? {});
    const attributes = Object.values(attribute_names).map((name) => name.toLowerCase());
    if (!after) return [...verbs.split(" "), ...exits];
    if (after.endsWith("/")) return attributes;
    /** @type {{name: string}[]} */
    const traits = state.sheet?.traits ?? [];
    return [...others(), ...attributes, ...traits.map((trait) => trait.name)];
  },
});

const focused = () => ownScenes().find((each) => each.id === stories.focus);
const hasNews = () =>
  ownScenes().some(
    (each) => each.awaited || (each.unread && !(each.id === stories.focus && tabs.isVisible("scene") && character)),
  ) ||
  state.scenes?.invitations.length > 0 ||
  awaitingAtHome > 0;

/** @returns {string[]} */
function others() {
  const { you, partners, opponents } = /** @type {Room} */ (state.room);
  return (focused()?.members ?? [...state.people, ...partners, ...opponents]).filter((name) => name !== you);
}

/** Start work on a new connection. Its first answer comes after all that the login had to say. */
async function begin() {
  const [isFirst, wasWanted] = [!character, hasNews()];
  outbox.canAsk = true;
  await Promise.all([returnToFocus(), markUnread()]);
  if (!outbox.canAsk) return;
  byId("status").textContent = "";
  become(state.room.you);
  for (const screen of greeting?.splice(0) ?? []) {
    const [story, pane] = split(screen);
    if (pane.length) panes.news = pane;
    const isKnown = !isFirst && story[0]?.type === "line" && story[0].style === "title";
    if (story.length && !isKnown) stories.of(0).show(story);
  }
  greeting = null;
  if (isFirst) tabs.show(tabs.remembered ?? (wasWanted || panes.news.length ? "home" : "scene"), { isQuiet: true });
  if (isFirst && !tabs.remembered?.match(MESSAGES.join("|"))) panes.open({ view: "home" });
  else panes.refresh();
  outbox.resume(character);
  if (isFirst) openLinked();
  await turn();
}

/** Open the plot, group or roster character that a page of the site has linked to, as in /play/#plot-3. */
function openLinked() {
  const [, kind, number] = location.hash.match(/^#(plot|group|roster_character|scene)-(\d{1,9})$/) ?? [];
  if (!kind) return;
  history.replaceState(null, "", location.pathname);
  if (kind === "scene") return openScene(Number(number));
  tabs.show("home", { isQuiet: true });
  panes.open({ view: `show_${kind}`, values: { number: Number(number) } });
}

/**
 * Go to the scene that a notification was about. An invitation is answered at home.
 * @param {number} scene
 */
function openScene(scene) {
  const isOwn = !scene || ownScenes().some((each) => each.id === scene);
  if (isOwn) outbox.add({ name: "turn_to", values: { scene } });
  tabs.show(isOwn ? "scene" : "home");
}

/** A new connection starts in the scene that was last chosen on any device. This tab goes back to its own. */
async function returnToFocus() {
  const given = state.scenes.focus ?? 0;
  const scene = Number(sessionStorage.getItem(`focus-${state.room.you}`) ?? given);
  if (scene !== given && canReach({ scene, room: state.room.id })) await outbox.ask("turn_to", { scene });
}

/** The scene to show: the one that the player last asked for, even if the game has yet to answer. */
function wantedFocus() {
  const asked = outbox.pending.findLast((each) => each.name === "turn_to" && !each.values.joins);
  return Number(asked?.values.scene ?? state.scenes?.focus ?? 0);
}

/** Note the connection's focus, and tell the box where words now go. */
function placeInput() {
  const { focus } = stories;
  sessionStorage.setItem(`focus-${character}`, String(state.scenes?.focus ?? 0));
  const title = focus ? (focused()?.title ?? `scene ${focus}`) : state.room.name;
  input.turnTo({ scene: focus, room: state.room.id, title, character, box: `${PROSE}${character} ${focus}` });
}

/** @param {string} name */
function become(name) {
  if (character && character !== name) {
    stories.forget();
    panes.news = [];
    panes.open({ view: "home" });
  }
  character = panes.owner = name;
  sessionStorage.setItem("character", name);
}

/** Show the story of the scene that the player's words now go to, with its draft and its ways of writing. */
async function turn() {
  const focus = wantedFocus();
  if (focus !== stories.focus) stories.turnTo(focus);
  placeInput();
  drawPanels();
  askForStarters();
  const page = await stories.catchUp();
  if (!page) return;
  input.offer(page.ways, [character, ...page.voices]);
  const box = `${PROSE}${character} ${focus}`;
  if (focus && focus === stories.focus && syncing.receive(box, page.draft)) input.restore(box);
}

/**
 * Show what is on its way, and give refused words back to the box that they came from.
 * @param {ClientRequest} request
 * @param {Receipt} [receipt]
 */
function follow(request, receipt) {
  const { shown = "", name, values } = request;
  const { pending } = outbox;
  followMove(request, receipt);
  stories.showPending(pending.filter((each) => each.box?.startsWith(PROSE)).map((each) => each.shown ?? ""));
  for (const id of ["conflict", "sheet", "exits"]) byId(id).ariaBusy = String(pending.some((each) => !each.box));
  if (!receipt) return;
  if (name !== "speak" && !values.conflict) refreshSoon();
  const { refusal, field } = receipt;
  if (!refusal) return;
  const isProse = request.box?.startsWith(PROSE);
  const box = isProse ? boxFor(request) : request.box;
  if (field !== "shown" && (isProse || (name === "line" && !box))) {
    stories.show([{ type: "line", style: "refusal", text: refusal }]);
  }
  if (isProse || (name === "line" && !box && !tabs.isVisible("pane"))) tabs.show("scene");
  if (!box) return;
  const kept = drafts.read(box);
  drafts.write(box, isProse ? [shown, kept].filter(Boolean).join("\n") : kept || shown);
  if (!restore(box) && isProse) stories.show([{ type: "line", style: "aside", label: "Kept as a draft", text: shown }]);
}

/**
 * Turn to a scene as soon as it is asked for, and tell the box when a move is the player's own.
 * @param {ClientRequest} request
 * @param {Receipt} [receipt]
 */
function followMove({ name, made = 0 }, receipt) {
  if (name === "turn_to" && wantedFocus() !== stories.focus) turn();
  const hasMoved = name === "line" ? receipt?.answer : ["turn_to", "start_scene"].includes(name) && !receipt?.refusal;
  if (hasMoved && (receipt || name === "turn_to")) input.settle(made);
}

/**
 * The draft that refused words go back to: their scene's, or the one on show if that scene is gone.
 * @param {ClientRequest} request
 */
function boxFor({ values }) {
  const place = { scene: Number(values.scene), room: state.room.id };
  return canReach(place) ? `${PROSE}${character} ${place.scene}` : input.box;
}

/**
 * Draw a draft again, wherever it is on show. Returns whether that is in the main box.
 * @param {string} box
 */
function restore(box) {
  for (const form of client.querySelectorAll(`[data-box="${CSS.escape(box)}"]`))
    form.dispatchEvent(new Event("restore"));
  return input.restore(box);
}

/** Ask what can be started in the scene in focus, once however much changes together. */
function askForStarters() {
  if (askingForStarters) return;
  askingForStarters = setTimeout(async () => {
    askingForStarters = 0;
    const { answer } = await outbox.ask("starters");
    if (!answer || JSON.stringify(answer) === JSON.stringify(state.starters)) return;
    state.starters = answer;
    drawPanels();
  });
}

/** Ask again for the pane on show and for the marks, once however much news comes together. */
function refreshSoon() {
  if (refreshing) return;
  refreshing = setTimeout(() => {
    refreshing = 0;
    if (tabs.isVisible("pane")) panes.refresh();
    else markUnread();
  }, REFRESH_WAIT);
}

async function markUnread() {
  const { answer } = await outbox.ask("unread");
  if (!answer) return;
  panes.owner = state.room.you;
  const { counts, chats, marks } = /** @type {Unread} */ (answer);
  [panes.marks, awaitingAtHome] = [marks, counts.home];
  tabs.mark("home", hasNews() && "news");
  for (const name of MESSAGES) {
    tabs.mark(name, Boolean(counts[name] || chats[name]?.some((each) => panes.isUnread(each))) && "unread");
  }
}

/**
 * A screen's part for the story and its part for a pane. The conflict panel shows whatever follows a board's title.
 * @param {Block[]} screen
 */
function split(screen) {
  const board = screen.findIndex((block) => block.type === "line" && block.style === "board");
  const blocks = board < 0 ? screen : screen.slice(0, board);
  const pane = blocks.findIndex((block) => block.type === "line" && block.pane);
  return pane < 0 ? [blocks, []] : [blocks.slice(0, pane), blocks.slice(pane)];
}

/** @type {Record<string, (fields: any) => unknown>} */
const RECEIVE = {
  /** @param {{screen: Block[]}} fields */
  text({ screen }) {
    if (greeting) return greeting.push(screen);
    const [story, pane] = split(screen);
    const [asked] = outbox.pending;
    const isTyped = asked?.name === "line" && asked.box?.startsWith(PROSE);
    const name = pane[0]?.type === "line" && pane[0].pane;
    if (name && tabs.isVisible("pane") && [name, "home"].includes(tabs.side)) refreshSoon();
    else if (name && !isTyped) tabs.mark(name, "unread");
    if (isTyped) story.push(...pane); // someone who types a page sees it go
    stories.show(story);
    if (story.some((each) => each.type === "hint")) refreshSoon(); // such as a veto or a question that is now open
    if (!document.hasFocus() && story.length + pane.length) unseen++;
    if (!story.length || tabs.isVisible("scene")) return;
    const isAnswer = asked && !asked.values.conflict && story.length === screen.length;
    if (isAnswer && (isTyped || !tabs.isVisible("pane"))) tabs.show("scene");
    else if (!asked) tabs.mark("scene", "new lines");
  },
  sayso_receipt: (receipt) => outbox.receive(receipt),
  sayso_clock: (clock) => (state.clock = clock),
  sayso_people({ names }) {
    state.people = names;
    if (!stories.focus) askForStarters();
  },
  sayso_scenes(scenes) {
    state.conflicts.focusOn(scenes.focus);
    [state.scenes, hasScenes] = [scenes, true];
    if (greeting) return;
    if (wantedFocus() !== stories.focus) turn();
    else placeInput();
    if (tabs.isVisible("pane")) refreshSoon();
    askForStarters();
  },
  sayso_room(room) {
    const before = state.room;
    state.conflicts.enter(room);
    state.room = room;
    if (greeting) return;
    if (room.you !== character) outbox.resume(room.you);
    become(room.you);
    if (room.you !== before.you || room.ruleset !== before.ruleset) turn();
    else placeInput();
  },
  sayso_sheet(sheet) {
    if (!sheet.own) return;
    state.sheets.delete(sheet.ruleset);
    state.sheets.set(sheet.ruleset, sheet);
  },
  sayso_conflict(conflict) {
    const before = state.conflicts.shown;
    state.conflicts.hear(conflict);
    const { shown } = state.conflicts;
    const isNew = shown?.id !== before?.id;
    if (tabs.isVisible("conflict") && (isNew || shown?.phase !== before?.phase)) byId("side").scrollTop = 0;
    const box = document.activeElement;
    const isTyping = box instanceof HTMLTextAreaElement && box.value !== "";
    const isWriting =
      isTyping || box?.closest("#pane") || ((conflict.scene ?? 0) !== stories.focus && box?.id === "line");
    if (isNew && !greeting && !isWriting && isOpen(shown) && involves(shown, state.room.you)) tabs.show("conflict");
  },
};

function drawPanels() {
  panels.draw(stories.focus);
  tabs.mark("conflict", Boolean(state.conflicts.awaiting) && "your move");
  tabs.mark("home", hasNews() && "news");
}

function drawTitle() {
  const isYourMove = Boolean(state.room && state.conflicts.awaiting);
  const count = isYourMove ? Math.max(unseen, 1) : unseen;
  document.title = `${count ? `(${count}) ` : ""}${isYourMove ? "Your move · " : ""}${GAME_NAME}`;
}

byId("reconnect").addEventListener("click", () => {
  byId("reconnect").hidden = true;
  connection.open();
});
addEventListener("focus", () => {
  unseen = 0;
  drawTitle();
});
// Following a link to the rest of the site must not take a player out of their scene.
for (const link of document.querySelectorAll(".masthead a")) link.setAttribute("target", "_blank");
drafts.followOtherTabs(restore);
offerNotifications(csrf, openScene);
document.addEventListener("visibilitychange", () => {
  if (document.hidden || greeting) return;
  refreshSoon();
  turn();
});
if (!matchMedia("(pointer: coarse)").matches) byId("line").focus();
connection.open();
