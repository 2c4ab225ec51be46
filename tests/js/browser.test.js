// The page in site/ uses the package both itself and in a Worker.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import * as vite from "vite";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
after(() => browser.close());

async function checkPage(address) {
  const page = await browser.newPage();
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.message));
  await page.goto(address);
  for (const id of ["#page", "#worker"]) {
    await page.locator(id, { hasText: "200097 invalid" }).waitFor().catch((error) => problems.push(error.message));
  }
  await page.close();
  assert.deepEqual(problems, []);
}

test("with no bundler, from a server that knows no type for .wasm", async (t) => {
  const server = http.createServer((request, response) => {
    const file = path.join(".", request.url);
    if (!fs.existsSync(file)) return response.writeHead(404).end();
    response.setHeader("Content-Type", { ".js": "text/javascript", ".html": "text/html" }[path.extname(file)] ?? "text/plain");
    const bytes = fs.readFileSync(file);
    // A Worker has no import map.
    response.end(file.endsWith("ask.js") ? String(bytes).replace('"gridreach"', '"/node_modules/gridreach/dist/index.js"') : bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  await checkPage(`http://127.0.0.1:${server.address().port}/site/index.html`);
});

test("through Vite's development server, with no settings", async (t) => {
  const server = await vite.createServer({ root: "site", logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await checkPage(server.resolvedUrls.local[0]);
});

test("built by Vite, with no settings and no warning", async (t) => {
  const warnings = [];
  const customLogger = { ...vite.createLogger("silent"), warn: (text) => warnings.push(text) };
  await vite.build({ root: "site", base: "/game/", customLogger, logLevel: "warn" });
  assert.deepEqual(warnings, []);
  const server = await vite.preview({ root: "site", base: "/game/", preview: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await checkPage(server.resolvedUrls.local[0]);
});
