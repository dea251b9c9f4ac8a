// Sets puzzles, checks each move against the tables, and answers with the best defence.
import { goTo, link, replacePlace } from "./address.js";
import { inputError } from "./api.js";
import { fill, html, once } from "./dom.js";
import { moveList, showPlainMoves } from "./moves.js";
import { GameBoard } from "./gameboard.js";
import { Task } from "./task.js";
import { KINDS, LENGTHS } from "./puzzlechoices.js";
import { Training } from "./training.js";
import { button, card, choices, enable, formCard, toolbar } from "./widgets.js";
import { capital, opposite, sentence } from "./words.js";

/** @typedef {import("./api.js").Server} Server */

/** Puzzles are fetched in batches, and the rest of a batch is stored for later. */
const FETCHED_AT_ONCE = 5;
const REPLY_MILLISECONDS = 450;
const LINE_PREVIEW = 8;
const NEEDS_DEPTHS = "Puzzles need the whole game, and its depths unless the length is Any.";

/**
 * Whether a puzzle is solved by its first move. A save, or a win of unknown length, has no end to play to.
 * @param {Puzzle} puzzle
 */
const isOneMove = ({ kind, plies }) => kind === "save" || plies === null;

/**
 * The next move of the puzzle's own line, while play has kept to it. It is perfect even where the tables at hand lack
 * the depths with which the puzzle was found.
 * @param {import("./training.js").Attempt} attempt
 */
const nextInLine = ({ puzzle: { line = [] }, moves }) =>
  moves.every((move, index) => move === line[index]) ? line.at(moves.length) : undefined;

/** @param {ScoredMove} scored */
const valueText = ({ words }) => [words.value, words.fifty_moves].filter(Boolean).join(", ");

/**
 * Why a move fails.
 * @param {ScoredMove} scored
 * @param {State} after
 * @param {Answer | undefined} answer The answer for the position after the move, unless the game is over.
 */
function refutation(scored, after, answer) {
  const effect = `${scored.move} is wrong: a ${valueText(scored)}.`;
  if (!answer?.best) return `${effect} ${sentence(after.result?.words)}`;
  const rest = (answer.line ?? []).slice(1, LINE_PREVIEW);
  const more = (answer.line?.length ?? 0) > LINE_PREVIEW ? " …" : ".";
  const sequel = rest.length > 0 ? `, and best play goes on ${rest.join(" ")}${more}` : ".";
  return `${effect} ${capital(after.turn)} answers ${answer.best}${sequel} ${sentence(answer.words.rank)}`;
}

export class PuzzlesView {
  #game;
  #training;
  #board;
  #task;
  #kind;
  #length;
  /** @type {import("./training.js").Attempt | undefined} */
  #attempt;
  /** @type {Answer | undefined} The tables' answer for the position, while it is the player's move. */
  #answer;
  /** @type {string[]} A wrong move that is on the board, and what follows it. */
  #wrong = [];
  #goal = html("p", { class: "goal" });
  #feedback = html("div", { class: "feedback", role: "status" });
  #moves = moveList();
  #score = html("dl", { class: "score" });
  #retry = button("Take back", () => this.#board.cancelMove() || this.#play(), { icon: "undo" });
  #reveal = button("Solution", () => this.#showSolution(), { icon: "hint" });
  #explore = button("Explore", () => this.#openInExplore(), { icon: "search" });
  #next = button(
    "Next",
    once(() => this.#drop()),
    { icon: "next" },
  );

