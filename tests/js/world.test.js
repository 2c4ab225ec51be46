import assert from "node:assert/strict";
import { test } from "node:test";
import { GridreachError, STATUSES, World } from "gridreach";

const GATE = ["....#....", "....#....", "....#....", "....####.", "....#...."];
const gate = (options) => World.create({ tiles: GATE, ...options });
const [WEST, EAST] = [[0, 2], [8, 2]];

test("a path is a plain object", async () => {
  const world = await gate();
  assert.deepEqual(world.path([5, 0], [5, 4]), {
    status: "reachable", length: 10, distance: 10, straight: 10, diagonal: 0, start: 0, goal: 0,
    waypoints: [[5, 0], [8, 0], [8, 4], [5, 4]], links: [],
  });
  assert.deepEqual(world.path(WEST, EAST), {
    status: "unreachable", length: Infinity, distance: Infinity, start: 0, goal: 0, waypoints: [], links: [],
  });
  assert.deepEqual(world.path(WEST, EAST, { nearest: true }).nearest, [3, 2]);
  assert.deepEqual(world.path([4, 1], [8, 0], { snap: 2 }).snappedFrom, [5, 1]);
  assert.deepEqual(world.path([0, 0], [2, 0], { cells: true }).cells, [[0, 0], [1, 0], [2, 0]]);
  assert.equal(world.path([5, 0], [[0, 0], [5, 4], [8, 1]]).goal, 2);
  assert.equal(world.path([5, 0], [5, 4], { diagonal: "any" }).straight, undefined);
  assert.equal(world.path([5, 0], [5, 4], { turnCost: 0.5, leave: "-x" }).turns, 4);
});

test("batches take lists or typed arrays, and give typed arrays", async () => {
  const world = await gate();
  const starts = Int32Array.of(0, 0, 5, 0, 4, 0, -1, 0);
  assert.deepEqual(world.reachable(starts, [5, 4]), Uint8Array.of(0, 1, 0, 0));
  assert.deepEqual(Array.from(world.status(starts, [5, 4]), (code) => STATUSES[code]),
    ["unreachable", "reachable", "start-blocked", "start-outside"]);
  assert.equal(world.status([0, 0], [4, 0]), "goal-blocked");
  assert.deepEqual(world.visible([5, 0], [[8, 2], [5, 4]]), Uint8Array.of(1, 0));
  assert.deepEqual(world.lengths([[0, 0], [5, 0]], [[3, 4], [5, 4]]), Float64Array.of(7, 10));
  assert.deepEqual(world.matrix([[0, 0], [5, 0]], [[3, 4], [5, 4], [1, 0]]), Float64Array.of(7, Infinity, 1, Infinity, 10, Infinity));
  assert.deepEqual(world.paths(starts, [5, 4])[1], world.path([5, 0], [5, 4]));
  assert.deepEqual(world.paths([], [5, 4]), []);
  // More than the space that small arguments use.
  assert.deepEqual(world.lengths(new Float32Array(200_000), [3, 4]), new Float64Array(100_000).fill(7));
});

test("groups, chunks, marks and wires", async () => {
  const world = await gate();
  world.setTiles([4, 1], [[1], [0]]);
  assert.equal(world.wouldCut([4, 2], WEST, EAST), true);
  world.mark();
  world.block([[4, 2], [7, 0, 7, 1]], { group: "door" });
  world.clear(Int32Array.of(4, 2, 4, 2));
  assert.deepEqual([world.reachable(WEST, EAST), world.groups()], [false, ["door"]]);
  world.remove("door");
  world.setCost([[4, 2], [5, 0, 5, 4]], [3, 2]);
  assert.equal(world.path(WEST, EAST).length, 11);
  world.undo();
  world.blockPath(world.path(WEST, EAST), { group: "wire" });
  world.setTiles([0, 0], ["#.", ".#"]);
  world.setTiles([6, 0], Uint8Array.of(0, 9, 9, 0), { width: 2 });
  assert.equal(world.drawText(), "#...#..#.\n.#..#.#..\n#########\n....####.\n....#....");
});

