// The blocks of a screen, as the server sends them.

import { element } from "./dom.js";

const label = ({ label, colour = "" }) => label && element("span", { class: `label ${colour}` }, label);

const DRAW = {
  line: (block) =>
    block.style === "title"
      ? element("h2", {}, block.text)
      : element("p", { class: `line ${block.style ?? ""}` }, label(block), block.label && " ", block.text),

  grid: ({ columns, rows }) =>
    element(
      "table", {},
      element("thead", {}, element("tr", {}, columns.map((name) => element("th", { scope: "col" }, name)))),
      element("tbody", {}, rows.map((row) => element("tr", {}, row.map((cell) => element("td", {}, cell))))),
    ),

  hint: (hint, perform) =>
    element("p", { class: "hint" }, element("button", { onclick: () => perform(hint) }, hint.command), hint.meaning),

  faces: (block) =>
    element(
      "p", { class: "roll" },
      label(block),
      element("span", { class: "dice" }, block.faces.map((face) => die(face, block.colour))),
      element("span", { class: "faint" }, block.note),
    ),
};

function die(face, colour = "") {
  return element("span", { class: `die f${face} ${colour}`, role: "img", "aria-label": face });
}

export function drawBlocks(blocks, perform) {
  return blocks.map((block) => DRAW[block.type](block, perform));
}
