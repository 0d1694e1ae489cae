// What a player has written and not sent. Each tab keeps its own, and a new tab starts with the latest.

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
