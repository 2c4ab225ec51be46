// Prints the length of each scenario of a MovingAI map, by l1-path-finder: node l1.js MAP SCEN

const fs = require("fs");
const ndarray = require("ndarray");
const createPlanner = require("l1-path-finder");

const linesOf = (path) => fs.readFileSync(path, "latin1").trim().split(/\r?\n/);

const rows = linesOf(process.argv[2]).slice(4);
const width = rows[0].length;
const blocked = new Uint8Array(width * rows.length);
rows.forEach((row, y) => {
  for (let x = 0; x < width; x++) blocked[y * width + x] = ".GS".includes(row[x]) ? 0 : 1;
});

const planner = createPlanner(ndarray(blocked, [rows.length, width]));
const lengths = linesOf(process.argv[3])
  .slice(1)
  .map((line) => {
    const [fromX, fromY, toX, toY] = line.trim().split(/\s+/).slice(4, 8).map(Number);
    return planner.search(fromY, fromX, toY, toX);
  });
console.log(lengths.join("\n"));
