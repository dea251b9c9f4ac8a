// The package: one game, with its tables if it has any.
import { Engine, valueOf } from "./engine.js";
import { sources } from "./sources.js";
import { rangeIn } from "./transfers.js";

export { MorrisError } from "./engine.js";

/** @typedef {import("./api.js").Analysis} Analysis */
/** @typedef {import("./api.js").Answer} Answer */
/** @typedef {import("./api.js").Color} Color */
/** @typedef {import("./api.js").Failure} Failure */
/** @typedef {import("./api.js").Game} Game */
/** @typedef {import("./api.js").GameRecord} GameRecord */
/** @typedef {import("./api.js").ScoredMove} ScoredMove */
/** @typedef {import("./api.js").State} State */
/** @typedef {"easy" | "medium" | "hard" | "perfect"} Level */
/**
 * Play so far: the moves from the start, or a position with any moves from there.
 * @typedef {string[] | {position?: string, moves?: string[]}} Line
 */
/** @typedef {{first?: Color, notation?: string}} ReadingOptions */
/** @typedef {{signal?: AbortSignal}} Abortable */

/** @param {Line} line */
const bodyOf = (line) =>
  Array.isArray(line) ? { moves: line } : { position: line.position, moves: line.moves };

/** @type {(blob: Blob) => import("./transfers.js").Fetch} */
const readerOf = (blob) => async (_, options) => {
  const range = rangeIn(options);
  return new Response(blob.slice(range?.start, range?.end), { status: 206 });
};

export class Database {
  #engine;

  /**
   * Use `Database.open`.
   * @private
   * @param {Engine} engine
   * @param {Game} game
   */
  constructor(engine, game) {
    this.#engine = engine;
    /** The board and the rules. */
    this.game = game;
  }

  /**
   * @param {string | URL | Blob} [tables] A file NAME.morris or a site, by its URL or, under Node, its path.
   *   Without tables, everything works that needs no value.
   * @param {object} [options]
   * @param {string | object} [options.game] A built-in game's name, or a definition. The default is the game of
   *   the file, or else Nine Men's Morris.
   * @param {import("./transfers.js").Fetch} [options.fetch] Gets the tables, in place of the global `fetch`.
   * @param {number} [options.timeout] The seconds for which a host may stall, 10 by default.
   */
  static async open(tables, { game, fetch = sources.fetch, timeout } = {}) {
    const engine = await Engine.open({
      ...(tables instanceof Blob
        ? { tables: "the given file.morris", fetch: readerOf(tables) }
        : { tables: tables && sources.addressOf(String(tables)), fetch }),
      games: game === undefined ? [] : [typeof game === "string" ? game : JSON.stringify(game)],
      timeout,
    });
    return new Database(engine, valueOf(await engine.ask("games", {})).games[0]);
  }

  /** @returns {Promise<Game[]>} The built-in games. */
  static async games() {
    const engine = await Engine.open({ games: [], all: true, fetch: sources.fetch });
    const { games } = valueOf(await engine.ask("games", {}));
    await engine.close();
    return games;
  }

  /**
   * The position after a line: its pieces, its legal moves, and the result. A third repetition is a draw.
   * @param {Line} [line]
   * @returns {Promise<State>}
   */
  async state(line = []) {
    return (await this.#ask("replay", {}, { ...bodyOf(line), repetition: true })).states.at(-1);
  }

  /**
   * The value of a position and of each of its moves, best first.
   * @param {string} [position]
   * @param {{tries?: boolean, line?: boolean} & Abortable} [options]
   * @returns {Promise<Answer>}
   */
  query(position = "start", { tries, line, signal } = {}) {
    return this.#ask("query", { position, tries, line }, undefined, signal);
  }

  /**
   * The computer's move. Only "perfect" needs tables.
   * @param {Line} line
   * @param {{level?: Level, seed?: number} & Abortable} [options]
   * @returns {Promise<string>}
   */
  async chooseMove(line, { level = "perfect", seed, signal } = {}) {
    return (await this.#ask("move", {}, { ...bodyOf(line), level, seed }, signal)).move;
  }

  /**
   * The games in a text, or in the bytes of a file. A failure takes the place of a game that cannot be read.
   * @param {string | Uint8Array} text
   * @param {ReadingOptions & {encoding?: string}} [options]
   * @returns {Promise<(GameRecord | Failure)[]>}
   */
  async read(text, { encoding, ...reading } = {}) {
    if (typeof text !== "string") text = valueOf(await this.#engine.ask("decode", { encoding }, text)).text;
    return (await this.#ask("read", { ...reading, tree: true }, { text })).games;
  }

  /**
   * Judges each move of a game, which is given as text, as `read` gave it, or as a line.
   * @param {string | GameRecord | Line} game
   * @param {ReadingOptions & Abortable} [options]
   * @returns {Promise<Analysis>}
   */
  analyze(game, { signal, ...reading } = {}) {
    return this.#askAbout("analyze", game, reading, signal);
  }

  /**
   * @param {string | GameRecord | Line} game
   * @param {ReadingOptions & {annotate?: boolean} & Abortable} [options]
   * @returns {Promise<string>}
   */
  async pgn(game, { signal, ...options } = {}) {
    return (await this.#askAbout("pgn", game, options, signal)).pgn;
  }

  /**
   * The board as SVG, with the value of each move if `values` is set.
   * @param {string} [position]
   * @param {{values?: boolean} & Abortable} [options]
   * @returns {Promise<string>}
   */
  diagram(position = "start", { values, signal } = {}) {
    return this.#ask("diagram", { position, values }, undefined, signal);
  }

  /** Frees the database's memory. */
  close() {
    return this.#engine.close();
  }

  /** @type {(route: string, game: string | GameRecord | Line, parameters: {}, signal?: AbortSignal) => Promise<any>} */
  #askAbout(route, game, parameters, signal) {
    if (typeof game === "string") return this.#ask(route, parameters, { text: game }, signal);
    if (!("tree" in game)) return this.#ask(route, parameters, bodyOf(game), signal);
    return this.#ask(route, parameters, { position: game.position, tree: game.tree }, signal);
  }

  /** @type {(route: string, parameters: import("./engine.js").Parameters, body?: object, signal?: AbortSignal) => Promise<any>} */
  async #ask(route, parameters, body, signal) {
    const text = body && JSON.stringify(body);
    return valueOf(await this.#engine.ask(route, { ...parameters, words: true }, text, signal));
  }
}
