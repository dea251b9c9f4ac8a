// A match as the browser keeps it. Its players are part of it, so no later choice changes who won.
import { recordText, variationOf } from "./record.js";
import { forget, keyOf, newKept, recall, Shelf } from "./storage.js";
import { opposite } from "./words.js";

export const OPPONENTS = {
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  perfect: "Perfect",
  friend: "Two players",
};
export const COLORS = { black: "Black", white: "White" };
const CAPACITY = 50;

/**
 * @typedef {{opponent: keyof OPPONENTS, color: Color}} Players
 * @typedef {import("./storage.js").Kept & Players & {moves: string[], result: Result | null, pending?: string}} Match
 */

/** @type {(stored: any) => Players} */
export const playersIn = (stored) => ({
  opponent: Object.hasOwn(OPPONENTS, stored?.opponent) ? stored.opponent : "medium",
  color: Object.hasOwn(COLORS, stored?.color) ? stored.color : "black",
});

/** @type {(players: Players) => Match} */
export const newMatch = (players) => ({ ...newKept(), ...playersIn(players), moves: [], result: null });

/** @type {(side: Color) => Result} */
export const resignationOf = (side) => ({ winner: opposite(side), cause: "resignation" });

/** @type {(plies: number) => Color} */
export const sideAfter = (plies) => (plies % 2 === 0 ? "black" : "white");

/** @type {(match: Players, side: Color) => boolean} */
export const isHuman = ({ opponent, color }, side) => opponent === "friend" || side === color;

/**
 * The number of moves before the last one that a person made, or -1.
 * @param {Match} match
 */
export const lastOwnMove = (match) =>
  match.moves.findLastIndex((_, index) => isHuman(match, sideAfter(index)));

/**
 * Whether a person has done anything in it.
 * @param {Match} match
 */
export const isBegun = (match) => lastOwnMove(match) >= 0 || match.result !== null;

/** @type {(match: Players) => Partial<Record<Color, string>>} */
export const namesOf = ({ opponent, color }) =>
  opponent === "friend" ? {} : { [color]: "You", [opposite(color)]: `Computer, ${OPPONENTS[opponent]}` };

/** @param {Match} match */
export function recordOf(match) {
  const { black = "?", white = "?" } = namesOf(match);
  const result = match.result
    ? { white: "1-0", black: "0-1", none: "1/2-1/2" }[match.result.winner ?? "none"]
    : "*";
  // The Swedish way is the only one that has the year first, in local time.
  const date = new Date(match.changed).toLocaleDateString("sv").replaceAll("-", ".");
  /** @type {Tags} */
  const tags = [
    ["Date", date],
    ["White", white],
    ["Black", black],
    ["Result", result],
  ];
  return recordText({ start: "start", played: variationOf(match.moves), tags, result });
}

/** @param {Game} game */
export function matchesOf(game) {
  /** @type {Shelf<Match>} */
  const shelf = new Shelf("matches", game, CAPACITY);
  // Earlier releases kept a single match.
  const key = `match/${keyOf(game)}`;
  const single = recall("localStorage", key);
  if (Array.isArray(single?.moves)) {
    const result = Object.hasOwn(COLORS, single.resigned) ? resignationOf(single.resigned) : null;
    shelf.put({ ...newMatch(single), moves: single.moves, result });
    forget(key);
  }
  return shelf;
}
