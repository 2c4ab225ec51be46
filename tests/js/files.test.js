import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import zlib from "node:zlib";
import { World } from "gridreach";
import { command, isClose, source } from "./support.js";

const PICTURE = "..#\n.#.";

test("every format gives the same map", async () => {
  const world = await World.read(PICTURE);
  const tiled = { type: "map", orientation: "orthogonal", width: 3, height: 2, tilewidth: 8, tileheight: 8, tilesets: [],
    layers: [{ type: "tilelayer", name: "walls", width: 3, height: 2, data: [0, 0, 5, 0, 5, 0] }] };
  const worlds = [
    World.read("size 3 2\r\n2 0\r\n1 1\r\n"),
    World.read(zlib.gzipSync(PICTURE), { name: "map.txt.gz" }),
    World.read(new TextEncoder().encode("0,0,7\n0,7,0").buffer, { blocked: 7 }),
    World.read("[[false,false,true],[false,true,false]]", { format: "json" }),
    World.read(JSON.stringify(tiled), { name: "level.tmj" }),
    World.read("size 3 2", { add: ["a.txt", "b.txt"], files: { "a.txt": "2 0", "b.txt": "1 1" } }),
    ...["gri", "txt", "map", "png", "npy"].map((extension) => World.read(world.save(extension), { name: `a.${extension}` })),
    World.create({ tiles: [[false, false, true], [false, true, false]] }),
    World.create({ width: 3, tiles: Int32Array.of(0, 0, 256, 0, -1, 0) }),
    World.create({ width: 3, height: 2, tiles: Uint8Array.of(9, 1, 2, 3, 1, 4, 2).subarray(1), blocked: [3, 4] }),
    World.create({ width: 3, tiles: Float32Array.of(1, 2, Infinity, 1, NaN, 1), costs: "values" }),
  ];
  for (const [i, read] of (await Promise.all(worlds)).entries()) assert.equal(read.drawText(), PICTURE, `world ${i}`);
});

test("terrain comes from tiles", async () => {
  const world = await World.create({ tiles: [".~~."], costs: { "~": 2.5 } });
  assert.equal(world.path([0, 0], [3, 0]).length, 6);
  assert.equal((await World.generate("zones", { width: 300, height: 300 })).info().terrain, true);
});

test("a map on the globe has the command's answers, in its own units", async () => {
  fs.writeFileSync("isles.geojson", source("data/isles.geojson"));
  const world = await World.read(source("data/isles.geojson"), { format: "geojson", resolution: 0.5, lengths: "nmi" });
  const theirs = JSON.parse(command(["path", "isles.geojson", "--resolution", "0.5", "--lengths", "nmi", "--snap", "9000", "--from", "1,1", "--to", "19,9", "--json"]));
  const ours = world.path([1, 1], [19, 9], { snap: 9000 });
  assert.deepEqual([ours.status, ours.waypoints], ["reachable", theirs.waypoints]);
  assert.ok(Math.abs(ours.length / theirs.length - 1) < 1e-12);
});

test("a .gri is the same bytes as the command's, and each opens the other's", async () => {
  for (const [kind, size, count] of [["caves", 300, 100], ["blocks", 1e9, 150], ["scatter", 100, 2000], ["maze", 1e5, 30]]) {
    command(["gen", kind, "--size", `${size}x${size}`, "--count", count, "-o", "map.txt"]);
    for (const movement of [{}, { diagonal: "clear" }, { diagonal: "any" }, { radius: 2.2360679775 }]) {
      const flags = Object.entries(movement).flatMap(([key, value]) => [`--${key}`, value]);
      command(["index", "map.txt", ...flags, "-o", "theirs.gri"]);
      const world = await World.generate(kind, { width: size, height: size, count, ...movement });
      fs.writeFileSync("ours.gri", world.save("gri", { prepared: true }));
      assert.ok(fs.readFileSync("ours.gri").equals(fs.readFileSync("theirs.gri")), `${kind} ${flags}`);
      const opened = await World.read(fs.readFileSync("theirs.gri"), { format: "gri" });
      const regions = command(["regions", "ours.gri", "--json"]).toString().trim().split("\n").map(JSON.parse);
      assert.deepEqual(opened.regions(), regions);
    }
  }
});

test("a plain save is small, and the command opens it", async () => {
  const world = await World.generate("scatter", { width: 64, height: 64, count: 300, diagonal: "any" });
  assert.ok(10 * world.save().length < world.save("gri", { prepared: true }).length);
  fs.writeFileSync("plain.gri", world.save());
  const { length } = JSON.parse(command(["path", "plain.gri", "--from", "0,0", "--to", "63,63", "--json"]));
  assert.ok(isClose(length, world.path([0, 0], [63, 63]).length));
});

test("requests read and write files in memory", async () => {
  const world = await World.read(PICTURE);
  const { answers } = world.request({ op: "path", queries: "q.csv" }, { "q.csv": "0,1,1,0\n" });
  assert.equal(answers[0].length, 2);
  assert.match(Buffer.from(world.request({ op: "pairs", count: 2, output: "q.csv" }).output).toString(), /^from_x/);
  assert.equal(Buffer.from(world.draw({ from: [0, 1], to: [1, 0], width: 30 })).toString("latin1", 1, 4), "PNG");
  assert.throws(() => world.request({ op: "path", queries: "package.json" }), /no such file/);
});

test("a file that cannot be read gets a message", async () => {
  const saved = (await World.read(PICTURE)).save();
  await assert.rejects(World.read(saved.subarray(0, 200), { name: "level.gri" }), /level\.gri/);
  await assert.rejects(World.read((await World.read(PICTURE)).save("png").subarray(0, 50), { format: "image" }), { code: "invalid" });
  await assert.rejects(World.read("size 3 2\n1 x", { name: "a.txt" }), /a\.txt:2/);
  await assert.rejects(World.read(source("data/office/office.yaml"), { name: "office.yaml" }), /ROS/);
  await assert.rejects(World.read(PICTURE, { floor: "up.txt" }), /up\.txt.* in files/);
  await assert.rejects(World.read(PICTURE, { floors: [PICTURE] }), /in floor,/);
  await assert.rejects(World.read(PICTURE, { wide: 1 }), /a world has no option/);
  await assert.rejects(World.read(Promise.resolve(PICTURE)), TypeError);
});
