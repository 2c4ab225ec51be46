// The edited map as a file, with the command that gives the same answer from it.

import { complain, element, make } from "./dom.js";
import { ask, inTurn } from "./engine.js";
import { optionsInUse } from "./settings.js";
import { editionOf, store, watch } from "./store.js";

const FORMATS = {
  gri: "Everything, with the mover",
  txt: "Obstacle list: walls only",
  map: "MovingAI map: walls only",
  png: "Image: walls only",
  npy: "NumPy array: walls only",
};

let saved; // The edition that was last downloaded.

export const hasUnsavedEdits = () => store.state?.edits > 0 && saved !== editionOf();

// Of plain characters, so that the command is safe to paste.
const fileName = () => `${store.state.name.replace(/(\.[^.]*)?(\.gz)?$/, "").replace(/[^\p{L}\p{N}_]+/gu, "-").replace(/^-|-$/g, "") || "map"}-edited.${element("format").value}`;

const quoted = (word) => (/^[\w.,+-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

function showCommand() {
  const { formats, lengths } = store.state;
  const { flags } = formats.find(({ extension }) => extension === element("format").value);
  const question = { from: store.from?.text, to: store.to?.text, ...optionsInUse(), lengths };
  const words = Object.entries(question).map(([name, value]) => (value ? ` --${name}=${quoted(value)}` : ""));
  element("command").textContent = store.from && store.to ? `gridreach path ${fileName()}${flags}${words.join("")}` : `gridreach view ${fileName()}${flags}`;
}

element("download").onclick = () => {
  complain("format");
  element("download-dialog").showModal();
};
element("format").onchange = showCommand;
element("save").onclick = async () => {
  const [download, format] = [fileName(), element("format").value];
  element("download-dialog").close();
  try {
    // In turn, so that it has every edit that was made before.
    const { bytes, edition } = await inTurn(() => ask({ op: "download", format }, new AbortController()));
    const href = URL.createObjectURL(new Blob([bytes]));
    make("a", { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    saved = edition;
  } catch (error) {
    complain("format", error);
    element("download-dialog").showModal();
  }
};

watch(
  () => [JSON.stringify(store.state.formats)],
  () => element("format").replaceChildren(...store.state.formats.map(({ extension }) => make("option", { value: extension }, `.${extension} · ${FORMATS[extension]}`))),
);
watch(() => [store.state, store.from, store.to, store.options], showCommand);
