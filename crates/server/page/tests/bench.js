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
const count = async () => ({ ...(await tab.page.evaluate("seen")), frames: tab.frames, millis: Date.now() });
const total = { refreshes: 0, frames: 0, painted: 0, millis: 0 };
// The ship has one life, so it takes several rounds, and the second in which one ends is left out.
while (total.millis < 1000 * SECONDS) {
  await tab.page.evaluate(() => globalThis.history.replaceState({ command: "arcade invaders" }, ""));
  await tab.page.reload();
  await tab.click("Start Game");
  await tab.click("Play");
  await tab.sees("pause");
  await sleep(4000);
  await tab.page.keyboard.down("Space");
  while (total.millis < 1000 * SECONDS) {
    const before = await count();
    for (const key of ["ArrowRight", "ArrowLeft"]) await tab.page.keyboard.press(key, { delay: 500 });
    const later = await count();
    if (!/Lives 1[^]*pause/.test(tab.text)) break;
    for (const name in total) total[name] += later[name] - before[name];
  }
  await tab.page.keyboard.up("Space");
}
const rate = (many) => ((1000 * many) / total.millis).toFixed(1);
console.log(`Space Invaders, a second: ${rate(total.refreshes)} refreshes, ${rate(total.frames)} frames sent, ${rate(total.painted)} refreshes with a new frame`);
await host.close();
