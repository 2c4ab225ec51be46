// Every job can be done by mouse, keyboard or touch, on a screen of any width.

import assert from "node:assert/strict";
import { sample, testBoth } from "./harness.js";

const FIELD = { "field.txt": "size 20 10\n" };

testBoth("Ctrl+Z undoes each edit, and leaves what was typed", async (open) => {
  const tab = await open(FIELD, { hash: "from=0,5" });
  await tab.choose("Zone");
  await tab.type("#to", "19,5");
  await tab.page.fill("#cost", "5");
  for (const x of [3.5, 6.5, 9.5]) await tab.drag(x, 0.5, x, 9.5);
  assert.equal(await tab.length(), 31);
  for (let i = 0; i < 3; i++) await tab.page.keyboard.press("Control+z");
  assert.equal(await tab.length(), 19);
  assert.deepEqual([await tab.page.inputValue("#cost"), await tab.page.inputValue("#to")], ["5", "19, 5"]);
  assert.ok(await tab.page.isDisabled("#undo"));
});

testBoth("the keyboard alone places the ends, draws, pans and undoes", async (open) => {
  const tab = await open(FIELD, { hash: "view=10.5,5.5,5" });
  const { page } = tab;
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (selector) => {
    while (!(await page.$(`${selector}:focus`))) await press("Shift+Tab");
  };
  await tabTo("#map");
  await press("ArrowLeft");
  assert.equal(await page.$eval("#cross", (cross) => getComputedStyle(cross).outlineStyle), "solid");
  await tab.shows("#pointer", /^8, 5$/);
  await press("Enter", "ArrowRight", "ArrowRight", "Enter");
  assert.equal(await tab.length(), 4);

  await tabTo("[value=block]");
  await press("Enter", "ArrowLeft", "Shift+ArrowUp", "Enter", "ArrowDown", "Enter");
  assert.equal(await tab.length(), 8);
  assert.equal(await page.textContent("#tools [aria-pressed=true]"), "Wall");
  await press("Control+z");
  assert.equal(await tab.length(), 4);

  await tabTo("#go");
  await page.keyboard.type("3,4\n");
  await tab.shows("#pointer", /^3, 4$/);
  await press("Escape", "Shift+Enter");
  assert.equal(await tab.length(), 10);
});

testBoth("the pointer's cell follows the map, and arrows pan whatever the tool", async (open) => {
  const tab = await open(FIELD, { hash: "view=10.5,5.5,5" });
  await tab.choose("Wall");
  await tab.page.mouse.move(...(await tab.pixelOf(14.5, 5.5)));
  await tab.shows("#pointer", /^14, 5$/);
  await tab.page.keyboard.press("ArrowRight");
  await tab.shows("#pointer", /^16, 5$/);
  assert.equal(await tab.page.textContent("#tools [aria-pressed=true]"), "Wall");
  await tab.page.keyboard.press("+");
  await tab.shows("#pointer", /^14, 5$/);
});

testBoth("a dragged pin takes its answer along", async (open) => {
  const tab = await open(FIELD, { hash: "from=0,5&to=19,5" });
  await tab.page.mouse.move(...(await tab.pixelOf(19.5, 5.5)));
  await tab.page.mouse.down();
  await tab.page.mouse.move(...(await tab.pixelOf(19.3, 5.5))); // Leaflet counts from the first move.
  await tab.page.mouse.move(...(await tab.pixelOf(7.5, 2.5)));
  await tab.shows("#headline", "10 cells");
  await tab.page.mouse.up();
  assert.equal(await tab.length(), 10);
  assert.equal(await tab.page.inputValue("#to"), "7, 2");
});

testBoth("by touch, taps place the ends and a finger draws", async (open) => {
  const screen = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
  const tab = await open(FIELD, { screen });
  const tap = async (x, y) => tab.page.touchscreen.tap(...(await tab.pixelOf(x, y)));
  await tap(2.5, 5.5);
  await tap(17.5, 5.5);
  await tab.shows("#headline", "15 cells"); // A tap's click may come after the tap has returned.
  await tab.page.tap("#pick-from");
  await tap(7.5, 5.5);
  await tab.shows("#headline", "10 cells");

  await tab.page.tap("[value=block]");
  await tab.shows("#hint", "wall");
  const screenInput = await tab.page.context().newCDPSession(tab.page);
  for (const [type, row] of [["touchStart", 1.5], ["touchMove", 9.5], ["touchEnd"]]) {
    const [x, y] = await tab.pixelOf(12.5, row ?? 0);
    await screenInput.send("Input.dispatchTouchEvent", { type, touchPoints: row ? [{ x, y }] : [] });
  }
  await tab.shows("#headline", "20 cells");
});

testBoth("every control and both pins are in sight at every width", async (open) => {
  const files = { "town.txt": sample("town.txt"), "upstairs.txt": "size 9 9\n" };
  const tab = await open(files, { flags: "--floor upstairs.txt", hash: "from=0,0,0&to=99999,99999,0" });
  for (const width of [320, 360, 500, 660, 768, 1024, 1400]) {
    await tab.page.setViewportSize({ width, height: 720 });
    for (const tool of ["Link", "Move"]) {
      await tab.choose(tool);
      await tab.page.click("#zoom-all");
      const hidden = await tab.page.$$eval(":is(header, nav, footer) :is(button, input, select), #from, #to, .leaflet-marker-draggable", (controls) =>
        controls.filter((control) => {
          const box = control.getBoundingClientRect();
          const isOnTop = (x) => control.contains(document.elementFromPoint(x, box.y + box.height / 2));
          return control.checkVisibility() && !(isOnTop(box.left + 3) && isOnTop(box.right - 3));
        }).map((control) => control.outerHTML));
      assert.deepEqual(hidden, [], `at ${width} pixels`);
    }
  }
});
