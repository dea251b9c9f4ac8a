// The server's routes. All rules and values, and the words for them, come from there.

export const MAX_TEXT_BYTES = 2 ** 20;

/** What answers the routes. On a static site, that is the library in a worker. */
export const backend = {
  /** @type {(url: string, options: RequestInit) => Promise<Response>} */
  fetch: (url, options) => fetch(url, options),
  /** On a site the tables are fixed, so no command can add to them, and they come over a network. */
  isSite: false,
};

export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error);
    this.failure = failure;
  }
}

/**
 * An error in what the user gave, which the page finds by itself.
 * @param {string} error
 */
export const inputError = (error) => new ApiError({ kind: "input", error });

/**
 * The failure behind an ApiError. Any other error is thrown again, as is a failure that is not of the given kind.
 * @param {unknown} error
 * @param {Failure["kind"]} [kind]
 */
export function failureOf(error, kind) {
  if (error instanceof ApiError && (!kind || error.failure.kind === kind)) return error.failure;
  throw error;
}

/** @typedef {Record<string, string | number | boolean | undefined>} Query */

/**
 * @param {string} route
 * @param {Query} query
 */
function urlOf(route, query) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  return `api/${route}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {object} body */
const post = (body) => ({
  method: "POST",
  headers: { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" },
  body: body instanceof Blob ? body : JSON.stringify(body),
});

/** Asks about one game. Once the signal is aborted every call throws, so that no late answer is acted on. */
export class Server {
  #game;

  /**
   * @param {Game | undefined} game
   * @param {AbortSignal} signal
   */
  constructor(game, signal) {
    this.#game = game?.name;
    this.signal = signal;
  }

  /**
   * @param {string} route
   * @param {Query} query
   * @param {object} [body]
   */
  async #ask(route, query, body) {
    let response, answer;
    try {
      const options = { signal: this.signal, ...(body && post(body)) };
      response = await backend.fetch(urlOf(route, { game: this.#game, ...query }), options);
      answer = await (response.headers.get("Content-Type")?.includes("svg")
        ? response.text()
        : response.json());
    } catch {
      // The lack of a response or an answer is reported below.
    }
    this.signal.throwIfAborted();
    if (response?.ok && answer !== undefined) return answer;
    if (answer?.kind && answer.error) throw new ApiError(answer);
    const error = response
      ? `the server's answer, of status ${response.status}, cannot be read`
      : "the server does not answer. Is morris serve still running?";
    throw new ApiError({ kind: "system", error });
  }

  /** @param {number} milliseconds */
  async pause(milliseconds) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds));
    this.signal.throwIfAborted();
  }

  /** @returns {Promise<Served>} */
  games() {
    return this.#ask("games", {});
  }

  /** @type {(position: string, extras?: Query) => Promise<Answer>} */
  query(position, extras = {}) {
    return this.#ask("query", { position, words: true, ...extras });
  }

  /**
   * Asks for the perfect line and the tries too, unless they need tables that the position itself does not. On a site
   * the tries would be searched again for each step of the line, and so are left out.
   * @type {(position: string, first_player?: Color) => Promise<Answer>}
   */
  queryInFull(position, first_player) {
    return this.query(position, { first_player, line: true, tries: !backend.isSite }).catch((error) =>
      failureOf(error).kind === "missing" ? this.query(position, { first_player }) : Promise.reject(error),
    );
  }

  /** @type {(line: Line, options?: {repetition?: boolean, first_player?: Color}) => Promise<State[]>} */
  async replay({ position, moves }, { repetition, first_player } = {}) {
    return (await this.#ask("replay", { words: true, first_player }, { position, moves, repetition })).states;
  }

  /** @type {(line: Line, level: string, seed?: number) => Promise<string>} */
  async move({ position, moves }, level, seed) {
    return (await this.#ask("move", {}, { position, moves, level, seed })).move;
  }

  /** @type {(game: TreeRequest) => Promise<Analysis>} */
  analyze(game) {
    return this.#ask("analyze", { words: true }, game);
  }

  /** @type {(game: TreeRequest, annotate?: boolean) => Promise<string>} */
  async pgn(game, annotate) {
    return (await this.#ask("pgn", { annotate }, game)).pgn;
  }

  /** @type {(position: string) => Promise<string>} */
  diagram(position) {
    return this.#ask("diagram", { position });
  }

  /** @type {(text: string, options?: ReadingOptions) => Promise<(GameRecord | Failure)[]>} */
  async read(text, options = {}) {
    return (await this.#ask("read", { ...options, tree: true }, { text })).games;
  }

  /** @type {(file: File, encoding?: string) => Promise<string>} */
  async decode(file, encoding) {
    return (await this.#ask("decode", { encoding }, file)).text;
  }

  /** @returns {Promise<Statistics>} */
  statistics() {
    return this.#ask("stats", {});
  }

  /** @type {(kind: TableKind | "perfect", position?: string) => Promise<Remedy | null>} */
  async remedy(kind, position) {
    return (await this.#ask("remedy", { for: kind, position })).remedy;
  }

  /** @type {(query: Query) => Promise<Puzzle[]>} */
  async puzzles(query) {
    return (await this.#ask("puzzles", query)).puzzles;
  }
}
