// Drives the page in headless Chromium. GRIDREACH names the command, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import os from "node:os";
import path from "node:path";
import readline from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "gridreach-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(async () => {
  await browser.close();
  fs.rmSync(folder, { recursive: true });
});

// A wall down the middle of the whole coordinate range, with a gate of one cell.
const GIANT = "bounds open\n0 -1073741823 0 4\n0 6 0 1073741823\n";

function start(t, text, words, name = "map.txt") {
  const file = path.join(folder, name);
  fs.writeFileSync(file, text);
  const child = spawn(process.env.GRIDREACH, [...words, file], { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => child.kill());
  const lines = readline.createInterface(child.stdout);
  return { file, child, line: async () => (await once(lines, "line"))[0] };
}

async function open(t, text, hash = "", name = undefined) {
  const { file, line } = start(t, text, ["view", "--no-browser"], name);
  const address = await line();
  const page = await browser.newPage({ viewport: { width: 1200, height: 800 } });
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || request.url().startsWith(address) || problems.push(request.url()));
  page.setDefaultTimeout(30_000);
  t.after(() => page.close());
  await page.goto(address + hash);
  await page.waitForSelector(".leaflet-tile-loaded");
  const shows = (id, text) => page.locator(id, { hasText: text }).waitFor();
  return { file, page, problems, shows };
}

// The middle of the map on the screen, moved by some pixels.
async function middle(page, dx = 0, dy = 0) {
  const box = await page.locator("#map").boundingBox();
  return [box.x + box.width / 2 + dx, box.y + box.height / 2 + dy];
}

test("a path follows a wall that is drawn and undone, and a reload comes back to it", async (t) => {
  const { file, page, problems, shows } = await open(t, GIANT, "#view=0,5,5");
  await page.mouse.click(...(await middle(page, -96)));
  await page.mouse.click(...(await middle(page, 96)));
  await shows("#headline", "6 cells");
  await page.mouse.move(...(await middle(page, 32, 64)));
  await shows("#pointer", "1, 7");

  await page.click("#tools >> text=Wall");
  await page.mouse.click(...(await middle(page)));
  await shows("#headline", "No path");
  await shows("#show-breach", "Breach: 1 cell");
  await shows("#show-wall", "2,147,483,647 cells");
  await shows("#show-nearest", "-1, 5");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#download")]);
  assert.match(fs.readFileSync(await download.path(), "utf8"), /^0 -1073741823 0 1073741823$/m);
  assert.equal(fs.readFileSync(file, "utf8"), GIANT);

  await page.click("#undo");
  await shows("#headline", "6 cells");
  await page.reload();
  await shows("#headline", "6 cells");
  assert.match(page.url(), /view=0,5,5&from=-3,5&to=3,5/);
  assert.deepEqual(problems, []);
});

test("every layer draws, the mover can change, and an error leaves the page working", async (t) => {
  const { page, problems, shows } = await open(t, GIANT, "#view=0,5,4&from=-3,5&to=3,5");
  for (const layer of ["rooms", "cuts", "field"]) {
    const drawn = page.waitForResponse((response) => response.url().includes("tile/") && response.url().includes(layer));
    await page.check(`[name=${layer}]`);
    assert.equal((await drawn).status(), 200);
  }
  await page.fill("#go", "nowhere");
  await page.press("#go", "Enter");
  await shows("#message", "is not a point");
  await page.fill("#mover-size", "2");
  await page.press("#mover-size", "Enter");
  await shows("#headline", "No path");
  assert.deepEqual(problems, ['"nowhere" is not a point. Give it as X,Y.']);
});

test("a file's name stays text", async (t) => {
  const name = "<img src=x onerror=alert(1)>.txt";
  const { page } = await open(t, "S.E\n", "", name);
  assert.equal(await page.textContent("#name"), name);
  assert.equal(await page.locator("#name *").count(), 0);
});

test("only the page's own requests are answered", async (t) => {
  const { line } = start(t, "S.E\n", ["view", "--no-browser"]);
  const address = new URL(await line());
  assert.equal(address.hostname, "127.0.0.1");
  const post = async (target, headers, body = '{"op":"info"}') => {
    const request = http.request(new URL(target, address), { method: "POST", headers }).end(body);
    const [response] = await once(request, "response");
    return { status: response.statusCode, body: (await response.toArray()).join("") };
  };
  assert.equal((await post("request", { Origin: address.origin })).status, 200);
  assert.equal((await post("/request")).status, 403);
  assert.equal((await post("request", { Origin: "http://example.invalid" })).status, 403);
  assert.equal((await post("request", { Host: `example.invalid:${address.port}` })).status, 403);
  assert.equal((await post("request", {}, " ".repeat(2 ** 20 + 1))).status, 413);
  const output = path.join(folder, "saved.txt");
  assert.match((await post("request", {}, JSON.stringify({ op: "save", output }))).body, /can name a file/);
  assert.equal(fs.existsSync(output), false);
});

test("live answers JSON through a pipe, a line at a time", async (t) => {
  const { child, line } = start(t, "size 10 10\n", ["live"]);
  const ask = async (request) => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    return JSON.parse(await line());
  };
  assert.deepEqual(await ask({ id: 1, op: "block", rect: [5, 0, 5, 9] }), { id: 1, ok: true });
  assert.deepEqual(await ask({ id: 2, op: "reach", from: [0, 0], to: [9, 0] }), { id: 2, from: [0, 0], to: [9, 0], status: "unreachable" });
  assert.deepEqual(Object.keys(await ask({ id: 3, op: "nonsense" })), ["id", "error"]);
});

test("a route on the globe is in kilometres, and is drawn on both sides of 180°", async (t) => {
  const { file, child } = start(t, '{"type":"Point","coordinates":[0,0]}', ["index", "--resolution", "1", "-o", path.join(folder, "sea.gri")], "sea.geojson");
  await once(child, "exit");
  const saved = fs.readFileSync(path.join(path.dirname(file), "sea.gri"));
  const { page, problems, shows } = await open(t, saved, "#from=355,90&to=5,90", "globe.gri");
  await shows("#headline", "1,112 km");
  assert.equal((await page.locator("path.route").getAttribute("d")).match(/M/g).length, 2);
  assert.deepEqual(problems, []);
});
