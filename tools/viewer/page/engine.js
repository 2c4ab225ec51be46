// Talks to the command, and shows its progress and its errors.

const PROGRESS_INTERVAL_MS = 300;

export const element = (id) => document.getElementById(id);

export function showError(error) {
  element("message").textContent = error.message;
  element("error").hidden = false;
}

export function hideError() {
  element("error").hidden = true;
}

const startTimes = new Set(); // Of the calls in hand.

// Fetches from the command, and reads the reply with `read`. An error is thrown with its message.
export async function call(target, read, options) {
  const started = { at: performance.now() };
  startTimes.add(started);
  try {
    const response = await fetch(target, options).catch(() => {
      throw new Error("gridreach view does not answer. Is it still running?");
    });
    if (!response.ok) throw new Error(await response.text());
    return await read(response);
  } finally {
    startTimes.delete(started);
  }
}

// Sends one of the requests that `gridreach live` takes. All places and lengths are in cells.
export function ask(request) {
  const read = async (response) => {
    const answer = await response.json();
    if (answer.error) throw new Error(answer.error);
    return { ...answer, milliseconds: Number(response.headers.get("Engine-Milliseconds")) };
  };
  return call("request", read, { method: "POST", body: JSON.stringify({ ...request, units: "cells" }) });
}

const isSlow = () => [...startTimes].some(({ at }) => performance.now() - at > PROGRESS_INTERVAL_MS);

async function showProgress() {
  if (isSlow()) {
    const reply = fetch("progress").then((response) => response.json());
    const { stage, done, total } = await reply.catch(() => ({})); // The slow call will say why.
    element("stage").textContent = stage ? `Working: ${stage}` : "Working";
    if (total > 0) element("progress").value = done / total;
    else element("progress").removeAttribute("value");
  }
  element("busy").hidden = !isSlow();
  setTimeout(showProgress, PROGRESS_INTERVAL_MS);
}

// Makes `work` run one at a time. Calls that come meanwhile lead to one more run, with the last's
// arguments. Errors are shown.
export function latestOnly(work) {
  let next;
  let running = false;
  return async (...args) => {
    next = args;
    if (running) return;
    running = true;
    while (next) {
      const now = next;
      next = undefined;
      await work(...now).catch(showError);
    }
    running = false;
  };
}

element("dismiss").onclick = hideError;
element("stop").onclick = () => fetch("stop", { method: "POST" });
addEventListener("error", showError);
addEventListener("unhandledrejection", (event) => showError(event.reason));
showProgress();
