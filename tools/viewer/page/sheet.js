// Leaflet's map, which shows one floor's sheet.
//
// A sheet's coordinates count cells from the floor's lowest corner, with fractions, and at zoom z a
// cell is 2^z pixels. Only the engine says which cell a spot is in, and what that is called.

import { make } from "./dom.js";
import { store, update, watch } from "./store.js";

const CELL_ZOOM = 4; // Where single cells are easy to pick out.
export const ZOOMS = { minZoom: -24, maxZoom: 7 };
const MARGIN = { paddingTopLeft: L.point(20, 20), paddingBottomRight: L.point(20, 44) }; // Clears the scale.

export const map = L.map("map", {
  ...ZOOMS,
  crs: /** @type {L.CRS} */ ({ ...L.CRS.Simple, transformation: new L.Transformation(1, 0, 1, 0) }),
  center: [0, 0],
  zoom: 0,
  zoomSnap: 0.125,
  wheelPxPerZoomLevel: 50,
  zoomControl: false,
  attributionControl: false,
  doubleClickZoom: false,
  boxZoom: false,
  keyboard: false,
  tap: false,
  trackResize: false,
  // Leaflet drops any move that is asked for while it animates a zoom.
  zoomAnimation: false,
  fadeAnimation: false,
});
new ResizeObserver(() => map.invalidateSize({ pan: false })).observe(map.getContainer());

const upOrDown = (y) => (store.state.y_runs_up ? -y : y);

/** @param {number[]} spot */
export const latLngOf = ([x, y], shift = 0) => L.latLng(upOrDown(y), x + shift);
/** @returns {import("./store.js").Spot} */
export const spotOf = ({ lat, lng }) => [lng, upOrDown(lat), store.floor];
/** @param {number[]} area */
export const boundsOf = ([x1, y1, x2, y2], shift = 0) => L.latLngBounds(latLngOf([x1, y1], shift), latLngOf([x2, y2], shift));

export const wholeFloor = () => [0, 0, ...store.state.floors[store.floor], store.floor];
export const areaRound = ([x, y, floor]) => [x - 0.5, y - 0.5, x + 0.5, y + 0.5, floor];

// How far east of the sheet itself each copy of a mark goes.
export function shifts() {
  const [first, last] = store.laps.split(",").map(Number);
  return Array.from({ length: last - first + 1 }, (_, i) => (first + i) * store.state.floors[0][0]);
}

// Of the copy that is nearest to the middle of the screen.
export function nearestShift(x) {
  const [width] = store.state.floors[0];
  return store.state.wraps ? width * Math.round((map.getCenter().lng - x) / width) : 0;
}

// Lines may run a whole lap past their own copy.
function countLaps() {
  const lapAt = (x) => Math.floor(x / store.state.floors[0][0]);
  const inSight = map.getBounds();
  update({ laps: store.state.wraps ? `${lapAt(inSight.getWest()) - 1},${lapAt(inSight.getEast()) + 1}` : "0,0" });
}
map.on("moveend", () => store.state && countLaps());

// At the furthest, the whole map is about one tile.
watch(
  () => [store.opened],
  () => {
    map.options.minZoom = Math.min(0, 8 - Math.ceil(Math.log2(Math.max(...store.state.floors.flat()))));
    countLaps();
  },
);

export function showAll() {
  map.invalidateSize({ pan: false });
  map.fitBounds(boundsOf(wholeFloor()), { ...MARGIN, animate: false });
}

// Shows an area with some of its surroundings, on its own floor.
export function zoomTo(area) {
  update({ floor: area[4] });
  const maxZoom = Math.max(CELL_ZOOM, map.getBoundsZoom(boundsOf(wholeFloor()), false, L.point(40, 64)));
  map.fitBounds(boundsOf(area, nearestShift((area[0] + area[2]) / 2)).pad(0.05), { ...MARGIN, maxZoom, animate: false });
}

export function centreOn(spot) {
  update({ floor: spot[2] });
  map.setView(latLngOf(spot, nearestShift(spot[0])), Math.max(map.getZoom(), CELL_ZOOM), { animate: false });
}

// A marker that looks like the legend's key of that name.
export function pin(name, size, latLng, options = {}) {
  const icon = L.divIcon({ html: make("i", { className: name }), className: "pin", iconSize: [size, size] });
  return L.marker(latLng, { icon, keyboard: false, interactive: false, ...options });
}
