// Building the page. Text only ever becomes text nodes, never markup.

export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else if (value) made.setAttribute(name, value);
  }
  made.append(...children.flat().filter(Boolean));
  return made;
}

// Controls whose text does not tell them apart have a `data-key`.
const identity = (control) => control.dataset.key ?? control.textContent;

// Redraw a panel without losing the keyboard's place in it, or closing what the player has opened.
export function redraw(panel, ...children) {
  const focused = panel.contains(document.activeElement) ? document.activeElement : null;
  const opened = [...panel.querySelectorAll("details[open] > summary")].map(identity);
  panel.replaceChildren(...children.flat().filter(Boolean));
  for (const each of panel.querySelectorAll("summary")) each.parentElement.open = opened.includes(identity(each));
  if (!focused) return;
  const same = [...panel.querySelectorAll("button, summary")].find((each) => identity(each) === identity(focused));
  panel.tabIndex = -1;
  (same ?? panel).focus({ preventScroll: true });
}

// A countdown. `left` gives the seconds that remain, and is asked again every second.
const countdowns = new WeakMap();

export function countdown(left) {
  const made = element("time", { role: "timer" }, brief(left()));
  countdowns.set(made, left);
  return made;
}

setInterval(() => {
  for (const each of document.querySelectorAll("time[role=timer]")) each.textContent = brief(countdowns.get(each)());
}, 1000);

function brief(seconds) {
  const whole = Math.max(0, Math.ceil(seconds));
  const [days, hours, minutes] = [whole / 86400, (whole % 86400) / 3600, (whole % 3600) / 60].map(Math.floor);
  if (days) return `${days}d ${hours}h`;
  return hours ? `${hours}h ${minutes}m` : `${minutes}m ${whole % 60}s`;
}
