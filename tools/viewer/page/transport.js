// The way to the engine of `gridreach view`. The static site has another file in this one's place.

export const canOpen = false;

const running = new Set(); // The jobs that may be stopped.

async function post(target, body) {
  const response = await fetch(target, { method: "POST", body });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * Rejects only if the engine is out of reach. `signal` asks it to stop, but it may finish first.
 * @param {object} request
 * @param {AbortSignal | undefined} signal
 * @param {(progress: {stage: string, done: number, total: number}) => void} onProgress
 * @returns {Promise<{answer: any, bytes: Uint8Array<ArrayBuffer>}>}
 */
export async function send(request, signal, onProgress) {
  let response = await post("ask", JSON.stringify(request));
  while (response.status === 202) {
    const { job, ...progress } = await response.json();
    onProgress(progress);
    if (signal) running.add(job);
    response = await post(`${signal?.aborted ? "stop" : "wait"}/${job}`);
    if (response.status !== 202) running.delete(job);
  }
  const body = new Uint8Array(await response.arrayBuffer());
  const end = body.indexOf("\n".charCodeAt(0));
  return { answer: JSON.parse(new TextDecoder().decode(body.subarray(0, end))), bytes: body.subarray(end + 1) };
}

// Or a reload would wait for the search that it left behind.
addEventListener("pagehide", () => {
  for (const job of running) navigator.sendBeacon(`stop/${job}`);
});
