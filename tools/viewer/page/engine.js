// Asks the engine, keeps the store's state in step with it, and shows work that takes a while.

import { element, sentence } from "./dom.js";
import { editionOf, store, update } from "./store.js";
import { send } from "./transport.js";

const SLOW_MS = 300;
const POLL_MS = 1000;

// The user, or a newer question, ended the work.
export class Stopped extends Error {}
// A banner says so, and nothing else need.
class Offline extends Error {}

/** @type {Set<{isSlow: boolean, stopper?: AbortController, progress?: any}>} */
const calls = new Set();

function showWork() {
  const slow = [...calls].filter((call) => call.isSlow);
  const reports = slow.map((call) => call.progress).filter((report) => report?.stage);
  const { stage, done, total } = reports.find((report) => report.stage !== "waiting") ?? {};
  element("busy").hidden = slow.length === 0;
  element("stop").hidden = ![...calls].some((call) => call.stopper);
  element("stage").textContent = stage ? `Working: ${stage}` : reports.length > 0 ? "Waiting for other work" : "Working";
  if (total > 0) element("progress").value = done / total;
  else element("progress").removeAttribute("value");
}

async function exchange(request, signal, onProgress) {
  const reply = await send({ lengths: store.state?.lengths, ...request }, signal, onProgress).catch(() => {
    update({ online: false });
    throw new Offline("The engine does not answer.");
  });
  if (reply.answer.stopped) throw new Stopped("Stopped.");
  if (reply.answer.error) throw new Error(sentence(reply.answer.error));
  return reply;
}

// Another tab may have changed the map. So no answer is used until the state is as new as it is.
async function catchUp(version) {
  if (store.state && version > store.state.version) adopt((await exchange({ op: "state" }, undefined, () => {})).answer);
}

function adopt(state) {
  if (state.version >= store.state.version) update({ state });
}

async function track(request, stopper) {
  const call = { isSlow: false, stopper, progress: undefined };
  const change = (changes) => {
    Object.assign(call, changes);
    showWork();
  };
  calls.add(call);
  const timer = setTimeout(change, SLOW_MS, { isSlow: true });
  try {
    return await exchange(request, stopper?.signal, (progress) => change({ progress }));
  } finally {
    clearTimeout(timer);
    calls.delete(call);
    showWork();
  }
}

/**
 * Gives the answer with its `bytes` and `edition`, or throws. Stop ends only work that has a
 * `stopper`, and edits and the plain picture have none.
 * @param {object} request
 * @param {AbortController} [stopper]
 */
export async function ask(request, stopper) {
  const askedOf = { ...store };
  const { answer, bytes } = await track(request, stopper);
  await catchUp(answer.version);
  return { ...answer, bytes, edition: editionOf(answer.version, askedOf) };
}

/** @type {Promise<any>} */
let lastTurn = Promise.resolve();

// Runs the user's changes in the order that they were made. Searches give way to them.
export function inTurn(work) {
  update({ pending: store.pending + 1 });
  const turn = lastTurn.then(work).finally(() => update({ pending: store.pending - 1 }));
  lastTurn = turn.catch(() => undefined);
  return turn;
}

// For a request whose answer is the new state.
export const change = (request, stopper) => inTurn(async () => adopt((await track(request, stopper)).answer));

// For the first state of a map, which follows no other.
export const askForMap = async (request, stopper) => (await track(request, stopper)).answer;

export function showError(error, canRetry = false) {
  if (error instanceof Stopped || error instanceof Offline) return;
  element("message").textContent = error.message;
  element("retry").hidden = !canRetry;
  element("error").hidden = false;
}

export function hideError() {
  element("error").hidden = true;
}

export function askAgain() {
  hideError();
  update({ attempt: store.attempt + 1 });
}

// Notices other tabs' changes, and the command's end.
export async function poll() {
  try {
    await catchUp((await exchange({ op: "version" }, undefined, () => {})).answer.version);
    if (!store.online) update({ online: true, attempt: store.attempt + 1 });
  } catch (error) {
    showError(error);
  }
  setTimeout(poll, POLL_MS);
}

element("stop").onclick = () => calls.forEach((call) => call.stopper?.abort());
element("retry").onclick = askAgain;
element("dismiss").onclick = hideError;
addEventListener("error", (event) => showError(event.error ?? event));
addEventListener("unhandledrejection", (event) => showError(event.reason));
