// What Explore works on, and keeps: a record, whose moves are fixed, or a board, whose first line grows.
import { link } from "./address.js";
import { numberOf, recordText, variationOf } from "./record.js";
import { newKept, Shelf } from "./storage.js";
import { Branch } from "./tree.js";

/**
 * @typedef {object} Content
 * @property {string} start
 * @property {Variation} played
 * @property {boolean} fixed
 * @property {string[]} numbers
 * @property {Tags} tags
 * @property {string} result
 * @property {string} title
 * @property {Doubt[]} doubts
 * @property {string} [origin] Its text when it was first opened, by which it is known again.
 * @property {{list: string, index: number, count: number}} [source] Its place in a pasted list.
 * @typedef {Content & import("./storage.js").Kept} Stored
 */

/** Of each kind, so that no number of boards pushes out a record. */
const CAPACITY = 50;

export class Study {
  root = new Branch();
  /** @type {Branch | undefined} A record's last position. */
  #end;

  /** @param {Stored} stored */
  constructor(stored) {
    this.stored = stored;
    const end = this.root.graft(stored.played);
    if (stored.fixed) this.#end = end;
  }

  /** @param {string} start */
  static board(start) {
    const blank = { numbers: [], tags: [], result: "*", title: "", doubts: [] };
    return new Study({ ...newKept(), ...blank, start, played: { steps: [] }, fixed: false });
  }

  /** @param {GameRecord} record */
  static of({ position, moves, tree }) {
    const numbers = tree.played.steps.map(({ number = "" }) => number);
    const study = new Study({ ...newKept(), ...tree, start: position, numbers, fixed: moves.length > 0 });
    study.stored.origin = study.text;
    return study;
  }

  /** The root, and the position after each of the game's own moves. */
  get main() {
    return this.root.line(this.#end);
  }

  get end() {
    return this.#end ?? /** @type {Branch} */ (this.main.at(-1));
  }

  get played() {
    return this.root.children[0]?.toVariation(this.#end) ?? this.stored.played;
  }

  get text() {
    return recordText({ ...this.stored, played: this.played });
  }

  /** Without what was tried. */
  get mainText() {
    return recordText({ ...this.stored, played: variationOf(this.end.path.map(({ move }) => move)) });
  }

  /** @param {Branch} branch */
  numberOf(branch) {
    return numberOf(this.stored.numbers, branch.ply - 1);
  }

  /**
   * The last position of the game itself on the way to a branch.
   * @param {Branch} branch
   */
  forkOf(branch) {
    const { main } = this;
    return branch.path.findLast((each) => main[each.ply] === each) ?? this.root;
  }

  /**
   * "9,a4,b2": so many moves of the game, and then those of a variation.
   * @param {Branch} branch
   */
  placeOf(branch) {
    const { ply } = this.forkOf(branch);
    return [ply, ...branch.path.slice(ply).map(({ move }) => move)].join();
  }

  /**
   * As far as the place exists. Without one, the end of the game.
   * @param {string | null | undefined} place
   */
  branchAt(place) {
    const [plies, ...moves] = (place || "end").split(",");
    let branch = this.main[Number(plies)] ?? this.end;
    moves.every((move) => branch !== (branch = branch.child(move) ?? branch));
    return branch;
  }

  /**
   * @param {Game} game
   * @param {Branch} branch
   * @param {string} [pending]
   */
  link(game, branch, pending) {
    return this.root.children.length === 0
      ? link("explore", game, { position: this.stored.start, pending })
      : link("explore", game, { at: this.placeOf(branch), pending, record: this.text });
  }
}

export class Studies {
  /** @param {Game} game */
  constructor(game) {
    /** @type {Shelf<Stored>} */
    this.records = new Shelf("records", game, CAPACITY);
    /** @type {Shelf<Stored>} */
    this.boards = new Shelf("boards", game, CAPACITY);
  }

  /** @param {string | undefined} id */
  get(id) {
    const stored = this.records.get(id) ?? this.boards.get(id);
    return stored && new Study(stored);
  }

  #all() {
    return [...this.records.all(), ...this.boards.all()].sort((a, b) => b.changed - a.changed);
  }

  newest() {
    return this.get(this.#all()[0]?.id);
  }

  /** @param {Study} study */
  save(study) {
    const { stored } = study;
    stored.played = study.played;
    (stored.fixed ? this.records : this.boards).put(stored);
  }

  /**
   * The one that is kept of this very game, with all that has been tried in it since.
   * @param {string} text
   */
  known(text) {
    const stored = this.#all().find(
      (each) => recordText(each) === text || (each.fixed && each.origin === text),
    );
    return stored && new Study(stored);
  }

  /**
   * Keeps a study that has just been opened, and returns it or the one that was kept of it before.
   * @param {Study} study
   */
  admit(study) {
    const admitted = this.known(study.text) ?? study;
    const { source, doubts } = study.stored;
    if (source) Object.assign(admitted.stored, { source, doubts });
    if (admitted === study || source) this.save(admitted);
    return admitted;
  }
}
