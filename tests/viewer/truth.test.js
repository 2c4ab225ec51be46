// The page agrees with the command, and whatever is out of date looks it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { command, endlessBreach, officeFor, testBoth } from "./harness.js";

// A wall down the middle of the whole coordinate range, with a gate of one cell.
const GIANT = { "giant.txt": "bounds open\n0 -1073741823 0 4\n0 6 0 1073741823\n" };
const ZERO = 1073741823.5; // Where its cell 0 is on the sheet.
const FIELD = { "field.txt": "size 20 10\n" };
const ACROSS = { hash: "from=0,5&to=19,5" };

testBoth("a path follows a wall that is drawn and undone, on the largest of maps", async (open) => {
  const tab = await open(GIANT, { hash: `view=${ZERO},${ZERO + 5},5` });
  await tab.click(ZERO - 3, ZERO + 5);
  await tab.click(ZERO + 3, ZERO + 5);
  assert.equal(await tab.text("#headline"), "6 cells");

  await tab.choose("Wall");
  await tab.click(ZERO, ZERO + 5);
  assert.equal(await tab.text("#findings"), "Breach: 1 cellWall: 2,147,483,647 cellsNearest: -1, 5");
  assert.ok(await tab.isDark(ZERO, ZERO + 5));
  await tab.page.click("#undo");
  assert.equal(await tab.text("#headline"), "6 cells");
  assert.ok(!(await tab.isDark(ZERO, ZERO + 5)));
  assert.equal(fs.readFileSync(path.join(tab.folder, "giant.txt"), "utf8"), GIANT["giant.txt"]);
});

testBoth("typed points give the command's cells and answer, in metres and in cells", async (open, transport) => {
  const office = officeFor(transport);
  for (const [flags, pairs] of [
    ["", [["0,4.5", "1.8,5.7"], ["0.15,4.6", "1.35,4.45"]]],
    ["--units cells", [["20,110", "56,134"]]],
  ]) {
    const tab = await open(office, { flags });
    for (const [from, to] of pairs) {
      await tab.type("#from", from);
      await tab.type("#to", to);
      const expected = command(tab.folder, `path ${Object.keys(office)[0]} --from ${from} --to ${to} ${flags}`);
      assert.equal(await tab.length(), expected.length);
      assert.equal(await tab.page.inputValue("#to"), expected.to.join(", "));
    }
  }
});

testBoth("a point that is no cell is refused at its box, and leaves no answer", async (open) => {
  const tab = await open(FIELD, ACROSS);
  await tab.type("#to", "25,3");
  assert.equal(await tab.text("#to-error"), "25,3 is outside the map, whose first and last cells are 0,0 and 19,9.");
  assert.equal(await tab.text("#headline"), "");
  assert.equal(await tab.page.inputValue("#to"), "25,3");
  await tab.type("#go", "nowhere");
  await tab.shows("#go-error", "two numbers");
  await tab.type("#to", "1 5");
  assert.deepEqual([await tab.text("#to-error"), await tab.text("#headline")], ["", "1 cell"]);
  assert.ok(await tab.page.isHidden("#error"));
});

testBoth("during a search the old answer looks stale, edits get through, and Stop loses none", async (open) => {
  const tab = await open(FIELD, ACROSS);
  await tab.hold(["route"]);
  await tab.choose("Wall");
  const columns = [2.5, 4.5, 6.5, 8.5, 10.5, 12.5, 14.5, 16.5];
  for (const x of columns) await tab.drag(x, 1.5, x, 9.5);
  await tab.looksStale("#answer");
  await tab.looksStale(".route");
  await tab.page.waitForFunction(() => !document.querySelector(".sketch") && globalThis.gate.held.size === 1);
  await tab.page.click("#stop");
  assert.equal(await tab.text("#headline"), "Stopped");
  assert.equal(await tab.page.locator(".route").count(), 0);
  for (const x of columns) assert.ok(await tab.isDark(x, 5.5));

  await tab.hold([]);
  await tab.page.click("#again");
  assert.equal(await tab.length(), 29);
  await tab.looksStale("#answer", false);
});

testBoth("Stop reaches an engine that is at work, and the map keeps its edits and its undo", async (open) => {
  const { files, middle } = endlessBreach();
  const tab = await open(files, { flags: "--diagonal squeeze", hash: "view=5,5,5&from=0,0" });
  await tab.choose("Wall");
  await tab.drag(3.5, 0.5, 3.5, 2.5);
  await tab.stopDuring("breach");
  await tab.type("#to", middle);
  assert.equal(await tab.text("#answer-error"), "Stopped.");
  assert.ok(await tab.isDark(3.5, 1.5));
  await tab.type("#to", "");
  await tab.page.click("#undo");
  await tab.settled();
  assert.ok(!(await tab.isDark(3.5, 1.5)));
});

