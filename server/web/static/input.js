// The command line: history, completion, several lines, and a draft that outlives the page.

const MOST_REMEMBERED = 200;
const SECRET = /^[+@]?(password|connect|create|email)\b/i;

export function setUpInput(form, line, { storageKey, send, words }) {
  const history = JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");
  const draftKey = `${storageKey}-line`;
  let place = history.length;
  let unsent = "";

  function changed() {
    // Each tab keeps its own draft, and a new one starts with the latest.
    for (const each of [sessionStorage, localStorage]) each.setItem(draftKey, SECRET.test(line.value) ? "" : line.value);
    line.style.height = "auto";
    line.style.height = `${line.scrollHeight + 2}px`;
  }

  function put(text) {
    line.value = text;
    changed();
  }

  function recall(step) {
    if (place + step < 0 || place + step > history.length) return false;
    if (place === history.length) unsent = line.value;
    place += step;
    put(history[place] ?? unsent);
    return true;
  }

  // Finish the longest run of typed words that starts a known name. With nothing to add, Tab moves on as usual.
  function complete() {
    const before = line.value.slice(0, line.selectionStart);
    for (const { index } of before.matchAll(/(?<=^|[\s,=/])\S/g)) {
      const typed = before.slice(index).toLowerCase();
      const fits = words(before.slice(0, index)).filter((word) => word.toLowerCase().startsWith(typed));
      const shared = fits.reduce(commonStart, fits[0] ?? "");
      if (shared.length > typed.length) {
        line.setRangeText(shared, index, before.length, "end");
        changed();
        return true;
      }
    }
    return false;
  }

  const KEYS = {
    Enter: () => (form.requestSubmit(), true),
    Tab: complete,
    ArrowUp: () => (line.selectionEnd === 0 || !line.value || line.value === history[place]) && recall(-1),
    ArrowDown: () => line.value === history[place] && recall(+1),
  };

  line.addEventListener("keydown", (event) => {
    const plain = !(event.shiftKey || event.altKey || event.ctrlKey || event.metaKey || event.isComposing);
    if (plain && KEYS[event.key]?.()) event.preventDefault();
  });
  line.addEventListener("input", changed);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = line.value.trim();
    if (!text || !send(text)) return;
    if (text !== history.at(-1) && !SECRET.test(text)) history.push(text);
    sessionStorage.setItem(storageKey, JSON.stringify(history.slice(-MOST_REMEMBERED)));
    place = history.length;
    put(unsent);
    unsent = "";
  });
  put(sessionStorage.getItem(draftKey) ?? localStorage.getItem(draftKey) ?? "");
}

function commonStart(one, other) {
  let size = 0;
  while (size < one.length && one[size].toLowerCase() === other[size]?.toLowerCase()) size++;
  return one.slice(0, size);
}
