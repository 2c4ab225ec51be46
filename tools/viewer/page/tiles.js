// The picture of the map. Each tile knows which edition and layers it shows; one that is out of
// date looks stale, and is asked for again.

import { complain, element, elements, formatLength, make } from "./dom.js";
import { ask, showError, Stopped } from "./engine.js";
import { boundsOf, map, wholeFloor, ZOOMS } from "./sheet.js";
import { editionOf, store, update, watch } from "./store.js";

export const TILE_SIDE = 256;
const TILES_AT_ONCE = 3;
const SEARCHED_LAYERS = ["cuts", "field"]; // These may take long, so Stop ends them.
const FINER = devicePixelRatio > 1.25 ? 1 : 0; // On a dense screen, tiles are finer and smaller.

export const blankTile = () => make("canvas", { width: TILE_SIDE, height: TILE_SIDE });

/** @type {Map<HTMLElement, {place: object, done?: Function, shows?: string, isAsked?: boolean}>} */
const tiles = new Map();
const searches = new Set(); // A stopper for each tile in hand that has a searched layer.
let asked = 0;
let failed; // What was wanted when the plain picture could not be drawn.
let ground;

// As the engine takes them.
function wantedLayers() {
  const has = (name) => store.layers.includes(name);
  const between = has("cuts") && has("between") && store.from && store.to;
  return {
    regions: has("regions"),
    terrain: has("terrain"),
    rooms: has("rooms"),
    cuts: has("cuts"),
    ...(between && { cuts_from: store.from.text, cuts_to: store.to.text }),
    ...(has("field") && store.from && { field: store.from.text }),
  };
}

const needsSearch = (layers) => SEARCHED_LAYERS.some((name) => layers[name]);
const labelOf = (layers, edition = editionOf()) => `${edition} ${JSON.stringify(layers)}`;
const isUserBusy = () => store.pending > 0 || store.dragging;

function refresh() {
  const layers = wantedLayers();
  const wanted = labelOf(layers);
  const mustWait = !store.online || failed === wanted || (needsSearch(layers) && isUserBusy());
  let isCurrent = true;
  // The newest are those in sight.
  for (const [canvas, tile] of [...tiles].reverse()) {
    canvas.classList.toggle("stale", tile.shows !== wanted);
    if (tile.shows === wanted) continue;
    isCurrent = false;
    if (!mustWait && !tile.isAsked && asked < TILES_AT_ONCE) draw(canvas, tile, layers);
  }
  element("map").ariaBusy = String(!isCurrent);
  if (isCurrent || failed === wanted) update({ drawn: editionOf() });
}

async function draw(canvas, tile, layers) {
  const wanted = labelOf(layers);
  const stopper = needsSearch(layers) ? new AbortController() : undefined;
  if (stopper) searches.add(stopper);
  tile.isAsked = true;
  asked++;
  try {
    const { width, bytes, edition, field_range } = await ask({ op: "tile", ...tile.place, ...layers }, stopper);
    if (!tiles.has(canvas)) return;
    const image = new ImageData(new Uint8ClampedArray(bytes), width);
    canvas.getContext("2d").putImageData(image, 0, store.state.y_runs_up ? TILE_SIDE - image.height : 0);
    tile.shows = labelOf(layers, edition);
    tile.done?.(null, canvas);
    tile.done = undefined;
    if (layers.field) element("field-range").textContent = formatLength(Number(field_range.toPrecision(3)));
  } catch (error) {
    const isWanted = tiles.has(canvas) && store.online && wanted === labelOf(wantedLayers());
    if (isWanted && (!stopper || searches.has(stopper))) giveUp(error, layers);
  } finally {
    searches.delete(stopper);
    tile.isAsked = false;
    asked--;
    refresh();
  }
}

// A layer that was stopped or refused is switched off, so that the rest is drawn.
function giveUp(error, layers) {
  if (needsSearch(layers)) {
    complain("layers", error instanceof Stopped ? undefined : error);
    update({ layers: store.layers.filter((name) => !SEARCHED_LAYERS.includes(name)) });
  } else {
    failed = labelOf(layers);
    showError(error, true);
  }
}

function dropSearches() {
  for (const stopper of searches) stopper.abort();
  searches.clear();
}

class Ground extends L.GridLayer {
  // Without that event, the tiles of the last zoom stay until the new ones come.
  getEvents() {
    const events = super.getEvents();
    delete events.viewprereset;
    return events;
  }

  createTile({ x, y, z }, done) {
    const canvas = blankTile();
    const row = store.state.y_runs_up ? -1 - y : y;
    tiles.set(canvas, { place: { level: -z - FINER, column: x, row, floor: store.floor }, done });
    element("map").ariaBusy = "true";
    queueMicrotask(refresh);
    return canvas;
  }
}

watch(
  () => [store.opened, store.floor],
  () => {
    const [, , width, height] = wholeFloor();
    const bounds = boundsOf(store.state.wraps ? [-1e15, 0, 1e15, height] : [0, 0, width, height]);
    ground?.remove();
    ground = new Ground({ ...ZOOMS, bounds, tileSize: TILE_SIDE >> FINER, className: "ground", updateWhenIdle: false });
    ground.on("tileunload", ({ tile }) => tiles.delete(tile)).addTo(map);
  },
);
watch(() => [labelOf(wantedLayers()), isUserBusy()], dropSearches);
watch(() => [labelOf(wantedLayers()), isUserBusy(), store.online], refresh);

// The switches, and the legend.
const switches = elements("#layers input");
element("layers").onchange = () => {
  complain("layers");
  update({ layers: switches.filter((input) => input.checked).map((input) => input.name) });
};
watch(
  () => [store.layers, store.from, store.state],
  () => {
    for (const input of switches) input.checked = store.layers.includes(input.name);
    element("between-row").hidden = !store.layers.includes("cuts");
    element("cuts-row").hidden = !store.state.is_one_sheet;
    element("field-key").hidden = !store.layers.includes("field");
    element("tight-key").hidden = !store.state.has_size;
    if (!store.from) element("field-range").textContent = "Choose a start";
  },
);
