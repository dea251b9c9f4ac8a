// Fetches the ranges that the module wants. The module checks what comes, and words the failures.

/** A host that ignores ranges sends the whole file. It is taken only up to this size. */
const MAX_WHOLE_FILE_BYTES = 32 << 20;
const LEAST_PROGRESS_BYTES = 1000;
/** Browsers refuse requests when thousands wait, and hosts serve about this many at once. */
const MOST_AT_ONCE = 128;

/** @typedef {{url: string, offset: number, size: number}} Wanted A size of 0 is the whole file. */
/** @typedef {{status: number, failure?: string, tooLarge?: boolean, body: Uint8Array[]}} Received */
/** @typedef {(url: string, options: RequestInit) => Promise<Response>} Fetch */

/**
 * @param {Wanted} wanted
 * @param {Fetch} fetch
 * @param {AbortSignal} signal
 * @param {(bytes: number) => void} progress
 */
async function transfer({ url, offset, size }, fetch, signal, progress) {
  /** @type {Received} */
  const received = { status: 0, body: [] };
  try {
    signal.throwIfAborted();
    // A browser's cache would make the ranges of one file wait for each other.
    const headers = size > 0 ? { Range: `bytes=${offset}-${offset + size - 1}` } : undefined;
    const response = await fetch(url, { headers, signal, cache: "no-store" });
    received.status = response.status;
    const reader = response.body?.getReader();
    const length = Number(response.headers.get("Content-Length"));
    for (let taken = 0; reader && response.ok;) {
      const { value } = await reader.read();
      if (!value) return received;
      received.body.push(value);
      progress(value.length);
      taken += value.length;
      received.tooLarge = Math.max(length, taken) > Math.max(size, MAX_WHOLE_FILE_BYTES);
      if (received.tooLarge && (offset > 0 || taken >= size)) break;
    }
    await reader?.cancel();
  } catch (error) {
    const { message, cause } = /** @type {Error} */ (signal.aborted ? signal.reason : error);
    received.failure = cause instanceof Error && cause.message ? cause.message : String(message);
  }
  return received;
}

/**
 * Runs the transfers side by side. All that are unfinished fail once the host has stalled for `timeout` seconds.
 * @param {Wanted[]} wanted
 * @param {{fetch: Fetch, timeout: number, signal?: AbortSignal}} options
 */
export async function runTransfers(wanted, { fetch, timeout, signal }) {
  const stopping = new AbortController();
  const stop = () => stopping.abort(new Error(`the host sent next to nothing for ${timeout} s`));
  let [timer, recent] = [setTimeout(stop, 1000 * timeout), 0];
  const progress = (/** @type {number} */ bytes) => {
    if ((recent += bytes) < LEAST_PROGRESS_BYTES) return;
    clearTimeout(timer);
    [timer, recent] = [setTimeout(stop, 1000 * timeout), 0];
  };
  signal?.addEventListener("abort", stop);
  /** @type {Received[]} */
  const replies = [];
  const queue = wanted.entries();
  const work = async () => {
    for (const [index, each] of queue)
      replies[index] = await transfer(each, fetch, stopping.signal, progress);
  };
  await Promise.all(wanted.slice(0, MOST_AT_ONCE).map(work));
  clearTimeout(timer);
  signal?.removeEventListener("abort", stop);
  return replies;
}

/**
 * The range that a transfer asks for, without its end, for a `Fetch` that reads a file.
 * @param {RequestInit} options
 */
export function rangeIn({ headers }) {
  const [start, last] = new Headers(headers).get("Range")?.match(/\d+/g)?.map(Number) ?? [];
  return start === undefined ? undefined : { start, end: last + 1 };
}
