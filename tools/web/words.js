// The page's own words and formats. Those for values, results and rules come from the API, with their data.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * A phrase of the API's as a sentence, or "" where there is none.
 * @param {string} [phrase]
 */
export const sentence = (phrase) => (phrase ? `${capital(phrase)}.` : "");

/** @type {(color: Color) => Color} */
export const opposite = (color) => (color === "black" ? "white" : "black");

export const COLORS = /** @type {const} */ (["black", "white"]);

/** @type {Sides} */
export const COLOR_NAMES = { black: "Black", white: "White" };

/** @param {number} plies */
export const pliesText = (plies) => `${plies} ${plies === 1 ? "ply" : "plies"}`;

/**
 * The points of `d6`, `a1-a4`, `a1-a4xd7`, `g7xa1xd6` or `xd6`.
 * @param {string} move
 * @returns {MovePoints}
 */
export function pointsOf(move) {
  const [, from, to, take, second] =
    /^(?:([a-s]\d+)-)?([a-s]\d+)?(?:x([a-s]\d+))?(?:x([a-s]\d+))?$/.exec(move) ?? [];
  return { from, to, take, second };
}

/** @type {(winner: Color | null, sides?: Sides) => string} */
export const winnerText = (winner, sides = COLOR_NAMES) =>
  winner ? `${capital(sides[winner])} wins` : "Draw";

/**
 * The label of a move in a list, "5." or "5...". It counts on from the labels that the API gave.
 * @param {string[]} numbers The labels of the game's first moves.
 * @param {number} index
 */
export function numberOf(numbers, index) {
  if (index < numbers.length) return numbers[index];
  const last = numbers.at(-1) ?? "0...";
  const further = index + 1 - numbers.length;
  const isSecond = (/** @type {string} */ number) => number.endsWith("...");
  if (numbers.length > 2 && !numbers.some(isSecond)) return `${parseInt(last) + further}.`;
  const halves = 2 * parseInt(last) + Number(isSecond(last)) + further;
  return `${Math.floor(halves / 2)}${halves % 2 === 0 ? "." : "..."}`;
}

/** @param {string} number "5." or "5...", or a text that holds such labels. */
export const numberText = (number) => number.replaceAll("...", "…");

/** @param {number} time */
export const timeText = (time) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {number} count */
export const countText = (count) => count.toLocaleString("en");
