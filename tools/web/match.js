// A match as the browser keeps it. Its players are part of it, so no later choice changes who won.
import { failureOf, Server } from "./api.js";
import { recordText, variationOf } from "./record.js";
import * as shapes from "./shapes.js";
import { newKept, Shelf } from "./shelf.js";
import { forget, recall } from "./storage.js";
import { Branch } from "./tree.js";
import { COLOR_NAMES, opposite } from "./words.js";

export const OPPONENTS = {
  easy: "Easy",
  medium: "Medium",
  hard: "Hard",
  perfect: "Perfect",
  friend: "Two players",
};

/**
 * @typedef {{opponent: keyof OPPONENTS, color: Color}} Players
 * @typedef {object} Course
 * @property {string[]} moves
 * @property {Result | null} result
 * @property {string} [pending] The part of a move that awaits its capture.
 * @property {string[][]} [takenBack] Whole lines from the start, the latest last.
 * @property {(keyof OPPONENTS)[]} [levels] Those at which the computer has moved.
 * @typedef {import("./store.js").Kept & Players & Course} Match
 */

/** @type {(stored: any) => Players} */
export const playersIn = (stored) => ({
  opponent: Object.hasOwn(OPPONENTS, stored?.opponent) ? stored.opponent : "medium",
  color: Object.hasOwn(COLOR_NAMES, stored?.color) ? stored.color : "black",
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

const isLine = shapes.listOf(shapes.text);
const isOpponent = shapes.oneOf(...Object.keys(OPPONENTS));

export const isMatch = /** @type {(item: unknown) => item is Match} */ (
  shapes.fields({
    opponent: isOpponent,
    color: shapes.oneOf(...Object.keys(COLOR_NAMES)),
    moves: isLine,
    result: (result) =>
      result === null ||
      shapes.fields({ winner: shapes.oneOf(null, ...Object.keys(COLOR_NAMES)), cause: shapes.text })(result),
    pending: shapes.optional(shapes.text),
    takenBack: shapes.optional(shapes.listOf(isLine)),
    levels: shapes.optional(shapes.listOf(isOpponent)),
  })
);

/**
 * Whether the first is the second, or has grown from it. Two matches with the same moves are still two.
 * @type {(kept: Match, match: Match) => boolean}
 */
export function matchHolds(kept, match) {
  if (!kept.id.startsWith(match.id) && !match.id.startsWith(kept.id)) return false;
  if (match.result && (kept.result?.cause !== match.result.cause || kept.moves.join() !== match.moves.join()))
    return false;
  const linesOf = (/** @type {Match} */ { moves, takenBack }) => [moves, ...(takenBack ?? [])];
  return linesOf(match).every((moves) => linesOf(kept).some((line) => beginsWith(line, moves)));
}

/** @type {(game: Game) => Shelf<Match>} */
export const matchesOf = (game) => new Shelf("matches", game);

/**
 * The first release with a page kept a single match, under the game's name alone.
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function adoptSingleMatch(game, signal) {
  const key = `match/${game.name}`;
  const single = recall("localStorage", key);
  if (!isLine(single?.moves) || game.rules["move-limit"]) return;
  const { moves, resigned } = single;
  try {
    // A user's game of that name may have had other rules.
    if (!game.built_in) await new Server(game, signal).replay({ position: "start", moves });
  } catch (error) {
    failureOf(error);
    return;
  }
  const result = Object.hasOwn(COLOR_NAMES, resigned) ? resignationOf(resigned) : null;
  // Named by its content, so that it is not added again if the old one could not be removed.
  const id = `single-${moves.join("")}-${resigned}.`;
  const shelf = matchesOf(game);
  if (await shelf.put(shelf.get(id) ?? { ...newMatch(single), id, moves, result }))
    forget("localStorage", key);
}
