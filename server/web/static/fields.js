// Forms. What is written in one is a draft, which is kept until the game has taken it.

import { element, fit } from "./dom.js";

/** @import { Drafts } from "./drafts.js" */

/**
 * @typedef {object} Plan
 * @property {string} box The name of its draft.
 * @property {Field[]} fields
 * @property {string} submit
 * @property {(values: Record<string, string>, draft: string) => Promise<Receipt>} send
 * @property {Record<string, string>} [start] What its fields hold when there is no draft.
 * @property {() => void} [cancel]
 */

/**
 * @param {Plan} plan
 * @param {Drafts} drafts
 */
export function drawForm({ box, fields, submit, send, start = {}, cancel }, drafts) {
  const controls = fields.map(drawControl);
  const problem = element("p", { class: "line refusal", role: "alert", hidden: true });
  const button = element("button", { class: "primary" }, submit);
  const values = () => Object.fromEntries(controls.map((each) => [each.name, each.value]));

  function restore() {
    const kept = JSON.parse(drafts.read(box) || "null") ?? start;
    for (const control of controls) {
      const value = kept[control.name] ?? "";
      const isOffered =
        !(control instanceof HTMLSelectElement) || [...control.options].some((each) => each.value === value);
      if (isOffered) control.value = value;
      if (control instanceof HTMLTextAreaElement) requestAnimationFrame(() => fit(control));
    }
  }

  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    const draft = JSON.stringify(values());
    [form.ariaBusy, button.textContent] = ["true", "Sending"];
    const receipt = send(values(), draft);
    drafts.sent(box, draft);
    const { refusal = "", field } = await receipt;
    [form.ariaBusy, button.textContent, problem.textContent, problem.hidden] = [null, submit, refusal, !refusal];
    for (const control of controls) control.ariaInvalid = String(control.name === field);
    controls.find((each) => each.name === field)?.focus();
    restore();
  }

  /** @param {Event} event */
  function oninput({ target }) {
    drafts.write(box, JSON.stringify(values()));
    if (target instanceof HTMLTextAreaElement) fit(target);
  }

  const form = element(
    "form",
    { class: "stack", "data-box": box, onsubmit, oninput, onrestore: restore },
    controls.map((control, index) => element("label", {}, element("span", {}, fields[index].label), control)),
    problem,
    element(
      "p",
      { class: "actions" },
      button,
      cancel && element("button", { type: "button", class: "cancel", onclick: cancel }, "Cancel"),
    ),
  );
  restore();
  return form;
}

/** @param {Field} field */
function drawControl({ name, choices = [], is_long, is_optional }) {
  if (choices.length) return element("select", { name }, ...choices.map((each) => element("option", {}, each)));
  const attributes = { name, required: !is_optional, autocomplete: "off", dir: "auto" };
  return is_long ? element("textarea", { ...attributes, rows: 2, onkeydown }) : element("input", attributes);
}

/**
 * Enter starts a new line, and with Ctrl or Command it sends.
 * @param {KeyboardEvent} event
 */
function onkeydown({ key, ctrlKey, metaKey, target }) {
  if (key === "Enter" && (ctrlKey || metaKey) && target instanceof HTMLTextAreaElement) target.form?.requestSubmit();
}
