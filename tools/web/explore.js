// The analysis board: a game with its variations, and what the tables know of each position in it.
import { goTo, link, replacePlace } from "./address.js";
import { ApiError, failureOf } from "./api.js";
import { Branching } from "./branching.js";
import { fill, html, once, refill } from "./dom.js";
import { Editor } from "./editor.js";
import { Lists } from "./lists.js";
import { notice } from "./notice.js";
import { showPaste } from "./paste.js";
import { showRecentStudies } from "./recent.js";
import { isFirstUnknown, startOf, tagOf, variationOf } from "./record.js";
import { Review } from "./review.js";
import { showShare } from "./share.js";
import { forget, keyOf, recall, remember } from "./storage.js";
import { Studies, Study } from "./study.js";
import { Table } from "./table.js";
import { tablebase, wantOf } from "./tablebase.js";
import { Task } from "./task.js";
import { wanted } from "./wants.js";
import { button, card, enable, wholeWords } from "./widgets.js";

/** @typedef {import("./tree.js").Branch} Branch */

/**
 * The whole turn, where a record stops before its capture.
 * @param {string} begun
 * @param {string} capture
 */
function completed(begun, capture) {
  const [move, ...taken] = (begun + capture).split("x");
  return [move, ...taken.sort()].join("x");
}

/** @type {(score: string) => Result | null} */
const recordedResult = (score) =>
  score === "*"
    ? null
    : { winner: score === "1-0" ? "white" : score === "0-1" ? "black" : null, cause: "record" };

