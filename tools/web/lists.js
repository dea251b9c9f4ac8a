// Pasted texts and files. They are kept as they came, so that they can be read again in another way.
import { ApiError, inputError } from "./api.js";
import { Dialog } from "./dialog.js";
import { download, fill, html } from "./dom.js";
import { notice } from "./notice.js";
import { readingOf, readList } from "./reading.js";
import * as schema from "./schema.js";
import { newItem, Collection } from "./collection.js";
import { isSameGame, Study } from "./study.js";
import { occasionText, playersText, scoreText } from "./tags.js";
import { Task } from "./task.js";
import { variationOf } from "./tree.js";
import { button, buttonRow, textButton } from "./widgets.js";
import { capital, dotted, pliesText } from "./words.js";

/**
 * @typedef {import("./reading.js").Pasted} Pasted
 * @typedef {import("./reading.js").Entries} Entries
 * @typedef {import("./store.js").Item & Pasted & {count: number}} List
 */

export const isList = schema.fields({
  sources: schema.listOf(schema.fields({ name: schema.text, text: schema.text })),
  options: schema.tableOf(schema.optional(schema.text)),
  settled: schema.optional(schema.tableOf(schema.tableOf(schema.text))),
  count: schema.count,
});

/** @type {(a: Pasted, b: Pasted) => boolean} */
export const listHolds = (a, b) =>
  a.options.first === b.options.first &&
  a.options.notation === b.options.notation &&
  a.sources.length === b.sources.length &&
  a.sources.every(
    ({ name, text }, index) => name === b.sources[index].name && text === b.sources[index].text,
  );

/** @param {List} list */
export function listTitle({ count, sources }) {
  const names = sources.map(({ name }) => name).filter(Boolean);
  return dotted(`${count} ${count === 1 ? "game" : "games"}`, names.join(", "));
}

/**
 * A failure's notice, with a button for each of the ways to read the game that it offers.
 * @type {(failure: Failure, choose: (choice: ReadingOptions) => unknown) => HTMLElement}
 */
export function choiceNotice(failure, choose) {
  const element = notice(failure);
  const buttons = (failure.choices ?? []).map(({ text, option, value }) =>
    button(capital(text), () => choose({ [option]: value })),
  );
  if (buttons.length > 0) element.append(buttonRow(...buttons));
  return element;
}

export class Lists {
  #game;
  #studies;
  #open;

  /**
   * @param {Game} game
   * @param {import("./study.js").Studies} studies
   * @param {(study: Study) => unknown} open
   */
  constructor(game, studies, open) {
    this.#game = game;
    this.#studies = studies;
    this.#open = open;
    /** @type {Collection<List>} */
    this.collection = new Collection("lists", game);
  }

  /**
   * Opens the only game, or else lists them. Returns the failure of an only game that cannot be read.
   * @param {import("./api.js").Server} server
   * @param {Pasted} pasted
   * @param {ReadingOptions} [choice] How to read the game, if there is only one.
   */
  async take(server, pasted, choice) {
    const known = this.collection.get(this.collection.all().find((each) => listHolds(each, pasted))?.id);
    const list = known ?? { ...newItem(), ...pasted, settled: {}, count: 0 };
    if (choice) list.settled = { 0: choice };
    const { entries, settled } = await readList(server, list);
    const only = entries.length === 1 ? entries[0] : undefined;
    if (only && "error" in only) return only;
    Object.assign(list, { settled, count: entries.length });
    // A single game is kept as a list only so that it can be read in another way.
    if (only?.tree.doubts.length === 0 && !known && !choice) this.#open(this.#studies.add(Study.of(only)));
    else {
      if (!known || choice) this.collection.put(list);
      if (only) this.#open(this.#studies.add(this.#studyOf(list, only, 0)));
      else this.show(list, undefined, entries);
    }
    return undefined;
  }

