// How moves, values and states are put into words.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "black" ? "white" : "black");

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

/** @param {Value} scored */
export function valueText(scored) {
  const { value, plies } = scored;
  const wait = waitOf(scored);
  return capital(value) + (plies === null ? "" : ` in ${plies}`) + (wait ? `, ${wait} to capture` : "");
}

/** @param {Value} scored */
export function valueBadge(scored) {
  const { value, plies, rank } = scored;
  return (
    capital(value)[0] + (rank ? `${rank > 0 ? "+" : "−"}${Math.abs(rank)}` : (plies ?? waitOf(scored) ?? ""))
  );
}

/**
 * Empty where no rank is stored.
 * @param {Ranked} draw
 * @param {Color} side The one that sees it so.
 */
export function rankText({ rank, ending }, side) {
  if (rank === undefined) return "";
  if (!ending) return "Best play ends level";
  const [own, other] = rank > 0 ? ending : [ending[1], ending[0]];
  return `${capital(rank > 0 ? side : opposite(side))} can force ${own} pieces against ${other}`;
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
 */
export function verdictText({ value, plies }, mover) {
  if (value === "draw") return "Draw";
  const winner = value === "win" ? mover : opposite(mover);
  return `${capital(winner)} wins${plies === null ? "" : ` in ${pliesText(plies)}`}`;
}

/**
 * @param {Result} result
 * @param {Color} turn
 */
export function resultText({ winner, cause }, turn) {
  const loser = capital(winner ? opposite(winner) : turn);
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
  return { headline: winner ? `${capital(winner)} wins` : "Draw", detail: causes[cause] };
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

/** @param {Setup} setup */
export function handsText({ black_hand: black, white_hand: white }) {
  return black + white > 0 ? `${black} black, ${white} white in hand` : "no pieces in hand";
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
