// The way to the engine in a Worker. In the static site, it takes the place of page/transport.js.

export const canOpen = true;

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
const calls = new Map();
let count = 0;
let failure;

function fail(reason) {
  failure = new Error(reason);
  for (const call of calls.values()) call.reject(failure);
}

worker.onerror = (event) => fail(event.message);
worker.onmessage = ({ data: { id, progress, crash, ...reply } }) => {
  if (crash) fail(crash);
  else if (progress) calls.get(id)?.onProgress(progress);
  else calls.get(id)?.resolve(reply);
};

// A busy Worker reads no messages, and shared memory needs headers that a plain host does not send.
// So work that may be stopped holds a lease: a blob's address, which the Worker tries now and then,
// and which `signal` revokes. The engine then unwinds as it does in the command, and keeps its edits.
/** @type {typeof import("../page/transport.js").send} */
export async function send(request, signal, onProgress) {
  if (failure) throw failure;
  const id = ++count;
  const lease = signal && URL.createObjectURL(new Blob());
  const revoke = () => lease && URL.revokeObjectURL(lease);
  signal?.addEventListener("abort", revoke);
  if (signal?.aborted) revoke();
  try {
    return await new Promise((resolve, reject) => {
      calls.set(id, { resolve, reject, onProgress });
      worker.postMessage({ id, request, lease });
    });
  } finally {
    calls.delete(id);
    revoke();
  }
}
