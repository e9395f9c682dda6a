// Plays the server's music and effects. A browser allows none until the first gesture.

/** In seconds. */
const FADE = 0.1;
/** An effect that is fetched later than this is not played, in milliseconds. */
const TOO_LATE = 400;

/** @typedef {{ tune: string | null, music: number, effects: number }} Mix */

export class Sound {
  /** @type {AudioContext | null} */
  #audio = null;
  /** @type {Mix} */
  #mix = { tune: null, music: 0, effects: 0 };
  /** @type {{ tune: string, level: GainNode, source: Promise<AudioBufferSourceNode | null> } | null} */
  #music = null;
  /** @type {Map<string, Promise<AudioBuffer | null>>} */
  #effects = new Map();

  constructor() {
    const wake = () => {
      if (!navigator.userActivation.hasBeenActive) return;
      this.#audio ??= new AudioContext();
      void this.#audio.resume();
      this.setMix(this.#mix);
    };
    for (const name of ["keydown", "pointerup"]) addEventListener(name, wake, { capture: true });
    document.addEventListener("visibilitychange", () => {
      void (document.hidden ? this.#audio?.suspend() : this.#audio?.resume());
    });
  }

  /** @param {Mix} mix */
  setMix(mix) {
    this.#mix = mix;
    const audio = this.#audio;
    if (!audio) return;
    if (this.#music && this.#music.tune !== mix.tune) {
      this.#music.level.gain.setTargetAtTime(0, audio.currentTime, FADE);
      void this.#music.source.then((source) => source?.stop(audio.currentTime + 6 * FADE));
      this.#music = null;
    }
    if (mix.tune && !this.#music) {
      const level = new GainNode(audio, { gain: 0 });
      const loading = load(audio, `/music/${encodeURIComponent(mix.tune)}`);
      this.#music = { tune: mix.tune, level, source: loading.then((it) => it && start(it, level, true)) };
    }
    this.#music?.level.gain.setTargetAtTime(mix.music, audio.currentTime, FADE);
  }

  /** @param {string} cue */
  async play(cue) {
    const [audio, asked] = [this.#audio, performance.now()];
    if (!audio || document.hidden) return;
    if (!this.#effects.has(cue)) this.#effects.set(cue, load(audio, `/effects/${cue}`));
    const buffer = await this.#effects.get(cue);
    if (!buffer) this.#effects.delete(cue);
    else if (performance.now() - asked < TOO_LATE) start(buffer, new GainNode(audio, { gain: this.#mix.effects }), false);
  }
}

/**
 * @param {AudioContext} audio
 * @param {string} path
 * @returns {Promise<AudioBuffer | null>} Null if it cannot be had, and the game goes on in silence.
 */
function load(audio, path) {
  return fetch(path)
    .then((reply) => reply.arrayBuffer())
    .then((file) => audio.decodeAudioData(file))
    .catch(() => null);
}

/**
 * @param {AudioBuffer} buffer
 * @param {GainNode} level
 * @param {boolean} loop
 */
function start(buffer, level, loop) {
  const source = new AudioBufferSourceNode(level.context, { buffer, loop });
  source.connect(level).connect(level.context.destination);
  source.start();
  return source;
}
