// The blocks of a screen, as the server sends them.

import { element } from "./dom.js";

/** @param {{label?: string, colour?: string}} block */
const label = ({ label, colour = "" }) => label && element("bdi", { class: `label ${colour}` }, label);

/**
 * @param {Block[]} blocks
 * @param {(hint: Hint) => void} perform What a click on a hint does.
 */
export function drawBlocks(blocks, perform = () => {}) {
  return blocks.map((block) => {
    if (block.type === "line") return drawLine(block);
    if (block.type === "grid") return drawGrid(block);
    if (block.type === "faces") return drawFaces(block);
    // A player who types commands is shown each with its meaning. For anyone else, its meaning is the button.
    const [command, meaning] = [
      element("code", {}, block.command),
      element("span", {}, block.meaning || block.command),
    ];
    const button = element("button", { onclick: () => perform(block) }, command, meaning);
    return element("p", { class: "hint offered" }, button, element("span", {}, block.meaning));
  });
}

/** @param {Line} line */
export function drawLine(line) {
  if (line.style === "title") return element("h2", {}, line.text);
  const parts = line.style === "prose" ? line.text.split(/("[^"]*"|“[^“”]*”)/) : [line.text];
  const words = parts.map((part, index) => (index % 2 ? element("span", { class: "speech" }, part) : part));
  return element("p", { class: `line ${line.style ?? ""}`, dir: "auto" }, label(line), line.label && " ", words);
}

/** @param {Grid} grid */
function drawGrid({ columns, rows }) {
  const head = columns.map((name) => element("th", { scope: "col" }, name));
  const body = rows.map((row) => element("tr", {}, ...row.map((cell) => element("td", {}, cell))));
  return element("table", {}, element("thead", {}, element("tr", {}, head)), element("tbody", {}, body));
}

/** @param {Faces} roll */
function drawFaces(roll) {
  const dice = roll.faces.map((face) =>
    element("span", { class: `die f${face} ${roll.colour ?? ""}`, role: "img", "aria-label": face }),
  );
  const note = element("span", { class: "faint" }, roll.note);
  return element("p", { class: "roll" }, label(roll), element("span", { class: "dice" }, dice), note);
}
