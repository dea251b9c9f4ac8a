// A match as the browser keeps it. Its players are part of it, so no later choice changes who won.
import { recordText, variationOf } from "./record.js";
import { forget, keyOf, newKept, recall, Shelf } from "./storage.js";
import { Branch } from "./tree.js";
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
 * @typedef {object} Course
 * @property {string[]} moves
 * @property {Result | null} result
 * @property {string} [pending] The part of a move that awaits its capture.
 * @property {string[][]} [takenBack] Whole lines from the start, the latest last.
 * @property {(keyof OPPONENTS)[]} [levels] Those at which the computer has moved.
 * @typedef {import("./storage.js").Kept & Players & Course} Match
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
export const isBegun = (match) =>
  lastOwnMove(match) >= 0 || match.result !== null || Boolean(match.takenBack);

/** @type {(line: string[], moves: string[]) => boolean} */
const beginsWith = (line, moves) => moves.every((move, index) => move === line[index]);

/**
 * Without the last move that a person made, and the reply to it.
 * @type {(match: Match) => Partial<Match>}
 */
export function undone(match) {
  const { moves, takenBack = [] } = match;
  const isKnown = takenBack.some((line) => beginsWith(line, moves));
  const lines = isKnown ? takenBack : [...takenBack.filter((line) => !beginsWith(moves, line)), moves];
  return { moves: moves.slice(0, lastOwnMove(match)), result: null, takenBack: lines };
}

/**
 * The moves with the next turn that was taken back, if there is one.
 * @param {Match} match
 */
export function redone({ moves, opponent, result, takenBack = [] }) {
  const line = takenBack.findLast((each) => each.length > moves.length && beginsWith(each, moves));
  return result ? undefined : line?.slice(0, moves.length + (opponent === "friend" ? 1 : 2));
}

/** @param {Match} match */
export const levelsText = ({ opponent, levels = [opponent] }) =>
  levels.map((level) => OPPONENTS[level]).join(" and ");

/** @type {(match: Match, levels?: string) => Partial<Record<Color, string>>} */
export const namesOf = (match, levels = levelsText(match)) =>
  match.opponent === "friend" ? {} : { [match.color]: "You", [opposite(match.color)]: `Computer, ${levels}` };

/**
 * What was taken back becomes its variations.
 * @param {Match} match
 */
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
  if (match.result?.cause === "resignation") tags.push(["Termination", "resignation"]);
  const root = new Branch();
  const [end] = [match.moves, ...(match.takenBack ?? [])].map((line) => root.graft(variationOf(line)));
  const played = end === root ? variationOf([]) : root.children[0].toVariation(end);
  return recordText({ start: "start", played, tags, result });
}

/** @param {Game} game */
export function matchesOf(game) {
  /** @type {Shelf<Match>} */
  const shelf = new Shelf("matches", game, CAPACITY, isBegun);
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
