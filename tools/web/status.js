// What stands around the board: whose turn it is, and the two seats.
import { fill, html, set } from "./dom.js";
import { chip } from "./widgets.js";
import { capital, handsText, phaseText, resultText } from "./words.js";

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
   * @param {import("./turn.js").Turn} turn
   * @param {{result: Result | null, last?: string, doing?: string, sides: Sides}} about
   */
  show(turn, { result, last, doing, sides }) {
    const state = turn.shown();
    const task = doing ?? ["to move", "to take a piece", "to take two pieces"][turn.takesLeft];
    const headline = `${capital(sides[state.turn])} ${task}`;
    const text = result
      ? resultText(result, state.turn, sides)
      : { headline, detail: phaseText(state, turn.capturing, this.#limit) };
    const hands = !result && ` · ${handsText(state, sides)}`;
    const heard = [last, text.headline, text.detail, hands].join();
    if (heard === this.#heard) return;
    this.#heard = heard;
    fill(
      this.element,
      chip(result ? result.winner : state.turn),
      last && html("span", { class: "unseen" }, `After ${last}: `),
      html(
        "div",
        {},
        html("strong", {}, text.headline),
        " ",
        html("span", {}, text.detail, html("span", { class: "hands" }, hands)),
      ),
    );
  }
}

/** The bar above or below the board: a side's name and the pieces in its hand. */
export class Seat {
  element = html("div", { class: "seat" });

  /**
   * @param {Color} color
   * @param {string} side What the side is called.
   * @param {string} name Of its player.
   * @param {number} hand
   * @param {boolean} active
   */
  show(color, side, name, hand, active) {
    set(this.element, { "data-active": active });
    fill(
      this.element,
      chip(color),
      html("strong", {}, capital(side)),
      html("bdi", { class: "name" }, name),
      hand > 0 && html("span", { class: "hand" }, ...Array.from({ length: hand }, () => chip(color))),
      hand > 0 && html("span", { class: "count" }, `${hand} in hand`),
    );
  }
}
