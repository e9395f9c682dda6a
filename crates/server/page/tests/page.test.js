import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Host, Tab, until } from "./harness.js";

let host;
before(async () => (host = await Host.start()));
after(() => host.close());

/** Tries codes that agree with every answer so far, until the lock opens. */
async function pickLock(tab) {
  const answerTo = (guess, code) => [...guess].map((digit, at) => (digit === code[at] ? 2 : +code.includes(digit))).join("");
  let codes = Array.from({ length: 1000 }, (_, nth) => String((nth + 123) % 1000).padStart(3, "0"));
  for (let left = 9; ; left -= 1) {
    const [guess] = codes;
    await tab.page.keyboard.type(guess);
    await tab.keys("Enter");
    await until(() => /Continue/.test(tab.text) || new RegExp(`Attempts left: ${left}\\b`).test(tab.text), () => tab.text);
    if (tab.text.includes("Continue")) return;
    const [, ...clues] = new RegExp(`${guess} +(\\d) (\\d) (\\d)`).exec(tab.text) ?? assert.fail(tab.text);
    if (clues.join("") === "222") return tab.sees("Continue");
    codes = codes.filter((code) => answerTo(guess, code) === clues.join(""));
  }
}

/** A player may begin against a fence. If the first step is made, the second comes out of turn. */
const EITHER_WAY = "down\nup";
const status = (tab) => tab.page.getByRole("status");

test("a new visitor plays in two clicks, wins a quest, reloads and continues", async () => {
  const tab = await host.visit("/");
  await tab.page.getByRole("link", { name: "Play", exact: true }).click();
  await tab.click("[ OK ]");
  await tab.sees("Three Dials");
  await tab.click("Play");
  await tab.sees("Attempts left");
  await pickLock(tab);
  await tab.page.reload();
  await tab.sees("Next: Return to Vávra");
  await until(async () => {
    await tab.keys("g");
    const save = await (await tab.page.request.get("/export")).json();
    return save.quests["the-letter-lock"] === "done";
  });
  assert.equal(await tab.page.evaluate("document.cookie"), "");
  assert.deepEqual(tab.errors, []);
});

test("a link is a duel with an SSH client, which a stranger watches and replays", async () => {
  const ann = await host.visit("/invite", { permissions: ["clipboard-read", "clipboard-write"] });
  await ann.takeName("Ann");
  await ann.sees("Copy the link");
  await ann.page.getByRole("button", { name: "Copy link" }).click();
  await status(ann).getByText("copied").waitFor();
  assert.equal(await ann.page.evaluate("navigator.clipboard.readText()"), ann.page.url());
  const bob = host.bySsh("Bob", `plain duel ${ann.page.url().split("/").at(-1)}`);
  bob.type("Bob");
  await ann.sees("move 1.");
  const stranger = await host.visit("/");
  await stranger.page.getByRole("link", { name: "Watch" }).click();
  for (const move of [1, 2]) {
    await stranger.sees(`move ${move}.`);
    await ann.sees(`move ${move}.`);
    if (ann.text.includes("Your move")) await ann.keys("ArrowDown", "ArrowUp");
    else await bob.sees("Type up, down").then(() => bob.type(EITHER_WAY));
  }
  await ann.sees("move 3.");
  await ann.page.reload();
  await ann.sees("move 3.");
  bob.type("back\nresign");
  await ann.sees("Rematch");
  await stranger.page.goto("/players/Ann");
  await stranger.page.getByText("Won 1, lost 0").waitFor();
  await stranger.page.getByRole("link", { name: "Replay" }).click();
  await stranger.sees("Replay");
  assert.deepEqual(await stranger.context.cookies(), []);
});

test("a restart is waited out, and a second tab takes over", async () => {
  const first = await host.visit("/cases/today");
  await first.takeName("Cyril");
  await first.sees("X accuse");
  for (const signal of ["SIGTERM", "SIGKILL"]) {
    await host.stop(signal);
    await status(first).getByText("Reconnecting").waitFor();
    first.rows = [];
    await host.serve();
    await first.sees("X accuse");
    assert.equal(await status(first).textContent(), "");
  }
  const second = await Tab.open(first.context, "/play");
  await second.sees("New game");
  await first.page.getByRole("button", { name: "Play here" }).click();
  await second.page.getByRole("button", { name: "Play here" }).waitFor();
  await first.sees("X accuse");
});

test("a link code joins a second browser and an SSH key to an account", async () => {
  const first = await host.visit("/duel/nobody");
  await first.takeName("Dora");
  await first.click("Stop waiting");
  await first.click("Account");
  await first.click("Link another key");
  await first.sees("link code is");
  const [code] = /\w{4}-\w{4}-\w{4}/.exec(first.text);
  const second = await host.visit("/duel/nobody", { permissions: ["clipboard-read", "clipboard-write"] });
  await second.click("I have a link code");
  await second.sees("What is the link code?");
  await second.page.evaluate((text) => navigator.clipboard.writeText(text), code);
  await second.keys("Control+v", "Enter");
  await first.page.getByRole("button", { name: "Play here" }).waitFor();
  await second.click("Stop waiting");
  await second.click("Account");
  await second.click("Link another key");
  await second.sees("link code is");
  host.bySsh("Other", "plain").type(`I have a link code\n${/\w{4}-\w{4}-\w{4}/.exec(second.text)}`);
  await second.page.getByRole("button", { name: "Play here" }).waitFor();
});