test("a wire that is dear to cross", async () => {
  const world = await World.create({ width: 9, height: 5 });
  world.setPathCost(world.path([4, 0], [4, 4]), 5, { spacing: 1, group: "wire" });
  assert.equal(world.path([0, 2], [8, 2]).length, 5 + 3 * 5);
  world.remove("wire");
  assert.equal(world.path([0, 2], [8, 2]).length, 8);
});

test("shapes", async () => {
  const world = await World.create({ width: 9, height: 5 });
  world.blockPolygon([[-0.5, -0.5], [2.5, -0.5], [2.5, 2.5], [-0.5, 2.5]], { holes: [[[0.5, 0.5], [1.5, 0.5], [1.5, 1.5], [0.5, 1.5]]] });
  world.blockDisc([6, 1], 1.1, { cover: "centre" });
  world.blockLine(Float32Array.of(0, 4, 3, 4));
  assert.equal(world.drawText(), "###...#..\n#.#..###.\n###...#..\n.........\n####.....");
  world.setDiscCost([1, 3], 0.1, 4);
  world.setPolygonCost([[1.9, 2.9], [2.1, 2.9], [2, 3.1]], 3);
  assert.equal(world.path([0, 3], [3, 3]).length, 8);
});

test("links join floors", async () => {
  const world = await World.create({ floors: [[[0, 0, 0]], [[0, 0, 1]]] });
  assert.equal(world.reachable([0, 0, 0], [0, 0, 1]), false);
  world.link([2, 0, 0], [1, 0, 1], { cost: 3, oneWay: true, name: "stairs é", group: "stairs" });
  const { length, waypoints, links } = world.path([0, 0, 0], [0, 0, 1]);
  assert.deepEqual({ length, waypoints, links }, {
    length: 6, waypoints: [[0, 0, 0], [2, 0, 0], [1, 0, 1], [0, 0, 1]], links: [{ link: 0, waypoint: 1, name: "stairs é" }],
  });
  assert.equal(world.reachable([0, 0, 1], [0, 0, 0]), false);
  assert.deepEqual(world.field({ starts: [0, 0, 0] }).toArray(1).values, Float64Array.of(6, 5, Infinity));
  for (const copy of [await World.read(world.save(), { format: "gri" }), world.snapshot()]) {
    assert.equal(copy.path([0, 0, 0], [0, 0, 1]).length, 6);
    copy.remove("stairs");
    assert.deepEqual([copy.reachable([0, 0, 0], [0, 0, 1]), copy.links(), copy.groups()], [false, [], []]);
  }
  assert.deepEqual(world.links(), [{ link: 0, from: [2, 0, 0], to: [1, 0, 1], cost: 3, oneWay: true, name: "stairs é", group: "stairs" }]);
  assert.throws(() => world.path([0, 0], [1, 0]), /3 numbers/);

  const tower = await World.create({ width: 5, height: 5, floors: 3 });
  tower.blockDisc([2, 2, 2], 0.1);
  assert.deepEqual(tower.regionIds([[2, 2, 1], [2, 2, 2]]), Int32Array.of(1, -1));
});

test("fields", async () => {
  const world = await gate();
  const field = world.field({ goals: [[0, 0, 0, 1], [8, 0], [4, 0]], limit: 5 });
  world.dispose();
  assert.deepEqual(field.lengths([[1, 1], [8, 4], [5, 4]]), Float64Array.of(1, 4, Infinity));
  assert.deepEqual([field.lengths([8, 4]), field.sources([8, 4]), field.status([5, 4])], [4, 1, "too-far"]);
  assert.deepEqual(field.path([8, 4]).waypoints, [[8, 4], [8, 0]]);
  assert.deepEqual(field.toArray([3, 0, 5, 0]), { values: Float64Array.of(3, Infinity, 3), width: 3, height: 1 });
  assert.deepEqual(field.toArray({ window: [3, 0, 5, 0] }), field.toArray([3, 0, 5, 0]));
  assert.throws(() => field.path([8, 4], { snap: 1 }), /no option "snap"/);
  assert.deepEqual(field.unusableSources, Int32Array.of(2));
});

