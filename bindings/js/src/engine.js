// Runs the library as WebAssembly, and answers the routes of the HTTP API with it.
import createModule from "./morris.js";
import { sources } from "./sources.js";
import { runTransfers } from "./transfers.js";

const NEWLINE = 10;

/** @typedef {import("./transfers.js").Fetch} Fetch */
/** @typedef {Record<string, string | number | boolean | undefined>} Parameters */
/** @typedef {{status: number, type: string, text: string}} Reply */

/** Every failure of the library. */
export class MorrisError extends Error {
  /** @param {import("./api.js").Failure} failure */
  constructor({ kind, error }) {
    super(error);
    this.name = "MorrisError";
    /** Whether the input is bad, a table is missing or damaged, or the network or the system has failed. */
    this.kind = kind;
  }
}

/** @type {ReturnType<createModule> | undefined} */
let loading;
let opened = 0;

async function load() {
  const url = new URL("morris.wasm", import.meta.url).href;
  try {
    const response = await sources.fetch(url, {});
    if (!response.ok) throw new Error(`the host answers with status ${response.status}`);
    return await createModule({ wasmBinary: await response.arrayBuffer(), locateFile: () => url });
  } catch (error) {
    loading = undefined;
    throw new MorrisError({
      kind: "system",
      error: `cannot load ${url}: ${/** @type {Error} */ (error).message}`,
    });
  }
}

/** Some games, and the tables that they share. */
export class Engine {
  #host = ++opened;
  #module;
  #network;

  /**
   * @param {Awaited<ReturnType<createModule>>} module
   * @param {{fetch: Fetch, timeout: number}} network
   */
  constructor(module, network) {
    this.#module = module;
    this.#network = network;
  }

  /**
   * @param {object} options
   * @param {string} [options.tables] The URL of a file NAME.morris, or of a site.
   * @param {string[]} options.games Names or definitions. The first is the default.
   * @param {boolean} [options.all] Whether to add the other built-in games.
   * @param {Fetch} options.fetch Gets the tables.
   * @param {number} [options.timeout]
   */
  static async open({ tables, games, all, fetch, timeout = 10 }) {
    const engine = new Engine(await (loading ??= load()), { fetch, timeout });
    valueOf(await engine.#call({ route: "open", tables, games, all }));
    return engine;
  }

  /**
   * Answers a route, such as "query". A failure is a reply too.
   * @param {string} route
   * @param {Parameters} parameters
   * @param {string | Uint8Array} [body]
   * @param {AbortSignal} [signal]
   */
  ask(route, parameters, body = "", signal = undefined) {
    const given = Object.entries(parameters).flatMap(([name, value]) =>
      value === undefined ? [] : [[name, String(value).toWellFormed()]],
    );
    const bytes = typeof body === "string" ? new TextEncoder().encode(body) : body;
    return this.#call({ route, parameters: Object.fromEntries(given) }, bytes, signal);
  }

  /**
   * Throws unless the bytes are one whole part of a game's tables on a site.
   * @type {(game: string, part: number, bytes: Uint8Array) => Promise<void>}
   */
  async checkPart(game, part, bytes) {
    valueOf(await this.#call({ route: "check", game, part }, bytes));
  }

  async close() {
    await this.#call({ route: "close" });
  }

  /**
   * @param {object} request
   * @param {Uint8Array} [body]
   * @param {AbortSignal} [signal]
   * @returns {Promise<Reply>}
   */
  async #call(request, body = new Uint8Array(), signal = undefined) {
    const module = this.#module;
    this.#post({ ...request, host: this.#host }, [body]);
    const call = module._morris_begin();
    try {
      for (;;) {
        signal?.throwIfAborted();
        module._morris_attempt(call);
        const [{ wanted, status, type }, text] = this.#take();
        if (!wanted) return { status, type, text };
        const replies = await runTransfers(wanted, { ...this.#network, signal });
        replies.forEach(({ body, ...head }, index) => {
          this.#post(head, body);
          module._morris_receive(call, index);
        });
      }
    } finally {
      module._morris_end(call);
    }
  }

  /**
   * Puts a line of JSON and some bytes into the module's mailbox.
   * @type {(head: object, body: Uint8Array[]) => void}
   */
  #post(head, body) {
    const pieces = [new TextEncoder().encode(`${JSON.stringify(head)}\n`), ...body];
    let place = this.#module._morris_resize_mailbox(pieces.reduce((sum, { length }) => sum + length, 0));
    for (const piece of pieces) {
      this.#module.HEAPU8.set(piece, place);
      place += piece.length;
    }
  }

  /** @returns {[any, string]} */
  #take() {
    const size = this.#module._morris_mailbox_size();
    const start = this.#module._morris_resize_mailbox(size);
    const bytes = this.#module.HEAPU8.subarray(start, start + size);
    const [end, decoder] = [bytes.indexOf(NEWLINE), new TextDecoder()];
    return [JSON.parse(decoder.decode(bytes.subarray(0, end))), decoder.decode(bytes.subarray(end + 1))];
  }
}

/**
 * The content of a reply, which is parsed if it is JSON. A failure is thrown.
 * @param {Reply} reply
 */
export function valueOf({ status, type, text }) {
  const value = type === "application/json" ? JSON.parse(text) : text;
  if (status !== 200) throw new MorrisError(value);
  return value;
}
