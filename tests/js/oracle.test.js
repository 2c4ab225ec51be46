// The 32-bit module on giant maps, against a slow search that shares nothing with it, and against
// the native command.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { World } from "gridreach";
import { Dice, isClose } from "./support.js";

const MOST = 1_073_741_823;

// Coordinates come from a few clusters, so that obstacles touch and leave gaps of a cell or two.
function giantScene(dice) {
  const clusters = [-MOST + 3, -65_536 * dice.between(1, 9999), 0, dice.between(9, MOST - 9), MOST - 3];
  const coordinate = () => dice.pick(clusters) + dice.between(-3, 3);
  const point = () => [coordinate(), coordinate()];
  const rect = () => {
    const [[x, y], [farX, farY]] = [point(), point()];
    const [x2, y2] = dice.pick([[x, farY], [farX, y], [x, y]]);
    return [Math.min(x, x2), Math.min(y, y2), Math.max(x, x2), Math.max(y, y2)];
  };
  return { point, rect };
}

// With 4 neighbours, some shortest path keeps to the rows and columns of the ends, and of the
// obstacles' sides.
function slowLength(edits, from, to) {
  const lines = (axis) => {
    const sides = edits.flatMap(({ rect }) => [rect[axis] - 1, rect[axis], rect[axis + 2], rect[axis + 2] + 1]);
    return [...new Set([...sides, from[axis], to[axis]])].filter((at) => Math.abs(at) <= MOST).sort((a, b) => a - b);
  };
  const [xs, ys] = [lines(0), lines(1)];
  const isFree = (x, y) => edits.findLast(({ rect }) => rect[0] <= x && x <= rect[2] && rect[1] <= y && y <= rect[3])?.op !== "block";
  if (!isFree(...from)) return Infinity;
  const lengths = xs.map(() => ys.map(() => Infinity));
  const queue = [[xs.indexOf(from[0]), ys.indexOf(from[1]), 0]];
  for (const [i, j, length] of queue) {
    if (length >= lengths[i][j] || !isFree(xs[i], ys[j])) continue;
    lengths[i][j] = length;
    for (const [k, l] of [[i + 1, j], [i - 1, j], [i, j + 1], [i, j - 1]]) {
      if (k in xs && l in ys) queue.push([k, l, length + Math.abs(xs[k] - xs[i]) + Math.abs(ys[l] - ys[j])]);
    }
  }
  return lengths[xs.indexOf(to[0])][ys.indexOf(to[1])];
}

test("paths, batches and fields match a slow search as a giant map is edited", async () => {
  const seen = { none: 0, beyond32Bits: 0 };
  for (let seed = 0; seed < 40; seed++) {
    const dice = new Dice(seed);
    const { point, rect } = giantScene(dice);
    const world = await World.create({ bounds: "open" });
    const edits = [];
    for (let round = 0; round < 3; round++) {
      for (let i = 0; i < 15; i++) {
        edits.push({ op: dice.pick(["block", "block", "block", "block", "clear"]), rect: rect() });
        world[edits.at(-1).op](edits.at(-1).rect);
      }
      const [from, goals] = [point(), Array.from({ length: 6 }, point)];
      const expected = goals.map((goal) => slowLength(edits, from, goal));
      const saved = await World.read(world.save(), { format: "gri" });
      for (const asked of [world, saved]) {
        assert.deepEqual(goals.map((goal) => asked.path(from, goal).length), expected, `seed ${seed}`);
        assert.deepEqual([...asked.lengths(from, goals)], expected, `seed ${seed}`);
        assert.deepEqual([...asked.field({ starts: from }).lengths(goals)], expected, `seed ${seed}`);
        assert.deepEqual([...asked.reachable(from, goals)], expected.map((length) => Number(length < Infinity)), `seed ${seed}`);
      }
      for (const length of expected) seen[length === Infinity ? "none" : "beyond32Bits"] += length > 2 ** 31;
    }
  }
  assert.ok(seen.none > 20 && seen.beyond32Bits > 20, JSON.stringify(seen));
});

function randomRequest(dice, scene, floors) {
  // Floors share the range of y, so each is narrower.
  const narrow = (place) => place.map((at, i) => (floors && i % 2 === 1 ? at % 1000 : at));
  const floor = () => (floors ? [dice.between(0, 1)] : []);
  const [point, rect] = [() => [...narrow(scene.point()), ...floor()], () => [...narrow(scene.rect()), ...floor()]];
  const group = dice.pick([undefined, "a", "b"]);
  const path = () => ({ op: "path", from: point(), to: point(), ...dice.pick([{}, {}, { snap: 3 }, { nearest: true }, { turn_cost: 2.5, leave: "+x" }]) });
  return dice.pick([
    path, path, path, path,
    () => ({ op: "block", rects: [rect(), rect(), rect()], group }),
    () => ({ op: "block", rects: [rect()], group }),
    () => ({ op: "clear", rects: [rect()], group }),
    () => ({ op: "link", from: point(), to: point(), cost: dice.between(0, 9), one_way: dice.pick([true, false]), group }),
    () => dice.pick([{ op: "cost", rects: [rect()], cost: 1.5, group: "b" }, { op: "remove", group: "b" }, { op: "remove", group: "a" }]),
  ])();
}

// The same through the package's own methods, which do not pass through JSON.
function perform(world, { op, from, to, rects, cost, ...options }) {
  try {
    if (op === "path") return world.path(from, to, options);
    if (op === "link") world.link(from, to, { cost, ...options });
    else if (op === "remove") world.remove(options.group);
    else if (op === "cost") world.setCost(rects, cost, options);
    else world[op](rects, options);
    return {};
  } catch (error) {
    return { error: error.message };
  }
}

test("every rule, with links, floors, turns, terrain and groups, matches the native command", async () => {
  let found = 0;
  for (let seed = 0; seed < 60; seed++) {
    const dice = new Dice(seed);
    const floors = seed % 3 === 0;
    const scene = giantScene(dice);
    const map = floors ? `bounds ${-MOST} -999 ${MOST} 999\n` : "bounds open\n";
    const options = { diagonal: dice.pick(["never", "never", "clear", "graze", "squeeze", "any"]), agent: dice.pick([1, 1, 2]), ...(floors && { floor: "upper.txt" }) };
    const requests = Array.from({ length: 60 }, () => randomRequest(dice, scene, floors));

    for (const name of ["giant.txt", "upper.txt"]) fs.writeFileSync(name, map);
    const words = ["live", "giant.txt", ...Object.entries(options).flatMap(([key, value]) => [`--${key}`, value])];
    const input = requests.map((request) => JSON.stringify(request)).join("\n");
    const answers = String(spawnSync(process.env.GRIDREACH, words, { input }).stdout).trim().split("\n").map(JSON.parse);
    const world = await World.read(map, { ...options, files: { "upper.txt": map } });
    requests.forEach((request, i) => {
      const [ours, theirs] = [perform(world, request), answers[i]];
      const about = `seed ${seed}: ${JSON.stringify({ request, ours, theirs })}`;
      assert.deepEqual([ours.status, "error" in ours], [theirs.status, "error" in theirs], about);
      assert.ok(isClose(ours.length ?? Infinity, theirs.length ?? Infinity), about);
      assert.deepEqual([ours.snappedFrom, ours.snappedTo, ours.nearest], [theirs.snapped_from, theirs.snapped_to, theirs.nearest], about);
      found += ours.status === "reachable";
    });
  }
  assert.ok(found > 300, `only ${found} paths`);
});
