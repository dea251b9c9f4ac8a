// What Explore works on and stores: a record, whose moves are fixed, or a board, whose main line grows.
import { link } from "./address.js";
import { Collection, newItem } from "./collection.js";
import * as schema from "./schema.js";
import { isFirstUnknown, isStated, tagOf } from "./tags.js";
import { endingAfter, follow, merge, movesOf } from "./tree.js";
import { COLOR_NAMES, numberOf, opposite } from "./words.js";

/**
 * @typedef {object} Content
 * @property {string} start
 * @property {Variation} played
 * @property {boolean} fixed
 * @property {string[]} numbers The labels of the first moves.
 * @property {Tags} tags
 * @property {string} result
 * @property {string} title
 * @property {Doubt[]} doubts
 * @property {{list: string, index: number, count: number, reading?: ReadingOptions}} [source] The game's place in a
 * pasted list, and how it was read.
 * @typedef {Content & import("./store.js").Item} Stored
 */

/**
 * Migrates a study of release 1.4, whose tags state a guess at who began as a fact, with a doubt beside it.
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

/**
 * A study's start and first label. The start is position text, unless it has a move number, which only a FEN can hold.
 * @param {{position: string, fen: string | null, number: string}} state
 */
function startOf({ position, fen, number }) {
  return fen && parseInt(number) > 1 ? { start: fen, numbers: [number] } : { start: position, numbers: [] };
}

export class Study {
  /** The PGN that the server last wrote of the study. The address carries it. */
  pgn = "";

  /** @param {Stored} stored */
  constructor(stored) {
    this.stored = withoutGuess(stored);
    /** The game with all that was tried, in which the main line may run on past a record's end. */
    this.tree = merge({ steps: [] }, [], stored.played);
  }

  static board(state = { position: "start", fen: /** @type {string | null} */ (null), number: "1." }) {
    const blank = { tags: [], result: "*", title: "", doubts: [], played: { steps: [] }, fixed: false };
    return new Study({ ...newItem(), ...blank, ...startOf(state) });
  }

  /** @param {GameRecord} record */
  static of(record) {
    const { moves, tree } = record;
    const start = startOf(record);
    if (moves.length > 0) start.numbers = tree.played.steps.map(({ number = "" }) => number);
    const fixed = moves.length > 0 || tree.result !== "*" || Boolean(tree.played.notes);
    return new Study({ ...newItem(), ...tree, ...start, fixed });
  }

  /** @returns {Color | undefined} Where nothing says who began: the colour that stands for the side that did. */
  get firstPlayer() {
    if (!isFirstUnknown(this.stored.tags)) return undefined;
    return this.stored.start.includes("turn=white") ? "white" : "black";
  }

  get sides() {
    const first = this.firstPlayer;
    const inOrder = first && { [first]: "the first player", [opposite(first)]: "the second player" };
    return /** @type {Sides} */ (inOrder ?? COLOR_NAMES);
  }

  /** The game's own moves. */
  get main() {
    return movesOf((this.stored.fixed ? this.stored.played : this.tree).steps);
  }

  /** The tree as it is stored, and as the API takes it. */
  get played() {
    return endingAfter(this.tree, this.main.length);
  }

  /** @returns {TreeRequest} */
  request({ notes, steps } = this.played) {
    const { start, tags, result, numbers } = this.stored;
    const numbered = steps.map((step, index) => ({ ...step, number: numberOf(numbers, index) }));
    return { position: start, tree: { tags, result, played: { notes, steps: numbered } } };
  }

  /**
   * Adds a variation after the moves `before`, and returns whether any of it was new.
   * @type {(before: string[], variation: Variation) => boolean}
   */
  merge(before, variation) {
    const old = JSON.stringify(this.tree);
    return JSON.stringify(merge(this.tree, before, variation)) !== old;
  }

  /**
   * How many of the moves are the game's own, before they leave it.
   * @param {string[]} moves
   */
  forkOf(moves) {
    const { main } = this;
    const fork = moves.findIndex((move, ply) => move !== main[ply]);
    return fork < 0 ? moves.length : fork;
  }

  /**
   * The moves, continued to the end of the game or of the variation that they are in.
   * @param {string[]} moves
   */
  lineThrough(moves) {
    if (this.forkOf(moves) === moves.length) return this.main;
    const { variation, next } = follow(this.tree, moves);
    return [...moves, ...movesOf(variation.steps.slice(next))];
  }

  /**
   * A position as the address names it. "9,a4,b2" is nine plies of the game, and then two of a variation.
   * @param {string[]} moves
   */
  placeOf(moves) {
    const fork = this.forkOf(moves);
    return [fork, ...moves.slice(fork)].join();
  }

  /**
   * The moves to a place, as far as the study has them. Without a place, those of the whole game.
   * @param {string} [place]
   */
  movesTo(place = "") {
    const [plies, ...tried] = place.split(",");
    const own = /^\d+$/.test(plies) ? this.main.slice(0, Number(plies)) : this.main;
    return movesOf(follow(this.tree, [...own, ...tried]).path);
  }

  /** @type {(game: Game, moves: string[], pending?: string, record?: string) => string} */
  link(game, moves, pending, record = this.pgn) {
    return this.tree.steps.length === 0 && !this.stored.fixed
      ? link("explore", game, { position: this.stored.start, pending })
      : link("explore", game, { at: this.placeOf(moves), pending, record });
  }
}