test("regions and weak points", async () => {
  const world = await gate();
  assert.deepEqual(world.regions().map(({ cells }) => cells), [20, 17]);
  assert.deepEqual([world.regionAt([8, 4]).bounds, world.regionAt([4, 0])], [[5, 0, 8, 4], null]);
  assert.deepEqual(world.labels([3, 0, 5, 0]).values, Int32Array.of(0, -1, 1));
  assert.deepEqual([world.nearest(WEST, EAST), world.nearest(WEST, [1, 1]), world.nearest([4, 0], EAST)], [[3, 2], [1, 1], null]);
  assert.deepEqual([world.wall(WEST, EAST), world.wall(WEST, WEST)], [[[4, 0, 4, 4]], null]);
  assert.deepEqual(world.breach(WEST, EAST), { rects: [[4, 1, 4, 1]], cells: 1 });
  assert.deepEqual(world.cuts([5, 0], [5, 4]), [[8, 2, 8, 3], [6, 4, 8, 4]]);
  const { starts, goals } = world.pairs(20, { seed: 3 });
  assert.deepEqual(world.reachable(starts, goals), new Uint8Array(20).fill(1));
  world.setMovement({ agent: 2 });
  assert.deepEqual([world.reachable([5, 0], [5, 4]), world.info().agent, world.info().cellBounds], [false, 2, [0, 0, 8, 4]]);
});

test("bad input is an Error that names the cause, and changes nothing", async () => {
  const world = await gate();
  const refusal = (message, code = "invalid") => (error) =>
    error instanceof GridreachError && error.code === code && message.test(error.message);
  assert.throws(() => world.block([[0, 0], [99, 99]]), refusal(/outside/));
  assert.throws(() => world.path([0.5, 0], EAST), refusal(/whole/));
  assert.throws(() => world.path([NaN, 0], EAST), GridreachError);
  assert.throws(() => world.path(WEST, EAST, { snapp: 1 }), refusal(/snapp/));
  assert.throws(() => world.path(WEST, EAST, { snap: NaN }), refusal(/snap/));
  assert.throws(() => world.setDiscCost(WEST, 1, undefined), refusal(/cost/));
  assert.throws(() => world.lengths([WEST, WEST], [EAST, EAST, EAST]), refusal(/2 starts and 3 goals/));
  assert.throws(() => world.blockPath(world.path(WEST, EAST)), refusal(/no path/));
  assert.throws(() => world.undo(), refusal(/no mark/));
  for (const point of [undefined, null, { x: 1, y: 2 }, "12", [1], ["1", "2"], [1, undefined], [[0, 0], null], new Int32Array(3)]) {
    assert.throws(() => world.path(point, EAST), TypeError);
    assert.throws(() => world.block(point), TypeError);
  }
  assert.throws(() => world.setTiles([0, 0], [[1, 1], [1]]), /row 1/);
  assert.throws(() => world.setTiles([0, 0], new Uint8Array(4)), /width/);
  assert.throws(() => world.setTiles([0, 0], [["#", "."]]), /one string/);
  assert.throws(() => world.setTiles([0, 0], [0, undefined], { width: 2 }), /not undefined/);
  assert.equal(world.info().version, 0);
  await assert.rejects(World.create({ width: 5 }), TypeError);
  await assert.rejects(World.create({ width: 0, height: 5 }), GridreachError);
  await assert.rejects(World.create({ width: 2, height: 5, tiles: new Uint8Array(4) }), GridreachError);
  await assert.rejects(World.create({ width: 5, height: 5, diagonal: "yes" }), /squeeze/);
  const giant = await World.create({ bounds: "open" });
  assert.throws(() => giant.labels(), refusal(/window/, "over-limit"));
  assert.throws(() => giant.labels([0, 0, 65535, 65535]), refusal(/memory/, "over-limit"));

  world.dispose();
  world.dispose();
  assert.throws(() => world.path(WEST, EAST), /disposed/);
});

test("progress can cancel a call, or throw, and the world stays usable", async () => {
  const stages = new Set();
  const world = await World.generate("scatter", { width: 5000, height: 5000, count: 100_000, onProgress: (stage) => void stages.add(stage) });
  assert.ok(stages.size > 0);
  const work = () => world.field({ starts: [0, 0] }).lengths([4999, 4999]);
  world.onProgress = () => false;
  assert.throws(work, { code: "cancelled" });
  world.onProgress = () => world.info();
  assert.throws(work, /inside onProgress/);
  world.onProgress = undefined;
  assert.equal(work(), 9998);
});
