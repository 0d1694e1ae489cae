// Draws a command's form, which is its fixed text and its blanks, so that nobody has to type its syntax.

import { element } from "./dom.js";
import { drawForm } from "./fields.js";

/** @import { Drafts } from "./drafts.js" */

/**
 * Send a hint's command, after asking for what goes in its blanks if it has any.
 * @param {HTMLDialogElement} dialog
 * @param {Hint} hint
 * @param {{people: string[], drafts: Drafts}} context `people` is the choices for a blank that takes someone here.
 * @param {(line: string, draft?: {box: string, shown: string}) => Promise<Receipt>} send
 */
export function ask(dialog, { command, meaning, form = [command] }, { people, drafts }, send) {
  const blanks = form.filter((part) => typeof part !== "string");
  if (!blanks.length) return void send(form.join(""));

  const box = `form ${command}`;
  const fields = blanks.map((blank, index) => ({
    name: String(index),
    label: blank.name,
    choices: blank.is_someone_here ? people : blank.choices,
    is_long: blank === form.at(-1),
  }));

  /** @type {import("./fields.js").Plan["send"]} */
  async function submit(values, shown) {
    const line = form.map((part) => (typeof part === "string" ? part : values[blanks.indexOf(part)])).join("");
    const receipt = await send(line, { box, shown });
    if (!receipt.refusal && dialog.contains(drawn)) dialog.close();
    return receipt;
  }

  const drawn = drawForm({ box, fields, submit: "Go ahead", send: submit, cancel: () => dialog.close() }, drafts);
  dialog.replaceChildren(element("h2", { id: "asking" }, meaning), drawn);
  dialog.showModal();
}
