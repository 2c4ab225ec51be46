// What only `gridreach view` has: several tabs, an end, and a guard.

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { test } from "node:test";
import { endlessBreach, openOnServer, start, Tab, writeFiles } from "./harness.js";

const FIELD = { "field.txt": "size 20 10\n" };

test("each tab shows what another changes", async (t) => {
  const first = await openOnServer(t, FIELD, { hash: "from=0,0&to=3,4" });
  const second = await Tab.open(t, `${first.address}#from=0,5&to=19,5`);
  await second.page.selectOption("#diagonal", "any");
  await first.shows("#headline", "5 cells");
  assert.equal(await first.page.inputValue("#diagonal"), "any");

  // Even a tab that has not looked lately: its next answer brings the state along.
  await second.hold(["version"]);
  await second.page.waitForFunction(() => globalThis.gate.held.size === 1);
  await first.choose("Wall");
  await first.drag(9.5, 0.5, 9.5, 9.5);
  await first.settled();
  await second.type("#to", "18,5");
  assert.equal(await second.text("#headline"), "No path");
  assert.ok(await second.isDark(9.5, 5.5));
  assert.ok(await second.page.isEnabled("#undo"));
});

test("a reload comes back to the question and the view, even with the middle off the map", async (t) => {
  const tab = await openOnServer(t, FIELD, { hash: "view=-3,5,5" });
  await tab.click(1.5, 5.5);
  await tab.click(4.5, 6.5);
  await tab.type("#turn-cost", "3");
  const before = await tab.pixelOf(0, 0);
  await tab.page.waitForURL(/&from=1,5&to=4,6&turn-cost=3/);
  await tab.page.reload();
  assert.equal(await tab.length(), 7);
  assert.deepEqual(await tab.pixelOf(0, 0), before);
});

test("once the command has ended, everything looks stale", async (t) => {
  const tab = await openOnServer(t, FIELD, { hash: "from=0,0&to=3,4" });
  tab.child.kill();
  await tab.shows("#offline", "Is it still running?");
  await tab.looksStale("aside");
  await tab.looksStale(".leaflet-map-pane");
  assert.ok(await tab.page.$eval("aside", (panel) => panel.inert));
  assert.deepEqual(tab.problems, []);
});

async function serve(t, files, ...flags) {
  const address = new URL(await start(t, writeFiles(files), ["view", Object.keys(files)[0], "--no-browser", ...flags]).line());
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  t.after(() => agent.destroy());
  const post = async (target, body = "", headers = {}) => {
    const [response] = await once(http.request(new URL(target, address), { method: "POST", headers, agent }).end(body), "response");
    return { status: response.statusCode, body: (await response.toArray()).join("") };
  };
  // Follows a job to its answer.
  const finish = async (reply, verb = "wait") => (reply.status === 202 ? finish(await post(`${verb}/${JSON.parse(reply.body).job}`), verb) : reply);
  return { address, post, finish };
}

test("one connection is enough for many searches, the state, and Stop", async (t) => {
  const { files, middle } = endlessBreach();
  const { post, finish } = await serve(t, files, "--diagonal=squeeze");
  const searches = [];
  for (let i = 0; i < 8; i++) searches.push(await post("ask", JSON.stringify({ op: "breach", from: "0,0", to: middle })));
  assert.match((await finish(await post("ask", '{"op":"state"}'))).body, /"name":"boxes.txt"/);
  for (const search of searches.reverse()) assert.match((await finish(search, "stop")).body, /"stopped":true/);
});

test("only the page's own requests are answered", async (t) => {
  const { address, post, finish } = await serve(t, { "map.txt": "S.E\n" });
  const state = '{"op":"state"}';
  assert.equal(address.hostname, "127.0.0.1");
  assert.equal((await finish(await post("ask", state, { Origin: address.origin }))).status, 200);
  assert.equal((await post("/ask", state)).status, 403);
  assert.equal((await post("ask", state, { Origin: "http://example.invalid" })).status, 403);
  assert.equal((await post("ask", state, { Host: `example.invalid:${address.port}` })).status, 403);
  assert.equal((await post("ask", " ".repeat(2 ** 20 + 1))).status, 413);
  assert.equal((await post("wait/99")).status, 404);
  assert.match((await finish(await post("ask", '{"op":"save","output":"saved.txt"}'))).body, /has no request/);
});

test("live answers JSON through a pipe, a line at a time", async (t) => {
  const { child, line } = start(t, writeFiles(FIELD), ["live", "field.txt"]);
  const ask = async (request) => {
    child.stdin.write(`${JSON.stringify(request)}\n`);
    return JSON.parse(await line());
  };
  assert.deepEqual(await ask({ id: 1, op: "block", rect: [5, 0, 5, 9] }), { id: 1, ok: true });
  assert.deepEqual(await ask({ id: 2, op: "reach", from: [0, 0], to: [9, 0] }), { id: 2, from: [0, 0], to: [9, 0], status: "unreachable" });
  assert.deepEqual(Object.keys(await ask({ id: 3, op: "nonsense" })), ["id", "error"]);
});
