// Building the page. Text only ever becomes text nodes, never markup.

/** @typedef {Node | string | false | null | undefined | 0} Child */
/** @typedef {Child | (Child | Child[])[]} Children */

/**
 * An element. An attribute that starts with "on" is a listener, and one that is false or empty is left out.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} attributes
 * @param {...Children} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value) made.setAttribute(name, String(value));
  }
  made.append(...present(children));
  return made;
}

/** @param {Children[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.flat(2).filter(Boolean));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * Controls whose text does not tell them apart have a `data-key`.
 * @param {Element} control
 */
const identity = (control) => control.getAttribute("data-key") ?? control.textContent;

/**
 * Redraw a panel without losing the keyboard's place in it, or closing what the player has opened.
 * @param {HTMLElement} panel
 * @param {...Children} children
 */
export function redraw(panel, ...children) {
  const focused = panel.contains(document.activeElement) ? document.activeElement : null;
  const opened = [...panel.querySelectorAll("details[open] > summary")].map(identity);
  panel.replaceChildren(...present(children));
  for (const each of panel.querySelectorAll("summary")) {
    if (opened.includes(identity(each))) each.parentElement?.setAttribute("open", "");
  }
  if (!focused) return;
  const controls = /** @type {HTMLElement[]} */ ([...panel.querySelectorAll("button, summary, [data-key]")]);
  const same = panel.contains(focused) ? focused : controls.find((each) => identity(each) === identity(focused));
  panel.tabIndex = -1;
  /** @type {HTMLElement} */ (same ?? panel).focus({ preventScroll: true });
}

/**
 * Have a text box grow with what is in it.
 * @param {HTMLTextAreaElement} box
 */
export function fit(box) {
  box.style.height = "auto";
  if (box.scrollHeight) box.style.height = `${box.scrollHeight + 2}px`;
}

/** @type {WeakMap<Element, () => number>} */
const countdowns = new WeakMap();

/**
 * A countdown.
 * @param {() => number} left Gives the seconds that remain, and is asked again every second.
 */
export function countdown(left) {
  const made = element("time", { role: "timer" }, brief(left()));
  countdowns.set(made, left);
  return made;
}

setInterval(() => {
  for (const each of document.querySelectorAll("time[role=timer]")) {
    each.textContent = brief(countdowns.get(each)?.() ?? 0);
  }
}, 1000);

/** @param {number} seconds */
function brief(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [days, hours, minutes] = [whole / 86400, (whole % 86400) / 3600, (whole % 3600) / 60].map(Math.floor);
  if (days) return `${days}d ${hours}h`;
  return hours ? `${hours}h ${minutes}m` : `${minutes}m ${whole % 60}s`;
}
