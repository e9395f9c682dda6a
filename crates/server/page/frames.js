// Reads a frame. `crates/app/src/output/page.rs` writes them, and describes the format.

/**
 * @typedef {{ action: string, label: string, key: string }} Key
 *
 * @typedef {object} State
 * @property {[number, number]} size Columns and rows.
 * @property {[number, number] | null} cursor
 * @property {boolean} typing
 * @property {Key[]} keys
 * @property {string | null} copied
 *
 * @typedef {object} Cell
 * @property {number} x
 * @property {number} y
 * @property {string} ink
 * @property {string} ground
 * @property {boolean} isBold
 * @property {number} columns
 * @property {string} text
 */

const CELL_HEAD = 10;
const decoder = new TextDecoder();

/**
 * @param {Uint8Array} bytes
 * @returns {{ state: State | null, cells: Cell[] }} The state is null while it has not changed.
 */
export function readFrame(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const text = (/** @type {number} */ from, /** @type {number} */ to) =>
    decoder.decode(bytes.subarray(from, to));
  const colour = (/** @type {number} */ from) =>
    `#${(view.getUint32(from) >>> 8).toString(16).padStart(6, "0")}`;
  let at = 4 + view.getUint32(0, true);
  const state = at > 4 ? JSON.parse(text(4, at)) : null;
  const cells = [];
  while (at < bytes.length) {
    const flags = bytes[at + 8];
    const end = at + CELL_HEAD + bytes[at + 9];
    cells.push({
      x: bytes[at],
      y: bytes[at + 1],
      ink: colour(at + 2),
      ground: colour(at + 5),
      isBold: (flags & 1) === 1,
      columns: 1 + (flags >> 1),
      text: text(at + CELL_HEAD, end),
    });
    at = end;
  }
  return { state, cells };
}
