// What only the static site has: a choice of maps.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { command, officeFor, sample, scratch, siteAddress, Tab } from "./harness.js";

async function drop(tab, files) {
  const dataTransfer = await tab.page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of files) transfer.items.add(new File([Uint8Array.from(bytes)], name));
    return transfer;
  }, Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]));
  await tab.page.dispatchEvent("#map", "drop", { dataTransfer });
}

test("it opens on the town, each sample opens, and nothing leaves the browser", async (t) => {
  const tab = await Tab.open(t, siteAddress);
  assert.equal(await tab.text("#name"), "town.txt");
  const data = new URL("../../data", import.meta.url);
  assert.equal(await tab.length(), command(data, "path town.txt --diagonal any --from 2000,2000 --to 96000,96000").length);
  for (const name of await tab.page.$$eval("#samples button", (buttons) => buttons.map(({ value }) => value).reverse())) {
    await tab.page.click("#open");
    await tab.page.click(`#samples [value=${name}]`);
    await tab.shows("#name", name);
    assert.ok((await tab.length()) > 0, name);
  }
  assert.deepEqual(tab.problems, []);
});

test("each generator makes the command's map, and a reload comes back to it", async (t) => {
  const tab = await Tab.open(t, `${siteAddress}#map=maze`);
  for (const kind of await tab.page.locator("#kind option").allTextContents()) {
    await tab.page.click("#open");
    await tab.page.selectOption("#kind", kind);
    await tab.page.fill("#side", "300");
    await tab.page.fill("#seed", "7");
    await tab.page.click("#generate");
    await tab.shows("#name", new RegExp(`^${kind}$`));
  }
  await tab.visit("map=city,300,7&view=-40,150,1&from=0,0&to=299,299");
  execFileSync(process.env.GRIDREACH, "gen city --size 300x300 --seed 7 -o city.txt".split(" "), { cwd: scratch });
  const { length } = command(scratch, "path city.txt --from 0,0 --to 299,299");
  const before = await tab.pixelOf(0, 0);
  await tab.page.waitForURL(/map=city.*layers=/);
  await tab.page.reload();
  assert.equal(await tab.length(), length);
  assert.deepEqual(await tab.pixelOf(0, 0), before);
  assert.deepEqual(tab.problems, []);
});

test("dropped files open, and neither a bad one nor a slip loses an edit", async (t) => {
  const tab = await Tab.open(t, `${siteAddress}#map=maze`);
  await drop(tab, officeFor("worker"));
  await tab.shows("#size", "of 0.05");
  await tab.choose("Wall");
  await tab.click(20.5, 110.5);
  await tab.settled();

  tab.page.once("dialog", (dialog) => dialog.dismiss());
  await drop(tab, { "other.txt": "S.E\n" });
  tab.page.on("dialog", (dialog) => dialog.accept());
  await drop(tab, { "isles.geojson": sample("isles.geojson") });
  await tab.shows("#flags-error", "resolution");
  assert.equal(await tab.text("#name"), "office.gri");
  assert.ok(await tab.page.isEnabled("#undo"));

  await tab.type("#flags", "--resolution 1");
  await tab.shows("#size", "360 × 180 cells of 1°");
  assert.deepEqual(tab.problems, []);
});
