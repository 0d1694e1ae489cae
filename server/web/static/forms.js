// What every form of the site shares: a double click submits once, and a draft survives a reload.
//
// A form asks for a draft with data-draft="<a name that no other form has>". Its draft is kept until the game has
// answered: by a redirect, or by a page with a `.notice[role=status]`. An answer with a `[role=alert]` is a refusal.

import { Drafts, forgetOnLogout } from "./drafts.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */

const NEVER_KEPT = ["password", "hidden", "file", "submit", "button", "reset"];
const SUBMITTED = "submitted-form";
/** After this many milliseconds without an answer, a form may be sent again. */
const PATIENCE = 10_000;

const drafts = new Drafts(document.body.dataset.account ?? "");
/** @type {Map<HTMLFormElement, number>} */
const sentAt = new Map();

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement}
 */
function isTicked(field) {
  return field.type === "checkbox" || field.type === "radio";
}

/**
 * The fields that a draft keeps, by keys that tell apart those with one name.
 * @param {HTMLFormElement} form
 */
function fieldsOf(form) {
  /** @type {Map<string, Field>} */
  const fields = new Map();
  for (const field of /** @type {NodeListOf<Field>} */ (form.querySelectorAll("input, textarea, select"))) {
    if (!field.name || NEVER_KEPT.includes(field.type) || field.autocomplete.includes("password")) continue;
    let key = isTicked(field) ? `${field.name}=${field.value}` : field.name;
    while (fields.has(key)) key += "+";
    fields.set(key, field);
  }
  return fields;
}

/**
 * The hidden fields that say which version of a text is being edited. A draft goes back with those that it began from.
 * @param {HTMLFormElement} form
 */
function versionsOf(form) {
  return /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input[data-version]"));
}

/** @param {Field} field */
function held(field) {
  return isTicked(field) ? String(field.checked) : field.value;
}

/** @param {Field} field What the server put in it. */
function given(field) {
  if (field instanceof HTMLSelectElement) {
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value ?? "";
  }
  return isTicked(field) ? String(field.defaultChecked) : field.defaultValue;
}

/** @param {HTMLFormElement} form */
function boxOf(form) {
  return `form-${form.dataset.draft}`;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
function draftOf(form) {
  return JSON.parse(drafts.read(boxOf(form)) || "{}");
}

/**
 * Only what was changed is kept, so that a draft does not undo what has since been changed elsewhere.
 * @param {HTMLFormElement} form
 */
function keep(form) {
  const earlier = draftOf(form);
  const changed = [...fieldsOf(form)].filter(([key, field]) => key in earlier || held(field) !== given(field));
  const draft = Object.fromEntries(changed.map(([key, field]) => [key, held(field)]));
  for (const field of versionsOf(form)) draft[field.name] = field.value;
  drafts.write(boxOf(form), changed.length ? JSON.stringify(draft) : "");
}

/** @param {HTMLFormElement} form */
function restore(form) {
  const draft = draftOf(form);
  const untouched = [...fieldsOf(form)].filter(([, field]) => held(field) === given(field));
  const behind = untouched.filter(([key, field]) => key in draft && draft[key] !== given(field));
  for (const [key, field] of behind) {
    if (isTicked(field)) field.checked = draft[key] === "true";
    else field.value = draft[key];
  }
  if (behind.length) for (const field of versionsOf(form)) field.value = draft[field.name] ?? field.value;
  for (const [, field] of behind) field.dispatchEvent(new Event("input", { bubbles: true }));
  if (behind.length) offerToDiscard(form);
}

/** @param {HTMLFormElement} form */
function offerToDiscard(form) {
  const note = Object.assign(document.createElement("p"), { className: "line restored" });
  const discard = Object.assign(document.createElement("button"), { type: "button", textContent: "Discard them" });
  discard.addEventListener("click", () => {
    HTMLFormElement.prototype.reset.call(form); // a field named "reset" would hide the method
    for (const field of versionsOf(form)) field.value = field.dataset.version ?? "";
    for (const field of fieldsOf(form).values()) field.dispatchEvent(new Event("input", { bubbles: true }));
    drafts.write(boxOf(form), "");
    note.remove();
  });
  note.append("This form holds changes that you have not saved. ", discard);
  form.prepend(note);
}

/** Drop the draft of the form that was last sent, if this page is the game's answer and accepts it. */
function settle() {
  const box = sessionStorage.getItem(SUBMITTED);
  sessionStorage.removeItem(SUBMITTED);
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!box || visit?.type === "back_forward" || document.querySelector("main [role=alert]:not(:empty)")) return;
  const wasLedOn = visit?.redirectCount > 0 && !document.querySelector("[type=password]");
  if (wasLedOn || document.querySelector(".notice[role=status]")) drafts.sent(box, drafts.read(box));
}

forgetOnLogout("loggedOut" in document.body.dataset);
settle();
for (const form of document.forms) {
  if (form.dataset.draft) restore(form);
}

document.addEventListener("input", ({ target }) => {
  const form = target instanceof Element ? target.closest("form") : null;
  if (form?.dataset.draft) keep(form);
});

// On a slow link, someone may have typed before any script was listening. This one is the last of a page's to run.
for (const form of document.forms) {
  const typedEarly = [...fieldsOf(form).values()].find((field) => held(field) !== given(field));
  typedEarly?.dispatchEvent(new Event("input", { bubbles: true }));
}

// A proxy would refuse a large file with a page of its own, so a box that knows the game's limit says so first.
document.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || !target.dataset.mostMegabytes) return;
  const most = Number(target.dataset.mostMegabytes);
  const isTooLarge = (target.files?.[0]?.size ?? 0) > most * 1024 * 1024;
  if (isTooLarge) target.value = "";
  target.setCustomValidity(isTooLarge ? `That file is over ${most} MB. Choose a smaller one.` : "");
  target.reportValidity();
  target.addEventListener("blur", () => target.setCustomValidity(""), { once: true });
});

document.addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (event.timeStamp - (sentAt.get(form) ?? -PATIENCE) < PATIENCE) return event.preventDefault();
  sentAt.set(form, event.timeStamp);
  if (form.dataset.draft) sessionStorage.setItem(SUBMITTED, boxOf(form));
});

// When the answer is quick, a double click's second half lands on the next page.
document.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("form[method=post] button") : null;
  if (event.detail > 1 && button instanceof HTMLButtonElement && button.type === "submit") event.preventDefault();
});

addEventListener("pageshow", () => sentAt.clear());
