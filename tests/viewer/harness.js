// Drives the page in headless Chromium, on either transport. GRIDREACH names the command,
// GRIDREACH_SITE the static site's folder, and CHROMIUM the browser.
//
// No test sleeps or races the engine: each waits for what the page shows. One that needs the page in
// the middle of some work holds that request back until it has looked.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };
const PATIENCE_MS = 120_000;

// It stands between the page and its transport.
const GATE = `
  import * as real from "./transport.js?real";
  export const { canOpen } = real;
  globalThis.gate ??= {};
  gate.held = new Set();
  export async function send(request, signal, onProgress) {
    if (gate.holds?.includes(request.op) && (signal || !gate.onlyStoppable)) {
      const { promise, resolve } = Promise.withResolvers();
      gate.held.add(resolve);
      signal?.addEventListener("abort", resolve);
      await promise;
      gate.held.delete(resolve);
      if (signal?.aborted) return { answer: { error: "interrupted", stopped: true } };
    }
    return real.send(request, signal, (progress) => {
      onProgress(progress);
      if (gate.stops === request.op) document.getElementById("stop").click();
    });
  }`;

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "gridreach-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});

// The plainest of hosts: it serves the site from a subfolder, with no special header.
const host = http.createServer((request, response) => {
  const name = new URL(request.url, "http://localhost").pathname.replace(/^\/site\//, "") || "index.html";
  fs.readFile(path.join(process.env.GRIDREACH_SITE, name), (error, bytes) => {
    response.writeHead(error ? 404 : 200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(bytes);
  });
});
await once(host.listen(0, "127.0.0.1"), "listening");
export const siteAddress = `http://127.0.0.1:${host.address().port}/site/`;

after(async () => {
  await browser.close();
  host.close();
  fs.rmSync(scratch, { recursive: true });
});

export const sample = (name) => fs.readFileSync(new URL(`../../data/${name}`, import.meta.url));

// The package reads no ROS maps, so the Worker gets the same map as a .gri.
export function officeFor(transport, yaw = "0.0") {
  const files = { "office.yaml": String(sample("office/office.yaml")).replace("0.0]", `${yaw}]`), "office.png": sample("office/office.png") };
  if (transport === "server") return files;
  const folder = writeFiles(files);
  execFileSync(process.env.GRIDREACH, ["index", "office.yaml", "-o", "office.gri"], { cwd: folder });
  return { "office.gri": fs.readFileSync(path.join(folder, "office.gri")) };
}

// Nested boxes. Under `squeeze`, a breach from 0,0 to their `middle` is quadratic, and takes over a
// hundred times as long as the wait for its first report: as good as endless, for Stop to end.
export function endlessBreach() {
  const last = 400_020;
  const lines = [`size ${last + 1} ${last + 1}`];
  for (let a = 8, b = last - 2; a < 200_008; a += 2, b -= 2) lines.push(`${a} ${a} ${b} ${a}\n${a} ${b} ${b} ${b}\n${a} ${a} ${a} ${b}\n${b} ${a} ${b} ${b}`);
  return { files: { "boxes.txt": `${lines.join("\n")}\n` }, middle: "200012,200012" };
}

// Returns their folder.
export function writeFiles(files) {
  const folder = fs.mkdtempSync(path.join(scratch, "map-"));
  for (const [name, content] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), content);
  return folder;
}

const wordsOf = (text) => text.split(" ").filter(Boolean);

// The command's answer in JSON.
export function command(cwd, words) {
  const { stdout, stderr } = spawnSync(process.env.GRIDREACH, [...wordsOf(words), "--json"], { cwd, encoding: "utf8" });
  assert.equal(stderr, "");
  return JSON.parse(stdout);
}

export function start(t, cwd, words) {
  const child = spawn(process.env.GRIDREACH, words, { cwd, stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => child.kill());
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  return { child, line: async () => (await lines.next()).value };
}

// A page, in the words of the tests. Spots are on the sheet: a cell's centre is its number and a half.
export class Tab {
  problems = []; // Uncaught errors, and requests that went anywhere else.

  static async open(t, address, screen = {}) {
    const tab = new Tab();
    const context = await browser.newContext({ viewport: { width: 1200, height: 800 }, ...screen });
    t.after(() => context.close());
    context.setDefaultTimeout(PATIENCE_MS);
    const home = address.split("#")[0];
    context.on("request", (request) => {
      const url = request.url();
      const isOwn = url.startsWith(home) && (home !== siteAddress || request.method() === "GET");
      if (!isOwn && !/^(blob|data):/.test(url)) tab.problems.push(url);
    });
    await context.route("**/transport.js", (route) => route.fulfill({ contentType: "text/javascript", body: GATE }));
    tab.page = await context.newPage();
    tab.page.on("pageerror", (error) => tab.problems.push(error.message));
    await tab.page.goto(address);
    await tab.settled();
    return tab;
  }

  // Until the picture and the answer are both current.
  async settled() {
    await this.page.waitForFunction(() => ["map", "answer"].every((id) => document.getElementById(id).ariaBusy === "false"));
  }

  async visit(hash) {
    await this.page.evaluate(async (hash) => {
      const changed = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      location.hash = `${hash}&visit`;
      await changed;
    }, hash);
    await this.settled();
  }

  // Waits for some text to be in sight.
  async shows(selector, text) {
    await this.page.locator(selector, { hasText: text }).first().waitFor();
  }

  async text(selector) {
    await this.settled();
    return this.page.textContent(selector);
  }

  async length() {
    await this.settled();
    return Number(await this.page.getAttribute("#headline", "title"));
  }

  async type(selector, text) {
    await this.page.fill(selector, text);
    await this.page.press(selector, "Enter");
  }

  pixelOf(x, y) {
    return this.page.evaluate(async (spot) => {
      const { map, latLngOf } = await import("./sheet.js");
      const [pixel, box] = [map.latLngToContainerPoint(latLngOf(spot)), map.getContainer().getBoundingClientRect()];
      return [box.x + pixel.x, box.y + pixel.y];
    }, [x, y]);
  }

  async click(x, y) {
    await this.page.mouse.click(...(await this.pixelOf(x, y)));
  }

  async drag(x1, y1, x2, y2) {
    await this.page.mouse.move(...(await this.pixelOf(x1, y1)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.pixelOf(x2, y2)), { steps: 3 });
    await this.page.mouse.up();
  }

  async choose(tool) {
    await this.page.click(`#tools >> text=${tool}`);
  }

  // Whether the picture is current, and has an obstacle's ink there.
  async isDark(x, y) {
    await this.page.waitForSelector("#map[aria-busy=false]");
    return this.page.evaluate(([x, y]) => {
      for (const canvas of [...document.querySelectorAll(".ground canvas")].reverse()) {
        const box = canvas.getBoundingClientRect();
        const at = [(x - box.x) / box.width, (y - box.y) / box.height];
        if (!at.every((share) => share >= 0 && share < 1)) continue;
        const [red, , , alpha] = canvas.getContext("2d").getImageData(at[0] * canvas.width, at[1] * canvas.height, 1, 1).data;
        return alpha > 0 && red < 100;
      }
      throw new Error("no tile is there");
    }, await this.pixelOf(x, y));
  }

  // Waits for it to be faded, or not.
  async looksStale(selector, isStale = true) {
    await this.page.waitForFunction(([selector, isStale]) => (getComputedStyle(document.querySelector(selector)).filter !== "none") === isStale, [selector, isStale]);
  }

  // Holds these kinds of request back from now on, and lets go of any that were held.
  async hold(holds, onlyStoppable = false) {
    await this.page.evaluate((rule) => {
      Object.assign(globalThis.gate, rule).held.forEach((release) => release());
    }, { holds, onlyStoppable });
  }

  // Presses Stop as soon as the engine reports progress on this kind of request.
  async stopDuring(op) {
    await this.page.evaluate((op) => (globalThis.gate.stops = op), op);
  }
}

// The first file is the map.
export async function openOnServer(t, files, { flags = "", hash = "", screen } = {}) {
  const folder = writeFiles(files);
  const { child, line } = start(t, folder, ["view", Object.keys(files)[0], "--no-browser", ...wordsOf(flags)]);
  const address = await line();
  return Object.assign(await Tab.open(t, `${address}#${hash}`, screen), { folder, child, address });
}

async function openInWorker(t, files, { flags = "", hash = "", screen } = {}) {
  const folder = writeFiles(files);
  const tab = await Tab.open(t, `${siteAddress}#map=maze`, screen);
  await tab.page.click("#open");
  await tab.page.fill("#flags", flags);
  await tab.page.setInputFiles("#files", Object.keys(files).map((name) => path.join(folder, name)));
  await tab.shows("#name", Object.keys(files)[0]);
  await tab.visit(hash);
  return Object.assign(tab, { folder });
}

// Runs `body` on each transport, with a function that opens a tab as openOnServer does.
export function testBoth(name, body) {
  for (const [transport, open] of Object.entries({ server: openOnServer, worker: openInWorker })) {
    test(`${transport}: ${name}`, async (t) => {
      const tabs = [];
      await body(async (...how) => tabs[tabs.push(await open(t, ...how)) - 1], transport);
      assert.deepEqual(tabs.flatMap((tab) => tab.problems), []);
    });
  }
}
