// The page's figures, against a release build of the server.

import { setTimeout as sleep } from "node:timers/promises";

import { Host, Tab, until } from "./harness.js";

const VISITS = 11;
const SECONDS = 10;
const viewport = { width: 1280, height: 720 };

/** Notes when cells are painted, and how often the display is refreshed. */
function watchPainting() {
  const { prototype } = globalThis.CanvasRenderingContext2D;
  const fillRect = prototype.fillRect;
  const seen = (globalThis.seen = { first: 0, refreshes: 0, painted: 0, isDirty: false });
  prototype.fillRect = function (...box) {
    seen.isDirty = true;
    fillRect.apply(this, box);
  };
  const refresh = () => {
    if (seen.isDirty) seen.first ||= performance.now();
    [seen.refreshes, seen.painted, seen.isDirty] = [seen.refreshes + 1, seen.painted + seen.isDirty, false];
    globalThis.requestAnimationFrame(refresh);
  };
  refresh();
}

const host = await Host.start("release");
const visit = async () => {
  const context = await host.browser.newContext({ viewport, baseURL: host.address });
  await context.addInitScript(watchPainting);
  return Tab.open(context, "/play");
};
const firsts = [];
let bytes = 0;
while (firsts.length < VISITS) {
  const { page, context } = await visit();
  await until(() => page.evaluate("seen.first"));
  firsts.push(await page.evaluate("seen.first"));
  bytes = await page.evaluate(() => performance.getEntries().reduce((sum, it) => sum + (it.transferSize ?? 0), 0));
  await context.close();
}
firsts.sort((one, other) => one - other);
console.log(`First frame, with nothing cached: median ${firsts[VISITS >> 1].toFixed(0)} ms, slowest ${firsts.at(-1).toFixed(0)} ms`);
console.log(`The page and all its files: ${(bytes / 1000).toFixed(1)} kB`);

const tab = await visit();
await tab.takeName("Bench");
await tab.sees("Three Dials");
await tab.page.evaluate(() => globalThis.history.replaceState({ command: "arcade invaders" }, ""));
await tab.page.reload();
await tab.click("Start Game");
await tab.click("Play");
await tab.sees("pause");
await sleep(4000);
const count = async () => [await tab.page.evaluate("seen"), tab.frames, Date.now()];
const [before, framesBefore, began] = await count();
await tab.page.keyboard.down("Space");
for (let nth = 0; nth < 2 * SECONDS; nth += 1) {
  await tab.page.keyboard.press(nth % 2 ? "ArrowLeft" : "ArrowRight", { delay: 500 });
}
const [later, frames, ended] = await count();
const rate = (many) => ((1000 * many) / (ended - began)).toFixed(1);
console.log(`Space Invaders, a second: ${rate(later.refreshes - before.refreshes)} refreshes, ${rate(frames - framesBefore)} frames sent, ${rate(later.painted - before.painted)} refreshes with a new frame`);
await host.close();
