// What Explore works on, and keeps: a record, whose moves are fixed, or a board, whose first line grows.
import { link } from "./address.js";
import { isFirstUnknown, numberOf, numbersFrom, recordText, startOf, tagOf, variationOf } from "./record.js";
import * as shapes from "./shapes.js";
import { newKept, Shelf } from "./shelf.js";
import { Branch } from "./tree.js";
import { COLOR_NAMES, sidesInOrder } from "./words.js";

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
 * @property {{list: string, index: number, count: number, reading?: ReadingOptions}} [source] Its place in a pasted
 * list, and how it was read.
 * @typedef {Content & import("./store.js").Kept} Stored
 */

/**
 * Earlier releases wrote the guess at who began into the tags as a fact, and kept a doubt beside it.
 * @type {(stored: Stored) => Stored}
 */
function withoutGuess(stored) {
  const { tags, doubts, source } = stored;
  if (source?.reading || isFirstUnknown(tags) || !doubts.some(({ option }) => option === "first"))
    return stored;
  const text = "Nothing says which colour moved first";
  return {
    ...stored,
    tags: [...tags.filter(([name]) => !["SetUp", "FEN", "Position"].includes(name)), ["First", "?"]],
    doubts: [
      ...["white", "black"].map((value) => ({ text, option: "first", value })),
      ...doubts.filter(({ option }) => option !== "first"),
    ],
  };
}

export class Study {
  root = new Branch();
  /** @type {Branch | undefined} A record's last position. */
  #end;

  /** @param {Stored} stored */
  constructor(stored) {
    this.stored = withoutGuess(stored);
    const end = this.root.graft(stored.played);
    if (stored.fixed) this.#end = end;
  }

  /** @param {string} start */
  static board(start) {
    const blank = { numbers: numbersFrom(start), tags: [], result: "*", title: "", doubts: [] };
    return new Study({ ...newKept(), ...blank, start, played: { steps: [] }, fixed: false });
  }

  /** @param {GameRecord} record */
  static of(record) {
    const { moves, tree } = record;
    const start = startOf(record);
    const numbers =
      moves.length > 0 ? tree.played.steps.map(({ number = "" }) => number) : numbersFrom(start);
    const fixed = moves.length > 0 || tree.result !== "*" || Boolean(tree.played.notes);
    const study = new Study({ ...newKept(), ...tree, start, numbers, fixed });
    study.stored.origin = study.text;
    return study;
  }

  /** @returns {Sides} */
  get sides() {
    if (!isFirstUnknown(this.stored.tags)) return COLOR_NAMES;
    return sidesInOrder(this.stored.start.includes("turn=white") ? "white" : "black");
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

/** @type {import("./shapes.js").Shape} */
const isVariation = shapes.fields({
  notes: shapes.optional(shapes.text),
  steps: shapes.listOf(
    shapes.fields({
      move: shapes.text,
      notes: shapes.optional(shapes.text),
      alternatives: shapes.optional(shapes.listOf((each) => isVariation(each))),
      faults: shapes.optional(shapes.listOf(shapes.fields({ text: shapes.text, error: shapes.text }))),
    }),
  ),
});

export const isStudy = shapes.fields({
  start: shapes.text,
  played: isVariation,
  fixed: shapes.oneOf(true, false),
  numbers: shapes.listOf(shapes.text),
  tags: shapes.listOf(shapes.fields({ 0: shapes.text, 1: shapes.text })),
  result: shapes.text,
  title: shapes.text,
  doubts: shapes.listOf(shapes.fields({ text: shapes.text, option: shapes.text, value: shapes.text })),
  origin: shapes.optional(shapes.text),
  source: shapes.optional(shapes.fields({ list: shapes.text, index: shapes.count, count: shapes.count })),
});

/** @param {{played: Variation}} game */
const movesOf = ({ played }) => played.steps.map(({ move }) => move).join();

/**
 * Whether two readings are of one game, whoever is taken to have begun it.
 * @type {(a: {played: Variation, tags: Tags, title: string}, b: typeof a) => boolean}
 */
export const isSameGame = (a, b) =>
  movesOf(a) === movesOf(b) &&
  a.title === b.title &&
  ["White", "Black", "Round"].every((name) => tagOf(a.tags, name) === tagOf(b.tags, name));

/**
 * Whether the first has all that the second has.
 * @type {(kept: Stored, other: Stored) => boolean}
 */
export function studyHolds(kept, other) {
  if (kept.start !== other.start || kept.fixed !== other.fixed || kept.title !== other.title) return false;
  if (movesOf(kept) !== movesOf(other) && (kept.fixed || !kept.id.startsWith(other.id))) return false;
  const [study, added] = [new Study(kept), new Study(other)];
  const { text } = study;
  study.root.graft(other.played);
  return recordText({ ...added.stored, played: study.played }) === text;
}

/**
 * A record's text without what releases write differently: its start, and tags that say nothing.
 * @param {string} text
 */
const essenceOf = (text) =>
  text.replace(/^(?:\[(?:(?:SetUp|FEN|Position|MoveLimit) .*|\w+ "[?.-]*")\]|black=.*)\n/gm, "");

/** @type {(kept: Stored, opened: Study) => boolean} */
const beganAs = (kept, { stored, text }) =>
  kept.fixed &&
  kept.start === stored.start &&
  isFirstUnknown(withoutGuess(kept).tags) === isFirstUnknown(stored.tags) &&
  essenceOf(kept.origin ?? "") === essenceOf(text);

export class Studies {
  /** @param {Game} game */
  constructor(game) {
    /** @type {Shelf<Stored>} */
    this.shelf = new Shelf("studies", game);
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
    return this.get(this.shelf.all().find((each) => recordText(withoutGuess(each)) === text)?.id);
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
    const { source } = stored;
    // A list may hold the same moves twice. Its count differs if another release divided it otherwise.
    const others = this.shelf
      .all()
      .filter(
        ({ source: its }) =>
          !source || its?.list !== source.list || its.index === source.index || its.count !== source.count,
      );
    const listed =
      source &&
      others.find((each) => each.fixed && each.source?.list === source.list && isSameGame(each, stored));
    const known =
      listed ??
      others.find((each) => recordText(withoutGuess(each)) === text) ??
      others.find((each) => beganAs(each, study));
    const admitted = this.get(known?.id) ?? study;
    const before = admitted.text;
    admitted.root.graft(stored.played);
    const isRelisted = source && !listed && JSON.stringify(source) !== JSON.stringify(admitted.stored.source);
    if (isRelisted) Object.assign(admitted.stored, { source, doubts: stored.doubts });
    if (!known || isRelisted || admitted.text !== before) this.save(admitted);
    return admitted;
  }

  /**
   * Keeps another reading of a study. With the same moves it takes its place, and all that was tried in it. With
   * others it is a game of its own, and the first stays for when the choice is taken back.
   * @param {Study} study
   * @param {Study} reread
   */
  settle(study, reread) {
    if (!isSameGame(study.stored, reread.stored)) return this.admit(reread);
    const { id, changed, before } = study.stored;
    const settled = new Study({ ...reread.stored, id, changed, before, played: study.played });
    this.save(settled);
    return settled;
  }
}
