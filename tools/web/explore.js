// The analysis board: a game with its variations, and what the tables know of each position in it.
import { goTo, link, replacePlace } from "./address.js";
import { ApiError, failureOf } from "./api.js";
import { VariationTools } from "./variations.js";
import { fill, html, once, refill } from "./dom.js";
import { Editor } from "./editor.js";
import { Lists } from "./lists.js";
import { notice } from "./notice.js";
import { showPaste } from "./paste.js";
import { showRecentStudies } from "./recent.js";
import { Review } from "./review.js";
import { showShare } from "./share.js";
import { forget, keyOf, recall, remember } from "./storage.js";
import { Studies, Study } from "./study.js";
import { GameBoard } from "./gameboard.js";
import { missingKind, showInStages, tablebase } from "./tablebase.js";
import { tagOf } from "./tags.js";
import { Task } from "./task.js";
import { beginsWith, variationOf } from "./tree.js";
import { remedyOffer } from "./remedies.js";
import { button, card, enable, toolbar, wholeWords } from "./widgets.js";
import { winnerText } from "./words.js";

const GAME_OVER = "The game is over. Step back to see each move’s value.";

/**
 * The whole turn, where a record stops before its capture.
 * @param {string} begun
 * @param {string} capture
 */
function completed(begun, capture) {
  const [move, ...taken] = (begun + capture).split("x");
  return [move, ...taken.sort()].join("x");
}

/**
 * The result of a record that stops before the rules end the game.
 * @type {(score: string, sides: Sides) => ShownResult | null}
 */
function recordedResult(score, sides) {
  const winner = score === "1-0" ? "white" : score === "0-1" ? "black" : null;
  return score === "*" ? null : { winner, words: `${winnerText(winner, sides)}: the game ended here` };
}

