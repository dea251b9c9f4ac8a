// The page's end of the link to the worker.

/** @typedef {import("../../bindings/js/src/engine.js").Reply} Reply */

const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });

/** @type {Map<number, {resolve: (reply: Reply) => void, progress?: (share: number) => void}>} */
const waiting = new Map();
let asked = 0;

/** @type {Promise<Reply>} */
const broken = new Promise((resolve) => {
  const error = "the game could not be loaded. Reload the page.";
  const text = JSON.stringify({ kind: "system", error });
  worker.addEventListener("error", () => resolve({ status: 500, type: "application/json", text }));
});

worker.addEventListener("message", ({ data: { id, reply, progress } }) => {
  if (reply) waiting.get(id)?.resolve(reply);
  else waiting.get(id)?.progress?.(progress);
});

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {{body?: string | Blob, signal?: AbortSignal | null, progress?: (share: number) => void}} [options]
 * @returns {Promise<Reply>}
 */
export async function askWorker(route, parameters, { body, signal, progress } = {}) {
  signal?.throwIfAborted();
  const id = ++asked;
  const done = new AbortController();
  /** @type {Promise<Reply>} */
  const answered = new Promise((resolve, reject) => {
    waiting.set(id, { resolve, progress });
    const abort = () => {
      worker.postMessage({ id });
      reject(signal?.reason);
    };
    signal?.addEventListener("abort", abort, { signal: done.signal });
  });
  worker.postMessage({ id, route, parameters, body });
  try {
    return await Promise.race([answered, broken]);
  } finally {
    waiting.delete(id);
    done.abort();
  }
}
