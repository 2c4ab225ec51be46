// Puts the page together, and keeps its state in the address.

import { Editor } from "./editor.js";
import { ask, call, element, hideError } from "./engine.js";
import { formatNumber, Grid, parseNumbers } from "./grid.js";
import { Journey } from "./journey.js";
import { EngineTiles } from "./layers.js";
import { Navigation } from "./navigation.js";

const DEFAULT_LAYERS = "regions,terrain";

const name = await call("name", (response) => response.text());
let info = await ask({ op: "info" });
// Off the globe a frame does not name its unit, but a ROS map's is known.
const unit = info.frame?.unit ?? (/\.ya?ml$/i.test(name) ? "m" : "units");
const grid = new Grid(info.cell_bounds, info.frame, info.frame ? unit : "cells");
const navigation = new Navigation(grid);
const { map } = navigation;
const tiles = new EngineTiles(grid, navigation.zooms);
const journey = new Journey(navigation);
const editor = new Editor(navigation);
const switches = [...document.querySelectorAll("#layers input")];
const switchedOn = () => switches.filter((input) => input.checked).map((input) => input.name);

// The query that tiles are asked for with.
function tileLayers() {
  const on = new Set(switchedOn());
  const { from, to } = journey.ends;
  const layers = ["regions", "terrain", "rooms"].filter((layer) => on.has(layer));
  if (on.has("cuts")) layers.push(on.has("between") && from && to ? `cuts=${from};${to}` : "cuts");
  if (on.has("field") && from) layers.push(`field=${from}`);
  return layers.join("&");
}

function showLayers() {
  element("between-row").hidden = !switchedOn().includes("cuts");
  element("field-key").hidden = !switchedOn().includes("field");
  if (!journey.ends.from) element("field-range").textContent = "Click the map for a start";
  if (tiles.layers !== tileLayers()) tiles.show(tileLayers());
  writeAddress();
}

function showInfo() {
  const isDisc = info.radius > 0;
  element("diagonal").value = info.diagonal;
  element("shape").value = isDisc ? "radius" : "agent";
  element("mover-size").value = isDisc ? Number((info.radius * grid.cellSize).toPrecision(12)) : info.agent;
  element("mover-unit").textContent = isDisc ? grid.unit : "cells";
  element("tight-key").hidden = info.radius < 1 && info.agent === 1;
  element("undo").disabled = !info.undo;
}

async function showChange() {
  journey.answer();
  tiles.show(tileLayers());
  info = await ask({ op: "info" });
  showInfo();
}

async function changeMovement(movement) {
  hideError();
  await ask({ op: "movement", ...movement }).finally(showChange);
}

function changeMover() {
  const size = Number(element("mover-size").value);
  return changeMovement(element("shape").value === "agent" ? { agent: size } : { radius: size / grid.cellSize });
}

// A list is easier to read and to use elsewhere, but only an index holds terrain and a frame.
async function download() {
  const extension = info.terrain || info.frame ? "gri" : "txt";
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await call(`map.${extension}`, (response) => response.blob()));
  link.download = `${name.replace(/(\.[^.]*)?(\.gz)?$/, "")}-edited.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// All in cells: #view=X,Y,ZOOM&from=X,Y&to=X,Y&layers=regions,cuts
function writeAddress() {
  const state = Object.entries({ view: navigation.view, ...journey.ends, layers: switchedOn() });
  const parts = state.filter(([, value]) => value).map(([key, value]) => `${key}=${value}`);
  history.replaceState(null, "", `#${parts.join("&")}`);
}

function readAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  const layers = (state.get("layers") ?? DEFAULT_LAYERS).split(",");
  for (const input of switches) input.checked = layers.includes(input.name);
  const view = parseNumbers(state.get("view"), 3);
  const cellOf = (key, preset) => parseNumbers(state.get(key), 2)?.map(Math.floor) ?? (view ? undefined : preset);
  const ends = { from: cellOf("from", info.start), to: cellOf("to", info.goal) };
  if (view) navigation.view = view;
  else navigation.showAll();
  journey.move(ends);
}

document.title = `${name} · gridreach`;
element("name").textContent = name;
element("size").textContent = `${formatNumber(grid.width)} × ${formatNumber(grid.height)} cells${grid.frame ? ` of ${formatNumber(grid.cellSize, { maximumSignificantDigits: 6 })} ${unit}` : ""}`;
showInfo();

for (const input of switches) {
  input.onchange = () => {
    hideError();
    showLayers();
  };
}
element("diagonal").onchange = ({ target }) => changeMovement({ diagonal: target.value });
element("mover-size").onchange = changeMover;
element("shape").onchange = ({ target }) => {
  // The new shape starts about as wide as the old.
  const width = info.radius > 0 ? 2 * Math.floor(info.radius) + 1 : info.agent;
  return changeMovement(target.value === "agent" ? { agent: width } : { radius: Math.max(1, Math.floor(width / 2)) });
};
element("download").onclick = download;
map.on("click contextmenu", ({ type, latlng, originalEvent }) => {
  if (editor.tool === "move") journey.click(grid.cellAt(latlng), type === "contextmenu" || originalEvent.shiftKey);
});
map.on("moveend", writeAddress);
journey.on("moved", showLayers);
editor.on("changed", showChange);
tiles.on("idle", () => editor.clearSketches());
tiles.on("tile", ({ fieldRange }) => {
  if (fieldRange > 0) element("field-range").textContent = `${formatNumber(fieldRange * grid.cellSize, { maximumSignificantDigits: 3 })} ${grid.unit}`;
});
addEventListener("hashchange", readAddress);

readAddress();
tiles.addTo(map);
