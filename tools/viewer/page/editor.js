// The tools. A stroke is a drag; or two clicks, taps or presses of Enter, one at each end.

import { colourOf, element, elements } from "./dom.js";
import { clickAt } from "./ends.js";
import { change, hideError, showError } from "./engine.js";
import { isTyping, pointByKeys, pointerSpot } from "./navigation.js";
import { boundsOf, latLngOf, map, spotOf } from "./sheet.js";
import { editionOf, store, update, watch } from "./store.js";

const TOOLS = {
  move: { hint: "Click for the start, then for the goal, and drag either.", keys: "Enter puts an end at the cross; Shift+Enter, the start." },
  block: { colour: "ink", hint: "Drag to draw a wall." },
  clear: { colour: "paper", hint: "Drag to erase walls. To erase a zone, draw one of cost 1." },
  cost: { colour: "rough", hint: "Drag to draw a zone. Plain ground costs 1." },
  link: { colour: "link", hint: "Click one end, then the other." },
};
const CLICK_PIXELS = 5;

/** @type {{first: import("./store.js").Spot, sketch: L.LayerGroup, pressedAt?: L.Point} | undefined} */
let stroke;
const sent = L.layerGroup().addTo(map); // Sketches of the strokes that the picture does not show yet.

function sketchTo(last) {
  const { first, sketch } = stroke;
  const colour = colourOf(TOOLS[store.tool].colour);
  const style = { interactive: false, className: "sketch" };
  sketch.clearLayers();
  if (store.tool === "link") {
    L.circleMarker(latLngOf(first), { ...style, radius: 5, color: colour }).addTo(sketch);
    L.polyline([latLngOf(first), latLngOf(last)], { ...style, color: colour, dashArray: "6 6" }).addTo(sketch);
  } else {
    // It is drawn out to the picture's grid lines. The engine is sent the spots themselves.
    const low = [0, 1].map((axis) => Math.floor(Math.min(first[axis], last[axis])));
    const high = [0, 1].map((axis) => Math.floor(Math.max(first[axis], last[axis])) + 1);
    L.rectangle(boundsOf([...low, ...high]), { ...style, color: colourOf("path"), weight: 1.5, fillColor: colour, fillOpacity: 0.6 }).addTo(sketch);
  }
}

function begin(first, pressedAt) {
  stroke = { first, pressedAt, sketch: L.layerGroup().addTo(map) };
  sketchTo(first);
}

function abandon() {
  stroke?.sketch.remove();
  stroke = undefined;
}

function finish(last) {
  sketchTo(last);
  const { first, sketch } = stroke;
  stroke = undefined;
  sent.addLayer(sketch);
  const cost = element(store.tool === "link" ? "link-cost" : "cost").value;
  edit({ op: "edit", tool: store.tool, first, last, cost, one_way: element("one-way").checked });
}

function edit(request) {
  hideError();
  change(request).catch(showError);
}

function onPointerDown(event) {
  element("map").focus({ preventScroll: true }); // So that keys are no longer for a box.
  if (store.tool === "move" || event.button !== 0 || !store.online) return;
  // A second finger means a pinch.
  if (!event.isPrimary) {
    if (stroke?.pressedAt) abandon();
    return;
  }
  if (!stroke) begin(spotOf(map.mouseEventToLatLng(event)), map.mouseEventToContainerPoint(event));
  element("map").setPointerCapture(event.pointerId);
}

function onPointerUp(event) {
  if (!stroke || !event.isPrimary || event.button !== 0) return;
  const isClick = stroke.pressedAt && stroke.pressedAt.distanceTo(map.mouseEventToContainerPoint(event)) < CLICK_PIXELS;
  if (store.tool === "link" && isClick) stroke.pressedAt = undefined;
  else finish(spotOf(map.mouseEventToLatLng(event)));
}

function onKey(event) {
  if (!store.state || event.target.closest("dialog")) return;
  if (event.key === "Escape") {
    if (stroke) abandon();
    else update({ tool: "move", picking: undefined });
  } else if (event.key.toLowerCase() === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !isTyping(event)) {
    event.preventDefault(); // Or the browser would undo the last typing too.
    undo();
  } else if ((event.key === "Enter" || event.key === " ") && event.target === element("map") && store.online) {
    event.preventDefault();
    pointByKeys();
    if (store.tool === "move") clickAt(pointerSpot(), event.shiftKey);
    else if (stroke) finish(pointerSpot());
    else begin(pointerSpot());
  }
}

function undo() {
  abandon();
  edit({ op: "undo" });
}

element("map").addEventListener("pointerdown", onPointerDown);
element("map").addEventListener("pointerup", onPointerUp);
element("map").addEventListener("pointercancel", abandon);
addEventListener("keydown", onKey);
map.on("point", () => stroke && pointerSpot() && sketchTo(pointerSpot()));
map.on("click contextmenu", (/** @type {L.LeafletMouseEvent} */ { type, latlng, originalEvent }) => {
  // A click's own place is rounded to a pixel, so it may not be in the cell that the page names.
  if (store.state && store.tool === "move") clickAt(pointerSpot() ?? spotOf(latlng), type === "contextmenu" || originalEvent.shiftKey);
});
element("undo").onclick = undo;
for (const button of elements("#tools button")) {
  button.onclick = ({ detail: clicks }) => {
    update({ tool: button.value });
    if (clicks === 0) pointByKeys();
  };
}

watch(
  () => [store.tool, store.opened],
  () => {
    const { hint, keys = "Enter marks each end at the cross. Esc cancels." } = TOOLS[store.tool];
    abandon();
    for (const button of elements("#tools button")) button.ariaPressed = String(button.value === store.tool);
    element("hint").textContent = store.tool === "link" && store.state.floors.length > 1 ? `${hint} You can change floors between.` : hint;
    element("keys-hint").textContent = `Arrows pan, finely with Shift. ${keys}`;
    element("cost-row").hidden = store.tool !== "cost";
    element("link-row").hidden = store.tool !== "link";
    element("map").classList.toggle("editing", store.tool !== "move");
    if (store.tool === "move") map.dragging.enable();
    else map.dragging.disable();
  },
);
// Only a link can span two floors.
watch(
  () => [store.floor],
  () => store.tool === "link" || abandon(),
);
watch(
  () => [store.pending, store.drawn, store.state],
  () => {
    element("undo").disabled = store.state.edits === 0 && store.pending === 0;
    if (store.pending === 0 && store.drawn === editionOf()) sent.clearLayers();
  },
);
