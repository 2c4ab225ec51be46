// The start and the goal: their pins and their boxes. The engine says which cell each is in.

import { complain, element, formatPoint, latestOnly } from "./dom.js";
import { ask, inTurn, showError } from "./engine.js";
import { latLngOf, map, pin, shifts, spotOf } from "./sheet.js";
import { store, update, watch } from "./store.js";

const SHAPES = { from: "start", to: "goal" };
const ENDS = /** @type {const} */ (["from", "to"]);
const pins = L.layerGroup().addTo(map);

const nextEnd = () => store.picking ?? (store.from ? "to" : "from");

function showBox(end) {
  element(end).value = formatPoint(store[end]?.text ?? "");
  complain(end);
}

// The first click is the start, and later ones are the goal, unless the user says otherwise.
export function clickAt(at, isStart) {
  inTurn(async () => {
    const place = await ask({ op: "locate", at });
    if (!place.outside) update({ [isStart ? "from" : nextEnd()]: place, picking: undefined });
  }).catch(showError);
}

// Text that is no point leaves no end, so that no old answer stands under it.
export function typeEnd(end, text) {
  return inTurn(async () => {
    try {
      update({ [end]: text.trim() ? await ask({ op: "locate", text }) : undefined });
      showBox(end);
    } catch (error) {
      update({ [end]: undefined });
      element(end).value = text;
      complain(end, error);
    }
  });
}

const dragTo = latestOnly((end, at) => inTurn(async () => update({ [end]: await ask({ op: "locate", at }) })).catch(showError));

function showPins() {
  if (store.dragging) return;
  pins.clearLayers();
  for (const end of ENDS.filter((end) => store[end])) {
    const { at } = store[end];
    // While drawing, a pin is no handle, so that a stroke can start under it.
    const isHandle = at[2] === store.floor && store.tool === "move";
    const options = { draggable: isHandle, interactive: isHandle, autoPan: true, autoPanPadding: [8, 8], zIndexOffset: 1000, opacity: at[2] === store.floor ? 1 : 0.35 };
    for (const shift of shifts()) {
      const marker = pin(SHAPES[end], 20, latLngOf(at, shift), options).addTo(pins);
      marker.on("dragstart", () => update({ dragging: true }));
      marker.on("drag", () => dragTo(end, spotOf(marker.getLatLng())));
      // Leaflet is not done with the marker yet.
      marker.on("dragend", () => inTurn(() => update({ dragging: false })));
    }
  }
}

for (const end of ENDS) {
  element(end).onchange = ({ target }) => typeEnd(end, target.value);
  element(`pick-${end}`).onclick = () => update({ picking: end, tool: "move" });
  watch(
    () => [store[end], store.opened],
    () => showBox(end),
  );
  watch(
    () => [nextEnd(), store.tool],
    () => (element(`pick-${end}`).ariaPressed = String(store.tool === "move" && nextEnd() === end)),
  );
}
watch(() => [store.from, store.to, store.floor, store.laps, store.dragging, store.tool], showPins);
watch(
  () => [store.opened],
  () => {
    const form = (store.state.lengths ? "lon, lat" : "x, y") + (store.state.floors.length > 1 ? ", floor" : "");
    for (const end of ENDS) element(end).placeholder = `Click, or ${form}`;
    element("go").placeholder = `Go to ${form}`;
  },
);
