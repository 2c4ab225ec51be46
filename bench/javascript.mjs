// The npm package's side of javascript.cc: node javascript.mjs PACKAGE JOB ARGUMENTS
// Each job prints its figures on one line.

import fs from "node:fs";
import { pathToFileURL } from "node:url";

const [folder, job, ...words] = process.argv.slice(2);
const began = performance.now();
const { World, load } = await import(pathToFileURL(`${folder}/dist/index.js`));
const secondsSince = (start) => (performance.now() - start) / 1000;
const sumOf = (lengths) => lengths.reduce((sum, length) => (length < Infinity ? sum + length : sum), 0);

// The last four numbers but one of each line are a start and a goal.
function scenariosOf(file) {
  const rows = fs.readFileSync(file, "latin1").trim().split("\n").slice(1);
  const ends = rows.map((row) => row.trim().split(/\s+/).slice(-5, -1).map(Number));
  return { starts: ends.map((row) => row.slice(0, 2)), goals: ends.map((row) => row.slice(2)) };
}

// The median of as many runs as fit in a second, after a second of them.
function secondsWhenWarm(run) {
  for (const start = performance.now(); secondsSince(start) < 1; ) run();
  const times = [];
  for (const start = performance.now(); times.length < 3 || secondsSince(start) < 1; ) {
    const before = performance.now();
    run();
    times.push(secondsSince(before));
  }
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const jobs = {
  async load() {
    await load();
    return [secondsSince(began)];
  },

  async warm(map, diagonal) {
    const world = await World.read(fs.readFileSync(map), { name: map, diagonal });
    const { starts, goals } = scenariosOf(`${map}.scen`);
    const run = () => starts.map((start, i) => world.path(start, goals[i]).length);
    return [secondsWhenWarm(run) / starts.length, sumOf(run())];
  },

  async whole(map) {
    const world = await World.read(fs.readFileSync(map), { name: map });
    const { starts, goals } = scenariosOf(`${map}.scen`);
    return [sumOf(world.lengths(starts, goals))];
  },

  // A door shuts or opens, and then each unit gets its path.
  async frame(map, doorX, doorY) {
    const rows = fs.readFileSync(map, "latin1").trim().split("\n").slice(4);
    const world = await World.create({ width: rows[0].length, height: rows.length, diagonal: "any" });
    for (let y = 0; y < rows.length; y += 32) {
      for (let x = 0; x < rows[0].length; x += 32) {
        const chunk = rows.slice(y, y + 32).map((row) => Array.from(row.slice(x, x + 32), (tile) => tile !== "."));
        world.setTiles([x, y], chunk);
      }
    }
    const { starts, goals } = scenariosOf(`${map}.scen`);
    const twoFrames = () => {
      world.block([Number(doorX), Number(doorY)], { group: "door" });
      world.paths(starts, goals);
      world.remove("door");
      return world.paths(starts, goals).map(({ length }) => length);
    };
    return [secondsWhenWarm(twoFrames) / 2, sumOf(twoFrames())];
  },
};

console.log(...(await jobs[job](...words)));
