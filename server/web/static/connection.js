// The websocket. It logs in with a ticket from the site, and comes back by itself when it drops.

const NORMAL_CLOSE = 1000;
const LONGEST_WAIT = 8000;

export class Connection {
  #socket = null;
  #failures = 0;

  // `listener` has opened(), message(name, fields), status(text, stopped) and character().
  constructor(url, csrf, listener) {
    Object.assign(this, { url, csrf, listener });
  }

  async open() {
    let ticket;
    try {
      const body = new URLSearchParams({ name: this.listener.character() });
      const response = await fetch("/ticket/", { method: "POST", headers: { "X-CSRFToken": this.csrf }, body });
      if (response.redirected || response.status === 403) return location.reload();
      ({ ticket } = await response.json());
    } catch {
      return this.#retry();
    }
    if (!ticket) return location.reload();
    const socket = new WebSocket(this.url);
    socket.onopen = () => {
      socket.send(JSON.stringify(["ticket", [ticket], {}]));
      [this.#socket, this.#failures] = [socket, 0];
      this.listener.status("");
      this.listener.opened();
    };
    socket.onmessage = ({ data }) => {
      const [name, , fields] = JSON.parse(data);
      this.listener.message(name, fields);
    };
    socket.onclose = ({ code }) => {
      this.#socket = null;
      if (code === NORMAL_CLOSE) this.listener.status("Disconnected.", true);
      else this.#retry();
    };
  }

  #retry() {
    this.listener.status("Reconnecting. What you have typed is kept.");
    setTimeout(() => this.open(), Math.min(LONGEST_WAIT, 400 * 2 ** this.#failures++));
  }

  // Returns whether the line could be sent.
  send(line) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(JSON.stringify(["text", [line], {}]));
    return true;
  }
}
