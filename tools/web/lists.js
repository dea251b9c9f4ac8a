// Pasted texts and files. They are kept as they came, so that they can be read again in another way.
import { failureOf } from "./api.js";
import { Dialog } from "./dialog.js";
import { fill, html } from "./dom.js";
import { notice } from "./notice.js";
import { tagOf } from "./record.js";
import { newKept, Shelf } from "./storage.js";
import { Study } from "./study.js";
import { Task } from "./task.js";
import { capital, dotted, pliesText } from "./words.js";

/**
 * @typedef {{name: string, text: string}} Source
 * @typedef {import("./storage.js").Kept & {sources: Source[], options: ReadingOptions, count: number}} List
 * @typedef {(GameRecord | Failure)[]} Entries
 */

const CAPACITY = 10;

/** @param {string} result */
export const scoreText = (result) => (result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–"));

/** @param {{tags: Tags, title: string}} game */
export function occasionText({ tags, title }) {
  const [event, round] = [tagOf(tags, "Event"), tagOf(tags, "Round")];
  return dotted(title, event !== title && event, round && `Round ${round}`, tagOf(tags, "Date"));
}

/** @param {{tags: Tags}} game */
export function playersText({ tags }) {
  const names = [tagOf(tags, "White"), tagOf(tags, "Black")];
  return names.some(Boolean) ? names.map((name) => name || "?").join(" – ") : "";
}

/** @param {List} list */
export const listTitle = ({ count, sources }) =>
  dotted(
    `${count} ${count === 1 ? "game" : "games"}`,
    sources
      .map(({ name }) => name)
      .filter(Boolean)
      .join(", "),
  );

export class Lists {
  #game;
  #open;

  /**
   * @param {Game} game
   * @param {(study: Study) => unknown} open
   */
  constructor(game, open) {
    this.#game = game;
    this.#open = open;
    /** @type {Shelf<List>} */
    this.shelf = new Shelf("lists", game, CAPACITY, ({ count }) => count > 1);
  }

  /**
   * @param {import("./api.js").Server} server
   * @param {Pick<List, "sources" | "options">} list
   */
  async read(server, { sources, options }) {
    /** @type {Entries} */
    const entries = [];
    for (const { name, text } of sources) {
      const read = await server.read(text, options).catch((error) => {
        if (failureOf(error).kind !== "input") throw error;
        return [failureOf(error)];
      });
      const named = (/** @type {Failure} */ failure) => ({ ...failure, error: `${name}: ${failure.error}` });
      entries.push(...read.map((entry) => (name && "error" in entry ? named(entry) : entry)));
    }
    return entries;
  }

  /**
   * Opens the only game, or else lists them.
   * @param {Pick<List, "sources" | "options">} pasted
   * @param {Entries} entries
   */
  take(pasted, entries) {
    const [first] = entries;
    const only = entries.length === 1 && !("error" in first) ? first : undefined;
    // A single game is kept as a list only to settle its doubts.
    if (only?.tree.doubts.length === 0) return this.#open(Study.of(only));
    const same = this.shelf
      .all()
      .find(({ sources }) => JSON.stringify(sources) === JSON.stringify(pasted.sources));
    const list = { ...(same ?? newKept()), ...pasted, count: entries.length };
    this.shelf.put(list);
    return only ? this.#openEntry(list, only, 0) : this.show(list, undefined, entries);
  }

  /**
   * Lines on the list that a game came from, and on what had to be assumed in reading it.
   * @param {Study} study
   * @param {Task} task For reading it again.
   */
  originOf({ stored: { source, doubts } }, task) {
    const list = source && this.shelf.get(source.list);
    if (!list) return doubts.map(({ text }) => html("p", {}, `${text}.`));
    /** @type {(text: string, label: string, onclick: () => unknown) => HTMLElement} */
    const line = (text, label, onclick) =>
      html("p", {}, `${text}. `, html("button", { class: "follow", onclick }, label));
    const { index, count } = source;
    return [
      count > 1 && line(`Game ${index + 1} of ${count}`, "Show all", () => this.show(list, index)),
      ...doubts.map((doubt) =>
        line(
          doubt.text,
          doubt.option === "first" ? `Let ${capital(doubt.value)} start` : `Read it as ${doubt.value}`,
          () => task.run((server) => this.#settle(server, list, index, doubt)),
        ),
      ),
    ];
  }

  /**
   * Opens a game anew, as the doubt suggests.
   * @param {import("./api.js").Server} server
   * @param {List} list
   * @param {number} index
   * @param {Doubt} doubt
   */
  async #settle(server, list, index, { option, value }) {
    const settled = { ...list, options: { ...list.options, [option]: value } };
    const entries = await this.read(server, settled);
    const entry = entries[index];
    if (!entry || "error" in entry) return this.show(settled, index, entries);
    this.shelf.put(settled);
    return this.#openEntry(settled, entry, index);
  }

  /**
   * @param {List} list
   * @param {number} [current]
   * @param {Entries} [known]
   */
  show(list, current, known) {
    const dialog = new Dialog(listTitle(list));
    const task = new Task(this.#game, dialog.lifetime);
    const rows = html("div", { class: "records" });
    /** @type {(entry: Entries[0], index: number) => HTMLElement} */
    const row = (entry, index) =>
      "error" in entry
        ? notice({ ...entry, error: `Game ${index + 1}: ${entry.error}` })
        : dialog.entry({
            title: `${index + 1}. ${playersText(entry.tree) || (entry.moves.length > 0 ? "Game" : "Position")}`,
            aside: scoreText(entry.tree.result),
            detail: dotted(occasionText(entry.tree), pliesText(entry.moves.length)),
            current: index === current,
            open: () => this.#openEntry(list, entry, index),
          });
    dialog.open(task.element, rows, dialog.buttons("Close"));
    task.run(async (server) => {
      fill(rows, ...(known ?? (await this.read(server, list))).map(row));
      (rows.querySelector("button[aria-current]") ?? rows).scrollIntoView({ block: "nearest" });
    });
  }

  /** @type {(list: List, record: GameRecord, index: number) => unknown} */
  #openEntry(list, record, index) {
    const study = Study.of(record);
    study.stored.source = { list: list.id, index, count: list.count };
    return this.#open(study);
  }
}
