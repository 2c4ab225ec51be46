// Each kind of path is drawn, and has the command's length.

import assert from "node:assert/strict";
import { command, sample, testBoth } from "./harness.js";

const WALL = { "wall.txt": "size 20 10\n9 0 9 7\n" };

const verticesOf = (tab, selector) => tab.page.$eval(selector, (line) => line.getAttribute("d").match(/[ML]/g).length);

testBoth("paths at any angle, with turn costs, and from a snapped end", async (open) => {
  const tab = await open(WALL, { hash: "from=2,1&to=17,2" });
  const expected = (flags) => command(tab.folder, `path wall.txt --from 2,1 --to 17,2 ${flags}`);
  await tab.type("#turn-cost", "2.5");
  await tab.page.selectOption("#leave", "-y");
  const turning = expected("--turn-cost 2.5 --leave=-y");
  assert.equal(await tab.length(), turning.length);
  assert.equal(await tab.text(".of-path"), `Path with ${turning.turns} turns`);

  await tab.page.selectOption("#diagonal", "any");
  const sliding = expected("--diagonal any");
  assert.equal(await tab.length(), sliding.length);
  assert.equal(await verticesOf(tab, ".route"), sliding.waypoints.length);
  assert.ok(await tab.page.isHidden("#turn-cost"));

  await tab.click(9.5, 1.5);
  assert.match(await tab.text("#detail"), /^The goal is blocked/);
  await tab.page.check("#snaps");
  assert.equal(await tab.text(".of-snapped"), "Goal moved 1 cell, to 8, 1");
  assert.equal(await tab.length(), 6);
  await tab.type("#snap", "0.5");
  assert.equal(await tab.text("#headline"), "No path");
});

testBoth("on the globe, a click on land gives a sea route, and the map goes on across 180°", async (open) => {
  const tab = await open({ "isles.geojson": sample("isles.geojson") }, { flags: "--resolution 0.5", hash: "from=140,50" });
  const expected = (flags) => command(tab.folder, `path isles.geojson --resolution 0.5 --from 140,50 --to=-168.75,14.75 --snap inf ${flags}`);
  await tab.type("#go", "179,15");
  await tab.shows("#pointer", "179.25");
  await tab.page.click("#zoom-out");
  await tab.page.click("#zoom-out");
  // The sheet's 720 columns end at 180°, and the island goes on past them, on one side or the other.
  const seam = (await tab.pixelOf(720, 0))[0] < 1200 ? 720 : 0;
  assert.ok((await tab.isDark(seam - 5, 210)) && (await tab.isDark(seam + 5, 210)) && !(await tab.isDark(seam + 50, 210)));
  await tab.click(seam + 22.5, 209.5);
  const { length, waypoints } = expected("");
  assert.equal(await tab.length(), length);
  assert.match(await tab.text(".of-snapped"), /^Goal moved [\d.]+ km/);
  assert.ok((await verticesOf(tab, ".route")) > waypoints.length, "the legs are curved");

  await tab.page.selectOption("#lengths", "nmi");
  assert.equal(await tab.length(), expected("--lengths nmi").length);
  assert.match(await tab.text("#headline"), / nmi$/);

  await tab.choose("Wall");
  await tab.drag(seam - 10, 170, seam + 10, 160);
  await tab.settled();
  assert.ok((await tab.isDark(seam - 5, 165)) && (await tab.isDark(seam + 5, 165)) && !(await tab.isDark(seam + 20, 165)));
});

testBoth("a link can be drawn, one way, and undone", async (open) => {
  const tab = await open(WALL, { hash: "from=7,1&to=12,1" });
  await tab.choose("Link");
  await tab.page.fill("#link-cost", "2");
  await tab.page.check("#one-way");
  await tab.drag(11.5, 1.5, 8.5, 1.5);
  assert.equal(await tab.length(), 19);
  await tab.drag(8.5, 1.5, 11.5, 1.5);
  assert.equal(await tab.length(), 4);
  assert.equal(await tab.text(".of-link"), "By a link");
  await tab.drag(8.5, 3.5, 9.5, 3.5);
  await tab.shows("#message", /obstacle|blocked/);
  await tab.page.click("#undo");
  assert.equal(await tab.length(), 19);
  assert.equal(await tab.page.locator(".link-line").count(), 1);
});

testBoth("each floor has its own picture and edits, and a link joins two", async (open) => {
  const tab = await open({ ...WALL, "upstairs.txt": "size 12 6\n3 0 3 3\n" }, { flags: "--floor upstairs.txt", hash: "from=1,1,0" });
  assert.ok(!(await tab.isDark(3.5, 1.5)));
  await tab.page.selectOption("#floor", "Floor 1");
  assert.ok((await tab.isDark(3.5, 1.5)) && !(await tab.isDark(9.5, 1.5)));
  await tab.click(8.5, 1.5);
  assert.equal(await tab.text("#headline"), "No path");
  assert.equal(await tab.page.inputValue("#to"), "8, 1, 1");

  await tab.choose("Link");
  await tab.click(5.5, 1.5);
  await tab.page.keyboard.press("PageDown");
  await tab.click(2.5, 1.5);
  assert.equal(await tab.length(), 4);
  await tab.page.click(".of-link >> text=to floor 1");
  assert.equal(await tab.page.inputValue("#floor"), "Floor 1");
  await tab.choose("Wall");
  await tab.drag(6.5, 0.5, 6.5, 1.5);
  assert.equal(await tab.length(), 6);
});
