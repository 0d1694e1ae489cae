// As someone types in a form with data-check="<address>", the game's answer to it is shown in its [data-result].
// The answer is part of a page, drawn and escaped by the server.

const PAUSE = 300;
const PATIENCE = 10_000;

/**
 * @param {HTMLFormElement} form
 * @returns {Promise<Node[]>}
 */
async function answerTo(form) {
  try {
    const request = { method: "POST", body: new FormData(form), signal: AbortSignal.timeout(PATIENCE) };
    const response = await fetch(form.dataset.check ?? "", request);
    if (response.redirected || response.status === 403) return [caution("Reload the page: your login has changed.")];
    if (response.ok) return [...new DOMParser().parseFromString(await response.text(), "text/html").body.childNodes];
  } catch {
    // The game is out of reach, which is said below.
  }
  return [caution("The game did not answer, so this is not checked.")];
}

/** @param {string} text */
function caution(text) {
  return Object.assign(document.createElement("p"), {
    className: "line caution",
    textContent: `${text} Your draft is kept.`,
  });
}

/** @param {HTMLFormElement} form */
function watch(form) {
  let timer = 0;
  form.addEventListener("input", () => {
    clearTimeout(timer);
    const mine = setTimeout(async () => {
      const answer = await answerTo(form);
      if (timer === mine) form.querySelector("[data-result]")?.replaceChildren(...answer);
    }, PAUSE);
    timer = mine;
  });
}

for (const form of document.forms) {
  if (form.dataset.check) watch(form);
}
