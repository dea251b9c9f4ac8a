// The board with the players' bars and the status line, on which a move is put together.
import { Board } from "./board.js";
import { fill, html, set } from "./dom.js";
import { playerBar, Status } from "./status.js";
import { MoveInput } from "./moveinput.js";
import { COLOR_NAMES, opposite, pointsOf } from "./words.js";

/**
 * @typedef {object} BoardOptions
 * @property {boolean} open Whether the user may move.
 * @property {Color} near The side below the board.
 * @property {Partial<Record<Color, string>>} names
 * @property {Sides} [sides] What the sides are called, if not by their colours.
 * @property {string} [last] The move that led to the position.
 * @property {ShownResult | null} [result] How the game ended, if not by the rules.
 * @property {string} [doing] What the status line says in place of "to move".
 * @property {string} [closed] Why the user may not move.
 * @property {string} [pending] The part of a move that is made, if it awaits its capture.
 */

const OBJECTION_MILLISECONDS = 3500;

export class GameBoard {
  /** @type {MoveInput | undefined} */
  #input;
  /** @type {BoardOptions} */
  #options = { open: false, near: "black", names: {} };
  /** @type {ScoredMove[]} */
  #scored = [];
  /** @type {((point: string) => unknown) | undefined} */
  #paint;
  #bars = [html("div", { class: "player" }), html("div", { class: "player" })];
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
   * @param {() => unknown} [actions.begun] A part of a move was made, or cancelled.
   * @param {boolean} [actions.takesArrows] Whether the view itself uses the arrow keys.
   */
  constructor(game, lifetime, actions) {
    this.#actions = actions;
    this.#status = new Status(game);
    this.#board = new Board(game, (point) => this.#choose(point), actions.takesArrows ?? false);
    this.#board.element.append(this.#objection);
    this.status = this.#status.element;
    const [far, near] = this.#bars;
    this.element = html("div", { class: "centre" }, far, this.#board.element, near);
    /** @param {KeyboardEvent} event */
    const escape = (event) =>
      event.key === "Escape" && !document.querySelector("dialog") && this.cancelMove();
    addEventListener("keydown", escape, { signal: lifetime });
  }

  /**
   * Lays out a view around the board.
   * @param {string} view
   * @param {HTMLElement[]} panel What follows the status line, in the card on the right.
   * @param {HTMLElement[]} cards The cards on the left.
   */
  layout(view, panel, cards) {
    const right = html(
      "div",
      { class: "right" },
      html("section", { class: "card grow" }, this.status, ...panel),
    );
    return html(
      "div",
      { class: `board-view ${view}` },
      this.element,
      right,
      html("div", { class: "left" }, ...cards),
    );
  }

  get pending() {
    return this.#input?.begun ? this.#input.pending : "";
  }

  /**
   * @param {State} state
   * @param {BoardOptions} options
   */
  show(state, options) {
    const input = new MoveInput(state, options.open);
    // A link may hold anything, and must not make a move by itself.
    const isWhole = options.pending?.match(/[a-s]\d+/g)?.some((point) => input.choose(point));
    this.#input = isWhole ? new MoveInput(state, options.open) : input;
    [this.#options, this.#scored, this.#paint] = [options, [], undefined];
    this.element.ariaBusy = "false";
    this.#object("");
    this.#draw();
  }

  /** @param {Partial<BoardOptions>} change */
  update(change) {
    Object.assign(this.#options, change);
    this.#draw();
  }

  /** Takes no move until the next position is shown. */
  wait() {
    this.#input?.close();
    this.element.ariaBusy = "true";
    this.update({ closed: "" });
  }

  /** Empties the board while its position cannot be fetched, so that no other position passes for it. */
  clear() {
    this.#input = undefined;
    this.#board.show({ stones: { black: [], white: [] } });
    for (const bar of this.#bars) fill(bar);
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

  /** Cancels the move that is being entered, and returns whether there was one. */
  cancelMove() {
    if (this.#paint || !this.#input?.begun) return false;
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
    this.#showBars(setup, COLOR_NAMES, {}, true);
  }

  /** @param {string | null} point */
  #choose(point) {
    if (this.#paint) return point && this.#paint(point);
    const input = this.#input;
    if (!input) return undefined;
    const objection = input.state.result
      ? "The game is over."
      : point && (this.#options.closed || input.objection(point, this.#options.sides ?? COLOR_NAMES));
    this.#object(objection || "");
    if (!this.#options.open || this.element.ariaBusy === "true") return undefined;
    const move = input.choose(point);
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

  /** @type {(setup: Setup, sides: Sides, names: BoardOptions["names"], inPlay: boolean) => void} */
  #showBars(setup, sides, names, inPlay) {
    const { near } = this.#options;
    [opposite(near), near].forEach((side, index) => {
      const bar = set(this.#bars[index], { "data-active": inPlay && side === setup.turn });
      fill(bar, ...playerBar(side, sides[side], names[side], setup[`${side}_hand`]));
    });
  }

  #draw() {
    const input = this.#input;
    if (!input || this.#paint) return;
    const { last, names, doing, sides = COLOR_NAMES } = this.#options;
    const result = input.state.result ?? this.#options.result ?? null;
    const shown = input.shown();
    this.#board.show({
      stones: shown,
      turn: shown.turn,
      roles: input.roles(),
      last: input.made ?? pointsOf(last ?? ""),
      mills: input.made ? [] : shown.closed,
      marks: input.marks(this.#scored),
    });
    this.#showBars(shown, sides, names, !result);
    this.#status.show(input, { result: input.capturing ? null : result, last, doing, sides });
  }
}
