// A player's progress in the puzzles of one game. Each change reads it anew, so that tabs add to each other's.
import * as schema from "./schema.js";
import { keyOf, newId, recall, remember, rememberedKeys } from "./storage.js";

/**
 * `slipped` is set by a wrong move or a look at the solution, and `done` once the puzzle is solved.
 * @typedef {{id?: string, puzzle: Puzzle, moves: string[], slipped: boolean, done: boolean}} Attempt
 * @typedef {{solved: number, tried: number}} Score
 * @typedef {Record<string, Score | undefined>} Scores
 */
/**
 * `attempts`, `waiting` and `scores` are keyed by the choice of kind and length, such as "win/short".
 * @typedef {object} Progress
 * @property {string} id Tells this browser's scores from those that are imported.
 * @property {Puzzle["kind"]} kind
 * @property {string} length
 * @property {number} seed
 * @property {string[]} seen
 * @property {Record<string, Attempt | undefined>} attempts
 * @property {Record<string, Puzzle[] | undefined>} waiting The puzzles that are fetched, and yet to be shown.
 * @property {string[]} counted The last attempts that are in the scores, since several tabs may have one open.
 * @property {Scores} scores
 * @property {Record<string, Scores | undefined>} imported Other browsers' scores, by the id of their progress.
 * @property {number} streak
 * @property {number} best
 */

const PREFIX = "puzzles/";
const SEEN = 500;
const COUNTED = 100;

/** @type {(game: string) => Progress} */
const progressIn = (game) => ({
  ...{ id: newId(), kind: "win", length: "short", seed: 1, streak: 0, best: 0 },
  ...{ seen: [], attempts: {}, waiting: {}, counted: [], scores: {}, imported: {} },
  ...recall("localStorage", PREFIX + game),
});

/** @type {(game: string, change: (progress: Progress) => unknown) => Progress} */
function changeIn(game, change) {
  const progress = progressIn(game);
  change(progress);
  remember("localStorage", PREFIX + game, progress);
  return progress;
}

/** @param {Attempt} attempt */
const idOf = ({ id, puzzle }) => id ?? puzzle.position;

/** @type {(scores: (Score | undefined)[]) => Score} */
const sumOf = (scores) => ({
  solved: scores.reduce((sum, score) => sum + (score?.solved ?? 0), 0),
  tried: scores.reduce((sum, score) => sum + (score?.tried ?? 0), 0),
});

/** The progress as an export holds it, by the key of each game. */
export function allProgress() {
  const games = rememberedKeys().flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
  return Object.fromEntries(
    games.map((game) => {
      // Progress that an earlier release stored gets its id here.
      const { id, seen, scores, imported, best } = changeIn(game, () => {});
      return [game, { seen, best, scores: { ...imported, [id]: scores } }];
    }),
  );
}

export const isProgress = schema.fields({
  seen: schema.listOf(schema.text),
  best: schema.count,
  scores: schema.tableOf(schema.tableOf(schema.fields({ solved: schema.count, tried: schema.count }))),
});

/**
 * Adds imported progress, and returns whether any was new. Each browser's scores are kept apart, so that none counts
 * twice.
 * @param {string} game
 * @param {{seen: string[], best: number, scores: Record<string, Scores>}} exported
 */
export function addProgress(game, { seen, best, scores }) {
  let gained = false;
  changeIn(game, (progress) => {
    progress.seen = [...new Set([...seen, ...progress.seen])].slice(-SEEN);
    progress.best = Math.max(progress.best, best);
    for (const [id, theirs] of Object.entries(scores)) {
      const known = sumOf(Object.values(progress.imported[id] ?? {})).tried;
      if (id === progress.id || sumOf(Object.values(theirs)).tried <= known) continue;
      progress.imported[id] = theirs;
      gained = true;
    }
  });
  return gained;
}

export class Training {
  #game;

  /** @param {Game} game */
  constructor(game) {
    this.#game = keyOf(game);
  }

  get progress() {
    return progressIn(this.#game);
  }

  /** @param {(progress: Progress) => unknown} change */
  change(change) {
    return changeIn(this.#game, change);
  }

  /** @param {string} [choice] Without a choice, the score is that of all puzzles. */
  score(choice) {
    const { scores, imported } = this.progress;
    const all = [scores, ...Object.values(imported)];
    return sumOf(all.flatMap((each = {}) => (choice ? [each[choice]] : Object.values(each))));
  }

  /**
   * Queues the puzzles that have not been seen, or the first one if all have.
   * @param {string} choice
   * @param {Puzzle[]} puzzles
   */
  queue(choice, puzzles) {
    this.change((progress) => {
      const unseen = puzzles.filter(({ position }) => !progress.seen.includes(position));
      progress.seed += 1;
      progress.waiting[choice] = unseen.length > 0 ? unseen : puzzles.slice(0, 1);
    });
  }

  /**
   * Begins the next puzzle in the queue, unless another tab has begun one.
   * @param {string} choice
   */
  begin(choice) {
    return this.change((progress) => {
      const puzzle = !progress.attempts[choice] && progress.waiting[choice]?.shift();
      if (!puzzle) return;
      progress.seen = [...progress.seen, puzzle.position].slice(-SEEN);
      progress.attempts[choice] = { id: newId(), puzzle, moves: [], slipped: false, done: false };
    }).attempts[choice];
  }

  /** @type {(choice: string, attempt: Attempt) => void} */
  drop(choice, attempt) {
    this.change(({ attempts }) => {
      const current = attempts[choice];
      if (current && idOf(current) === idOf(attempt)) delete attempts[choice];
    });
  }

  /**
   * Changes an attempt, and counts it at its first slip or at its end, even if another tab has gone on to the next.
   * @param {string} choice
   * @param {Attempt} attempt
   * @param {Partial<Attempt>} change
   */
  note(choice, attempt, change) {
    this.change((progress) => {
      const [current, id] = [progress.attempts[choice], idOf(attempt)];
      if (current && idOf(current) === id) {
        attempt.slipped ||= current.slipped;
        attempt.done ||= current.done;
        progress.attempts[choice] = attempt;
      }
      const isCounted = attempt.slipped || attempt.done || progress.counted.includes(id);
      Object.assign(attempt, change);
      if (isCounted || !(attempt.slipped || attempt.done)) return;
      const { solved, tried } = progress.scores[choice] ?? { solved: 0, tried: 0 };
      progress.scores[choice] = { solved: solved + Number(!attempt.slipped), tried: tried + 1 };
      progress.counted = [...progress.counted, id].slice(-COUNTED);
      progress.streak = attempt.slipped ? 0 : progress.streak + 1;
      progress.best = Math.max(progress.best, progress.streak);
    });
  }
}
