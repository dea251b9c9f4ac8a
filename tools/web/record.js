// A game as the text that the server reads, which is also how a link carries it.

/** @param {string[]} moves */
export const variationOf = (moves) => ({ steps: moves.map((move) => ({ move })) });

/**
 * "5." or "5...", going on from a record's own numbers.
 * @param {string[]} numbers Of its first moves.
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

/**
 * @param {Variation} variation
 * @param {string[]} numbers
 * @param {number} first The index of its first move in the game.
 * @returns {string}
 */
function movesText({ notes, steps }, numbers, first) {
  let interrupted = true;
  const words = steps.flatMap(({ move, notes: after = "", alternatives = [] }, index) => {
    const number = numberOf(numbers, first + index);
    const numbered = interrupted || !number.endsWith("...");
    interrupted = after !== "" || alternatives.length > 0;
    const others = alternatives.map((other) => `(${movesText(other, numbers, first + index)})`);
    return [numbered && number, move + after.replace(/^(?=[^!?])/, " "), ...others];
  });
  return [notes, ...words].filter(Boolean).join(" ");
}

/**
 * Empty if there is no such tag, or it holds only PGN's signs for the unknown.
 * @param {Tags} tags
 * @param {string} name
 */
export function tagOf(tags, name) {
  const value = tags.find(([each]) => each.toLowerCase() === name.toLowerCase())?.[1] ?? "";
  return /^[?*.\s-]*$/.test(value) ? "" : value;
}

/**
 * Whether nothing says who began, so that the colours are mere labels.
 * @param {Tags} tags
 */
export const isFirstUnknown = (tags) => tags.some(([name, value]) => name === "First" && value === "?");

/**
 * The number of the first move from a position, if that is a FEN from later than move 1.
 * @param {string} start As the server writes it.
 */
export function numbersFrom(start) {
  const [, side, number] = /^\S{8}\/\S+ ([wb]) .* (\d+)(?: ids:nodes)?$/.exec(start) ?? [];
  return Number(number) > 1 ? [number + (side === "w" ? "." : "...")] : [];
}

/**
 * Position text, unless there is a move number, which only a FEN can hold.
 * @param {{position: string, fen: string | null}} state
 */
export const startOf = ({ position, fen }) => (fen && numbersFrom(fen).length > 0 ? fen : position);

/** @param {{start: string, played: Variation, tags?: Tags, numbers?: string[], result?: string}} game */
export function recordText({ start, played, tags = [], numbers = [], result = "*" }) {
  return [
    ...tags.map(([name, value]) => `[${name} "${value.replace(/["\\]/g, "\\$&")}"]`),
    ...(tagOf(tags, "FEN") || tagOf(tags, "Position") || isFirstUnknown(tags) ? [] : [start]),
    `${movesText(played, numbers, 0)} ${result}`.trim(),
  ].join("\n");
}
