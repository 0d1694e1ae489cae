// Draws a command's form, which is its fixed text and its blanks, so that nobody has to type its syntax.

import { element } from "./dom.js";

// What was written in each form, kept until the game has taken it.
const written = new Map();
let sent = null;

export function answered(refused) {
  if (!refused) written.delete(sent);
  sent = null;
}

// `people` is the choices for a blank that takes someone here.
export function ask(dialog, { command, meaning, form = [command] }, people, send) {
  const blanks = form.filter((part) => typeof part !== "string");
  if (!blanks.length) return send(form.join(""));

  const choices = blanks.map((blank) => (blank.is_someone_here ? people : (blank.choices ?? [])));
  const fields = choices.map((values) =>
    values.length
      ? element("select", {}, values.map((value) => element("option", {}, value)))
      : element("input", { required: "required", autocomplete: "off" }),
  );
  written.get(command)?.forEach((value, index) => {
    if (!choices[index].length || choices[index].includes(value)) fields[index].value = value;
  });
  const keep = () => written.set(command, fields.map((field) => field.value));
  const submit = (event) => {
    event.preventDefault();
    const values = fields.map((field) => field.value);
    if (!send(form.map((part) => (typeof part === "string" ? part : values.shift())).join(""))) return;
    sent = command;
    dialog.close();
  };
  dialog.replaceChildren(
    element(
      "form", { class: "stack", onsubmit: submit, oninput: keep },
      element("h2", { id: "asking" }, meaning),
      fields.map((field, index) => element("label", {}, element("span", {}, blanks[index].name), field)),
      element(
        "p", { class: "actions" },
        element("button", { class: "primary" }, "Go ahead"),
        element("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      ),
    ),
  );
  dialog.showModal();
}
