// Answers the page's routes with the library, and keeps tables on the device.
import { Engine, MorrisError } from "../../bindings/js/src/engine.js";
import { rangeIn, runTransfers } from "../../bindings/js/src/transfers.js";
import { KeptParts } from "./kept.js";
import { preparedFile } from "./release.js";

/** @typedef {import("../../bindings/js/src/engine.js").Reply} Reply */
/** @typedef {import("./release.js").Tables & {url: string, kept: KeptParts}} Tables */

const RELEASE = new URL("../../", import.meta.url);
const SITE = new URL("../", RELEASE).href;
const OFFLINE = "there is no connection. To do without one, choose “Keep on this device” while you have one";
const OUTDATED = "the site has been updated. Reload the page";
const PARTS_AT_ONCE = 16;
const TIMEOUT_SECONDS = 20;

/** @param {string} error */
const systemError = (error) => new MorrisError({ kind: "system", error });

/** @type {(value: unknown, status?: number) => Reply} */
const jsonReply = (value, status = 200) => ({
  status,
  type: "application/json",
  text: JSON.stringify(value),
});

/** @type {import("../../bindings/js/src/transfers.js").Fetch} */
async function fetchOwn(url, options) {
  const response = await fetch(url, options).catch(() => Promise.reject(systemError(OFFLINE)));
  // A file's name tells its release, so one that is gone has been replaced by another release.
  if (response.status === 404) throw systemError(OUTDATED);
  return response;
}

/** @param {string} file */
async function releaseFile(file) {
  const response = await fetchOwn(new URL(file, RELEASE).href, {});
  return response.json().catch(() => Promise.reject(systemError(`the site's file ${file} cannot be read`)));
}

async function start() {
  /** @type {import("./release.js").Release} */
  const release = await releaseFile("release.json");
  const tables = release.tables.map((each) => ({
    ...each,
    url: SITE + each.folder,
    kept: new KeptParts(SITE + each.folder),
  }));
  /** @type {typeof fetchOwn} */
  const fetchTables = async (url, options) => {
    const holder = tables.find((each) => url.startsWith(each.url));
    if (!holder) return new Response(release.catalogue);
    // Where storage is off or failing, the network will do.
    const bytes = await holder.kept.get(parseInt(url.slice(holder.url.length))).catch(() => undefined);
    const range = rangeIn(options);
    return bytes
      ? new Response(bytes.slice(range?.start, range?.end), { status: 206 })
      : fetchOwn(url, options);
  };
  const options = { games: release.games, all: true, fetch: fetchTables, timeout: TIMEOUT_SECONDS };
  return { tables, engine: await Engine.open({ tables: SITE, ...options }) };
}

/** @type {ReturnType<start> | undefined} */
let starting;
const started = () =>
  (starting ??= start().catch((error) => {
    starting = undefined;
    throw error;
  }));

/**
 * Fetches a whole part. Of thousands of requests some are bound to fail, so each gets several tries.
 * @type {(url: string, signal: AbortSignal, tries?: number) => Promise<Uint8Array>}
 */
async function fetchPart(url, signal, tries = 3) {
  signal.throwIfAborted();
  const options = { fetch: fetchOwn, timeout: 3 * TIMEOUT_SECONDS, signal };
  const [{ status, failure, body }] = await runTransfers([{ url, offset: 0, size: 0 }], options);
  if (!failure && status === 200)
    return new Uint8Array(await new Blob(/** @type {BlobPart[]} */ (body)).arrayBuffer());
  if (tries > 1) return fetchPart(url, signal, tries - 1);
  throw systemError(
    failure === OFFLINE ? "there is no connection" : (failure ?? `the host answers with status ${status}`),
  );
}

/**
 * Fetches, checks and stores the parts that are not kept yet.
 * @type {(engine: Engine, tables: Tables, signal: AbortSignal, progress: (share: number) => void) => Promise<void>}
 */
async function keep(engine, { game, url, parts, kept }, signal, progress) {
  const held = await kept.numbers();
  const lacking = [...Array(parts).keys()].filter((part) => !held.has(part));
  const work = async () => {
    for (let part; (part = lacking.shift()) !== undefined;) {
      const bytes = await fetchPart(`${url}${part}.zip`, signal);
      await engine.checkPart(game, part, bytes);
      await kept.put(part, bytes);
      progress(held.add(part).size / parts);
    }
  };
  await Promise.all(Array.from({ length: PARTS_AT_ONCE }, work)).finally(() => (lacking.length = 0));
}

/**
 * A batch from a stock of puzzles. Each seed goes on where the one before it stopped.
 * @type {(stock: unknown[], parameters: Record<string, string>) => unknown[]}
 */
function batchOf(stock, { seed = "1", count = "1" }) {
  const first = (Number(seed) * Number(count)) % stock.length;
  return [...stock.slice(first), ...stock.slice(0, first)].slice(0, Number(count));
}

/**
 * @param {{route: string, parameters: Record<string, string>, body?: string | Blob}} request
 * @param {AbortSignal} signal
 * @param {(share: number) => void} progress
 * @returns {Promise<Reply>}
 */
async function answer({ route, parameters, body }, signal, progress) {
  const { tables, engine } = await started();
  const own = tables.find(({ game }) => game === parameters.game);
  if (route === "kept") {
    const shares = tables.map(async ({ game, title, bytes, parts, kept }) => {
      return { game, title, bytes, share: (await kept.numbers()).size / parts };
    });
    return jsonReply(await Promise.all(shares));
  }
  if (own && (route === "keep" || route === "forget")) {
    await (route === "keep" ? keep(engine, own, signal, progress) : own.kept.clear());
    return jsonReply({});
  }
  if (own && (route === "stats" || route === "puzzles")) {
    const { status, value } = await releaseFile(preparedFile(own.game, route, parameters));
    return jsonReply(value.puzzles ? { puzzles: batchOf(value.puzzles, parameters) } : value, status);
  }
  const bytes = body instanceof Blob ? new Uint8Array(await body.arrayBuffer()) : body;
  const reply = await engine.ask(route, parameters, bytes, signal);
  // The address of a part means nothing to a visitor.
  if (reply.status === 500)
    reply.text = reply.text.replace(/cannot fetch \S+: /, "the tables cannot be fetched: ");
  return reply;
}

/** @type {Map<number, AbortController>} */
const running = new Map();

addEventListener("message", async ({ data: { id, ...request } }) => {
  if (!request.route) return running.get(id)?.abort();
  const stopping = new AbortController();
  running.set(id, stopping);
  const reply = await answer(request, stopping.signal, (progress) => postMessage({ id, progress })).catch(
    (error) => {
      const cause =
        error?.name === "QuotaExceededError" ? "this device has no room for the tables" : error?.message;
      return jsonReply({ kind: error?.kind ?? "system", error: cause || String(error) }, 500);
    },
  );
  running.delete(id);
  return postMessage({ id, reply });
});
