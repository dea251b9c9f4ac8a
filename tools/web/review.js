// The card of the game in Explore: who played, how it went, and its moves.
import { fill, html, refill } from "./dom.js";
import { graph } from "./graph.js";
import { occasionText, scoreText } from "./lists.js";
import { moveList, showMoves } from "./moves.js";
import { commandLines } from "./notice.js";
import { Task } from "./task.js";
import { card } from "./widgets.js";
import { numberText } from "./words.js";

/** @typedef {import("./tree.js").Branch} Branch */

export class Review {
  /** @type {import("./study.js").Study | undefined} */
  #study;
  /** @type {Branch | undefined} */
  #cursor;
  /** @type {Analysis | undefined} Only ever of the game as it is now. */
  #analysis;
  /** @type {JudgedMove[]} Those of the moves that have not changed since the last analysis. */
  #judged = [];
  #analysed = "";
  #tags = html("p", { class: "tags" });
  #graph = html("div", { class: "graph" });
  #summary = html("div", { class: "summary" });
  #moves = moveList();
  #task;
  #go;

  /**
   * @param {Game} game
   * @param {AbortSignal} lifetime
   * @param {(branch: Branch) => unknown} go
   * @param {{above: HTMLElement, below: HTMLElement}} extras
   */
  constructor(game, lifetime, go, { above, below }) {
    this.#task = new Task(game, lifetime);
    this.#go = go;
    const story = html("div", { class: "story" }, this.#summary, this.#task.element);
    this.element = card("Game", this.#tags, above, this.#graph, story, this.#moves, below);
    this.element.classList.add("grow");
  }

  /**
   * @param {import("./study.js").Study} study
   * @param {Branch} cursor
   */
  show(study, cursor) {
    const text = study.mainText;
    const played = study.end.path;
    const isSameStart = study.stored.start === this.#study?.stored.start;
    [this.#study, this.#cursor] = [study, cursor];
    if (text !== this.#analysed) {
      const changed = this.#judged.findIndex(
        ({ move }, index) => !isSameStart || move !== played[index]?.move,
      );
      if (changed >= 0) this.#judged = this.#judged.slice(0, changed);
      this.#analysed = text;
      this.analyse();
    }
    this.#draw();
  }

  analyse() {
    this.#analysis = undefined;
    if (!this.#study?.end.parent) this.#task.cancel();
    else {
      const work = async (/** @type {import("./api.js").Server} */ server) => {
        this.#tell();
        this.#analysis = await server.analyze(this.#analysed);
        this.#judged = this.#analysis.moves;
        this.#tell();
        this.#draw();
      };
      this.#task.run(work, () => this.#tell());
    }
    this.#tell();
  }

  /** Whether moves are not judged for want of tables. */
  get lacksTables() {
    return Boolean(this.#analysis?.missing);
  }

  #tell() {
    const [study, analysis] = [this.#study, this.#analysis];
    if (!study?.end.parent || this.#task.failed) return refill(this.#summary);
    if (!analysis) return refill(this.#summary, html("p", { class: "pending" }, "Analysing…"));
    const { verdict, decisive, moves, missing } = analysis;
    const inaccuracies = moves.filter(({ inaccuracy }) => inaccuracy).length;
    const settled = !decisive && inaccuracies > 0 && ` ${inaccuracies} settled for a worse ending.`;
    const onclick = () => this.#study && this.#go(this.#study.main[(decisive ?? 1) - 1]);
    return refill(
      this.#summary,
      html(
        "p",
        {},
        numberText(verdict),
        settled,
        " ",
        decisive !== null &&
          html("button", { class: "follow", "data-key": "mistake", onclick }, "See the mistake"),
      ),
      missing?.command &&
        html(
          "details",
          { class: "notice missing want" },
          html(
            "summary",
            {},
            moves.every(({ value }) => value === "unknown") ? "Judge the moves" : "Judge the other moves",
          ),
          html(
            "div",
            {},
            ...commandLines("This builds their tables", /** @type {Remedy} */ (missing), () =>
              this.analyse(),
            ),
          ),
        ),
    );
  }

  #draw() {
    const [study, cursor, judged] = [this.#study, this.#cursor, this.#judged];
    if (!study || !cursor) return;
    const { main } = study;
    const numberOf = (/** @type {Branch} */ branch) => study.numberOf(branch);
    const goToPly = (/** @type {number} */ ply) => this.#go(main[ply]);
    const numberAt = (/** @type {number} */ index) => numberText(numberOf(main[index + 1]));
    const isKnown = judged.some(({ value }) => value !== "unknown");
    fill(this.#tags, occasionText(study.stored));
    fill(this.#graph, isKnown && graph(judged, study.forkOf(cursor).ply, goToPly, numberAt, study.sides));
    const result = scoreText(study.stored.result);
    showMoves(this.#moves, main.slice(1), { cursor, go: this.#go, judged, numberOf, result });
  }
}