  /**
   * @param {Game} game
   * @param {AbortSignal} lifetime
   */
  constructor(game, lifetime) {
    this.#game = game;
    this.#training = new Training(game);
    this.#task = new Task(game, lifetime);
    this.#board = new GameBoard(game, lifetime, {
      moved: (move) => this.#judge(move),
      begun: () => this.#showRetry(),
    });
    const { kind, length } = this.#training.progress;
    const hasLengths = !game.rules["move-limit"];
    this.#kind = kind;
    this.#length = hasLengths ? length : "any";
    const labels = Object.fromEntries(Object.entries(LENGTHS).map(([name, { label }]) => [name, label]));
    const chooseLength = (/** @type {string} */ chosen) => this.#choose(this.#kind, chosen);
    const settings = formCard(
      "Puzzles",
      choices("Task", KINDS, this.#kind, (chosen) => this.#choose(chosen, this.#length)),
      hasLengths && choices("Plies to the win, or to the loss avoided", labels, this.#length, chooseLength),
    );
    const tools = toolbar(this.#retry, this.#reveal, this.#explore, this.#next);
    const panel = [this.#goal, this.#feedback, this.#task.element, this.#moves, tools];
    this.element = this.#board.layout("puzzles", panel, [settings, card("Progress", this.#score)]);
  }

  show() {
    replacePlace(link("puzzles", this.#game));
    this.#attempt = this.#training.begin(this.#choice);
    this.#board.clear();
    fill(this.#goal);
    this.#play();
  }

  get #choice() {
    return `${this.#kind}/${this.#length}`;
  }

  /** @type {(kind: Puzzle["kind"], length: string) => void} */
  #choose(kind, length) {
    this.#kind = kind;
    this.#length = length;
    this.#training.change((progress) => Object.assign(progress, { kind, length }));
    this.show();
  }

  #drop() {
    if (this.#attempt) this.#training.drop(this.#choice, this.#attempt);
    this.show();
  }

  /** @param {Partial<import("./training.js").Attempt>} change */
  #note(change) {
    if (this.#attempt) this.#training.note(this.#choice, this.#attempt, change);
  }

  /** @param {Server} server */
  async #fetch(server) {
    const { min_plies, max_plies } = LENGTHS[this.#length];
    const { seed } = this.#training.progress;
    const query = { kind: this.#kind, min_plies, max_plies, seed, count: FETCHED_AT_ONCE };
    this.#training.queue(this.#choice, await server.puzzles(query));
    const attempt = this.#training.begin(this.#choice);
    if (attempt) return attempt;
    throw inputError("No such puzzle was found in this game. Choose another task or length.");
  }

  /** @param {string} [praise] What to say of the move just made. */
  #play(praise) {
    [this.#answer, this.#wrong] = [undefined, []];
    this.#board.wait();
    this.#say("", praise ?? (this.#attempt ? "" : "Looking for a puzzle…"));
    const work = async (/** @type {Server} */ server) => {
      const attempt = (this.#attempt ??= await this.#fetch(server));
      const { puzzle, moves } = attempt;
      const states = await server.replay({ position: puzzle.position, moves });
      const [{ turn: side }, state] = [states[0], states[moves.length]];
      if (state.result || (moves.length > 0 && isOneMove(puzzle))) this.#note({ done: true });
      const open = !attempt.done && state.turn === side;
      if (open) this.#answer = await server.query(state.position);
      // Puzzles that release 1.4 stored have no task.
      fill(this.#goal, `${puzzle.task ?? sentence(KINDS[puzzle.kind])} Only one move does.`);
      this.#showState(state, side, open, moves.at(-1));
      if (attempt.done) return this.#say("win", attempt.slipped ? "Solved, with help." : "Solved!");
      if (open) return this.#say("win", moves.length === 0 ? "" : `${praise ?? "Right so far."} Go on.`);
      this.#say("win", praise ?? "");
      const [{ best }] = await Promise.all([server.query(state.position), server.pause(REPLY_MILLISECONDS)]);
      this.#note({ moves: [...moves, nextInLine(attempt) ?? /** @type {string} */ (best)] });
      return this.#play(praise);
    };
    const needsDepths = !this.#attempt && this.#length !== "any";
    this.#task.run(work, ({ kind }) => this.#say("", needsDepths && kind === "missing" ? NEEDS_DEPTHS : ""));
  }

  /** @param {string} move */
  #judge(move) {
    const [attempt, answer] = [this.#attempt, this.#answer];
    const scored = answer?.moves.find((each) => each.move === move);
    if (!attempt || !answer || !scored) return;
    const moves = [...attempt.moves, move];
    if (scored.value === answer.value) {
      // The move counts before the server answers, since the player may be off to the next by then.
      this.#note({ moves, done: isOneMove(attempt.puzzle) || scored.plies === 1 });
      const slower =
        scored.plies !== answer.plies &&
        ![scored.plies, answer.plies].includes(null) &&
        `${move} wins too, but in ${scored.plies} plies, where ${answer.best} takes ${answer.plies}.`;
      this.#play(`${slower || `${move} is right.`} ${sentence(scored.words.fifty_moves)}`.trim());
      return;
    }
    [this.#answer, this.#wrong] = [undefined, [move]];
    this.#note({ slipped: true });
    this.#say("loss", `${move} is wrong.`);
    this.#task.run(async (server) => {
      const states = await server.replay({ position: attempt.puzzle.position, moves });
      const after = states[moves.length];
      const reply = after.result ? undefined : await server.queryInFull(after.position);
      this.#wrong = [move, ...(reply?.line ?? [])];
      this.#showState(after, states[0].turn, false, move);
      this.#board.pointAt(reply?.best ?? "");
      this.#say("loss", refutation(scored, after, reply));
    });
  }

  #showSolution() {
    const best = this.#answer && this.#attempt && (nextInLine(this.#attempt) ?? this.#answer.best);
    if (!best) return;
    this.#note({ slipped: true });
    this.#board.cancelMove();
    this.#board.pointAt(best);
    this.#say("", `Play ${best}.`);
  }

  #openInExplore() {
    if (!this.#attempt) return;
    const { puzzle, moves, done } = this.#attempt;
    // Explore shows the value of every move.
    if (!done) this.#note({ slipped: true });
    const played = [...moves, ...this.#wrong];
    const at = String(moves.length + Math.min(this.#wrong.length, 1));
    const record = `${puzzle.position}\n${played.join(" ")}`;
    goTo(link("explore", this.#game, played.length > 0 ? { at, record } : { position: puzzle.position }));
  }

  /** @type {(state: State, side: Color, open: boolean, last?: string) => void} */
  #showState(state, side, open, last) {
    const names = { [side]: "You", [opposite(side)]: "Best defence" };
    const solved = this.#attempt?.done ? "This puzzle is solved." : "";
    const closed = this.#wrong.length > 0 ? "Take the move back to try again." : solved;
    this.#board.show(state, { open, near: side, names, last, closed });
  }

  #showRetry() {
    enable(this.#retry, this.#wrong.length > 0 || this.#board.pending !== "");
  }

  /** @type {(tone: Outcome | "", text: string) => void} */
  #say(tone, text) {
    const attempt = this.#attempt;
    fill(this.#feedback, text && html("p", { class: tone }, text));
    showPlainMoves(this.#moves, [...(attempt?.moves ?? []), ...this.#wrong.slice(0, 1)]);
    this.#showRetry();
    enable(this.#reveal, this.#answer !== undefined);
    enable(this.#explore, attempt !== undefined);
    this.#retry.classList.toggle("primary", this.#wrong.length > 0);
    this.#next.classList.toggle("primary", attempt?.done ?? false);
    this.#showScore();
  }

  #showScore() {
    const { streak, best } = this.#training.progress;
    /** @param {string} [choice] */
    const share = (choice) => {
      const { solved, tried } = this.#training.score(choice);
      return `${solved} of ${tried}`;
    };
    const figures = {
      "Solved at the first try": share(),
      "Of this task and length": share(this.#choice),
      "In a row": String(streak),
      "Most in a row": String(best),
    };
    const rows = Object.entries(figures).map(([name, figure]) => [
      html("dt", {}, name),
      html("dd", {}, figure),
    ]);
    fill(this.#score, ...rows.flat());
  }
}
