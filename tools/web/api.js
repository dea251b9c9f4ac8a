// The server's routes. All rules and values come from there.

export class ApiError extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.error);
    this.failure = failure;
  }
}

/**
 * @param {string} route
 * @param {Record<string, string>} parameters
 * @param {object} [body]
 */
async function ask(route, parameters, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  let response, answer;
  try {
    response = await fetch(`api/${route}?${new URLSearchParams(parameters)}`, body ? post : {});
    answer = await response.json();
  } catch {
    throw new ApiError({
      kind: "system",
      error: "the server does not answer. Is morris serve still running?",
    });
  }
  if (!response.ok) throw new ApiError(answer);
  return answer;
}

/** @returns {Promise<{default: string, games: Game[]}>} */
export const games = () => ask("games", {});

/** @type {(game: Game, position: string, whole?: boolean) => Promise<Answer>} */
export const query = (game, position, whole = false) =>
  ask("query", { game: game.name, position, line: String(whole), tries: String(whole) });

/** @type {(game: Game, line: Line, repetition?: boolean) => Promise<State[]>} */
export const replay = async (game, { position, moves }, repetition = false) =>
  (await ask("replay", { game: game.name }, { position, moves, repetition })).states;

/** @type {(game: Game, line: Line, level: string) => Promise<string>} */
export const move = async (game, { position, moves }, level) =>
  (await ask("move", { game: game.name }, { position, moves, level })).move;

/** @type {(game: Game, line: Line) => Promise<JudgedMove[]>} */
export const analyze = async (game, { position, moves }) =>
  (await ask("analyze", { game: game.name }, { position, moves })).moves;

/** @type {(game: Game, text: string) => Promise<(GameRecord | Failure)[]>} */
export const read = async (game, text) => (await ask("read", { game: game.name }, { text })).games;

/** @type {(game: Game) => Promise<Statistics>} */
export const statistics = (game) => ask("stats", { game: game.name });

/**
 * The failure behind an ApiError. Any other error is a bug, and goes on.
 * @param {unknown} error
 */
export function failureOf(error) {
  if (error instanceof ApiError) return error.failure;
  throw error;
}

/** Lets only the newest of several requests change the page. */
export class Latest {
  #count = 0;

  /** Overtakes all earlier requests. The function returned tells whether this one is still the newest. */
  begin() {
    const mine = ++this.#count;
    return () => mine === this.#count;
  }
}
