// How moves, values and states are put into words.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "black" ? "white" : "black");

/** @type {Sides} */
export const COLOR_NAMES = { black: "Black", white: "White" };

/**
 * For a game in which nothing says who began.
 * @param {Color} first The colour that stands for the side that did.
 */
export const sidesInOrder = (first) =>
  /** @type {Sides} */ ({ [first]: "the first player", [opposite(first)]: "the second player" });

/** @param {number} plies */
export const pliesText = (plies) => `${plies} ${plies === 1 ? "ply" : "plies"}`;

/**
 * The points of `d6`, `a1-a4`, `a1-a4xd7`, `g7xa1xd6` or `xd6`.
 * @param {string} move
 * @returns {{from?: string, to?: string, take?: string, second?: string}}
 */
export function pointsOf(move) {
  const [, from, to, take, second] =
    /^(?:([a-s]\d+)-)?([a-s]\d+)?(?:x([a-s]\d+))?(?:x([a-s]\d+))?$/.exec(move) ?? [];
  return { from, to, take, second };
}

/**
 * The plies to capture, unless it is the very next ply, which may be a placement.
 * @param {Value} value
 */
export const waitOf = ({ to_capture }) => (to_capture && to_capture > 1 ? to_capture : null);

/**
 * Empty unless the 50-move rule changes the value, or may.
 * @param {{value: string} & Timed} value
 */
export function fiftyMovesText({ value, fifty_moves }) {
  if (fifty_moves === undefined || fifty_moves === value) return "";
  return `Under the 50-move rule this ${fifty_moves === null ? "may be a draw" : `is a ${fifty_moves}`}`;
}

/**
 * Points to `fiftyMovesText`, where there is no room for it.
 * @param {Value} value
 */
const starOf = (value) => (fiftyMovesText(value) ? "*" : "");

/** @param {Value} scored */
export function valueText(scored) {
  const { value, plies } = scored;
  const wait = waitOf(scored);
  return (
    capital(value) +
    (plies === null ? "" : ` in ${plies}`) +
    starOf(scored) +
    (wait ? `, ${wait} to capture` : "")
  );
}

/** @param {Value} scored */
export function valueBadge(scored) {
  const { value, plies, rank } = scored;
  return (
    capital(value)[0] +
    (rank ? `${rank > 0 ? "+" : "−"}${Math.abs(rank)}` : (plies ?? waitOf(scored) ?? "")) +
    starOf(scored)
  );
}

/**
 * Empty where no rank is stored.
 * @param {Ranked} draw
 * @param {Color} side The one that sees it so.
 * @param {Sides} sides
 */
export function rankText({ rank, ending }, side, sides = COLOR_NAMES) {
  if (rank === undefined) return "";
  if (!ending) return "Best play ends level";
  const [own, other] = rank > 0 ? ending : [ending[1], ending[0]];
  return `${capital(sides[rank > 0 ? side : opposite(side)])} can force ${own} pieces against ${other}`;
}

/**
 * Empty where the tries were not searched.
 * @param {Partial<Try>} tried
 */
export function tryText({ replies, losing_replies: losing }) {
  if (!replies) return "";
  return losing ? `${losing} of ${replies} replies ${losing === 1 ? "loses" : "lose"}` : "No reply loses";
}

/**
 * @param {Value} value
 * @param {Color} mover
 * @param {Sides} sides
 */
export function verdictText({ value, plies }, mover, sides) {
  if (value === "draw") return "Draw";
  const winner = value === "win" ? mover : opposite(mover);
  return `${capital(sides[winner])} wins${plies === null ? "" : ` in ${pliesText(plies)}`}`;
}

/**
 * @param {Result} result
 * @param {Color} turn
 * @param {Sides} sides
 */
export function resultText({ winner, cause }, turn, sides = COLOR_NAMES) {
  const loser = capital(sides[winner ? opposite(winner) : turn]);
  const causes = {
    "two-pieces": `${loser} is down to two pieces`,
    row: "Three in a row",
    blocked: `${loser} cannot move`,
    "full-board": "The board is full",
    "move-limit": "The move limit is reached",
    repetition: "The same position came up three times",
    resignation: `${loser} resigned`,
    record: "The game ended here",
  };
  return { headline: winner ? `${capital(sides[winner])} wins` : "Draw", detail: causes[cause] };
}

/**
 * @param {State} state
 * @param {boolean} capturing
 * @param {number} [limit]
 */
export function phaseText(state, capturing, limit) {
  const ways = state.moves.map(pointsOf);
  const moving = state.phase === "flying" ? "flying" : "moving";
  const open = [ways.some(({ from }) => !from) && "placing", ways.some(({ from }) => from) && moving];
  const clock = limit && state.phase !== "placing" && `clock ${state.clock} of ${limit}`;
  return dotted(capturing ? "Mill" : capital(open.filter(Boolean).join(" or ")), clock || "");
}

/** @type {(setup: Setup, sides: Sides) => string} */
export function handsText(setup, sides) {
  const { black_hand: black, white_hand: white, turn } = setup;
  if (black + white === 0) return "no pieces in hand";
  if (sides === COLOR_NAMES) return `${black} black, ${white} white in hand`;
  return `${setup[`${turn}_hand`]} in hand against ${setup[`${opposite(turn)}_hand`]}`;
}

/** @param {string} number "5." or "5...", or a text with those. */
export const numberText = (number) => number.replaceAll("...", "…");

/** @param {number} time */
export const timeText = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {number} count */
export const countText = (count) => count.toLocaleString("en");