/** @type {import("./schema.js").Schema} */
const isVariation = schema.fields({
  notes: schema.optional(schema.text),
  steps: schema.listOf(
    schema.fields({
      move: schema.text,
      notes: schema.optional(schema.text),
      alternatives: schema.optional(schema.listOf((each) => isVariation(each))),
      faults: schema.optional(schema.listOf(schema.fields({ text: schema.text, error: schema.text }))),
    }),
  ),
});

export const isStudy = schema.fields({
  start: schema.text,
  played: isVariation,
  fixed: schema.oneOf(true, false),
  numbers: schema.listOf(schema.text),
  tags: schema.listOf(schema.fields({ 0: schema.text, 1: schema.text })),
  result: schema.text,
  title: schema.text,
  doubts: schema.listOf(schema.fields({ text: schema.text, option: schema.text, value: schema.text })),
  source: schema.optional(schema.fields({ list: schema.text, index: schema.count, count: schema.count })),
});

/** @type {(a: {played: Variation}, b: typeof a) => boolean} */
const hasSameMoves = (a, b) => movesOf(a.played.steps).join() === movesOf(b.played.steps).join();

/**
 * Whether two readings are of one game, whoever is taken to have begun it.
 * @type {(a: {played: Variation, tags: Tags, title: string}, b: typeof a) => boolean}
 */
export const isSameGame = (a, b) =>
  hasSameMoves(a, b) &&
  a.title === b.title &&
  ["White", "Black", "Round"].every((name) => tagOf(a.tags, name) === tagOf(b.tags, name));

/** Tags that the library may add to any game, so that they tell no two games apart. */
const DERIVED_TAGS = ["SetUp", "FEN", "Position", "MoveLimit", "Result"];

/**
 * All that a study states besides its moves, as text to compare.
 * @param {Study} study
 */
function headerOf({ stored: { start, fixed, result, numbers, tags }, firstPlayer }) {
  const stated = tags.filter(([name, value]) => isStated(value) && !DERIVED_TAGS.includes(name));
  return JSON.stringify([start, fixed, result, numberOf(numbers, 0), firstPlayer, stated.sort()]);
}

/**
 * The text by which a study is recognised when it is opened again. A record is known by what the page never changes,
 * which is all but its variations.
 * @param {Study} study
 */
function identityOf(study) {
  const { notes, steps } = study.played;
  const main = study.stored.fixed ? steps.map((step) => [step.move, step.notes]) : steps;
  return headerOf(study) + JSON.stringify([notes, main]);
}

/**
 * Whether a stored study has all that an imported one has.
 * @type {(kept: Stored, imported: Stored) => boolean}
 */
export function studyHolds(kept, imported) {
  if (kept.title !== imported.title) return false;
  if (!hasSameMoves(kept, imported) && (kept.fixed || !kept.id.startsWith(imported.id))) return false;
  const study = new Study(kept);
  return headerOf(study) === headerOf(new Study(imported)) && !study.merge([], imported.played);
}

export class Studies {
  /** @param {Game} game */
  constructor(game) {
    /** @type {Collection<Stored>} */
    this.collection = new Collection("studies", game);
  }

  /** @param {string | undefined} id */
  get(id) {
    const stored = this.collection.get(id);
    return stored && new Study(stored);
  }

  /**
   * The board that a link was made from, if it is still as it was then.
   * @param {import("./api.js").Server} server
   * @param {string} pgn The link's record.
   * @param {{played: Variation}} tree The tree that the server read from it.
   */
  async boardOf(server, pgn, tree) {
    for (const each of this.collection.all()) {
      const board = !each.fixed && hasSameMoves(each, tree) && this.get(each.id);
      if (board && (await server.pgn(board.request())) === pgn) return board;
    }
    return undefined;
  }

  /** @param {Study} study */
  save(study) {
    study.stored.played = study.played;
    this.collection.put(study.stored);
  }

  /**
   * Stores a study that has just been opened. A game that is stored already is returned with all that was tried in it.
   * @param {Study} study
   */
  add(study) {
    const { stored } = study;
    const { source } = stored;
    // A list may hold the same moves twice. Its count differs if another release divided it otherwise.
    const candidates = this.collection
      .all()
      .filter((each) => hasSameMoves(each, stored))
      .filter(
        ({ source: its }) =>
          !source || its?.list !== source.list || its.index === source.index || its.count !== source.count,
      );
    const listed =
      source &&
      candidates.find((each) => each.fixed && each.source?.list === source.list && isSameGame(each, stored));
    const identity = identityOf(study);
    const known = listed ?? candidates.find((each) => identityOf(new Study(each)) === identity);
    const added = this.get(known?.id) ?? study;
    const hasGrown = added.merge([], stored.played);
    const isRelisted = source && !listed && JSON.stringify(source) !== JSON.stringify(added.stored.source);
    if (isRelisted) Object.assign(added.stored, { source, doubts: stored.doubts });
    if (!known || isRelisted || hasGrown) this.save(added);
    return added;
  }

  /**
   * Stores another reading of a study. One with the same moves replaces the study, and keeps what was tried in it. One
   * with other moves is a game of its own, and the study stays in case the choice is taken back.
   * @param {Study} study
   * @param {Study} reread
   */
  settle(study, reread) {
    if (!isSameGame(study.stored, reread.stored)) return this.add(reread);
    const { id, changed, before } = study.stored;
    const settled = new Study({ ...reread.stored, id, changed, before, played: study.played });
    this.save(settled);
    return settled;
  }
}