  /**
   * Lines on the list that a game came from, on what is in doubt about it, and on what was chosen for it.
   * @param {Study} study
   * @param {Task} task Runs the work of reading the game again.
   */
  originOf(study, task) {
    const { source, doubts } = study.stored;
    const list = source && this.collection.get(source.list);
    /** @type {(label: string, onclick: () => unknown) => import("./dom.js").Child[]} */
    const action = (label, onclick) => [" ", textButton(label, onclick)];
    /** @type {(label: string, option: string, value: string) => import("./dom.js").Child[]} */
    const settling = (label, option, value) =>
      action(label, () => task.run((server) => this.#settle(server, study, { [option]: value })));
    /** @param {Doubt} doubt */
    const answer = ({ option, value }) => {
      if (option === "first") return settling(`Let ${capital(value)} start`, option, value);
      return option === "notation" && list ? settling(`Read it as ${value}`, option, value) : [];
    };
    const questions = [...new Set(doubts.map(({ text }) => text))].map((text) =>
      html("p", {}, `${text}.`, ...doubts.filter((doubt) => doubt.text === text).flatMap(answer)),
    );
    if (!list) return questions;
    const { index, count, reading = list.options } = source;
    const chosen = Object.entries(reading)
      .filter(([option, value]) => value && !doubts.some((doubt) => doubt.option === option))
      .map(([option, value]) => {
        const text = option === "first" ? `Read with ${capital(value)} moving first.` : `Read as ${value}.`;
        return html("p", {}, text, ...settling("Take that back", option, ""));
      });
    return [
      count > 1 &&
        html("p", {}, `Game ${index + 1} of ${count}.`, ...action("Show all", () => this.show(list, index))),
      ...questions,
      ...chosen,
    ];
  }

  /**
   * Reads one game of a list in another way. The list is changed only if the game can be read so, or if that
   * reading leaves another choice open.
   * @param {import("./api.js").Server} server
   * @param {List} list
   * @param {number} index
   * @param {ReadingOptions} choice
   */
  async #choose(server, list, index, choice) {
    const settled = { ...list.settled, [index]: { ...list.settled?.[index], ...choice } };
    const { entries } = await readList(server, { ...list, settled });
    const entry = entries[index];
    if ("error" in entry && !entry.choices) throw new ApiError(entry);
    // Another tab may have settled another game meanwhile.
    const latest = this.collection.get(list.id) ?? list;
    const merged = { ...(latest.settled ?? settled), [index]: settled[index] };
    const changed = { ...latest, settled: merged, count: entries.length };
    this.collection.put(changed);
    if (!("error" in entry)) return this.#studyOf(changed, entry, index);
    this.show(changed, index, entries);
    return undefined;
  }

  /**
   * @param {import("./api.js").Server} server
   * @param {Study} study
   * @param {ReadingOptions} choice
   */
  async #settle(server, study, choice) {
    const { source } = study.stored;
    // A game that came by a link, or whose list is deleted, is read from its own text.
    const kept = source && this.collection.get(source.list);
    const list = kept ?? {
      ...newItem(),
      sources: [{ name: "", text: await server.pgn(study.request(variationOf(study.main))) }],
      options: {},
      settled: {},
      count: 1,
    };
    const { entries, settled } = await readList(server, list);
    const index =
      kept && kept.count === entries.length && source.count === entries.length
        ? source.index
        : entries.findIndex((entry) => "tree" in entry && isSameGame(entry.tree, study.stored));
    if (index < 0) throw inputError("This game is not found in its list. Choose it there anew.");
    const reread = await this.#choose(server, { ...list, settled }, index, choice);
    if (reread) this.#open(this.#studies.settle(study, reread));
  }

  /**
   * Applies a choice to each of a list's ambiguous games that can be read in that way.
   * @param {import("./api.js").Server} server
   * @param {List} list
   * @param {number[]} ambiguous
   * @param {ReadingOptions} choice
   */
  async #chooseForAll(server, list, ambiguous, choice) {
    /** @type {(base: List, indices: number[]) => List} */
    const chosenIn = (base, indices) => {
      const settled = { ...(base.settled ?? list.settled) };
      for (const index of indices) settled[index] = { ...settled[index], ...choice };
      return { ...base, settled };
    };
    const { entries } = await readList(server, chosenIn(list, ambiguous));
    const legal = ambiguous.filter((index) => !("error" in entries[index]));
    const changed = chosenIn(this.collection.get(list.id) ?? list, legal);
    this.collection.put(changed);
    this.show(changed);
  }

  /**
   * @param {List} shown
   * @param {number} [current]
   * @param {Entries} [known]
   */
  show(shown, current, known) {
    const dialog = new Dialog(listTitle(shown));
    const task = new Task(this.#game, dialog.lifetime);
    const rows = html("div", { class: "records" });
    let list = this.collection.get(shown.id) ?? shown;
    /** @type {(index: number) => (choice: ReadingOptions) => unknown} */
    const chooseFor = (index) => (choice) =>
      task.run(async (server) => {
        const study = await this.#choose(server, list, index, choice);
        if (study) this.#open(this.#studies.add(study));
      });
    /** @type {(entry: Entries[0], index: number) => HTMLElement} */
    const row = (entry, index) =>
      "error" in entry
        ? choiceNotice({ ...entry, error: `Game ${index + 1}: ${entry.error}` }, chooseFor(index))
        : dialog.entry({
            title: `${index + 1}. ${playersText(entry.tree) || (entry.moves.length > 0 ? "Game" : "Position")}`,
            aside: scoreText(entry.tree.result),
            detail: dotted(occasionText(entry.tree), pliesText(entry.moves.length)),
            current: index === current,
            open: () => this.#open(this.#studies.add(this.#studyOf(list, entry, index))),
          });
    // The text is the only copy of a game that cannot be read here, such as one of other rules.
    const saveTexts = () => {
      for (const { name, text } of list.sources)
        download(text, { name: name || `${this.#game.name}.txt`, type: "text/plain" });
    };
    const saveButton = button("Download the text", saveTexts, { icon: "download" });
    dialog.open(task.element, rows, dialog.buttons("Close", saveButton));
    task.run(async (server) => {
      const { entries, settled } = known
        ? { entries: known, settled: shown.settled }
        : await readList(server, list);
      list = { ...list, settled, count: entries.length };
      const choicesAt = entries.map((entry) => ("error" in entry && entry.choices) || []);
      const ambiguous = [...entries.keys()].filter((index) => choicesAt[index].length > 0);
      const choices = [...new Map(choicesAt.flat().map((each) => [each.value, each])).values()];
      const error = `${ambiguous.length} games can be read in more than one way. Choose for all of them here, or for each below.`;
      const chooseAll = (/** @type {ReadingOptions} */ choice) =>
        task.run((again) => this.#chooseForAll(again, list, ambiguous, choice));
      const forAll = ambiguous.length > 1 && choiceNotice({ kind: "input", error, choices }, chooseAll);
      const games = entries.map(row);
      fill(rows, forAll, ...games);
      games[current ?? -1]?.scrollIntoView({ block: "nearest" });
    });
  }

  /** @type {(list: List, record: GameRecord, index: number) => Study} */
  #studyOf(list, record, index) {
    const study = Study.of(record);
    study.stored.source = { list: list.id, index, count: list.count, reading: readingOf(list, index) };
    return study;
  }
}
