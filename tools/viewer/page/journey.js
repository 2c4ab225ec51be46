// The start and the goal, and the answer between them.

import { ask, element, hideError, latestOnly } from "./engine.js";
import { countOf, formatNumber, hullOf } from "./grid.js";
import { colourOf, pin, RectLayer } from "./layers.js";

const MOST_RINGS = 100;
const REFUSALS = {
  "start-outside": "The start is outside the map.",
  "goal-outside": "The goal is outside the map.",
  "start-blocked": "The start is blocked.",
  "goal-blocked": "The goal is blocked.",
  unreachable: "The goal is in another region.",
};

const cellCount = (rects) => rects.reduce((sum, [x1, y1, x2, y2]) => sum + (x2 - x1 + 1) * (y2 - y1 + 1), 0);

const formatTime = (milliseconds) => `${formatNumber(milliseconds, { maximumSignificantDigits: 2 })} ms`;

// The hull of each run of rectangles that touch.
function crossingsOf(rects) {
  const hulls = [];
  rects.forEach((rect, i) => {
    const last = rects[i - 1];
    const touches = last && [0, 1].every((axis) => rect[axis] <= last[axis + 2] + 1 && last[axis] <= rect[axis + 2] + 1);
    hulls.push(touches ? hullOf([hulls.pop(), rect]) : rect);
  });
  return hulls;
}

// A walk on the globe, in the parts that lie between its jumps from one side of the map to the other.
function splitAtSeam(cells) {
  const parts = [];
  for (const [i, cell] of cells.entries()) {
    if (i === 0 || Math.abs(cell[0] - cells[i - 1][0]) > 1) parts.push([]);
    parts.at(-1).push(cell);
  }
  return parts;
}

// Fires "moved" when an end comes to rest somewhere new.
export class Journey extends L.Evented {
  ends = { from: undefined, to: undefined };
  #pins;
  #marks; // The path, and the pins that belong to the answer.
  #wall;
  #breach;
  #questions = 0; // Counts the times that the answer went out of date.