testBoth("old tiles look stale, and a layer or a mover that is stopped goes back", async (open) => {
  const tab = await open({ "map.txt": "size 20 10\n9 0 9 7\n" }, ACROSS);
  await tab.hold(["tile", "mover"], true);
  await tab.page.check("[name=field]");
  await tab.looksStale(".ground canvas");
  await tab.page.click("#stop");
  await tab.settled();
  assert.ok(!(await tab.page.isChecked("[name=field]")));
  await tab.looksStale(".ground canvas", false);
  assert.ok(await tab.isDark(9.5, 3.5));

  await tab.page.selectOption("#diagonal", "any");
  await tab.looksStale("#mover");
  await tab.page.click("#stop");
  assert.equal(await tab.length(), 25);
  assert.equal(await tab.page.inputValue("#diagonal"), "never");

  await tab.hold([]);
  for (const layer of ["rooms", "cuts", "between", "field"]) await tab.page.check(`[name=${layer}]`);
  assert.match(await tab.text("#field-range"), /^\d+ cells$/);
  assert.equal(await tab.page.locator("#layers :checked").count(), 6);
});

// Downloads a format, and runs the command that the page shows for it, with or without its ends.
async function reopen(tab, format, keepsEnds) {
  await tab.page.click("#download");
  await tab.page.selectOption("#format", format);
  const words = (await tab.page.textContent("#command")).replace("gridreach ", "");
  const [download] = await Promise.all([tab.page.waitForEvent("download"), tab.page.click("#save")]);
  await download.saveAs(path.join(tab.folder, download.suggestedFilename()));
  return command(tab.folder, keepsEnds ? `path ${download.suggestedFilename()}` : words);
}

testBoth("a download gives the same answers, in each format that is offered", async (open) => {
  const tab = await open({ "my room.txt": "S.........\n..........\n..........\n........E.\n..........\n" });
  await tab.page.selectOption("#diagonal", "clear");
  await tab.type("#agent", "2");
  await tab.choose("Wall");
  await tab.drag(4.5, 2.5, 4.5, 4.5);
  const length = await tab.length();
  assert.equal(length.toFixed(3), "9.243");
  assert.equal((await reopen(tab, "gri", true)).length, length);
  for (const format of ["txt", "map", "png", "npy"]) assert.equal((await reopen(tab, format)).length, length);

  await tab.choose("Zone");
  await tab.drag(2.5, 0.5, 2.5, 4.5);
  assert.equal((await reopen(tab, "gri", true)).length, await tab.length());
  assert.equal(await tab.text("#headline"), "Costs 11.24");
  assert.equal(await tab.page.locator("#format option").count(), 1);
});

testBoth("the words are the command's", async (open, transport) => {
  const office = await open(officeFor(transport), { hash: "from=0,4.5&to=1.8,5.7" });
  await office.type("#radius", "0.0036");
  await office.settled();
  assert.equal(await office.page.inputValue("#radius"), "0.0036");
  assert.match(await office.text("#headline"), transport === "server" ? /^[\d.]+ m$/ : /^[\d.]+$/); // A .gri names no unit.
  await office.type("#radius", "3");
  assert.match(await office.text("#detail"), /^The start has no room for the mover/);
  await office.type("#radius", "-1");
  assert.equal(await office.text("#mover-error"), "Radius: must be 0 or more.");
  assert.equal(await office.page.inputValue("#radius"), "3");

  const turned = await open(officeFor(transport, "0.5236"));
  await turned.shows("#turned", "turned by 30°");
});

testBoth("names from files stay text", async (open) => {
  const name = "<img src=x onerror=alert(1)>";
  const links = `from_x,from_y,to_x,to_y,cost,name\n1,0,3,0,1,${name}\n`;
  const tab = await open({ [`${name}.txt`]: "S.#.E\n", "links.csv": links }, { flags: "--links links.csv" });
  assert.equal(await tab.text("#name"), `${name}.txt`);
  assert.equal(await tab.text(".of-link"), `By ${name}`);
  await tab.page.mouse.move(...(await tab.pixelOf(1.5, 0.5)));
  await tab.shows(".leaflet-tooltip", name);
  assert.equal(await tab.page.locator("img").count(), 0);
});
