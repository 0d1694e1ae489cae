// Turns a command with <blanks> in it into a small form, so that nobody has to type its syntax.

import { element } from "./dom.js";

const BLANK = /<([^<>]+)>/g;

// What was written in each form, kept until the game has taken it.
const written = new Map();
let sent = null;

export function answered(refused) {
  if (!refused) written.delete(sent);
  sent = null;
}

// `known` maps a blank's name to the values that it can take.
export function ask(dialog, template, meaning, known, send) {
  const command = template.replace(/ ?\[[^\]]*\]|, \.\.\./g, "").replace(/ $/, " <your words>");
  const blanks = [...command.matchAll(BLANK)].map(([, name]) => name);
  if (!blanks.length) return send(command);

  const fields = blanks.map((name) =>
    known[name]?.length
      ? element("select", {}, known[name].map((value) => element("option", {}, value)))
      : element("input", { required: "required", autocomplete: "off" }),
  );
  written.get(command)?.forEach((value, index) => {
    if (!known[blanks[index]]?.length || known[blanks[index]].includes(value)) fields[index].value = value;
  });
  const keep = () => written.set(command, fields.map((field) => field.value));
  const submit = (event) => {
    event.preventDefault();
    const values = fields.map((field) => field.value);
    if (!send(command.replace(BLANK, () => values.shift()))) return;
    sent = command;
    dialog.close();
  };
  dialog.replaceChildren(
    element(
      "form", { class: "stack", onsubmit: submit, oninput: keep },
      element("h2", { id: "asking" }, meaning),
      fields.map((field, index) => element("label", {}, element("span", {}, blanks[index]), field)),
      element(
        "p", { class: "actions" },
        element("button", { class: "primary" }, "Go ahead"),
        element("button", { type: "button", onclick: () => dialog.close() }, "Cancel"),
      ),
    ),
  );
  dialog.showModal();
}