  constructor(navigation) {
    super();
    const { grid, map, zooms } = navigation;
    Object.assign(this, { navigation, grid, map });
    const draggable = { draggable: true, autoPan: true, zIndexOffset: 1000 };
    this.#pins = { from: pin("start", 20, draggable), to: pin("goal", 20, draggable) };
    this.#marks = L.layerGroup().addTo(map);
    this.#wall = new RectLayer(grid, { ...zooms, zIndex: 2 }, colourOf("wall"), 2);
    this.#breach = new RectLayer(grid, { ...zooms, zIndex: 3 }, colourOf("breach"), 5);
    for (const [end, marker] of Object.entries(this.#pins)) {
      const cell = () => grid.nearestInside(grid.cellAt(marker.getLatLng()));
      marker.on("drag", () => this.#drag(end, cell()));
      marker.on("dragend", () => this.move({ [end]: cell() }));
      element(end).onchange = ({ target }) => this.move({ [end]: target.value.trim() ? grid.parseCell(target.value) : undefined });
    }
  }

  // The first click is the start. So is a later one with Shift, or with the other button.
  click(cell, isStart) {
    if (this.grid.contains(cell)) this.move({ [isStart || !this.ends.from ? "from" : "to"]: cell });
  }

  move(ends) {
    hideError();
    Object.assign(this.ends, ends);
    for (const [end, cell] of Object.entries(this.ends)) {
      element(end).value = cell ? this.grid.formatCell(cell) : "";
      if (cell) this.#pins[end].setLatLng(this.grid.centreOf(cell)).addTo(this.map);
      else this.#pins[end].remove();
    }
    this.answer();
    this.fire("moved");
  }

  // Asks again. While an end is being dragged, only for the path.
  answer(withReasons = true) {
    element("answer").ariaBusy = true;
    this.#ask(++this.#questions, withReasons);
  }

  #drag(end, cell) {
    this.ends[end] = cell;
    element(end).value = this.grid.formatCell(cell);
    this.answer(false);
  }

  #ask = latestOnly(async (question, withReasons) => {
    const isCurrent = () => question === this.#questions;
    const query = { ...this.ends };
    let path;
    try {
      if (query.from && query.to) path = await ask({ op: "path", ...query, nearest: true, cells: this.grid.isGlobe });
      this.#clear();
      if (path) this.#showPath(path);
      if (path?.status !== "unreachable" || !withReasons || this.grid.isGlobe) return;
      if (isCurrent()) this.#showBreach((await ask({ op: "reach", ...query, breach: true })).breach);
      if (isCurrent()) this.#showWall((await ask({ op: "reach", ...query, why: true })).wall);
    } finally {
      if (!path) this.#clear(); // An old answer would be a wrong one.
      if (isCurrent()) element("answer").ariaBusy = false;
    }
  });

  #clear() {
    this.#marks.clearLayers();
    this.#wall.show(this.map, []);
    this.#breach.show(this.map, []);
    element("headline").textContent = element("detail").textContent = "";
    for (const button of document.querySelectorAll(".finding")) button.hidden = true;
  }

  // Lists something that was found, with a button that zooms to each of `rects` in turn.
  #offer(id, text, rects) {
    const button = element(id);
    let turn = 0;
    button.hidden = false;
    button.lastElementChild.textContent = text;
    button.onclick = () => this.navigation.zoomTo(rects[turn++ % rects.length]);
  }

  #showPath({ status, length, distance, waypoints, cells, nearest, milliseconds }) {
    const { grid } = this;
    const isFound = status === "reachable";
    const hasCosts = distance !== undefined && distance !== length;
    const measure = `${grid.formatLength(distance ?? length ?? 0)} ${grid.unit}`;
    const found = hasCosts ? `Costs ${grid.formatLength(length)}` : measure;
    element("headline").textContent = isFound ? found : "No path";
    element("headline").className = isFound ? "" : "no";
    element("detail").textContent = isFound
      ? `${hasCosts ? `${measure}, found` : "The shortest path, found"} in ${formatTime(milliseconds)}`
      : `${REFUSALS[status]} (${formatTime(milliseconds)})`;
    if (!waypoints?.length) return;

    const line = (cells ? splitAtSeam(cells) : [waypoints]).map((part) => part.map((cell) => grid.centreOf(cell)));
    const style = { interactive: false, smoothFactor: 0.3 };
    L.polyline(line, { ...style, color: "white", weight: 6.5, opacity: 0.9 }).addTo(this.#marks);
    L.polyline(line, { ...style, color: colourOf("path"), weight: 3.5, dashArray: isFound ? null : "1 7", className: "route" }).addTo(this.#marks);
    if (isFound) {
      const hull = hullOf(waypoints.map((cell) => [...cell, ...cell]));
      this.#offer("show-path", `Path with ${countOf(Math.max(0, waypoints.length - 2), "turn")}`, [hull]);
    } else {
      pin("nearest", 14, { interactive: false }).setLatLng(grid.centreOf(nearest)).addTo(this.#marks);
      this.#offer("show-nearest", `Nearest: ${grid.formatCell(nearest)}`, [[...nearest, ...nearest]]);
    }
  }

  // An edit may have come between the path and this, and opened the way.
  #showBreach(rects) {
    if (!rects) return;
    this.#breach.show(this.map, rects);
    const crossings = crossingsOf(rects);
    for (const hull of crossings.slice(0, MOST_RINGS)) {
      pin("breach", 34, { interactive: false }).setLatLng(this.grid.areaOf(hull).getCenter()).addTo(this.#marks);
    }
    const places = crossings.length > 1 ? ` in ${countOf(crossings.length, "place")}` : "";
    this.#offer("show-breach", `Breach: ${countOf(cellCount(rects), "cell")}${places}`, crossings);
  }

  #showWall(rects) {
    if (!rects) return;
    this.#wall.show(this.map, rects);
    this.#offer("show-wall", `Wall: ${countOf(cellCount(rects), "cell")}`, [hullOf(rects)]);
  }
}
