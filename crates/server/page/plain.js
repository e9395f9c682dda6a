// The plain mode: lines in a live region, which a screen reader speaks, and a field to answer in.

import { withoutControls } from "./keyboard.js";

const MOST_LINES = 500;
/** The field stands in for it. */
const PROMPT = "> ";

export class Plain {
  #log;

  /**
   * @param {HTMLElement} log
   * @param {HTMLInputElement} field
   * @param {(input: string) => void} send
   */
  constructor(log, field, send) {
    this.#log = log;
    field.form?.addEventListener("submit", (event) => {
      event.preventDefault();
      // Whoever typed it has heard it.
      Object.assign(this.#add(field.value), { className: "own", ariaHidden: "true" });
      send(`${withoutControls(field.value)}\n`);
      field.value = "";
    });
  }

  /** @param {string} text */
  say(text) {
    const lines = text.split("\n").map((line) => (line.startsWith(PROMPT) ? line.slice(PROMPT.length) : line));
    lines.filter(Boolean).forEach((line) => this.#add(line));
  }

  /** @param {string} text */
  #add(text) {
    const line = Object.assign(document.createElement("p"), { textContent: text });
    this.#log.append(line);
    if (this.#log.childElementCount > MOST_LINES) this.#log.firstElementChild?.remove();
    this.#log.scrollTop = this.#log.scrollHeight;
    return line;
  }
}