test("keys are held and composed, and the browser keeps its own", async () => {
  const tab = await host.visit("/play");
  await tab.sees("What is your name?");
  const devTools = await tab.context.newCDPSession(tab.page);
  await devTools.send("Input.imeSetComposition", { text: "ka", selectionStart: 2, selectionEnd: 2 });
  await devTools.send("Input.insertText", { text: "鍵" });
  await tab.sees("鍵");
  assert.equal(tab.sent, "鍵");
  await tab.keys("Enter");
  await tab.sees("Three Dials");
  tab.sent = "";
  await tab.keys("Control+l", "Control+c", "Alt+d", "F11", "ArrowLeft");
  await until(() => tab.sent.includes(":3"));
  assert.equal(tab.sent, "\x1b[1;1D\x1b[1;1:3D");
});

test("the picture fills the window with no gap or blur, at any density", async () => {
  for (const deviceScaleFactor of [1, 1.25, 3]) {
    const tab = await host.visit("/play", { deviceScaleFactor, viewport: { width: 1004, height: 612 } });
    await tab.sees("What is your name?");
    const sky = tab.rows.slice(0, 5).flat();
    const sent = new Set(sky.flatMap((cell) => [cell.ink, cell.ground]));
    const paint = (share) => {
      const canvas = globalThis.document.querySelector("canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, Math.floor(canvas.height * share));
      const colours = new Set(Array.from({ length: data.length / 4 }, (_, nth) => new DataView(data.buffer).getUint32(4 * nth) >>> 8));
      return [canvas.width, canvas.height, [...colours].map((it) => `#${it.toString(16).padStart(6, "0")}`)];
    };
    await until(async () => (await tab.page.evaluate(paint, 0.1))[2].length > 1);
    const [width, height, colours] = await tab.page.evaluate(paint, 5 / tab.state.size[1]);
    assert.deepEqual([width, height], [1004 * deviceScaleFactor, 612 * deviceScaleFactor]);
    assert.deepEqual(colours.filter((colour) => !sent.has(colour)), []);
  }
});

test("sound waits for a gesture, and obeys the settings", async () => {
  const tab = await host.visit("/");
  await tab.page.addInitScript(() => {
    const { prototype } = globalThis.AudioBufferSourceNode;
    const start = prototype.start;
    globalThis.played = [];
    prototype.start = function () {
      globalThis.played.push(this.loop ? "music" : "effect");
      start.call(this);
    };
  });
  const fetched = [];
  tab.page.on("request", (request) => /music|effects/.test(request.url()) && fetched.push(request.url()));
  await tab.page.goto("/play");
  await tab.sees("What is your name?");
  assert.deepEqual(fetched, []);
  await tab.takeName("Emil");
  await tab.sees("Three Dials");
  await until(async () => {
    await tab.keys("ArrowDown");
    return (await tab.page.evaluate("new Set(played).size")) === 2;
  });
  await tab.keys("m");
  await tab.sees("Sound off");
  await tab.keys("Escape");
  await tab.sees("Next:");
  await tab.page.evaluate("played.length = 0");
  await tab.keys("j");
  await tab.sees("Journal");
  assert.deepEqual(await tab.page.evaluate("played"), []);
});

test("a phone plays by touch, with keys on the screen and a keyboard for text", async () => {
  const tab = await host.visit("/duel/phone", { viewport: { width: 390, height: 750 }, isMobile: true, hasTouch: true });
  await tab.page.locator("#keys[inputmode=text]").waitFor({ state: "attached" });
  await tab.tap("[ OK ]");
  await tab.sees("Stop waiting");
  await tab.page.locator("#keys[inputmode=none]").waitFor({ state: "attached" });
  const rival = host.bySsh("Fritz", "plain duel phone");
  rival.type("Fritz");
  await tab.sees("move 1.");
  if (!tab.text.includes("Your move")) await rival.sees("Type up, down").then(() => rival.type(EITHER_WAY));
  await tab.sees("Your move");
  rival.text = "";
  for (const way of ["left", "right"]) await tab.page.locator(`#arrows .${way}`).tap();
  await rival.sees(" went ");
});

test("a screen reader gets lines in a live region", async () => {
  const tab = await host.visit("/play");
  await tab.takeName("Greta");
  await tab.sees("Three Dials");
  await tab.page.getByRole("button", { name: "Plain text" }).press("Enter");
  const log = tab.page.getByRole("log");
  await log.getByText("Type a number").waitFor();
  await tab.page.keyboard.type("map\n");
  await log.getByText("You are at The Cell.").last().waitFor();
  await tab.page.reload();
  await log.getByText("Type a number").waitFor();
  assert.equal(await tab.page.getByRole("textbox", { name: "Your answer" }).count(), 1);
});
