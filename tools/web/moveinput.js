// Narrows the server's list of legal moves down to one, a point at a time.
import { opposite, pointsOf } from "./words.js";

/** Two moves that agree in these are equally good. */
const VALUE_FIELDS = /** @type {const} */ (["value", "plies", "to_capture", "fifty_moves", "rank", "chance"]);

export class MoveInput {
  /** @type {string | undefined} */
  #from;
  /** @type {string | undefined} */
  #to;
  /** @type {string[]} */
  #taken = [];
  #moves;

  /**
   * @param {State} state
   * @param {boolean} open Whether the user may move.
   */
  constructor(state, open) {
    this.state = state;
    this.#moves = open ? state.moves.map((move) => ({ move, ...pointsOf(move) })) : [];
  }

  /** Whether all that is left to choose is the piece to take. */
  get capturing() {
    return this.#moves.length > 0 && (this.#to !== undefined || this.state.phase === "capturing");
  }

  /** How many pieces are still to be taken. */
  get takesLeft() {
    return this.capturing ? this.#left(this.#fitting()[0]).length : 0;
  }

  /** The part of the move that is already on the board. */
  get made() {
    return this.#to ? { from: this.#from, to: this.#to } : undefined;
  }

  /** The move so far as text, with any first of two captures. It is empty unless a capture is pending. */
  get pending() {
    if (!this.capturing) return "";
    return [this.#from && `${this.#from}-`, this.#to, ...this.#taken.map((point) => `x${point}`)].join("");
  }

  /** Whether any point has been chosen. */
  get begun() {
    return this.#moves.length > 0 && Boolean(this.#from ?? this.#to ?? this.#taken[0]);
  }

  /**
   * Takes the next point of the move, or with null starts again. Returns the move once it is whole.
   * @param {string | null} point
   */
  choose(point) {
    const role = point ? this.roles().get(point) : undefined;
    if (point && role === "takeable") {
      this.#taken.push(point);
      return this.#fitting().find((move) => this.#left(move).length === 0)?.move;
    }
    if (point && this.capturing) return undefined;
    if (point && (role === "open" || role === "target")) {
      this.#to = point;
      return this.#fitting().find(({ take }) => !take)?.move;
    }
    this.#from = point && role === "movable" ? point : undefined;
    this.#to = undefined;
    this.#taken = [];
    return undefined;
  }

  /**
   * Why choosing the point does nothing, as far as the legal moves show. It is empty if the choice is allowed.
   * @param {string} point
   * @param {Sides} sides
   */
  objection(point, sides) {
    if (this.#moves.length === 0 || this.roles().has(point)) return "";
    const { turn, ...state } = this.shown();
    const enemy = opposite(turn);
    const [own, other] = [state[turn].includes(point), state[enemy].includes(point)];
    if (this.capturing)
      return other ? `${point} is protected by its mill.` : "Take one of the ringed pieces.";
    const slides = this.#moves.some(({ from }) => from);
    if (other)
      return slides
        ? `${point} is ${sides[enemy]}’s, and ${sides[turn]} is to move.`
        : `${point} is occupied.`;
    if (own)
      return state.phase === "placing"
        ? "Pieces move only when all in hand are placed."
        : `${point} is blocked: it has no move.`;
    if (this.#from) return `${this.#from} cannot move to ${point}.`;
    return state[`${turn}_hand`] > 0
      ? `The rules allow no piece on ${point} now.`
      : "First choose the piece to move.";
  }

  /** Shows a whole move as made while the server confirms it, and takes no more choices. */
  close() {
    this.#moves = [];
  }

  roles() {
    /** @type {Map<string, import("./board.js").Role>} */
    const roles = new Map();
    if (this.capturing) {
      for (const take of this.#fitting().flatMap((move) => this.#left(move))) roles.set(take, "takeable");
      return roles;
    }
    for (const { from, to } of this.#moves) {
      if (from) roles.set(from, from === this.#from ? "selected" : "movable");
      if (to && from === this.#from) roles.set(to, from ? "target" : "open");
    }
    return roles;
  }

  /** The state as the board shows it, with the part of the move that is already made. */
  shown() {
    const state = { ...this.state };
    const [own, enemy] = [state.turn, opposite(state.turn)];
    state[enemy] = state[enemy].filter((point) => !this.#taken.includes(point));
    if (this.#to) state[own] = [...state[own].filter((point) => point !== this.#from), this.#to];
    if (this.#to && !this.#from) state[`${own}_hand`] -= 1;
    return state;
  }

  /**
   * Each choice that is open, with the value of the best move that begins so. Flights are too many to draw, so
   * until a piece is chosen they are marked at both ends.
   * @param {ScoredMove[]} scored Best first.
   */
  marks(scored) {
    /** @type {Map<string, import("./board.js").Mark>} */
    const marks = new Map();
    for (const value of this.#moves.length > 0 ? scored : []) {
      const points = pointsOf(value.move);
      const { from, to } = points;
      const best = VALUE_FIELDS.every((field) => value[field] === scored[0][field]);
      /** @type {(point?: string, from?: string) => void} */
      const mark = (point, start) => {
        const key = `${start}-${point}`;
        if (point && !marks.has(key)) marks.set(key, { point, from: start, value, best });
      };
      if (this.capturing) {
        if (this.#fits(points)) this.#left(points).forEach((take) => mark(take));
      } else if (this.#from) {
        if (from === this.#from) mark(to);
      } else if (this.state.phase === "flying") {
        mark(from);
        mark(to);
      } else {
        mark(to, from);
      }
    }
    return [...marks.values()];
  }

  /** @param {MovePoints} move */
  #fits({ from, to, take, second }) {
    const hasTakes = this.#taken.every((point) => point === take || point === second);
    return from === this.#from && to === this.#to && hasTakes;
  }

  #fitting() {
    return this.#moves.filter((move) => this.#fits(move));
  }

  /**
   * The captures of a move that have yet to be chosen.
   * @param {MovePoints} move
   */
  #left({ take, second }) {
    return [take, second].flatMap((point) => (point && !this.#taken.includes(point) ? [point] : []));
  }
}
