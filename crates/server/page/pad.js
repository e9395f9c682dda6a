// On-screen keys for a touch screen, made from the controls of whatever is being played.

import { sequencesOf } from "./keyboard.js";

/** @import { Key } from "./frames.js" */

/** @type {Record<string, string>} */
const ARROWS = { up: "▲", left: "◀", right: "▶", down: "▼" };
/** A finger drags instead, and the rest is for a keyboard. */
const NEEDLESS = /^page-|nudge|^help-while/;
const [REPEAT_AFTER, REPEAT_EVERY] = [350, 90];

export class Pad {
  #arrows;
  #buttons;
  #send;
  #shown = "";
  /** @type {Set<() => void>} */
  #releases = new Set();

  /**
   * @param {HTMLElement} arrows
   * @param {HTMLElement} buttons
   * @param {(input: string) => void} send
   */
  constructor(arrows, buttons, send) {
    this.#arrows = arrows;
    this.#buttons = buttons;
    this.#send = send;
  }

  /** @param {Key[]} keys */
  show(keys) {
    if (JSON.stringify(keys) === this.#shown) return;
    this.#shown = JSON.stringify(keys);
    this.#releases.forEach((release) => release());
    /** @type {Map<string, string>} The label of the control that has each arrow. */
    const ways = new Map();
    const taken = new Set();
    [this.#arrows, this.#buttons].forEach((it) => it.replaceChildren());
    for (const { action, label, key } of keys) {
      const way = action.split(".").at(-1) ?? "";
      if (NEEDLESS.test(action) || taken.has(key)) continue;
      taken.add(key);
      if (way in ARROWS && !ways.has(way)) {
        ways.set(way, label);
        this.#arrows.append(this.#button(ARROWS[way], key, way));
      } else if (ways.get(way) !== label) {
        const isShared = keys.filter((other) => other.label === label).length > 1;
        const button = this.#button(isShared ? `${label}: ${way}` : label, key, "");
        this.#buttons[action === "back" ? "prepend" : "append"](button);
      }
    }
  }

  /**
   * @param {string} label
   * @param {string} key
   * @param {string} way Empty unless it is an arrow, which repeats.
   */
  #button(label, key, way) {
    const sequences = sequencesOf(key);
    const button = document.createElement("button");
    Object.assign(button, { textContent: label, className: way, tabIndex: -1, hidden: !sequences });
    let timer = 0;
    const press = (/** @type {number} */ again) => {
      this.#send(sequences?.press ?? "");
      if (way) timer = window.setTimeout(() => press(REPEAT_EVERY), again);
    };
    const release = () => {
      clearTimeout(timer);
      if (this.#releases.delete(release)) this.#send(sequences?.release ?? "");
    };
    button.addEventListener("pointerdown", (event) => {
      event.preventDefault();
      release();
      this.#releases.add(release);
      press(REPEAT_AFTER);
    });
    button.addEventListener("contextmenu", (event) => event.preventDefault());
    for (const name of ["pointerup", "pointercancel", "pointerleave"]) button.addEventListener(name, release);
    return button;
  }
}
