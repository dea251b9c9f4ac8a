// The graph of the value after each move of a game.
import { svg } from "./dom.js";
import { dotted, numberOf, numberText, winnerText } from "./words.js";

const [WIDTH, HEIGHT] = [280, 96];

/**
 * Black's wins lie above the middle and White's below, further out the nearer the end is. Between them lie the
 * draws, by their ranks.
 * @param {JudgedMove} move
 */
function heightOf({ side, value, plies, fifty_moves, rank = 0 }) {
  const decided = fifty_moves === "draw" ? 0.45 : plies === null ? 0.7 : 0.5 + 0.4 * Math.exp(-plies / 30);
  const drawn = (0.45 * rank) / (Math.abs(rank) + 5);
  const reach = { win: decided, loss: -decided, draw: drawn, unknown: 0 }[value];
  return (HEIGHT / 2) * (side === "black" ? 1 - reach : 1 + reach);
}

/**
 * @param {JudgedMove[]} moves
 * @param {number} cursor
 * @param {(cursor: number) => unknown} go
 * @param {string[]} numbers The labels of the first moves.
 * @param {Sides} sides
 */
export function graph(moves, cursor, go, numbers, sides) {
  const step = WIDTH / moves.length;
  const middle = HEIGHT / 2;
  /** @type {(clamp: (a: number, b: number) => number) => string} */
  const area = (clamp) =>
    `M0 ${middle}${moves.map((move, index) => `V${clamp(heightOf(move), middle)}H${(index + 1) * step}`).join("")}V${middle}z`;
  const columns = moves.map(({ move, value, words }, index) => {
    const box = { x: index * step, width: step, height: HEIGHT };
    const kind = value === "unknown" ? "column unknown" : "column";
    const title = `${numberText(numberOf(numbers, index))} ${move}: ${dotted(words.value, words.mistake)}`;
    return svg("rect", { class: kind, ...box, onclick: () => go(index + 1) }, svg("title", {}, title));
  });
  const dots = moves.map((move, index) => {
    const dot = move.mistake
      ? { class: "mistake", r: 3.5 }
      : move.inaccuracy && { class: "inaccuracy", r: 2.2 };
    return dot && svg("circle", { ...dot, cx: (index + 0.5) * step, cy: heightOf(move) });
  });
  return svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Who is winning after each move" },
    svg("text", { x: 6, y: 11 }, winnerText("black", sides)),
    svg("text", { x: 6, y: HEIGHT - 4 }, winnerText("white", sides)),
    svg("path", { class: "black", d: area(Math.min) }),
    svg("path", { class: "white", d: area(Math.max) }),
    svg("path", { class: "axis", d: `M0 ${middle}H${WIDTH}` }),
    cursor > 0 && svg("path", { class: "cursor", d: `M${(cursor - 0.5) * step} 0V${HEIGHT}` }),
    ...dots,
    ...columns,
  );
}
