// The WebSocket, which comes back by itself unless the server has ended the visit.

/**
 * `session/link/page.rs` has the same list.
 * @typedef {{ kind: "said", text: string }
 *   | { kind: "resume", command: string }
 *   | { kind: "mix", tune: string | null, music: number, effects: number }
 *   | { kind: "effect", cue: string }
 *   | { kind: "beat" }
 *   | { kind: "end", words: string, comes_back: boolean }} Note
 *
 * @typedef {object} Listener
 * @property {() => [number, number]} size The columns and rows that would fill the window.
 * @property {() => Record<string, string>} opening What to ask the server for.
 * @property {() => void} onConnected
 * @property {(bytes: Uint8Array) => void} onFrame
 * @property {(note: Note) => void} onNote
 * @property {() => void} onLost
 */

/** In milliseconds. The server sends something every eight seconds. */
const LONGEST_SILENCE = 20_000;
const [FIRST_WAIT, LONGEST_WAIT] = [250, 4000];
const encoder = new TextEncoder();

export class Connection {
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  #isWanted = false;
  /** The size that the server has been told. */
  #told = "";
  #lastHeard = 0;
  #wait = FIRST_WAIT;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#check(), LONGEST_WAIT);
    document.addEventListener("visibilitychange", () => this.#check());
    addEventListener("online", () => this.#check());
  }

  open() {
    this.#drop();
    const [columns, rows] = this.#listener.size().map(String);
    this.#told = `[${columns},${rows}]`;
    const query = new URLSearchParams({ ...this.#listener.opening(), columns, rows });
    const address = new URL(`/socket?${query}`, location.href);
    address.protocol = location.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(address));
    [this.#isWanted, this.#lastHeard] = [true, Date.now()];
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      this.#listener.onConnected();
      this.resize();
    };
    socket.onclose = () => this.#lose();
    socket.onmessage = ({ data }) => {
      [this.#lastHeard, this.#wait] = [Date.now(), FIRST_WAIT];
      if (typeof data !== "string") return this.#listener.onFrame(new Uint8Array(data));
      /** @type {Note} */
      const note = JSON.parse(data);
      if (note.kind === "end") this.#isWanted = note.comes_back;
      this.#listener.onNote(note);
    };
  }

  #drop() {
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onclose: null, onmessage: null }).close();
    this.#socket = null;
  }

  #lose() {
    this.#drop();
    if (!this.#isWanted) return;
    this.#listener.onLost();
    // Chance spreads a crowd that a restart has dropped all at once.
    setTimeout(() => this.#check(), this.#wait * (1 + Math.random()));
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT);
  }

  #check() {
    // A hidden tab would take the account from the one that is being played in.
    if (!this.#isWanted || document.hidden) return;
    if (!this.#socket) this.open();
    else if (Date.now() - this.#lastHeard > LONGEST_SILENCE) this.#lose();
  }

  /** @param {string} input As a terminal would send it. */
  send(input) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(encoder.encode(input));
  }

  resize() {
    const size = JSON.stringify(this.#listener.size());
    if (this.#socket?.readyState === WebSocket.OPEN && size !== this.#told) this.#socket.send((this.#told = size));
  }
}
