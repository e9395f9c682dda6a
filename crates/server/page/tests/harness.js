// The real server on loopback, Chromium, and OpenSSH's client.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { readFrame } from "../frames.js";

const TARGET = process.env.CARGO_TARGET_DIR ?? resolve(import.meta.dirname, "../../../../target");
/** Enough for a debug build on a busy machine. */
const PATIENCE = 90_000;

export async function until(holds, describe = () => String(holds)) {
  for (const began = Date.now(); !(await holds()); await sleep(20)) {
    if (Date.now() - began > PATIENCE) throw new Error(`This never came: ${describe()}`);
  }
}

export class Host {
  folder = mkdtempSync(join(tmpdir(), "vindication-"));
  ssh = "0";
  web = "0";
  #clients = [];

  static async start(profile = "debug") {
    const host = Object.assign(new Host(), { program: join(TARGET, profile, "vindication-server") });
    await host.serve();
    host.browser = await chromium.launch({
      executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
      args: ["--disable-quic"],
    });
    return host;
  }

  async serve() {
    const addresses = ["--ssh", `127.0.0.1:${this.ssh}`, "--web", `127.0.0.1:${this.web}`];
    const flags = [...addresses, "--data", this.folder, "--per-address", "0"];
    this.server = spawn(this.program, flags, { stdio: ["ignore", "pipe", "ignore"] });
    let said = "";
    this.server.stdout.on("data", (text) => (said += text));
    await until(() => said.includes("Data:"));
    [, this.ssh, this.web] = /-p (\d+)[^]*http:.*:(\d+)/.exec(said);
    this.address = `http://127.0.0.1:${this.web}`;
  }

  async stop(signal) {
    this.server.kill(signal);
    await once(this.server, "exit");
  }

  async close() {
    this.#clients.forEach((client) => client.kill());
    await this.browser.close();
    await this.stop("SIGKILL");
    rmSync(this.folder, { recursive: true });
  }

  /** Someone with no cookie. */
  async visit(path, options = {}) {
    const context = await this.browser.newContext({ viewport: { width: 990, height: 594 }, baseURL: this.address, ...options });
    context.setDefaultTimeout(PATIENCE);
    return Tab.open(context, path);
  }

  /** Runs `ssh` with a new key and no terminal. */
  bySsh(name, command) {
    const key = join(this.folder, name);
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-N", "", "-f", key]);
    const options = ["IdentitiesOnly=yes", "IdentityAgent=none", "StrictHostKeyChecking=accept-new", `UserKnownHostsFile=${key}.hosts`];
    const client = spawn("ssh", ["-F", "none", ...options.map((it) => `-o${it}`), "-i", key, "-p", this.ssh, `${name}@127.0.0.1`, command]);
    this.#clients.push(client);
    const shell = {
      text: "",
      type: (line) => client.stdin.write(`${line}\n`),
      sees: (words) => until(() => shell.text.includes(words), () => `${words}\n${shell.text}`),
    };
    client.stdout.on("data", (text) => (shell.text += text));
    return shell;
  }
}

/** A page, and the cells that have been sent to it. */
export class Tab {
  rows = [];
  /** What the page has sent, and what it has complained of. */
  sent = "";
  errors = [];
  frames = 0;

  static async open(context, path) {
    const tab = Object.assign(new Tab(), { context, page: await context.newPage() });
    tab.page.on("pageerror", (error) => tab.errors.push(error.message));
    tab.page.on("console", (line) => line.text().includes("Content Security") && tab.errors.push(line.text()));
    tab.page.on("websocket", (socket) => {
      tab.rows = [];
      socket.on("framereceived", ({ payload }) => typeof payload === "string" || tab.#take(readFrame(payload)));
      socket.on("framesent", ({ payload }) => (tab.sent += payload));
    });
    await tab.page.goto(path);
    return tab;
  }

  #take({ state, cells }) {
    if (state && String(state.size) !== String(this.state?.size)) this.rows = [];
    this.state = state ?? this.state;
    this.frames += 1;
    for (const cell of cells) {
      (this.rows[cell.y] ??= []).splice(cell.x, cell.columns, cell, ...Array(cell.columns - 1).fill({ text: "" }));
    }
  }

  get text() {
    return this.rows.map((row) => row.map((cell) => cell.text).join("")).join("\n");
  }

  sees(words) {
    return until(() => this.text.includes(words), () => `${words}\n${this.text}`);
  }

  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The middle of the first letter of the last place where these words are. */
  async pointOf(words) {
    await this.sees(words);
    const lines = this.text.split("\n");
    const y = lines.findLastIndex((line) => line.includes(words));
    const { width, height } = await this.page.locator("canvas").boundingBox();
    const [columns, rows] = this.state.size;
    return [((lines[y].lastIndexOf(words) + 0.5) * width) / columns, ((y + 0.5) * height) / rows];
  }

  async click(words) {
    await this.page.mouse.click(...(await this.pointOf(words)));
  }

  async tap(words) {
    await this.page.touchscreen.tap(...(await this.pointOf(words)));
  }

  async takeName(name) {
    await this.sees("What is your name?");
    await this.page.keyboard.type(name);
    await this.sees(name);
    await this.keys("Enter");
    await until(() => !this.text.includes("What is your name?"));
  }
}
