// Character creation. The pages work without this: it keeps drafts, and asks the server how the sheet stands.

import { byId, element } from "./dom.js";
import { Drafts } from "./drafts.js";

/** @typedef {{label: string, text: string, is_met: boolean, field: string}} Tally */
/** @typedef {{problems: Record<string, string>, lacks: string[], budget: Tally[]}} Review */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const PAUSE_MS = 200;
const page = byId("chargen");
const drafts = new Drafts(page.dataset.account ?? "");

/**
 * Each starting point has a draft of its own, so that looking at another template loses nothing.
 * @param {string} address
 */
function boxOf(address) {
  const { pathname, searchParams } = new URL(address);
  return [pathname, page.dataset.making, searchParams.get("from"), searchParams.get("template")].join(" ");
}

/** Without a name in the address, the page is for the character that this tab was playing. */
function turnToCharacter() {
  if (new URLSearchParams(location.search).has("character")) return;
  const links = /** @type {NodeListOf<HTMLAnchorElement>} */ (
    page.querySelectorAll("#characters a:not([aria-current])")
  );
  const wanted = [...links].find((link) => link.textContent === sessionStorage.getItem("character"));
  if (wanted) location.replace(wanted.href);
}

function offerUnfinished() {
  for (const { href, dataset } of /** @type {NodeListOf<HTMLAnchorElement>} */ (
    page.querySelectorAll("a[data-start]")
  )) {
    if (!dataset.start || !drafts.read(boxOf(href))) continue;
    byId("unfinished").append(
      element("a", { class: "button primary", href }, `Go on with your draft ${dataset.start}`),
    );
  }
}

/** @param {HTMLFormElement} form */
const controlsOf = (form) => /** @type {Control[]} */ ([...form.querySelectorAll("[name]:not([type=hidden])")]);

/** @param {HTMLFormElement} form */
function written(form) {
  const data = new FormData(form);
  return JSON.stringify(Object.fromEntries(controlsOf(form).map(({ name }) => [name, data.getAll(name)])));
}

/**
 * @param {HTMLFormElement} form
 * @param {string} draft
 */
function restore(form, draft) {
  /** @type {Record<string, string[]>} */
  const values = JSON.parse(draft);
  for (const control of controlsOf(form)) {
    const kept = values[control.name] ?? [];
    if (control instanceof HTMLInputElement && control.type === "radio") control.checked = kept.includes(control.value);
    else control.value = kept.shift() ?? "";
  }
}

/**
 * Show a list's filled lines and one more, or as many as it must have.
 * @param {HTMLFormElement} form
 */
function foldEmptyLines(form) {
  for (const group of form.querySelectorAll("fieldset")) {
    const lines = /** @type {HTMLElement[]} */ ([...group.querySelectorAll(".entry")]);
    const last = lines.findLastIndex((line) => line.querySelector("input")?.value);
    for (const [index, line] of lines.entries()) {
      line.hidden = index > last + 1 && index >= Number(group.dataset.fewest) && !line.matches(":focus-within");
    }
  }
}

/**
 * Replace what a live region holds, unless it would read the same, so that it is not spoken at every key.
 * @param {Element | null} region
 * @param {HTMLElement[]} children
 */
function say(region, children) {
  if (region?.textContent !== children.map((each) => each.textContent).join("")) region?.replaceChildren(...children);
}

/**
 * @param {HTMLFormElement} form
 * @param {Review} review
 */
function drawReview(form, { problems, lacks, budget }) {
  const totals = budget
    .filter((each) => !each.field)
    .map(({ label, text, is_met }) => element("li", { class: is_met ? "tally met" : "tally" }, `${label}: ${text}`));
  const toDo = [...Object.values(problems), ...lacks].map((text) => element("li", {}, text));
  say(byId("budget"), totals);
  say(byId("lacks"), toDo);
  for (const group of form.querySelectorAll("fieldset")) {
    const field = group.dataset.field ?? "";
    const [problem, tally] = [problems[field], budget.find((each) => each.field === field)];
    say(group.querySelector(".problem"), problem ? [element("p", { class: "line refusal" }, problem)] : []);
    group.querySelector(".tally")?.replaceChildren(tally?.text ?? "");
    group.querySelector(".tally")?.classList.toggle("met", Boolean(tally?.is_met));
  }
}

/**
 * A function that has the form reviewed once typing pauses. Only the latest answer is drawn.
 * @param {HTMLFormElement} form
 */
function reviewer(form) {
  let latest = 0;
  /** @param {string} address */
  async function review(address) {
    const asked = latest;
    try {
      const found = await (await fetch(address, { method: "POST", body: new FormData(form) })).json();
      if (asked === latest) drawReview(form, found);
    } catch {
      if (asked !== latest) return;
      say(byId("budget"), [element("li", { class: "tally" }, "The game is not answering. Your draft is kept.")]);
    }
  }
  return () => {
    clearTimeout(latest);
    if (form.dataset.review) latest = setTimeout(review, PAUSE_MS, form.dataset.review);
  };
}

/**
 * Send the form once, and keep its draft until the game has taken it.
 * @param {HTMLFormElement} form
 * @param {string} box
 */
async function submit(form, box) {
  const button = /** @type {HTMLButtonElement} */ (form.querySelector("button.primary"));
  if (button.disabled) return;
  button.disabled = true;
  const draft = written(form);
  let problem = "The game did not answer. Your words are kept: try again, or reload the page.";
  try {
    const response = await fetch(location.href, {
      method: "POST",
      body: new FormData(form),
      headers: { Accept: "application/json" },
    });
    /** @type {{next?: string, problem: string}} */
    const answer = await response.json();
    if (answer.next) {
      drafts.sent(box, draft);
      return location.assign(answer.next);
    }
    problem = answer.problem;
  } catch {
    // It is offline, restarting, or has logged this browser out.
  }
  button.disabled = false;
  byId("refusal").replaceChildren(element("p", { class: "line refusal" }, problem));
  byId("refusal").focus();
}

/** @param {HTMLFormElement} form */
function attend(form) {
  const [box, review] = [boxOf(location.href), reviewer(form)];
  const discard = element("button", { type: "reset" }, "Undo my changes");
  const refresh = () => {
    discard.hidden = !drafts.read(box);
    foldEmptyLines(form);
    review();
  };
  if (form.dataset.review) form.querySelector(".actions")?.append(discard);
  if (drafts.read(box)) restore(form, drafts.read(box));
  refresh();
  form.addEventListener("input", () => {
    drafts.write(box, written(form));
    byId("refusal").replaceChildren();
    refresh();
  });
  form.addEventListener("reset", (event) => {
    if (!confirm("Undo all that you have changed on this page?")) return event.preventDefault();
    drafts.write(box, "");
    setTimeout(refresh); // the fields are put back after this event
  });
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault(); // on a phone, Enter means the next line, and not that the sheet is finished
    const stops = /** @type {HTMLElement[]} */ ([
      ...form.querySelectorAll(".entry:not([hidden]) input, button.primary"),
    ]);
    if (stops.includes(event.target)) stops[stops.indexOf(event.target) + 1].focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit(form, box);
  });
}

const form = page.querySelector("form");
if (form) attend(form);
else {
  turnToCharacter();
  offerUnfinished();
}
// A page that comes back from the browser's history would have its button still disabled, or its drafts out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());
