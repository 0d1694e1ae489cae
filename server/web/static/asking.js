// Turns a command with <blanks> in it into a small form, so that nobody has to type its syntax.

import { element } from "./dom.js";

const BLANK = /<([^<>]+)>/g;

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
  const submit = (event) => {
    event.preventDefault();
    const values = fields.map((field) => field.value);
    if (send(command.replace(BLANK, () => values.shift()))) dialog.close();
  };
  dialog.replaceChildren(
    element(
      "form", { class: "stack", onsubmit: submit },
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
