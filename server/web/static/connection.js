// The websocket. It logs in with a ticket from the site, and comes back by itself when it drops or stalls.

const NORMAL_CLOSE = 1000;
const LONGEST_WAIT = 8000;
/** Milliseconds of silence after which the game is pinged, while something is awaited and while nothing is. */
const PATIENCE = { waiting: 2500, idle: 20000 };
const PING_WAIT = 4000;

/**
 * @typedef {object} Listener
 * @property {() => string} character The name to log in as, if this tab has had one.
 * @property {() => void} closed
 * @property {() => boolean} isWaiting Whether an answer is due.
 * @property {(name: string, fields: any) => void} message
 * @property {(text: string, isStopped?: boolean) => void} status
 */

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #failures = 0;
  #lastHeard = 0;
  #pinged = 0;

  /**
   * @param {string} url
   * @param {string} csrf
   * @param {Listener} listener
   */
  constructor(url, csrf, listener) {
    this.url = url;
    this.csrf = csrf;
    this.listener = listener;
    setInterval(() => this.#check(), 500);
  }

  /** A ticket. If this browser is no longer logged in, the page is loaded again, and so asks for a login. */
  async #ticket() {
    const body = new URLSearchParams({ name: this.listener.character() });
    const signal = AbortSignal.timeout(LONGEST_WAIT);
    const response = await fetch("/ticket/", { method: "POST", headers: { "X-CSRFToken": this.csrf }, body, signal });
    const ticket = response.redirected || response.status === 403 ? null : (await response.json()).ticket;
    if (!ticket) location.reload();
    return ticket;
  }

  async open() {
    const ticket = await this.#ticket().catch(() => this.#retry());
    if (!ticket) return;
    const socket = new WebSocket(this.url);
    [this.#socket, this.#lastHeard, this.#pinged] = [socket, performance.now(), 0];
    socket.onopen = () => this.send("ticket", ticket);
    socket.onmessage = ({ data }) => {
      [this.#lastHeard, this.#pinged, this.#failures] = [performance.now(), 0, 0];
      const [name, , fields] = JSON.parse(data);
      this.listener.message(name, fields);
    };
    socket.onclose = ({ code }) => {
      this.#drop();
      if (code !== NORMAL_CLOSE) return this.#retry();
      this.listener.status("Disconnected.", true);
      this.#ticket().catch(() => {});
    };
  }

  /** A browser cannot tell a quiet connection from a dead one, except by asking. */
  #check() {
    if (!this.#socket) return;
    const now = performance.now();
    if (this.#pinged && now - this.#pinged > PING_WAIT) {
      this.#drop();
      this.#retry();
    } else if (!this.#pinged && now - this.#lastHeard > PATIENCE[this.listener.isWaiting() ? "waiting" : "idle"]) {
      this.#pinged = now;
      this.send("ping", "");
    }
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.listener.closed();
  }

  #retry() {
    this.listener.status("Reconnecting. What you send waits, and goes when the game is back.");
    setTimeout(() => this.open(), Math.min(LONGEST_WAIT, 400 * 2 ** this.#failures++));
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  send(name, value) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify([name, [value], {}]));
  }
}
