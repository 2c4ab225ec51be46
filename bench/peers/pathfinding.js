// Prints the seconds that pathfinding's A* takes to set up, and for a scenario of a MovingAI map:
// node pathfinding.js MAP never|any SAMPLES. It is too slow for all, so it takes an even sample.

const fs = require("fs");
const { AStarFinder, DiagonalMovement, Grid, Util } = require("pathfinding");

const [map, rule, samples] = process.argv.slice(2);
const linesOf = (path) => fs.readFileSync(path, "latin1").trim().split(/\r?\n/);

const grid = new Grid(linesOf(map).slice(4).map((row) => Array.from(row, (tile) => (".GS".includes(tile) ? 0 : 1))));
const finder = new AStarFinder({ diagonalMovement: rule === "any" ? DiagonalMovement.OnlyWhenNoObstacles : DiagonalMovement.Never });
const scenarios = linesOf(`${map}.scen`).slice(1);

const start = performance.now();
for (let i = 0; i < samples; i++) {
  const ends = scenarios[Math.floor(((i + 0.5) * scenarios.length) / samples)].trim().split(/\s+/).slice(4, 8).map(Number);
  const path = finder.findPath(...ends, grid.clone()); // A search spoils its grid.
  if (rule === "any" && path.length > 2) Util.smoothenPath(grid, path);
}
console.log(start / 1000, (performance.now() - start) / 1000 / samples);
