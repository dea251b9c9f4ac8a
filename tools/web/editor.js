// Sets up a position piece by piece. The server says whether a game can hold it.
import { failureOf, inputError } from "./api.js";
import { fill, html } from "./dom.js";
import { Task } from "./task.js";
import { button, buttonRow, choices, enable, formCard, textButton } from "./widgets.js";
import { COLOR_NAMES, COLORS } from "./words.js";

/** The greatest clock that the server takes, in a game without a limit. */
const MAX_CLOCK = 65535;

/** @typedef {{setup: Setup, pending: boolean, clock: number, isPainted: boolean}} Draft */

export class Editor {
  /** @type {Color | "empty"} */
  #brush = "black";
  /** @type {Map<HTMLInputElement, string>} */
  #labels = new Map();
  /** Whether a point has been changed. From then on only a button leaves the editor, and Escape does not. */
  isPainted = false;
  /** Says why the setup is no position yet. That is no error while it is being made. */
  #incomplete = html("p", { class: "incomplete", role: "status" });
  #game;
  #task;
  #changed;
  #pending;
  #accept;
  #clock;
  #hands;

  /**
   * @param {Game} game
   * @param {AbortSignal} lifetime
   * @param {State} state
   * @param {Draft | undefined} draft An unfinished setup to go on from.
   * @param {object} actions
   * @param {() => unknown} actions.changed
   * @param {(position?: string) => unknown} actions.done Given no position when the editing is cancelled.
   */
  constructor(game, lifetime, state, draft, { changed, done }) {
    this.#game = game;
    this.#task = new Task(game, lifetime);
    this.#changed = changed;
    const { pieces, "move-limit": limit } = game.rules;
    const { black, white, turn } = structuredClone(state);
    /** @type {Setup} */
    this.setup = draft?.setup ?? { black, white, turn, black_hand: 0, white_hand: 0 };
    this.isPainted = draft?.isPainted ?? false;
    this.#pending = html("input", {
      type: "checkbox",
      checked: draft?.pending ?? state.phase === "capturing",
      onchange: () => this.check(),
    });
    this.#hands = {
      black: this.#field("Black in hand", pieces, this.setup.black_hand),
      white: this.#field("White in hand", pieces, this.setup.white_hand),
    };
    this.#clock = this.#field("Plies on the clock", limit ?? MAX_CLOCK, draft?.clock ?? state.clock);
    this.#accept = button("Explore it", () => done(this.#text()), { primary: true });
    /** @param {HTMLInputElement} input */
    const labelled = (input) => html("label", {}, this.#labels.get(input), input);
    const clear = () => {
      Object.assign(this.setup, { black: [], white: [] });
      for (const input of this.#labels.keys()) input.value = "0";
      this.#pending.checked = false;
      this.check();
    };
    const restoreHands = () => {
      for (const color of COLORS) this.#hands[color].valueAsNumber = state[`${color}_hand`];
      COLORS.forEach((color) => this.#fitHand(color));
      this.check();
    };
    const cancel = button("Cancel", () => done());
    const brushes = { ...COLOR_NAMES, empty: "Nothing" };
    this.element = formCard(
      "Set up a position",
      choices("Put on a point", brushes, "black", (brush) => (this.#brush = brush)),
      html("div", { class: "fields" }, ...Object.values(this.#hands).map(labelled)),
      state.black_hand + state.white_hand > 0 && textButton("Take the hands from the game", restoreHands),
      html("div", { class: "fields" }, labelled(this.#clock)),
      choices("To move", COLOR_NAMES, this.setup.turn, (color) => {
        this.setup.turn = color;
        this.check();
      }),
      game.rules.row === "captures" &&
        html("label", { class: "check" }, this.#pending, "Has just closed a mill, and must take"),
      buttonRow(button("Clear", clear), cancel, this.#accept),
      this.#incomplete,
      this.#task.element,
    );
  }

  /** @returns {Draft} */
  get draft() {
    const { setup, isPainted } = this;
    return { setup, isPainted, pending: this.#pending.checked, clock: this.#clock.valueAsNumber || 0 };
  }

  close() {
    this.#task.cancel();
  }

  /**
   * Choosing a piece of the brush's colour takes it off again.
   * @param {string} point
   */
  paint(point) {
    const { setup } = this;
    const brush = this.#brush;
    this.isPainted = true;
    const adds = brush !== "empty" && !setup[brush].includes(point);
    for (const color of COLORS) setup[color] = setup[color].filter((each) => each !== point);
    if (adds) {
      setup[brush].push(point);
      this.#fitHand(brush);
    }
    this.check();
  }

  check() {
    for (const color of COLORS) {
      const input = this.#hands[color];
      if (input.validity.valid) this.setup[`${color}_hand`] = input.valueAsNumber;
    }
    this.#changed();
    enable(this.#accept, false);
    this.#task.run(async (server) => {
      const [input, label] = [...this.#labels].find(([each]) => !each.validity.valid) ?? [];
      if (input) throw inputError(`${label} must be a whole number from 0 to ${input.max}.`);
      try {
        await server.replay({ position: this.#text(), moves: [] });
        fill(this.#incomplete);
        enable(this.#accept, true);
      } catch (error) {
        const lack = `Not yet a position: ${failureOf(error, "input").error}.`;
        const hasBareSide = COLORS.some(
          (color) => this.setup[color].length + this.setup[`${color}_hand`] === 0,
        );
        fill(
          this.#incomplete,
          hasBareSide && !this.isPainted ? "Put pieces on the board, or in the hands." : lack,
        );
      }
    });
  }

  /**
   * A side with no piece to spare takes one from its hand.
   * @param {Color} color
   */
  #fitHand(color) {
    const input = this.#hands[color];
    const spare = Math.max(this.#game.rules.pieces - this.setup[color].length, 0);
    if (input.validity.valid) input.valueAsNumber = Math.min(input.valueAsNumber, spare);
  }

  /** @type {(label: string, max: number, value: number) => HTMLInputElement} */
  #field(label, max, value) {
    const oninput = () => this.check();
    const input = html("input", { type: "number", required: true, min: 0, max, value, oninput });
    this.#labels.set(input, label);
    return input;
  }

  #text() {
    const { black, white, black_hand, white_hand, turn } = this.setup;
    const capture = this.#pending.checked ? " capture=pending" : "";
    return `black=${black} white=${white} black-hand=${black_hand} white-hand=${white_hand} turn=${turn}${capture} clock=${this.#clock.valueAsNumber}`;
  }
}
