// The game's page: joins the connection to the screen, the keys and the sound.

import { Connection } from "./connection.js";
import { readFrame } from "./frames.js";
import { Keyboard } from "./keyboard.js";
import { Pad } from "./pad.js";
import { Plain } from "./plain.js";
import { watchPointer } from "./pointer.js";
import { Screen } from "./screen.js";
import { Sound } from "./sound.js";

/** @import { Note } from "./connection.js" */

/** @type {Record<string, string>} The commands whose screens have an address to share. */
const SHARED = { duel: "duel", watch: "matches", case: "cases", replay: "replays" };
const SILENCE = { tune: null, music: 0, effects: 0 };
const NOTICE_SHOWS = 2500;

/**
 * @template {HTMLElement} T
 * @param {string} selector
 * @param {new () => T} kind
 */
function find(selector, kind) {
  const element = document.querySelector(selector);
  if (element instanceof kind) return element;
  throw new Error(`The page has no ${selector}.`);
}

const [picture, transcript, words, mode, share, again, home] = [
  "#picture", "#plain", "#words", "#mode", "#share", "#again", "#home",
].map((selector) => find(selector, HTMLElement));
const [keys, line] = ["#keys", "#line"].map((selector) => find(selector, HTMLInputElement));
const canvas = find("canvas", HTMLCanvasElement);
const isGuest = "guest" in document.body.dataset;

/**
 * It lives in the history's entry, which a reload keeps and a new visit does not.
 * @type {{ command: string, plain: string | null }}
 */
const visit = history.state ?? {
  command: document.body.dataset.command,
  plain: new URLSearchParams(location.search).get("plain"),
};

/** @type {Connection} */
const connection = new Connection({
  size: () => screen.wanted,
  opening() {
    const plain = visit.plain ? [["plain", String(visit.plain !== "false")]] : [];
    return { command: visit.command, guest: String(isGuest), ...Object.fromEntries(plain) };
  },
  onConnected: () => tell(""),
  onFrame,
  onNote,
  onLost: () => tell("The connection is lost. Reconnecting…"),
});
const send = (/** @type {string} */ input) => connection.send(input);
const screen = new Screen(canvas, () => connection.resize());
const keyboard = new Keyboard(keys, send);
const pad = new Pad(find("#arrows", HTMLElement), find("#buttons", HTMLElement), send);
const plain = new Plain(find("#log", HTMLElement), line, send);
const sound = new Sound();

/**
 * @param {string} text
 * @param {boolean} hasEnded
 */
function tell(text, hasEnded = false) {
  words.textContent = text;
  again.hidden = home.hidden = !hasEnded;
  document.body.classList.toggle("ended", hasEnded);
}

/** @param {boolean} isPlain */
function showMode(isPlain) {
  if (picture.hidden === isPlain) return;
  [picture.hidden, transcript.hidden] = [isPlain, !isPlain];
  mode.textContent = isPlain ? "Show the picture" : "Plain text, for a screen reader";
  (isPlain ? line : keys).focus();
}

function sharedAddress() {
  const [, verb = "", name = ""] = /^(\S+) (.+)$/.exec(visit.command) ?? [];
  return Object.hasOwn(SHARED, verb) ? `${location.origin}/${SHARED[verb]}/${encodeURIComponent(name)}` : null;
}

/** @param {Partial<typeof visit>} change */
function remember(change) {
  history.replaceState(Object.assign(visit, change), "");
  share.hidden = !sharedAddress();
}

/**
 * Without HTTPS there is no clipboard, so the text is shown ready to be copied by hand.
 * @param {string} text
 * @param {string} notice
 */
async function copy(text, notice) {
  try {
    await navigator.clipboard.writeText(text);
    tell(notice);
    setTimeout(() => words.textContent === notice && tell(""), NOTICE_SHOWS);
  } catch {
    prompt("Copy this:", text);
  }
}

/** @param {Uint8Array} bytes */
function onFrame(bytes) {
  const { state, cells } = readFrame(bytes);
  showMode(false);
  if (state) {
    screen.setGrid(state.size);
    screen.place(keys, state.cursor ?? [0, 0]);
    keyboard.setTyping(state.typing);
    pad.show(state.keys);
    if (state.copied) void copy(state.copied, "");
  }
  screen.show(cells);
}

/** @param {Note} note */
function onNote(note) {
  if (note.kind === "said") {
    showMode(true);
    plain.say(note.text);
  } else if (note.kind === "resume" && !isGuest) {
    remember({ command: note.command });
  } else if (note.kind === "mix") {
    sound.setMix(note);
  } else if (note.kind === "effect") {
    void sound.play(note.cue);
  } else if (note.kind === "end") {
    sound.setMix(SILENCE);
    tell(note.words, !note.comes_back);
    if (!note.comes_back) again.focus();
  }
}

function begin() {
  tell("Connecting…");
  connection.open();
  (picture.hidden ? line : keys).focus();
}

watchPointer(canvas, screen, send);
canvas.addEventListener("click", (event) => keyboard.focus(/** @type {PointerEvent} */ (event).pointerType !== "mouse"));
again.addEventListener("click", begin);
share.addEventListener("click", () => {
  void copy(sharedAddress() ?? "", "The link is copied.");
  (picture.hidden ? line : keys).focus();
});
mode.addEventListener("click", () => {
  remember({ plain: String(!picture.hidden) });
  showMode(!picture.hidden);
  begin();
});
remember({});
begin();
