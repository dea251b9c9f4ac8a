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
    const fixed = moves.length > 0 || tree.result !== "*" || Boolean(tree.played.notes);
    const study = new Study({ ...newKept(), ...tree, start: position, numbers, fixed });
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
    return (
      this.root.children[0]?.toVariation(this.#end) ?? { notes: this.root.notes || undefined, steps: [] }
    );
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
    return this.root.children.length === 0 && !this.stored.fixed
      ? link("explore", game, { position: this.stored.start, pending })
      : link("explore", game, { at: this.placeOf(branch), pending, record: this.text });
  }
}

/** @param {Stored} stored */
function classOf(stored) {
  if (!stored.fixed) return "board";
  if (recordText(stored) !== stored.origin) return "worked on";
  return (stored.source?.count ?? 1) > 1 ? "still in its list" : "opened";
}

export class Studies {
  /** @param {Game} game */
  constructor(game) {
    /** @type {Shelf<Stored>} */
    this.shelf = new Shelf("studies", game, CAPACITY, classOf);
  }

  /** @param {string | undefined} id */
  get(id) {
    const stored = this.shelf.get(id);
    return stored && new Study(stored);
  }

  newest() {
    return this.get(this.shelf.all()[0]?.id);
  }

  /** @param {string} text */
  withText(text) {
    return this.get(this.shelf.all().find((each) => recordText(each) === text)?.id);
  }

  /** @param {Study} study */
  save(study) {
    study.stored.played = study.played;
    this.shelf.put(study.stored);
  }

  /**
   * Keeps a study that has just been opened. A game that is known is returned with all that was tried in it.
   * @param {Study} study
   */
  admit(study) {
    const { text, stored } = study;
    const earlier = this.shelf.all().find(({ fixed, origin }) => fixed && origin === text);
    const admitted = this.withText(text) ?? this.get(earlier?.id) ?? study;
    admitted.root.graft(stored.played);
    if (stored.source) Object.assign(admitted.stored, { source: stored.source, doubts: stored.doubts });
    this.save(admitted);
    return admitted;
  }
}
