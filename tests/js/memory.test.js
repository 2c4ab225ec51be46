// Each test runs in a Node.js whose WebAssembly may have only 48 MB.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

function withLittleMemory(work) {
  const script = `import assert from "node:assert/strict"; import { World } from "gridreach"; await (${work})(World);`;
  execFileSync(process.execPath, ["--wasm-max-mem-pages=768", "--expose-gc", "--input-type=module", "--eval", script], { stdio: "inherit" });
}

test("running out of memory is an Error, and the world stays usable", () => {
  withLittleMemory(async (World) => {
    const outOfMemory = { name: "GridreachError", code: "over-limit", message: /out of memory/ };
    const world = await World.create({ width: 1e9, height: 1e9, diagonal: "any" });
    world.block([0, 10, 98, 10]);
    const isUsable = () => assert.equal(world.path([0, 9], [0, 11]).length, 200);
    const scatter = (count, seed) =>
      Int32Array.from({ length: 4 * count }, (_, i) => 1000 + ((seed + (i >> 2) * (i % 2 ? 7919 : 104_729)) % 999_983));

    assert.throws(() => world.block(scatter(2e6, 0)), outOfMemory); // Not even the argument fits.
    assert.throws(() => world.block(scatter(6e5, 0)), outOfMemory);
    assert.throws(() => world.labels([0, 0, 9999, 9999]), outOfMemory);
    assert.throws(() => world.request({ op: "info", id: "x".repeat(16e6) }), outOfMemory);
    await assert.rejects(World.generate("scatter", { width: 1e6, height: 1e6, count: 5e6 }), outOfMemory);
    isUsable();

    // Now by small edits, until not even one more fits.
    world.mark();
    let edits = 0;
    assert.throws(() => {
      for (; ; edits++) world.block(scatter(20, 31 * edits));
    }, outOfMemory);
    assert.equal(world.reachable([0, 9], [0, 11]), true);
    assert.equal(world.status([0, 0], [1000 + 31 * (edits - 1), 1000 + 31 * (edits - 1)]), "goal-blocked");
    assert.throws(() => world.regions(), outOfMemory);
    world.undo();
    isUsable();
    assert.equal(world.regions().length, 1);
  });
});

test("disposal frees memory at once, and the collector does in the end", () => {
  withLittleMemory(async (World) => {
    const tiles = Float64Array.from({ length: 500 * 500 }, (_, i) => 1 + (i % 7) / 7);
    const make = () => World.create({ width: 500, tiles, costs: "values" });
    for (let i = 0; i < 50; i++) {
      const world = await make();
      world.field({ starts: [0, 0] })[Symbol.dispose]();
      world[Symbol.dispose]();
    }
    for (let i = 0; i < 50; i++) {
      await make();
      globalThis.gc();
      await new Promise((resolve) => setTimeout(resolve));
    }
    const kept = [];
    await assert.rejects(async () => {
      for (let i = 0; i < 50; i++) kept.push(await make());
    }, /out of memory/);
  });
});
