// Holds the map, and answers the page's requests one at a time.

// @ts-expect-error: make_site puts the package there.
import { World } from "./gridreach/index.js";

const REPORT_MS = 100;

let world;
let name;
let job; // The request in hand.
let lastTurn = Promise.resolve();

// See transport.js. The blob is in this browser's memory.
function holds(lease) {
  const probe = new XMLHttpRequest();
  probe.open("GET", lease, false);
  try {
    probe.send();
    return true;
  } catch {
    return false;
  }
}

function onProgress(stage, done, total) {
  if (!job.isStopped && performance.now() - job.reportedAt >= REPORT_MS) {
    postMessage({ id: job.id, progress: { stage, done: Number(done), total: Number(total) } });
    job.isStopped = Boolean(job.lease) && !holds(job.lease);
    job.reportedAt = performance.now();
  }
  return !job.isStopped;
}

async function fetchSample(path) {
  const response = await fetch(new URL(`data/${path}`, import.meta.url));
  if (!response.ok) throw new Error(`this site has no data/${path}`);
  return new File([await response.blob()], path);
}

// The first file is the map, and it or the options may name the others.
async function read(files, options) {
  const contents = await Promise.all(files.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())]));
  const [[name, bytes], ...others] = contents;
  return World.read(bytes, { ...options, name, files: Object.fromEntries(others), onProgress });
}

// The old map stays until the new one is open.
async function open({ kind, paths, files, options, lengths }) {
  files ??= paths && (await Promise.all(paths.map(fetchSample)));
  const opened = await (files ? read(files, options) : World.generate(kind, { ...options, onProgress }));
  world?.dispose();
  world = opened;
  name = files?.[0].name ?? kind;
  return view({ op: "state", lengths });
}

function view(request) {
  const reply = world.view(request);
  if ("name" in reply.answer) reply.answer.name = name;
  return reply;
}

async function answer({ id, request, lease }) {
  job = { id, lease, reportedAt: performance.now(), isStopped: false };
  try {
    const reply = request.op === "open" ? await open(request) : view(request);
    postMessage({ id, ...reply }, { transfer: [reply.bytes.buffer] });
  } catch (error) {
    if (error instanceof WebAssembly.RuntimeError) postMessage({ crash: error.message });
    else postMessage({ id, answer: { error: error.message, stopped: job.isStopped } });
  }
}

onmessage = ({ data }) => {
  lastTurn = lastTurn.then(() => answer(data));
};
