// The address holds this tab's view and question, so that a reload or a link comes back to them:
// #view=X,Y,ZOOM&from=X,Y&to=X,Y&layers=regions,cuts. The ends are as the command takes them.

import { typeEnd } from "./ends.js";
import { latestOnly } from "./dom.js";
import { OPTIONS } from "./settings.js";
import { latLngOf, map, showAll, spotOf } from "./sheet.js";
import { store, update, watch } from "./store.js";

const DEFAULT_LAYERS = "regions,terrain";
const LENGTHS = ["km", "m", "nmi", "mi"];
const FURTHEST = 2 ** 40; // In cells from the sheet's corner.
const PAUSE_MS = 350; // Safari allows 100 changes of the address in 30 seconds.

export const readAddress = (url) => new URLSearchParams(new URL(url).hash.slice(1));
export const lengthsIn = (address) => LENGTHS.find((unit) => unit === address.get("lengths"));

// Shows a map that has just been opened. An address with a view has the whole question.
export function enter(state, address, source = "") {
  const view = address.get("view")?.split(",").map(Number);
  const hasView = view?.length === 3 && view.every((number) => Math.abs(number) < FURTHEST);
  const first = hasView ? {} : state.first;
  const floor = Number(address.get("floor") ?? first.from?.at[2]);
  update({
    state,
    source,
    opened: store.opened + 1,
    from: first.from,
    to: first.to,
    options: Object.fromEntries(OPTIONS.map((name) => [name, address.get(name) ?? String(first[name] ?? "")])),
    layers: (address.get("layers") ?? DEFAULT_LAYERS).split(",").filter(Boolean),
    floor: floor in state.floors ? floor : 0,
    tool: "move",
  });
  map.invalidateSize({ pan: false });
  if (hasView) map.setView(latLngOf(view), view[2], { animate: false });
  else showAll();
  for (const end of ["from", "to"]) if (address.has(end)) typeEnd(end, address.get(end));
}

const writeAddress = latestOnly(async () => {
  if (!store.state || store.pending > 0) return;
  const [x, y] = spotOf(map.getCenter());
  const view = [x, y, map.getZoom()].map((number) => Number(number.toFixed(3)));
  const { source, floor, from, to, options, layers, state } = store;
  const parts = Object.entries({ map: source, view, floor, from: from?.text, to: to?.text, ...options, lengths: state.lengths, layers });
  const encode = (value) => encodeURIComponent(String(value)).replaceAll("%2C", ",");
  history.replaceState(null, "", `#${parts.flatMap(([key, value]) => (value ? [`${key}=${encode(value)}`] : [])).join("&")}`);
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
});

map.on("moveend", () => writeAddress());
watch(
  () => [store.opened, store.floor, store.from, store.to, store.options, store.state, store.layers, store.pending],
  () => queueMicrotask(writeAddress),
);
