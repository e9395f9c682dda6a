// Turns a mouse or a finger into a terminal's mouse reports. A long press is the other button,
// and a drag scrolls.

/** @import { Screen } from "./screen.js" */

const [LEFT, RIGHT, MOVE, WHEEL_UP, WHEEL_DOWN] = [0, 2, 35, 64, 65];
const LONG_PRESS = 450;
/** In CSS pixels. */
const [WHEEL_STEP, DRAG_STEP] = [50, 18];

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Screen} screen
 * @param {(input: string) => void} send
 */
export function watchPointer(canvas, screen, send) {
  const report = (/** @type {number} */ button, /** @type {MouseEvent} */ event) => {
    const [x, y] = screen.cellAt(event);
    return `\x1b[<${button};${x + 1};${y + 1}M`;
  };
  let lastMove = "";
  let wheeled = 0;
  /** @type {{ y: number, isTap: boolean, timer: number } | null} */
  let touch = null;
  const endTap = () => {
    clearTimeout(touch?.timer);
    if (touch) touch.isTap = false;
  };

  // The keys' field keeps the focus.
  canvas.addEventListener("mousedown", (event) => event.preventDefault());
  canvas.addEventListener("contextmenu", (event) => event.shiftKey || event.preventDefault());
  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType === "mouse") {
      if (event.button <= RIGHT) send(report(MOVE, event) + report(event.button, event));
      return;
    }
    endTap();
    const hold = () => {
      endTap();
      send(report(MOVE, event) + report(RIGHT, event));
    };
    touch = event.isPrimary ? { y: event.clientY, isTap: true, timer: window.setTimeout(hold, LONG_PRESS) } : null;
  });
  canvas.addEventListener("pointermove", (event) => {
    const move = report(MOVE, event);
    if (move !== lastMove) send((lastMove = move));
    if (touch && Math.abs(event.clientY - touch.y) >= DRAG_STEP) {
      endTap();
      send(report(event.clientY < touch.y ? WHEEL_DOWN : WHEEL_UP, event));
      touch.y = event.clientY;
    }
  });
  for (const name of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(name, (event) => {
      if (touch?.isTap && name === "pointerup") send(report(MOVE, event) + report(LEFT, event));
      endTap();
      touch = null;
    });
  }
  const turnWheel = (/** @type {WheelEvent} */ event) => {
    if (event.ctrlKey) return;
    wheeled += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_STEP);
    if (Math.abs(wheeled) < WHEEL_STEP) return;
    send(report(wheeled > 0 ? WHEEL_DOWN : WHEEL_UP, event));
    wheeled = 0;
  };
  canvas.addEventListener("wheel", turnWheel, { passive: true });
}
