// What a player has written and not sent. Each tab keeps its own, and a new tab starts with the latest.

const LOGGED_OUT = "logged-out";
/** The names of what holds a player's words, or says who they are. A stranger's drafts have no account's number. */
const PRIVATE = /^(draft-\d|unsent-|focus-|character$|view$|notify$)/;

/** @param {Storage} storage */
function wipe(storage) {
  for (const key of Object.keys(storage)) if (PRIVATE.test(key)) storage.removeItem(key);
}

/**
 * Delete every draft, unsent line and history once this browser has logged out, in this tab and in the others.
 * @param {boolean} isLoggedOut
 */
export function forgetOnLogout(isLoggedOut) {
  addEventListener("storage", ({ key }) => key === LOGGED_OUT && wipe(sessionStorage));
  if (!isLoggedOut) return;
  wipe(sessionStorage);
  wipe(localStorage);
  localStorage.setItem(LOGGED_OUT, "now");
  localStorage.removeItem(LOGGED_OUT);
}

export class Drafts {
  /** @param {string} owner Tells one account's from another's, in a browser that is shared. */
  constructor(owner) {
    this.prefix = `draft-${owner}-`;
  }

  /** @param {string} box */
  read(box) {
    return sessionStorage.getItem(this.prefix + box) ?? localStorage.getItem(this.prefix + box) ?? "";
  }

  /**
   * @param {string} box
   * @param {string} text
   */
  write(box, text) {
    sessionStorage.setItem(this.prefix + box, text);
    if (text) localStorage.setItem(this.prefix + box, text);
    else localStorage.removeItem(this.prefix + box);
  }

  /**
   * Empty a box whose words have been sent, here and in every other tab that still holds the same words.
   * @param {string} box
   * @param {string} text
   */
  sent(box, text) {
    this.write(box, "");
    localStorage.setItem(`${this.prefix}sent`, JSON.stringify([box, text]));
    localStorage.removeItem(`${this.prefix}sent`);
  }

  /** @param {(box: string) => void} emptied Is told when another tab has sent a draft that this one held. */
  followOtherTabs(emptied) {
    addEventListener("storage", ({ key, newValue }) => {
      if (key !== `${this.prefix}sent` || !newValue) return;
      const [box, text] = JSON.parse(newValue);
      if (sessionStorage.getItem(this.prefix + box) !== text) return;
      sessionStorage.setItem(this.prefix + box, "");
      emptied(box);
    });
  }
}
