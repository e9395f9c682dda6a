// Draws blocks, lines and dots as exact rectangles, since no font's meet without gaps.

/** @typedef {{ left: number, top: number, width: number, height: number }} Box In device pixels. */

/** @type {Record<string, number[]>} Left, top, right and bottom, in eighths of a cell. */
const BLOCKS = {
  "█": [0, 0, 8, 8], "▀": [0, 0, 8, 4], "▄": [0, 4, 8, 8], "▌": [0, 0, 4, 8], "▐": [4, 0, 8, 8],
  "▁": [0, 7, 8, 8], "▏": [0, 0, 1, 8], "▕": [7, 0, 8, 8],
};
/** @type {Record<string, number>} A bit for each quarter, in reading order. */
const QUARTERS = { "▘": 1, "▝": 2, "▖": 4, "▗": 8, "▚": 9, "▞": 6, "▛": 7, "▜": 11, "▙": 13, "▟": 14 };
/** @type {Record<string, number>} */
const SHADES = { "░": 0.25, "▒": 0.5, "▓": 0.75 };
/** @type {Record<string, string>} The weight of the arm to the left, up, right and down. */
const LINES = {
  "─": "1010", "│": "0101", "┌": "0011", "┐": "1001", "└": "0110", "┘": "1100", "├": "0111",
  "┤": "1101", "┬": "1011", "┴": "1110", "┼": "1111", "╭": "0011", "╮": "1001", "╰": "0110",
  "╯": "1100", "━": "2020", "┃": "0202", "═": "2020", "║": "0202", "╔": "0022", "╗": "2002",
  "╚": "0220", "╝": "2200", "╪": "2121", "╫": "1212",
};
const BRAILLE = 0x2800;
/** The column and row of each dot, from the lowest bit. */
const DOTS = [[0, 0], [0, 1], [0, 2], [1, 0], [1, 1], [1, 2], [0, 3], [1, 3]];

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Box} box
 * @param {number[]} eighths
 */
function fillPart(pen, { left, top, width, height }, eighths) {
  const [x, y, right, bottom] = eighths.map((it, nth) => Math.round((it * (nth % 2 ? height : width)) / 8));
  pen.fillRect(left + x, top + y, Math.max(right - x, 1), bottom - y);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Box} box
 * @param {string} arms
 * @param {number} thin
 */
function fillArms(pen, { left, top, width, height }, arms, thin) {
  [...arms].forEach((weight, way) => {
    const thick = Number(weight) * thin;
    const [x, y] = [width, height].map((side) => (side >> 1) - (thick >> 1));
    if (way === 0) pen.fillRect(left, top + y, x + thick, thick);
    if (way === 1) pen.fillRect(left + x, top, thick, y + thick);
    if (way === 2) pen.fillRect(left + x, top + y, width - x, thick);
    if (way === 3) pen.fillRect(left + x, top + y, thick, height - y);
  });
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {Box} box
 * @param {number} thin The pixels across a light line.
 * @returns {boolean} False for what a font must draw.
 */
export function drawShape(pen, text, box, thin) {
  const dots = text.charCodeAt(0) - BRAILLE;
  if (text.length > 1) {
    return false;
  } else if (text in BLOCKS) {
    fillPart(pen, box, BLOCKS[text]);
  } else if (text in QUARTERS) {
    for (const nth of [0, 1, 2, 3].filter((it) => QUARTERS[text] & (1 << it))) {
      const [x, y] = [4 * (nth % 2), 4 * (nth >> 1)];
      fillPart(pen, box, [x, y, x + 4, y + 4]);
    }
  } else if (text in SHADES) {
    pen.globalAlpha = SHADES[text];
    fillPart(pen, box, BLOCKS["█"]);
    pen.globalAlpha = 1;
  } else if (text in LINES) {
    fillArms(pen, box, LINES[text], thin);
  } else if (dots >= 0 && dots < 256) {
    for (const [x, y] of DOTS.filter((_, bit) => dots & (1 << bit))) {
      fillPart(pen, box, [4 * x, 2 * y, 4 * x + 4, 2 * y + 2]);
    }
  } else {
    return false;
  }
  return true;
}
