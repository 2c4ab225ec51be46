// JavaScript's side of interfaces.cc: node interfaces.mjs PACKAGE MAP REQUESTS prints its seconds and its tally.

import fs from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, file, script] = process.argv.slice(2);
const { World, load } = await import(pathToFileURL(`${folder}/dist/index.js`));

const tallyOf = (paths) => paths.reduce((sum, { length }) => (length < Infinity ? sum + 1 + length : sum), 0);

// Its places are arrays already, as a program would hold them.
function stepOf({ op, from, to, queries, points, rects, origin, rows, group, snap, turn_cost: turnCost, leave, arrive }) {
  const options = snap ? { snap } : turnCost && { turnCost, leave, arrive };
  if (op === "remove") return (world) => world.remove(group);
  if (op === "block") return (world) => world.block(rects, { group });
  if (op === "set") {
    const tiles = Uint8Array.from(rows.join(""), (tile) => tile === "#");
    return (world) => world.setTiles(origin, tiles, { width: rows[0].length });
  }
  if (op === "field") return (world) => tallyOf(world.field({ goals: to }).paths(points));
  if (queries) {
    const size = queries[0].length / 2;
    const [starts, goals] = [0, size].map((first) => Float64Array.from(queries.flatMap((row) => row.slice(first, first + size))));
    if (op === "reach") return (world) => world.visible(starts, goals).filter(Boolean).length;
    return (world) => tallyOf(world.paths(starts, goals, options));
  }
  if (op === "reach") return (world) => world.visible(from, to);
  return (world) => tallyOf([world.path(from, to, options)]);
}

const steps = fs.readFileSync(script, "utf8").trim().split("\n").map((line) => stepOf(JSON.parse(line)));
await load();
const began = performance.now();
const world = await World.read(fs.readFileSync(file), { name: file });
const tally = steps.reduce((sum, step) => sum + (step(world) ?? 0), 0);
console.log((performance.now() - began) / 1000, tally);
