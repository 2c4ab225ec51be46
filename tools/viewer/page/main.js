// Starts the page. Each module watches the store for what it shows.

import "./answer.js";
import "./editor.js";
import "./download.js";

import { enter, lengthsIn, readAddress } from "./address.js";
import { countOf, element, elements, formatNumber } from "./dom.js";
import { askForMap, inTurn, poll } from "./engine.js";
import { offerMaps, openFromAddress } from "./opener.js";
import { store, watch } from "./store.js";
import { canOpen } from "./transport.js";

function showMap() {
  const { name, floors, globe, resolution, unit, turned_by } = store.state;
  const [width, height] = floors[store.floor];
  const side = resolution ? ` of ${formatNumber(resolution)}${globe ? "°" : unit ? ` ${unit}` : ""}` : "";
  const size = width * height === 1 ? "1 cell" : `${formatNumber(width)} × ${formatNumber(height)} cells`;
  document.title = `${name} · gridreach`;
  element("name").textContent = name;
  element("size").textContent = `${size}${side}${floors.length > 1 ? `, ${countOf(floors.length, "floor")}` : ""}`;
  element("turned").hidden = !turned_by;
  if (turned_by) element("turned").textContent = `The grid is turned by ${formatNumber(turned_by)}°, so x and y do not run along the screen.`;
}

function showConnection() {
  element("offline").hidden = store.online;
  document.body.classList.toggle("offline", !store.online);
  for (const controls of elements(".needs-engine")) controls.inert = !store.online;
}

async function followAddress(url) {
  const address = readAddress(url);
  const isOtherMap = !store.state || (address.get("map") ?? store.source) !== store.source;
  if (canOpen && isOtherMap) await openFromAddress(address);
  else await inTurn(async () => enter(await askForMap({ op: "state", lengths: lengthsIn(address) }), address, store.source));
}

watch(() => [store.state, store.floor], showMap);
watch(() => [store.online], showConnection);
addEventListener("hashchange", ({ newURL }) => followAddress(newURL));
if (canOpen) {
  offerMaps();
  element("offline").textContent = "The engine has failed. Reload the page to start again.";
}
await followAddress(location.href).finally(() => store.state || showConnection());
// In a Worker, no other tab shares the map.
if (!canOpen) poll();
