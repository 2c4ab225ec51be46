// Finding one's way round the map: by buttons and keys, with the scale and the pointer's cell.

import { complain, element, formatLength, formatPoint, latestOnly, make } from "./dom.js";
import { ask } from "./engine.js";
import { centreOn, map, showAll, spotOf } from "./sheet.js";
import { store, update, watch } from "./store.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS = { "+": 1, "=": 1, "-": -1 };
const PAN_PIXELS = 64;
const LONGEST_BAR = 110;

let mouse; // Where it is on the map, in pixels.

// With the keyboard, the pointer is the cross in the middle.
const usesKeys = () => element("frame").classList.contains("by-keys");

// Where the user is pointing, if that is on the screen's map.
export function pointerSpot() {
  if (usesKeys()) return spotOf(map.getCenter());
  return mouse && spotOf(map.containerPointToLatLng(mouse));
}

export function pointByKeys() {
  element("frame").classList.add("by-keys");
  element("map").focus();
  map.fire("point");
}

// Keys are the control's own in a box, a list or a dialog.
export const isTyping = ({ target }) => target.matches("input:not([type=checkbox]), select, dialog *");

const showPointer = latestOnly(async () => {
  const at = pointerSpot();
  const place = at && (await ask({ op: "locate", at }).catch(() => undefined));
  const cell = place?.cell ? ` · cell ${formatPoint(place.cell)}` : "";
  element("pointer").textContent = place && !place.outside ? formatPoint(place.text) + cell : "";
  element("pointer").classList.toggle("stale", String(at) !== String(pointerSpot()));
});

// A bar of 1, 2 or 5 times a power of ten.
function showScale() {
  const unitsPerPixel = store.state.cell_size / 2 ** map.getZoom();
  const most = LONGEST_BAR * unitsPerPixel;
  const power = 10 ** Math.floor(Math.log10(most));
  const length = power * ([5, 2].find((factor) => factor * power <= most) ?? 1);
  element("scale-bar").style.width = `${length / unitsPerPixel}px`;
  element("scale").textContent = formatLength(length) + (store.state.globe ? " north–south" : "");
}

function onKey(event) {
  if (!store.state || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const floor = store.floor + ({ PageUp: 1, PageDown: -1 }[event.key] ?? NaN);
  if (event.key in ARROWS) {
    const step = event.shiftKey ? Math.max(1, 2 ** map.getZoom()) : PAN_PIXELS;
    map.panBy(L.point(ARROWS[event.key]).multiplyBy(step), { animate: false });
  } else if (event.key in ZOOM_KEYS) {
    map.setZoom(map.getZoom() + ZOOM_KEYS[event.key]);
  } else if (floor in store.state.floors) {
    update({ floor });
  } else {
    return;
  }
  event.preventDefault();
  if (!mouse || event.target === element("map")) pointByKeys();
}

function onPointer(event) {
  element("frame").classList.remove("by-keys");
  mouse = event.type === "pointerleave" ? undefined : map.mouseEventToContainerPoint(event);
  map.fire("point");
}

element("go").onkeydown = async ({ key, target }) => {
  if (key !== "Enter") return;
  try {
    centreOn((await ask({ op: "locate", text: target.value })).at);
    complain("go");
    pointByKeys();
  } catch (error) {
    complain("go", error);
  }
};
element("go").oninput = () => complain("go");
element("zoom-in").onclick = () => map.zoomIn();
element("zoom-out").onclick = () => map.zoomOut();
element("zoom-all").onclick = showAll;
element("floor").onchange = ({ target }) => update({ floor: target.selectedIndex });
element("map").onfocus = ({ target }) => target.matches(":focus-visible") && !mouse && pointByKeys();
for (const type of ["pointerdown", "pointermove", "pointerleave"]) element("map").addEventListener(type, onPointer);
addEventListener("keydown", onKey);

// "point" is fired whenever the pointer is over another spot, whichever of the two has moved.
map.on("move zoom", () => map.fire("point"));
map.on("point", () => {
  if (!store.state) return;
  element("pointer").classList.add("stale");
  showPointer();
});
map.on("zoom", () => store.state && showScale());
watch(() => [store.state], showScale);
watch(
  () => [store.opened, store.floor],
  () => {
    const { floors } = store.state;
    element("floor").replaceChildren(...floors.map((_, floor) => make("option", {}, `Floor ${floor}`)));
    element("floor").selectedIndex = store.floor;
    element("floor").hidden = floors.length === 1;
    map.fire("point");
  },
);
