// Turns keys into the kitty protocol's sequences, which have releases. Text comes through a real
// field instead, so that dead keys, input methods and a phone's keyboard work.

/** @type {Record<string, [number, string]>} The number and last letter of each key's sequence. */
const NAMED = {
  Up: [1, "A"], Down: [1, "B"], Right: [1, "C"], Left: [1, "D"], Home: [1, "H"], End: [1, "F"],
  Insert: [2, "~"], Delete: [3, "~"], PageUp: [5, "~"], PageDown: [6, "~"], F1: [11, "~"],
  F2: [12, "~"], Enter: [13, "u"], Esc: [27, "u"], Tab: [9, "u"], BackTab: [1, "Z"],
  Backspace: [127, "u"], Space: [32, "u"],
};
const [SHIFT, ALT] = [1, 2];
const FOCUS_LOST = "\x1b[O";
/** In characters. More would pass the server's limit on input. */
const LONGEST_PASTE = 4000;

/**
 * @param {string} name A character, or a key as the game's settings name it.
 * @param {{ modifiers?: number, base?: string }} [more] `base` is the key on a US keyboard.
 * @returns {{ press: string, release: string } | null} Null for a key that the game has no use for.
 */
export function sequencesOf(name, { modifiers = 0, base } = {}) {
  const isCharacter = [...name].length === 1;
  if (!isCharacter && !(name in NAMED)) return null;
  const [number, last] = isCharacter ? [name.codePointAt(0), "u"] : NAMED[name];
  const start = `\x1b[${number}${base ? `::${base.codePointAt(0)}` : ""};${1 + modifiers}`;
  return { press: start + last, release: `${start}:3${last}` };
}

/** @param {string} text */
export function withoutControls(text) {
  return text.replace(/\p{Cc}/gu, " ").slice(0, LONGEST_PASTE);
}

export class Keyboard {
  #field;
  #send;
  #isTyping = false;
  /** @type {Map<string, string>} The release of each key that is down. */
  #held = new Map();

  /**
   * @param {HTMLInputElement} field
   * @param {(input: string) => void} send
   */
  constructor(field, send) {
    this.#field = field;
    this.#send = send;
    field.inputMode = "none";
    field.addEventListener("keydown", (event) => this.#press(event));
    field.addEventListener("keyup", (event) => this.#release(event.code));
    field.addEventListener("input", (event) => {
      if (!(/** @type {InputEvent} */ (event).isComposing)) this.#takeText();
    });
    field.addEventListener("compositionstart", () => field.classList.add("composing"));
    field.addEventListener("compositionend", () => this.#takeText());
    field.addEventListener("paste", (event) => {
      event.preventDefault();
      send(`\x1b[200~${withoutControls(event.clipboardData?.getData("text") ?? "")}\x1b[201~`);
    });
    addEventListener("blur", () => {
      [...this.#held.keys()].forEach((code) => this.#release(code));
      if (field.checkVisibility?.() ?? true) send(FOCUS_LOST);
    });
  }

  /** @param {boolean} isTyping */
  setTyping(isTyping) {
    if (isTyping === this.#isTyping) return;
    this.#isTyping = isTyping;
    this.#field.inputMode = isTyping ? "text" : "none";
    this.#field.classList.toggle("typing", isTyping);
  }

  /** A phone shows or hides its keyboard only when the focus moves within a gesture. */
  focus(isAnew = false) {
    if (isAnew && this.#isTyping) this.#field.blur();
    this.#field.focus({ preventScroll: true });
  }

  #takeText() {
    if (this.#field.value) this.#send(withoutControls(this.#field.value));
    this.#field.value = "";
    this.#field.classList.remove("composing");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const name = event.key.replace("Arrow", "").replace("Escape", "Esc");
    const isCharacter = [...name].length === 1;
    const isChord = (event.ctrlKey || event.altKey || event.metaKey) && !event.getModifierState("AltGraph");
    const isByWord = this.#isTyping && event.ctrlKey && ["Left", "Right", "Backspace"].includes(name);
    const isPaste = event.shiftKey && name === "Insert";
    // Safari ends a composition before the key that ends it, which only this code marks.
    const isComposing = event.isComposing || event.keyCode === 229;
    if (isComposing || isPaste || (isChord && !isByWord) || (isCharacter && this.#isTyping)) return;
    const base = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1].toLowerCase();
    const modifiers = isByWord ? ALT : event.shiftKey && !isCharacter ? SHIFT : 0;
    const sequences = sequencesOf(name, { modifiers, base });
    if (!sequences) return;
    event.preventDefault();
    this.#held.set(event.code, sequences.release);
    this.#send(sequences.press);
  }

  /** @param {string} code */
  #release(code) {
    const release = this.#held.get(code);
    this.#held.delete(code);
    if (release) this.#send(release);
  }
}
