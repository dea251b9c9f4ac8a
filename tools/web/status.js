// What stands around the board: whose turn it is, and the two players' bars.
import { fill, html } from "./dom.js";
import { chip } from "./widgets.js";
import { capital, COLOR_NAMES, dotted, opposite, pointsOf } from "./words.js";

/**
 * What the player may do now, and under a move limit the clock.
 * @type {(state: State, capturing: boolean, limit?: number) => string}
 */
function phaseText(state, capturing, limit) {
  const ways = state.moves.map(pointsOf);
  const moving = state.phase === "flying" ? "flying" : "moving";
  const open = [ways.some(({ from }) => !from) && "placing", ways.some(({ from }) => from) && moving];
  const clock = limit && state.phase !== "placing" && `clock ${state.clock} of ${limit}`;
  return dotted(capturing ? "Mill" : capital(open.filter(Boolean).join(" or ")), clock || "");
}

/** @type {(setup: Setup, sides: Sides) => string} */
function handsText(setup, sides) {
  const { black_hand: black, white_hand: white, turn } = setup;
  if (black + white === 0) return "no pieces in hand";
  if (sides === COLOR_NAMES) return `${black} black, ${white} white in hand`;
  return `${setup[`${turn}_hand`]} in hand against ${setup[`${opposite(turn)}_hand`]}`;
}

/** Whose turn it is, the phase and the hands, or how the game ended. Screen readers hear each change. */
export class Status {
  #heard = "";
  #limit;
  element = html("div", { class: "status", role: "status" });

  /** @param {Game} game */
  constructor(game) {
    this.#limit = game.rules["move-limit"];
  }

  clear() {
    this.#heard = "";
    fill(this.element);
  }

  /**
   * @param {import("./moveinput.js").MoveInput} input
   * @param {{result: ShownResult | null, last?: string, doing?: string, sides: Sides}} about
   */
  show(input, { result, last, doing, sides }) {
    const state = input.shown();
    const task = doing ?? ["to move", "to take a piece", "to take two pieces"][input.takesLeft];
    const phrases = [`${sides[state.turn]} ${task}`, phaseText(state, input.capturing, this.#limit)];
    const [headline, detail] = (result?.words.split(": ") ?? phrases).map(capital);
    const hands = !result && ` · ${handsText(state, sides)}`;
    const heard = [last, headline, detail, hands].join();
    if (heard === this.#heard) return;
    this.#heard = heard;
    const details = html("span", {}, detail, html("span", { class: "hands" }, hands));
    fill(
      this.element,
      chip(result ? result.winner : state.turn),
      last && html("span", { class: "unseen" }, `After ${last}: `),
      html("div", {}, html("strong", {}, headline), " ", details),
    );
  }
}

/**
 * The bar above or below the board: a side's name and the pieces in its hand.
 * @param {Color} color
 * @param {string} side What the side is called.
 * @param {string | undefined} name The name of its player.
 * @param {number} hand
 */
export const playerBar = (color, side, name, hand) => [
  chip(color),
  html("strong", {}, capital(side)),
  html("bdi", { class: "name" }, name),
  hand > 0 && html("span", { class: "hand" }, ...Array.from({ length: hand }, () => chip(color))),
  hand > 0 && html("span", { class: "count" }, `${hand} in hand`),
];
