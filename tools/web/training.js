// A player's progress in the puzzles of one game. Each change reads it anew, so that tabs add to each other's.
import { keyOf, recall, remember } from "./storage.js";

/**
 * `slipped` is set by a wrong move or a look at the solution, and `done` once the puzzle is counted.
 * @typedef {{puzzle: Puzzle, moves: string[], slipped: boolean, done: boolean}} Attempt
 */
/**
 * `attempts` and `scores` are by the choice of kind and length.
 * @typedef {object} Progress
 * @property {Puzzle["kind"]} kind
 * @property {string} length
 * @property {number} seed
 * @property {string[]} seen
 * @property {Record<string, Attempt | undefined>} attempts
 * @property {Record<string, {solved: number, tried: number} | undefined>} scores
 * @property {number} streak
 * @property {number} best
 */

const SEEN = 500;

export class Training {
  #key;

  /** @param {Game} game */
  constructor(game) {
    this.#key = `puzzles/${keyOf(game)}`;
  }

  /** @returns {Progress} */
  get progress() {
    const fresh = {
      kind: "win",
      length: "short",
      seed: 1,
      seen: [],
      attempts: {},
      scores: {},
      streak: 0,
      best: 0,
    };
    return { ...fresh, ...recall("localStorage", this.#key) };
  }

  /** @param {(progress: Progress) => unknown} change */
  change(change) {
    const { progress } = this;
    change(progress);
    remember("localStorage", this.#key, progress);
  }

  /**
   * Takes the first puzzle that is new, or the first of all if none is.
   * @param {string} choice
   * @param {Puzzle[]} puzzles
   */
  begin(choice, puzzles) {
    const puzzle = puzzles.find(({ position }) => !this.progress.seen.includes(position)) ?? puzzles[0];
    /** @type {Attempt} */
    const attempt = { puzzle, moves: [], slipped: false, done: false };
    this.change((progress) => {
      progress.seed += 1;
      progress.seen = [...progress.seen, puzzle.position].slice(-SEEN);
      progress.attempts[choice] = attempt;
    });
    return attempt;
  }

  /**
   * Keeps an attempt, and counts it at its first slip or at its end, whichever comes first.
   * @param {string} choice
   * @param {Attempt} attempt
   */
  note(choice, attempt) {
    this.change((progress) => {
      const before = progress.attempts[choice];
      if (before?.puzzle.position !== attempt.puzzle.position) return;
      attempt.slipped ||= before.slipped;
      attempt.done ||= before.done;
      progress.attempts[choice] = attempt;
      if (before.slipped || before.done || !(attempt.slipped || attempt.done)) return;
      const { solved, tried } = progress.scores[choice] ?? { solved: 0, tried: 0 };
      progress.scores[choice] = { solved: solved + Number(!attempt.slipped), tried: tried + 1 };
      progress.streak = attempt.slipped ? 0 : progress.streak + 1;
      progress.best = Math.max(progress.best, progress.streak);
    });
  }
}
