// The grid of cells, painted on a canvas that has one pixel for each of the display's.

import { drawShape } from "./glyphs.js";

/** @import { Cell } from "./frames.js" */

const [LEAST_COLUMNS, LEAST_ROWS] = [80, 24];
const [MOST_COLUMNS, MOST_ROWS] = [240, 72];
/** In CSS pixels, so that the browser's zoom changes the size of the text. */
const ROW_HEIGHT = 22;
const FONTS = 'ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace';

/**
 * The columns and rows for a window, with cells twice as tall as wide.
 * @param {DOMRect} window
 * @returns {[number, number]}
 */
function gridFor({ width, height }) {
  const wanted = Math.max(ROW_HEIGHT, height / MOST_ROWS, (2 * width) / MOST_COLUMNS);
  const row = Math.min(wanted, height / LEAST_ROWS, (2 * width) / LEAST_COLUMNS);
  const columns = Math.min(Math.round((2 * width) / row), MOST_COLUMNS);
  // On an upright phone the rows grow taller, and the text with them.
  const rows = Math.min(Math.round(height / row), MOST_ROWS, Math.round(columns * 0.6));
  return [columns || LEAST_COLUMNS, rows || LEAST_ROWS];
}

export class Screen {
  #canvas;
  #pen;
  #columns = LEAST_COLUMNS;
  #rows = LEAST_ROWS;
  /** @type {Cell[]} Kept to be painted again when the canvas changes size. */
  #cells = [];
  #font = "";

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onResize
   */
  constructor(canvas, onResize) {
    this.#canvas = canvas;
    this.#pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
    const fit = () => {
      this.#fit();
      onResize();
    };
    new ResizeObserver(fit).observe(canvas);
    const watchDensity = () => {
      const density = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
      density.addEventListener("change", watchDensity, { once: true });
      this.#fit();
    };
    watchDensity();
  }

  /** The grid that would fill the window. */
  get wanted() {
    return gridFor(this.#canvas.getBoundingClientRect());
  }

  #fit() {
    const { width, height } = this.#canvas.getBoundingClientRect();
    this.#canvas.width = Math.round(width * devicePixelRatio);
    this.#canvas.height = Math.round(height * devicePixelRatio);
    Object.assign(this.#pen, { textAlign: "center", textBaseline: "middle" });
    this.#font = "";
    this.#cells.forEach((cell) => this.#paint(cell));
  }

  /** @param {[number, number]} size */
  setGrid([columns, rows]) {
    if (columns !== this.#columns || rows !== this.#rows) {
      [this.#columns, this.#rows, this.#cells] = [columns, rows, []];
    }
  }

  /** @param {Cell[]} cells */
  show(cells) {
    for (const cell of cells) {
      const at = cell.y * this.#columns + cell.x;
      this.#cells[at] = cell;
      if (cell.columns > 1) delete this.#cells[at + 1];
      this.#paint(cell);
    }
  }

  /** @param {Cell} cell */
  #paint({ x, y, ink, ground, isBold, columns, text }) {
    const pen = this.#pen;
    const [across, down] = [this.#canvas.width / this.#columns, this.#canvas.height / this.#rows];
    // Neighbours round their shared edge alike, so nothing shows between them.
    const [left, top] = [Math.round(x * across), Math.round(y * down)];
    const [width, height] = [Math.round((x + columns) * across) - left, Math.round((y + 1) * down) - top];
    pen.fillStyle = ground;
    pen.fillRect(left, top, width, height);
    pen.fillStyle = ink;
    const thin = Math.max(1, Math.round(across / 9));
    if (text === " " || drawShape(pen, text, { left, top, width, height }, thin)) return;
    const font = `${isBold ? "bold " : ""}${Math.floor(Math.min(down * 0.8, across * 1.9))}px ${FONTS}`;
    if (font !== this.#font) pen.font = this.#font = font;
    // A letter that strayed outside its cell would stay when the cell is painted over.
    pen.save();
    pen.beginPath();
    pen.rect(left, top, width, height);
    pen.clip();
    pen.fillText(text, left + width / 2, top + Math.round(height * 0.54), width);
    pen.restore();
  }

  /**
   * @param {MouseEvent} event
   * @returns {[number, number]} The column and row under the pointer.
   */
  cellAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#canvas.getBoundingClientRect();
    const within = (/** @type {number} */ share, /** @type {number} */ count) =>
      Math.max(0, Math.min(Math.floor(share * count), count - 1));
    return [within((clientX - left) / width, this.#columns), within((clientY - top) / height, this.#rows)];
  }

  /**
   * Puts an element's corner on a cell.
   * @param {HTMLElement} element
   * @param {[number, number]} cell
   */
  place(element, [x, y]) {
    element.style.left = `${(100 * x) / this.#columns}%`;
    element.style.top = `${(100 * y) / this.#rows}%`;
  }
}