export class ExploreView {
  #game;
  #lifetime;
  #studies;
  #lists;
  #table;
  #review;
  /** Finds the study that the address names. */
  #opening;
  /** Until then, the address must stay as it is. */
  #isOpening = true;
  /** Fetches the position at the cursor, and its values. */
  #asking;
  #study = Study.board("start");
  #cursor = this.#study.root;
  /** @type {Branch[]} A perfect line, which the arrows follow even where it leaves the game. */
  #route = [];
  /** @type {Editor | undefined} */
  #editor;
  /** @type {ReturnType<showPaste> | undefined} */
  #pasting;
  #badLink = html("div", { class: "task" });
  #answer = html("div", { class: "answer" });
  #origin = html("div", { class: "origin" });
  #branching = new Branching((branch, changed) => {
    this.#route = [];
    if (changed) this.#studies.save(this.#study);
    this.#go(branch);
  });
  #position = html("code", { class: "position" });
  #right = html("div", { class: "right" });
  #setUp = button("Set up", () => this.#edit(), { icon: "edit" });
  #steps = [
    button("First position", () => this.#go(this.#study.root), { icon: "first", bare: true }),
    button("Previous move", () => this.#table.callOff() || this.#go(this.#cursor.parent), {
      icon: "previous",
      bare: true,
    }),
    button("Next move", () => this.#go(this.#ahead()[0]), { icon: "next", bare: true }),
    button("Last position", () => this.#go(this.#ahead().at(-1)), { icon: "last", bare: true }),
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
    this.#studies = new Studies(game);
    this.#lists = new Lists(game, this.#studies, (study) => this.#open(study));
    this.#table = new Table(game, lifetime, {
      moved: (move) => this.#follow([move], 1),
      begun: () => this.#notePlace(),
      takesArrows: true,
    });
    this.#review = new Review(game, lifetime, (branch) => this.#go(branch), {
      above: this.#origin,
      below: this.#branching.element,
    });
    const tools = html(
      "div",
      { class: "toolbar stacked" },
      button(
        "New",
        once(() => this.#open(Study.board("start"))),
        { icon: "plus" },
      ),
      this.#setUp,
      button("Paste", () => (this.#pasting = showPaste(game, this.#lists)), { icon: "paste" }),
      button(
        "Recent",
        () =>
          showRecentStudies(game, this.#studies, this.#lists, this.#study.stored.id, (study) =>
            this.#open(study),
          ),
        { icon: "recent" },
      ),
      button("Share", () => this.#share(), { icon: "share" }),
    );
    this.#left = html(
      "div",
      { class: "left" },
      this.#review.element,
      card("Position", this.#position, tools),
    );
    this.#panel = html(
      "section",
      { class: "card grow", "aria-label": "Tables" },
      this.#table.status,
      this.#badLink,
      this.#opening.element,
      this.#asking.element,
      this.#answer,
      html("div", { class: "toolbar steps" }, ...this.#steps),
    );
    for (const step of this.#steps) enable(step, false);
    this.#right.append(this.#panel);
    this.element = html("div", { class: "table explore" }, this.#table.element, this.#right, this.#left);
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
    this.#table.wait();
    this.#opening.run(async (server) => {
      const kept = this.#studies.get(id) ?? (record && this.#studies.withText(record));
      if (kept) return this.#use(kept, at ?? (position && "0"), pending);
      if (!record && !position) return this.#resume();
      try {
        return this.#use(await this.#fetchStudy(server, record, position), at, pending);
      } catch (error) {
        if (failureOf(error).kind !== "input") throw error;
        this.#resume();
        return fill(
          this.#badLink,
          notice({ kind: "input", error: `This link is faulty: ${failureOf(error).error}` }),
        );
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
      return this.#studies.admit(Study.of(read));
    }
    if (position === "start") return Study.board(position);
    const [state] = await server.replay({ position, moves: [] });
    return this.#studies.admit(Study.board(startOf(state)));
  }

  /** With what this tab showed last, or else with what was changed last in any. */
  #resume() {
    const last = recall("sessionStorage", `explored/${keyOf(this.#game)}`);
    const study = last ? this.#studies.get(last.id) : this.#studies.newest();
    this.#use(study ?? Study.board("start"), last?.at, last?.pending);
  }

  /** @param {Study} study */
  #open(study) {
    goTo(study.link(this.#game, study.end), study.stored.id);
  }

  /** @type {(study: Study, at?: string, pending?: string) => void} */
  #use(study, at, pending) {
    [this.#study, this.#route, this.#isOpening] = [study, [], false];
    refill(this.#origin, ...this.#lists.originOf(study, this.#opening));
    this.#moveTo(study.branchAt(at), pending);
  }

  /** Takes on what another tab has added, and leaves a study that is deleted. */
  #catchUp() {
    if (this.#editor || this.#isOpening) return;
    const { stored } = this.#study;
    const newer = this.#studies.shelf.latest(stored);
    if (!newer && stored.changed > 0) this.#use(Study.board("start"));
    else if (newer && (newer.changed !== stored.changed || newer.id !== stored.id))
      this.#use(new Study(newer), this.#study.placeOf(this.#cursor), this.#table.pending);
  }

  #notePlace(pending = this.#table.pending) {
    const { id } = this.#study.stored;
    const at = this.#study.placeOf(this.#cursor);
    remember("sessionStorage", `explored/${keyOf(this.#game)}`, { id, at, pending });
    replacePlace(this.#study.link(this.#game, this.#cursor, pending), id);
    const ahead = this.#ahead().length > 0;
    const behind = this.#cursor.parent !== undefined;
    [behind, behind || pending !== "", ahead, ahead].forEach((can, index) => enable(this.#steps[index], can));
  }

  /** The rest of the line that the cursor is on. */
  #ahead() {
    const onRoute = this.#route.indexOf(this.#cursor);
    return onRoute < 0 ? this.#cursor.line(this.#study.end).slice(1) : this.#route.slice(onRoute + 1);
  }

  /**
   * The user's step. Back then returns to a link that had yet to open.
   * @param {Branch | undefined} branch
   */
  #go(branch) {
    if (!branch) return;
    if (!this.#isOpening) this.#moveTo(branch);
    else goTo(this.#study.link(this.#game, branch), this.#study.stored.id);
  }

  /** @type {(branch: Branch, pending?: string) => void} */
  #moveTo(branch, pending = "") {
    const study = this.#study;
    this.#cursor = branch;
    if (!this.#route.includes(branch)) this.#route = [];
    this.#notePlace(pending);
    this.#review.show(study, branch);
    this.#branching.show(study, branch);
    this.#table.wait();
    this.#answer.inert = !this.#answer.matches(":focus-within");
    this.#answer.ariaBusy = "true";
    fill(this.#badLink);
    let retried = false;
    const work = async (/** @type {import("./api.js").Server} */ server) => {
      // A solve may have run in between.
      if (retried && this.#review.lacksTables) this.#review.analyse();
      retried = true;
      if (!branch.state) {
        const line = (this.#ahead().at(-1) ?? branch).path;
        const states = await server.replay({
          position: study.stored.start,
          moves: line.map(({ move }) => move),
        });
        [study.root, ...line].forEach((each, ply) => (each.state = states[ply]));
      }
      const state = /** @type {State} */ (branch.state);
      const { tags } = study.stored;
      const names = isFirstUnknown(tags) ? {} : { black: tagOf(tags, "Black"), white: tagOf(tags, "White") };
      const result = state.result ?? (branch === study.end ? recordedResult(study.stored.result) : null);
      this.#table.show(state, {
        open: true,
        near: "black",
        sides: study.sides,
        names,
        last: branch.move,
        pending,
        result,
      });
      fill(this.#position, ...wholeWords(state.position));
      const unfinished = recall("sessionStorage", this.#setUpKey);
      if (unfinished?.address === study.link(this.#game, branch)) return this.#edit(unfinished.draft);
      const answer = state.result ? undefined : await server.queryInFull(state.position);
      return this.#showAnswer(branch, state, server.signal, answer);
    };
    this.#asking.run(work, () => {
      refill(this.#answer);
      if (branch.state) return;
      this.#table.clear();
      fill(this.#position);
    });
  }

  /** @type {(branch: Branch, state: State, wanting: AbortSignal, answer?: Answer) => void} */
  #showAnswer(branch, state, wanting, answer) {
    [this.#answer.inert, this.#answer.ariaBusy] = [false, "false"];
    if (!answer)
      return refill(
        this.#answer,
        html("p", { class: "empty" }, "The game is over. Step back to see each move’s value."),
      );
    const want = wantOf(this.#game, answer);
    const retry = () => {
      this.#review.analyse();
      this.#go(branch);
    };
    const offer = want && wanted(this.#game, wanting, ...want, retry, state.position);
    const parts = tablebase(answer, state.turn, this.#study.sides, offer, {
      follow: (moves, steps) => branch === this.#cursor && this.#follow(moves, steps),
      preview: (move) => branch === this.#cursor && this.#table.pointAt(move),
    });
    refill(this.#answer, ...parts);
    return this.#table.mark(answer.moves);
  }

  /**
   * @param {string[]} moves To add at the cursor.
   * @param {number} steps How many of them to make.
   */
  #follow(moves, steps) {
    if (this.#study.stored.fixed && this.#study.end === this.#study.root) {
      // PGN has no place for a variation in a game without moves.
      const board = Study.board(this.#study.stored.start);
      const branch = board.root.graft(variationOf(moves)).path[steps - 1];
      this.#studies.save(board);
      goTo(board.link(this.#game, branch), board.stored.id);
      return;
    }
    let last = this.#cursor;
    if (last.parent && last.state?.phase === "capturing") {
      moves = [completed(last.move, moves[0]), ...moves.slice(1)];
      last = last.parent;
    }
    const before = this.#study.text;
    const line = [last, ...moves.map((move) => (last = last.add(move)))];
    if (moves.length > 1) this.#route = line;
    if (this.#study.text !== before) this.#studies.save(this.#study);
    this.#go(line[steps]);
  }

  #share() {
    const { pending } = this.#table;
    const moves = this.#cursor.path.map(({ move }) => move);
    if (pending) moves.push(pending);
    showShare(this.#game, {
      address: this.#study.link(this.#game, this.#cursor, pending),
      record: this.#study.text,
      position: { position: this.#study.stored.start, moves },
      hasColors: !isFirstUnknown(this.#study.stored.tags),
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

  /** @param {import("./editor.js").Draft} [draft] Of a Set up that was left unfinished. */
  #edit(draft) {
    const { state } = this.#cursor;
    if (!state || this.#isOpening) return;
    this.#asking.cancel();
    const address = this.#study.link(this.#game, this.#cursor);
    /** @type {Editor} */
    const editor = new Editor(this.#game, this.#lifetime, state, draft, {
      changed: () => {
        remember("sessionStorage", this.#setUpKey, { address, draft: editor.draft });
        this.#table.edit(editor.setup, (point) => editor.paint(point));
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