export class ExploreView {
  #game;
  #lifetime;
  #studies;
  #lists;
  #board;
  #review;
  /** Finds the study that the address names. */
  #opening;
  /** The address must stay as it is until the study that it names is open. */
  #isOpening = true;
  /** Fetches the position at the cursor, and its values. */
  #asking;
  /** Fetches the study's PGN for the address. If that fails the address keeps the PGN that it has. */
  #linking;
  #study = Study.board();
  /** @type {string[]} The moves that lead to the position on the board. */
  #cursor = [];
  /** The part of a move that the address names, which the board has only once its position has come. */
  #pending = "";
  /** @type {{moves: string[], states: State[]}} The last line that the server replayed. */
  #replayed = { moves: [], states: [] };
  /** @type {{from: number, moves: string[]} | undefined} The arrows follow this line even where it leaves the game. */
  #perfectLine;
  /** @type {Editor | undefined} */
  #editor;
  /** @type {ReturnType<showPaste> | undefined} */
  #pasting;
  #badLink = html("div", { class: "task" });
  #answer = html("div", { class: "answer" });
  #origin = html("div", { class: "origin" });
  #variationTools = new VariationTools((moves, changed) => {
    this.#perfectLine = undefined;
    if (changed) this.#save();
    this.#go(moves);
  });
  #position = html("code", { class: "position" });
  #right = html("div", { class: "right" });
  #setUp = button("Set up", () => this.#edit(), { icon: "edit" });
  #steps = [
    button("First position", () => this.#go([]), { icon: "first", bare: true }),
    button("Previous move", () => this.#stepBack(), { icon: "previous", bare: true }),
    button("Next move", () => this.#stepOn(), { icon: "next", bare: true }),
    button("Last position", () => this.#go(this.#line), { icon: "last", bare: true }),
  ];
  #panel;
  #left;

  /**
   * @param {Game} game
   * @param {AbortSignal} lifetime
   */
  constructor(game, lifetime) {
    this.#game = game;
    this.#lifetime = lifetime;
    this.#opening = new Task(game, lifetime);
    this.#asking = new Task(game, lifetime);
    this.#linking = new Task(game, lifetime);
    this.#studies = new Studies(game);
    const open = (/** @type {Study} */ study) => this.#open(study);
    this.#lists = new Lists(game, this.#studies, open);
    this.#board = new GameBoard(game, lifetime, {
      moved: (move) => this.#follow([move], 1),
      begun: () => this.#notePlace(),
      takesArrows: true,
    });
    this.#review = new Review(game, lifetime, (moves) => this.#go(moves), {
      above: this.#origin,
      below: this.#variationTools.element,
    });
    const startAnew = once(() => open(Study.board()));
    const showRecent = () => showRecentStudies(game, this.#studies, this.#lists, this.#study.stored.id, open);
    const tools = toolbar(
      button("New", startAnew, { icon: "plus" }),
      this.#setUp,
      button("Paste", () => (this.#pasting = showPaste(game, this.#lists)), { icon: "paste" }),
      button("Recent", showRecent, { icon: "recent" }),
      button("Share", () => this.#share(), { icon: "share" }),
    );
    const position = card("Position", this.#position, tools);
    this.#left = html("div", { class: "left" }, this.#review.element, position);
    this.#panel = html(
      "section",
      { class: "card grow", "aria-label": "Tables" },
      this.#board.status,
      this.#badLink,
      this.#opening.element,
      this.#asking.element,
      this.#answer,
      html("div", { class: "toolbar steps" }, ...this.#steps),
    );
    for (const step of this.#steps) enable(step, false);
    this.#right.append(this.#panel);
    this.element = html("div", { class: "board-view explore" }, this.#board.element, this.#right, this.#left);
    addEventListener("keydown", (event) => this.#key(event), { signal: lifetime });
    addEventListener("stored", () => this.#catchUp(), { signal: lifetime });
  }

  /** @param {import("./address.js").Place} place */
  show({ id, parameters }) {
    const [at, pending, record, position] = ["at", "pending", "record", "position"].map(
      (name) => parameters.get(name) ?? undefined,
    );
    this.#isOpening = true;
    this.#stopEditing();
    this.#asking.cancel();
    this.#linking.cancel();
    this.#board.wait();
    this.#opening.run(async (server) => {
      const kept = this.#studies.get(id);
      if (kept) return this.#use(kept, at ?? (position && "0"), pending, record);
      if (!record && !position) return this.#resume();
      try {
        return this.#use(await this.#fetchStudy(server, record, position), at, pending, record);
      } catch (error) {
        const fault = `This link is faulty: ${failureOf(error, "input").error}`;
        this.#resume();
        return fill(this.#badLink, notice({ kind: "input", error: fault }));
      }
    });
  }

  /** @param {File[]} files */
  take(files) {
    if (this.#pasting?.lifetime.aborted !== false) this.#pasting = showPaste(this.#game, this.#lists);
    this.#pasting.readFiles(files);
  }

  /** @type {(server: import("./api.js").Server, record?: string, position?: string) => Promise<Study>} */
  async #fetchStudy(server, record, position = "start") {
    if (record) {
      const [read] = await server.read(record);
      if ("error" in read) throw new ApiError(read);
      return (await this.#studies.boardOf(server, record, read.tree)) ?? this.#studies.add(Study.of(read));
    }
    if (position === "start") return Study.board();
    const [state] = await server.replay({ position, moves: [] });
    return this.#studies.add(Study.board(state));
  }

  /** Opens the study that this tab showed last, or else the one that was changed last in any tab. */
  #resume() {
    const last = recall("sessionStorage", `explored/${keyOf(this.#game)}`);
    const id = last ? last.id : this.#studies.collection.newest()?.id;
    this.#use(this.#studies.get(id) ?? Study.board(), last?.at, last?.pending);
  }

  /** @param {Study} study */
  #open(study) {
    goTo(study.link(this.#game, study.main), study.stored.id);
  }

  /** @type {(study: Study, at?: string, pending?: string, pgn?: string) => void} */
  #use(study, at, pending, pgn = "") {
    [this.#study, this.#perfectLine, this.#isOpening] = [study, undefined, false];
    this.#replayed = { moves: [], states: [] };
    study.pgn = pgn;
    refill(this.#origin, ...this.#lists.originOf(study, this.#opening));
    this.#moveTo(study.movesTo(at), pending);
    this.#renewLink();
  }

  #save() {
    this.#studies.save(this.#study);
    this.#renewLink();
  }

  #renewLink() {
    const study = this.#study;
    if (this.#isOpening) return;
    this.#linking.run(async (server) => {
      study.pgn = await server.pgn(study.request());
      this.#notePlace(this.#pending);
    });
  }

  /** Takes on what another tab has added, and leaves a study that is deleted. */
  #catchUp() {
    if (this.#editor || this.#isOpening) return;
    const { stored } = this.#study;
    const newer = this.#studies.collection.latest(stored);
    if (!newer && stored.changed > 0) this.#use(Study.board());
    else if (newer && (newer.changed !== stored.changed || newer.id !== stored.id))
      this.#use(new Study(newer), this.#study.placeOf(this.#cursor), this.#board.pending, this.#study.pgn);
  }

  #notePlace(pending = this.#board.pending) {
    this.#pending = pending;
    const { id } = this.#study.stored;
    const at = this.#study.placeOf(this.#cursor);
    remember("sessionStorage", `explored/${keyOf(this.#game)}`, { id, at, pending });
    replacePlace(this.#study.link(this.#game, this.#cursor, pending), id);
    const ahead = this.#line.length > this.#cursor.length;
    const behind = this.#cursor.length > 0;
    [behind, behind || pending !== "", ahead, ahead].forEach((can, index) => enable(this.#steps[index], can));
  }

  /** The line that the cursor is on, from the start to its end. */
  get #line() {
    return this.#perfectLine?.moves ?? this.#study.lineThrough(this.#cursor);
  }

  /** The position at the cursor, once the server has given it. */
  get #state() {
    const { moves, states } = this.#replayed;
    return beginsWith(moves, this.#cursor) ? states.at(this.#cursor.length) : undefined;
  }

  /**
   * Goes where the user steps. If a link has yet to open, Back then returns to it.
   * @param {string[]} moves
   */
  #go(moves) {
    if (!this.#isOpening) this.#moveTo(moves);
    else goTo(this.#study.link(this.#game, moves), this.#study.stored.id);
  }

  #stepBack() {
    if (!this.#board.cancelMove()) this.#go(this.#cursor.slice(0, -1));
  }

  #stepOn() {
    this.#go(this.#line.slice(0, this.#cursor.length + 1));
  }

  /** @type {(cursor: string[], pending?: string) => void} */
  #moveTo(cursor, pending = "") {
    const study = this.#study;
    const { firstPlayer, sides } = study;
    this.#cursor = cursor;
    const perfect = this.#perfectLine;
    if (perfect && (cursor.length < perfect.from || !beginsWith(perfect.moves, cursor)))
      this.#perfectLine = undefined;
    this.#notePlace(pending);
    this.#review.show(study, cursor);
    this.#variationTools.show(study, cursor);
    this.#board.wait();
    this.#answer.inert = !this.#answer.matches(":focus-within");
    this.#answer.ariaBusy = "true";
    fill(this.#badLink);
    let retried = false;
    const work = async (/** @type {import("./api.js").Server} */ server) => {
      // A solve may have run in between.
      if (retried && this.#review.lacksTables) this.#review.analyse();
      if (retried) this.#renewLink();
      retried = true;
      const { start, tags, result: score } = study.stored;
      if (!this.#state) {
        const moves = this.#line;
        const states = await server.replay({ position: start, moves }, { first_player: firstPlayer });
        this.#replayed = { moves, states };
      }
      const state = /** @type {State} */ (this.#state);
      const names = firstPlayer ? {} : { black: tagOf(tags, "Black"), white: tagOf(tags, "White") };
      const result = cursor.join() === study.main.join() ? recordedResult(score, sides) : null;
      const last = cursor.at(-1);
      this.#board.show(state, { open: true, near: "black", sides, names, last, pending, result });
      fill(this.#position, ...wholeWords(state.position));
      const unfinished = recall("sessionStorage", this.#setUpKey);
      if (unfinished?.place === this.#setUpPlace) return this.#edit(unfinished.draft);
      const show = (/** @type {Answer | undefined} */ answer) =>
        this.#showAnswer(cursor, state, server.signal, answer);
      return state.result
        ? show(undefined)
        : showInStages(this.#game, server, state.position, firstPlayer, show);
    };
    this.#asking.run(work, () => {
      refill(this.#answer);
      if (this.#state) return;
      this.#board.clear();
      fill(this.#position);
    });
  }

  /** @type {(cursor: string[], state: State, lifetime: AbortSignal, answer?: Answer) => void} */
  #showAnswer(cursor, state, lifetime, answer) {
    [this.#answer.inert, this.#answer.ariaBusy] = [false, "false"];
    if (!answer) return refill(this.#answer, html("p", { class: "empty" }, GAME_OVER));
    const missing = missingKind(this.#game, answer);
    const retry = () => {
      this.#review.analyse();
      this.#go(cursor);
    };
    const offer = missing && remedyOffer(this.#game, lifetime, ...missing, retry, state.position);
    const parts = tablebase(answer, state.turn, this.#study.sides, offer, {
      follow: (moves, steps) => cursor === this.#cursor && this.#follow(moves, steps),
      preview: (move) => cursor === this.#cursor && this.#board.pointAt(move),
      findLine: () =>
        cursor === this.#cursor &&
        this.#asking.run(async (server) => {
          const { line = [] } = await server.query(state.position, { line: true });
          if (line.length > 0) this.#follow(line, 1);
        }),
    });
    refill(this.#answer, ...parts);
    return this.#board.mark(answer.moves);
  }

  /**
   * Adds moves at the cursor, and makes the first `steps` of them.
   * @type {(moves: string[], steps: number) => void}
   */
  #follow(moves, steps) {
    const study = this.#study;
    if (study.stored.fixed && study.main.length === 0) {
      // PGN has no place for a variation in a game without moves.
      const board = Study.board(this.#state);
      board.merge([], variationOf(moves));
      this.#studies.save(board);
      goTo(board.link(this.#game, moves.slice(0, steps)), board.stored.id);
      return;
    }
    const before = [...this.#cursor];
    const begun = this.#state?.phase === "capturing" && before.pop();
    if (begun) moves = [completed(begun, moves[0]), ...moves.slice(1)];
    if (moves.length > 1) this.#perfectLine = { from: before.length, moves: [...before, ...moves] };
    if (study.merge(before, variationOf(moves))) this.#save();
    this.#go([...before, ...moves.slice(0, steps)]);
  }

  #share() {
    const [study, cursor, { pending }] = [this.#study, this.#cursor, this.#board];
    showShare(this.#game, {
      record: study.request(),
      linkTo: (pgn) => study.link(this.#game, cursor, pending, pgn),
      position: { position: study.stored.start, moves: pending ? [...cursor, pending] : cursor },
      hasColors: !study.firstPlayer,
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (document.querySelector("dialog") || event.defaultPrevented || event.altKey || event.metaKey) return;
    if (this.#editor) {
      if (event.key === "Escape" && !this.#editor.isPainted) this.#leaveEditor();
      return;
    }
    const step = ["Home", "ArrowLeft", "ArrowRight", "End"].indexOf(event.key);
    if (step < 0 || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    this.#steps[step].click();
  }

  get #setUpKey() {
    return `setup/${keyOf(this.#game)}`;
  }

  /** Names the position from which a Set up begins, so that a reload can go on with it. */
  get #setUpPlace() {
    return [this.#study.stored.start, ...this.#cursor].join();
  }

  /** @param {import("./editor.js").Draft} [draft] What an unfinished Set up had so far. */
  #edit(draft) {
    const state = this.#state;
    if (!state || this.#isOpening) return;
    this.#asking.cancel();
    const place = this.#setUpPlace;
    /** @type {Editor} */
    const editor = new Editor(this.#game, this.#lifetime, state, draft, {
      changed: () => {
        remember("sessionStorage", this.#setUpKey, { place, draft: editor.draft });
        this.#board.edit(editor.setup, (point) => editor.paint(point));
      },
      done: (position) => this.#leaveEditor(position),
    });
    this.#editor = editor;
    this.#left.inert = true;
    this.element.classList.add("editing");
    fill(this.#right, editor.element);
    editor.check();
    editor.element.querySelector("input")?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  #stopEditing() {
    if (!this.#editor) return;
    this.#editor.close();
    this.#editor = undefined;
    this.#left.inert = false;
    this.element.classList.remove("editing");
    fill(this.#right, this.#panel);
    this.#setUp.focus({ preventScroll: true });
  }

  /** @param {string} [position] */
  #leaveEditor(position) {
    forget("sessionStorage", this.#setUpKey);
    this.#stopEditing();
    if (position) goTo(link("explore", this.#game, { position }));
    else this.#go(this.#cursor);
  }
}
