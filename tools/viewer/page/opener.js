// Choosing a map, where there is no command to name one: a sample, a generated one, or a file.

import { enter, lengthsIn } from "./address.js";
import { complain, element, make } from "./dom.js";
import { hasUnsavedEdits } from "./download.js";
import { askForMap, hideError, inTurn, Stopped } from "./engine.js";
import { store } from "./store.js";

// The files are those that make_site copies, and the first is the map.
const SAMPLES = {
  town: { about: "A walled town of 10¹⁰ cells", paths: ["town.txt"], flags: "--diagonal any", question: "from=2000,2000&to=96000,96000" },
  office: { about: "A robot's map, in metres", paths: ["office.gri"], flags: "--diagonal clear --radius 0.15", question: "from=0,4.5&to=8,0.5" },
  isles: { about: "The globe, across 180°", paths: ["isles.geojson"], flags: "--resolution 0.05", question: "view=7300,2100,-1.75&from=160,35&to=-150,-5&snap=inf" },
  building: {
    about: "Two floors, with stairs and a lift",
    paths: ["building-0.txt", "building-1.txt", "building-links.csv"],
    flags: "--floor building-1.txt --links building-links.csv",
  },
  tiles: { about: "Water and hills that cost more", paths: ["tiles.txt"], flags: "--costs ~=5,^=2 --diagonal clear" },
  maze: { about: "A maze in a text file", paths: ["maze.txt"] },
};
const KINDS = ["caves", "coast", "city", "maze", "blocks", "scatter", "rings", "clusters", "comb", "serpentine", "zones"];
const NAMES_OTHERS = /\.(ya?ml|tmx|tmj)$/i;

/** @type {File[]} */
let chosen = [];

// From the command's flags: "--costs ~=5 --invert". A flag that comes again makes a list.
function optionsOf(flags = "") {
  const options = {};
  for (const flag of ` ${flags}`.split(/\s+--/).slice(1)) {
    const [, name, value] = flag.trim().match(/^([^\s=]*)[\s=]*(.*)$/s);
    const item = value.replace(/^(["'])(.*)\1$/, "$2") || true;
    options[name] = name in options ? [options[name], item].flat() : item;
  }
  if (/^\s*(?!--)\S/.test(flags)) throw new Error("Flags start with two hyphens, as in --resolution 0.1.");
  return options;
}

// `source` is a sample's name, or KIND,SIDE,SEED. Anything else gives nothing.
function requestFor(source) {
  const [kind, side, seed] = source.split(",");
  if (seed !== undefined) return { kind, options: { width: Number(side), height: Number(side), seed: Number(seed) } };
  if (!Object.hasOwn(SAMPLES, source)) return undefined;
  return { paths: SAMPLES[source].paths, options: optionsOf(SAMPLES[source].flags) };
}

// If it fails or is stopped, the old map stays, with its edits.
async function open(makeRequest, source, address) {
  if (hasUnsavedEdits() && !confirm("Open another map, and lose the edits to this one?")) return;
  element("open-dialog").close();
  hideError();
  try {
    await inTurn(async () => {
      const state = await askForMap({ op: "open", ...makeRequest(), lengths: lengthsIn(address) }, new AbortController());
      enter(state, address, source);
    });
    complain("flags");
  } catch (error) {
    if (error instanceof Stopped && store.state) return;
    complain("flags", error);
    element("open-dialog").showModal();
  }
}

function openSource(source, address = new URLSearchParams()) {
  const question = new URLSearchParams(address.has("view") ? "" : SAMPLES[source]?.question);
  return open(() => requestFor(source), source, new URLSearchParams({ ...Object.fromEntries(question), ...Object.fromEntries(address) }));
}

// The map is the file that names others; or else the first that the flags do not name.
function openFiles(files) {
  if (files.length === 0) return undefined;
  chosen = files;
  element("reopen").disabled = false;
  element("chosen").textContent = files.map(({ name }) => name).join(", ");
  const request = () => {
    const options = optionsOf(element("flags").value);
    const named = Object.values(options).flat();
    const rank = ({ name }) => (named.includes(name) ? 2 : NAMES_OTHERS.test(name) ? 0 : 1);
    return { files: files.toSorted((a, b) => rank(a) - rank(b)), options };
  };
  return open(request, "file", new URLSearchParams());
}

// A file is gone after a reload, and the rest of the address would be wrong for any other map.
export function openFromAddress(address) {
  const source = address.get("map") ?? "town";
  return requestFor(source) ? openSource(source, address) : openSource("town");
}

export function offerMaps() {
  element("open").hidden = false;
  element("open").onclick = () => element("open-dialog").showModal();
  for (const [name, { about }] of Object.entries(SAMPLES)) {
    element("samples").append(make("button", { type: "button", value: name, onclick: () => openSource(name) }, make("b", {}, name), about));
  }
  element("kind").append(...KINDS.map((kind) => make("option", {}, kind)));
  element("generate").onclick = () => openSource(["kind", "side", "seed"].map((id) => element(id).value).join(","));
  element("choose").onclick = () => element("files").click();
  element("files").onchange = ({ target }) => {
    openFiles([...target.files]);
    target.value = "";
  };
  element("reopen").onclick = () => openFiles(chosen);
  element("flags").onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    openFiles(chosen);
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    // Flags that are out of sight were for another file.
    if (!element("open-dialog").open) element("flags").value = "";
    openFiles([...event.dataTransfer.files]);
  });
  addEventListener("beforeunload", (event) => hasUnsavedEdits() && event.preventDefault());
}
