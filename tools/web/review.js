// The card of the game in Explore: who played, how it went, and its moves.
import { fill, html, refill } from "./dom.js";
import { graph } from "./graph.js";
import { moveList, showMoves } from "./moves.js";
import { commandLines } from "./notice.js";
import { occasionText, scoreText } from "./tags.js";
import { Task } from "./task.js";
import { variationOf } from "./tree.js";
import { card, textButton } from "./widgets.js";
import { numberText } from "./words.js";

/**
 * Offers the command that builds the tables that an analysis lacks.
 * @type {(moves: JudgedMove[], remedy: Remedy, retry: () => unknown) => HTMLElement}
 */
function judgingOffer(moves, remedy, retry) {
  const title = moves.every(({ value }) => value === "unknown") ? "Judge the moves" : "Judge the other moves";
  const lines = html("div", {}, ...commandLines("This builds their tables", remedy, retry));
  return html("details", { class: "notice missing remedy" }, html("summary", {}, title), lines);
}

export class Review {
  /** @type {import("./study.js").Study | undefined} */
  #study;
  /** @type {string[]} */
  #cursor = [];
  /** @type {Analysis | undefined} The analysis of the game as it stands, never of an earlier version. */
  #analysis;
  /** @type {JudgedMove[]} The last analysis, as far as the moves have not changed since. */
  #judged = [];
  /** The last request for an analysis, as JSON. */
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
   * @param {(moves: string[]) => unknown} go
   * @param {{above: HTMLElement, below: HTMLElement}} extras
   */
  constructor(game, lifetime, go, { above, below }) {
    this.#task = new Task(game, lifetime);
    this.#go = go;
    const analysis = html("div", { class: "analysis" }, this.#summary, this.#task.element);
    this.element = card("Game", this.#tags, above, this.#graph, analysis, this.#moves, below);
    this.element.classList.add("grow");
  }

  /**
   * @param {import("./study.js").Study} study
   * @param {string[]} cursor
   */
  show(study, cursor) {
    const { main } = study;
    const request = JSON.stringify(study.request(variationOf(main)));
    const isSameStart = study.stored.start === this.#study?.stored.start;
    [this.#study, this.#cursor] = [study, cursor];
    if (request !== this.#analysed) {
      const changed = this.#judged.findIndex(({ move }, index) => !isSameStart || move !== main[index]);
      if (changed >= 0) this.#judged = this.#judged.slice(0, changed);
      this.#analysed = request;
      this.analyse();
    }
    this.#draw();
  }

  analyse() {
    this.#analysis = undefined;
    if (!this.#study?.main.length) this.#task.cancel();
    else {
      const work = async (/** @type {import("./api.js").Server} */ server) => {
        this.#showSummary();
        this.#analysis = await server.analyze(JSON.parse(this.#analysed));
        this.#judged = this.#analysis.moves;
        this.#showSummary();
        this.#draw();
      };
      this.#task.run(work, () => this.#showSummary());
    }
    this.#showSummary();
  }

  /** Whether moves are not judged for want of tables. */
  get lacksTables() {
    return Boolean(this.#analysis?.missing);
  }

  #showSummary() {
    const [study, analysis] = [this.#study, this.#analysis];
    if (!study?.main.length || this.#task.failed) return refill(this.#summary);
    if (!analysis) return refill(this.#summary, html("p", { class: "pending" }, "Analysing…"));
    const { verdict, decisive, moves, missing } = analysis;
    const inaccuracies = moves.filter(({ inaccuracy }) => inaccuracy).length;
    const settled = !decisive && inaccuracies > 0 && ` ${inaccuracies} settled for a worse ending.`;
    const goToMistake = () => this.#study && this.#go(this.#study.main.slice(0, (decisive ?? 1) - 1));
    const mistake = decisive !== null && textButton("See the mistake", goToMistake, "mistake");
    return refill(
      this.#summary,
      html("p", {}, numberText(verdict), settled, " ", mistake),
      missing?.command && judgingOffer(moves, /** @type {Remedy} */ (missing), () => this.analyse()),
    );
  }

  #draw() {
    const [study, cursor, judged] = [this.#study, this.#cursor, this.#judged];
    if (!study) return;
    const { main, tree, stored, sides } = study;
    const { numbers } = stored;
    const goToPly = (/** @type {number} */ ply) => this.#go(main.slice(0, ply));
    const isKnown = judged.some(({ value }) => value !== "unknown");
    fill(this.#tags, occasionText(stored));
    fill(this.#graph, isKnown && graph(judged, study.forkOf(cursor), goToPly, numbers, sides));
    const options = { go: this.#go, judged, numbers, result: scoreText(stored.result) };
    showMoves(this.#moves, tree, main.length, cursor, options);
  }
}
