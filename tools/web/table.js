// The board with its seats and its status line, on which a move is put together.
import { Board } from "./board.js";
import { fill, html } from "./dom.js";
import { Seat, Status } from "./status.js";
import { Turn } from "./turn.js";
import { COLOR_NAMES, opposite, pointsOf } from "./words.js";

/**
 * @typedef {object} Scene
 * @property {boolean} open Whether the user may move.
 * @property {Color} near The side below the board.
 * @property {Partial<Record<Color, string>>} names
 * @property {Sides} [sides] In place of the colours.
 * @property {string} [last] The move before.
 * @property {Result | null} [result] In place of the state's own.
 * @property {string} [doing] In place of "to move".
 * @property {string} [closed] Why the user may not move.
 * @property {string} [pending] The part of a move that is made, if it awaits its capture.
 */

const OBJECTION_MILLISECONDS = 3500;

export class Table {
  /** @type {Turn | undefined} */
  #turn;
  /** @type {Scene} */
  #scene = { open: false, near: "black", names: {} };
  /** @type {ScoredMove[]} */
  #scored = [];
  /** @type {((point: string) => unknown) | undefined} */
  #paint;
  #seats = [new Seat(), new Seat()];
  #objection = html("p", { class: "objection", role: "alert" });
  #objecting = 0;
  #board;
  #status;
  #actions;

  /**
   * @param {Game} game
   * @param {AbortSignal} lifetime
   * @param {object} actions
   * @param {(move: string) => unknown} actions.moved
   * @param {() => unknown} [actions.begun] A part of a move was made, or called off.
   * @param {boolean} [actions.takesArrows] Whether the view uses the arrow keys.
   */
  constructor(game, lifetime, actions) {
    this.#actions = actions;
    this.#status = new Status(game);
    this.#board = new Board(game, (point) => this.#choose(point), actions.takesArrows ?? false);
    this.#board.element.append(this.#objection);
    this.status = this.#status.element;
    const [far, near] = this.#seats;
    this.element = html("div", { class: "centre" }, far.element, this.#board.element, near.element);
    /** @param {KeyboardEvent} event */
    const escape = (event) => event.key === "Escape" && !document.querySelector("dialog") && this.callOff();
    addEventListener("keydown", escape, { signal: lifetime });
  }

  get pending() {
    return this.#turn?.begun ? this.#turn.pending : "";
  }

  /**
   * @param {State} state
   * @param {Scene} scene
   */
  show(state, scene) {
    const turn = new Turn(state, scene.open);
    // A link may hold anything, and must not make a move by itself.
    const isWhole = scene.pending?.match(/[a-s]\d+/g)?.some((point) => turn.choose(point));
    this.#turn = isWhole ? new Turn(state, scene.open) : turn;
    [this.#scene, this.#scored, this.#paint] = [scene, [], undefined];
    this.element.ariaBusy = "false";
    this.#object("");
    this.#draw();
  }

  /** @param {Partial<Scene>} change */
  update(change) {
    Object.assign(this.#scene, change);
    this.#draw();
  }

  /** Takes no move until the next position is shown. */
  wait() {
    this.#turn?.close();
    this.element.ariaBusy = "true";
    this.update({ closed: "" });
  }

  /** For want of the position, which is better than another in its place. */
  clear() {
    this.#turn = undefined;
    this.#board.show({ stones: { black: [], white: [] } });
    for (const seat of this.#seats) fill(seat.element);
    this.#status.clear();
  }

  /** @param {ScoredMove[]} scored Best first. */
  mark(scored) {
    this.#scored = scored;
    this.#draw();
  }

  /** @param {string} move */
  pointAt(move) {
    this.#board.pointAt(pointsOf(move));
  }

  /** Returns whether a move had been begun. */
  callOff() {
    if (this.#paint || !this.#turn?.begun) return false;
    this.#choose(null);
    return true;
  }

  /**
   * Shows a position that is being set up, until `show` is called.
   * @param {Setup} setup
   * @param {(point: string) => unknown} paint
   */
  edit(setup, paint) {
    this.#paint = paint;
    this.#board.show({ stones: setup });
    this.#showSeats(setup, COLOR_NAMES, {}, true);
  }

  /** @param {string | null} point */
  #choose(point) {
    if (this.#paint) return point && this.#paint(point);
    const turn = this.#turn;
    if (!turn) return undefined;
    const objection = turn.state.result
      ? "The game is over."
      : point && (this.#scene.closed || turn.objection(point, this.#scene.sides ?? COLOR_NAMES));
    this.#object(objection || "");
    if (!this.#scene.open || this.element.ariaBusy === "true") return undefined;
    const move = turn.choose(point);
    if (!move) {
      this.#draw();
      return this.#actions.begun?.();
    }
    this.wait();
    return this.#actions.moved(move);
  }

  /** @param {string} text */
  #object(text) {
    clearTimeout(this.#objecting);
    fill(this.#objection, text);
    if (text) this.#objecting = setTimeout(() => fill(this.#objection), OBJECTION_MILLISECONDS);
  }

  /** @type {(setup: Setup, sides: Sides, names: Scene["names"], inPlay: boolean) => void} */
  #showSeats(setup, sides, names, inPlay) {
    const { near } = this.#scene;
    [opposite(near), near].forEach((side, index) =>
      this.#seats[index].show(
        side,
        sides[side],
        names[side] ?? "",
        setup[`${side}_hand`],
        inPlay && side === setup.turn,
      ),
    );
  }

  #draw() {
    const turn = this.#turn;
    if (!turn || this.#paint) return;
    const { last, names, doing, sides = COLOR_NAMES, result = turn.state.result } = this.#scene;
    const shown = turn.shown();
    this.#board.show({
      stones: shown,
      turn: shown.turn,
      sides,
      roles: turn.roles(),
      last: turn.made ?? pointsOf(last ?? ""),
      mills: turn.made ? [] : shown.closed,
      marks: turn.marks(this.#scored),
    });
    this.#showSeats(shown, sides, names, !result);
    this.#status.show(turn, { result: turn.capturing ? null : result, last, doing, sides });
  }
}
