// The dialogs that list what the browser keeps, and open, export, import and delete it.
import { goTo, link } from "./address.js";
import { exportAll, exportItems, importFile } from "./backup.js";
import { Dialog } from "./dialog.js";
import { fill, html, once, refill } from "./dom.js";
import { listTitle } from "./lists.js";
import { isBegun, levelsText, OPPONENTS } from "./match.js";
import { storedItems, write } from "./store.js";
import { occasionText, playersText, scoreText } from "./tags.js";
import { Task } from "./task.js";
import { movesOf } from "./tree.js";
import { button, filePicker } from "./widgets.js";
import { capital, countText, dotted, pliesText, timeText, winnerText } from "./words.js";

const OPENING_PLIES = 6;
const ROWS_AT_ONCE = 100;

/**
 * A row of the dialog. `keys` are the store's keys of all that belongs to the row.
 * @typedef {Parameters<Dialog["entry"]>[0] & {keys: string[]}} Entry
 */

class Recent {
  #game;
  #dialog;
  #sections;
  #rows = html("div", { class: "records" });
  #report = html("div", { class: "report", role: "status" });
  /** @type {Map<string, number>} How many rows each section shows. */
  #lengths = new Map();
  /** @type {Map<string, import("./store.js").Item>} What was deleted since the dialog opened. */
  #deleted = new Map();
  #deletions = 0;

  /**
   * @param {Game} game
   * @param {string} title
   * @param {() => Record<string, Entry[]>} sections Gives the rows under each heading.
   */
  constructor(game, title, sections) {
    this.#game = game;
    this.#sections = sections;
    const dialog = (this.#dialog = new Dialog(title));
    const task = new Task(game, dialog.lifetime);
    const picker = filePicker((files) => {
      fill(this.#report);
      task.run(async () => {
        try {
          for (const file of files) this.#report.append(html("p", {}, await importFile(file)));
        } finally {
          this.#draw();
        }
      });
    });
    this.#draw();
    dialog.element.classList.add("recent");
    dialog.open(
      this.#rows,
      this.#report,
      task.element,
      picker,
      dialog.buttons(
        "Close",
        button("Delete all", () => this.#confirmDeleting()),
        button("Import", () => picker.click()),
        button("Export all", exportAll),
      ),
    );
    addEventListener("stored", () => this.#draw(), { signal: dialog.lifetime });
  }

  #draw() {
    const rows = Object.entries(this.#sections()).flatMap(([heading, entries]) => {
      const length = this.#lengths.get(heading) ?? ROWS_AT_ONCE;
      const more = () => {
        this.#lengths.set(heading, length + ROWS_AT_ONCE);
        this.#draw();
      };
      return [
        entries.length > 0 && heading && html("h3", {}, heading),
        ...entries.slice(0, length).map((entry) => this.#row(entry)),
        entries.length > length && button(`Show more of the ${countText(entries.length)}`, more),
      ];
    });
    refill(this.#rows, ...rows, !rows.some(Boolean) && html("p", { class: "empty" }, "Nothing yet"));
  }

  /** @param {Entry} entry */
  #row(entry) {
    const save = () => exportItems(`${this.#game.name}-${storedItems().get(entry.keys[0])?.id}`, entry.keys);
    const remove = once(() => this.#delete([entry]));
    return html(
      "div",
      { class: "kept", role: "group", "aria-label": entry.title },
      this.#dialog.entry(entry),
      button("Export", save, { icon: "download", bare: true }),
      button("Delete", remove, { icon: "bin", bare: true }),
    );
  }

  #confirmDeleting() {
    const entries = Object.values(this.#sections()).flat();
    if (entries.length === 0) return;
    fill(
      this.#report,
      html("p", {}, `Delete the ${countText(entries.length)} of ${this.#game.title} that this list holds?`),
      button("Keep them", () => this.#tellDeleted()),
      button("Delete them", () => this.#delete(entries)),
    );
    this.#report.querySelector("button")?.focus();
  }

  /** @param {Entry[]} entries */
  #delete(entries) {
    const keys = entries.flatMap((entry) => entry.keys);
    for (const key of keys) {
      const item = storedItems().get(key);
      if (item) this.#deleted.set(key, item);
    }
    this.#deletions += entries.length;
    this.#write(keys.map((key) => [key, null]));
  }

  #restore() {
    const changes = [...this.#deleted];
    [this.#deleted, this.#deletions] = [new Map(), 0];
    this.#write(changes);
  }

  /** @param {import("./store.js").Change[]} changes */
  #write(changes) {
    write(changes);
    // The view behind the dialog may be showing one of the changed items.
    dispatchEvent(new Event("stored"));
    this.#tellDeleted();
  }

  #tellDeleted() {
    const told = [
      html("p", {}, `Deleted ${countText(this.#deletions)}.`),
      button("Restore", () => this.#restore(), { icon: "undo" }),
    ];
    refill(this.#report, ...(this.#deletions > 0 ? told : []));
  }
}

/** @param {import("./match.js").Match} match */
function outcomeText({ opponent, color, result }) {
  if (!result) return "Unfinished";
  if (opponent === "friend" || !result.winner) return winnerText(result.winner);
  return result.winner === color ? "You won" : "You lost";
}

/**
 * @param {Game} game
 * @param {import("./collection.js").Collection<import("./match.js").Match>} collection
 * @param {string} current The id of the game on the board.
 */
export function showRecentMatches(game, collection, current) {
  /** @param {import("./match.js").Match} match */
  const entry = (match) => ({
    title:
      match.opponent === "friend"
        ? OPPONENTS.friend
        : `You as ${capital(match.color)} against ${levelsText(match)}`,
    aside: outcomeText(match),
    detail: dotted(pliesText(match.moves.length), timeText(match.changed)),
    current: match.id === current,
    open: () => goTo(link("play", game), match.id),
    keys: [collection.keyOf(match.id)],
  });
  new Recent(game, "Recent matches", () => ({ "": collection.all().filter(isBegun).map(entry) }));
}

/**
 * @param {Game} game
 * @param {import("./study.js").Studies} studies
 * @param {import("./lists.js").Lists} lists
 * @param {string} current The id of the game on the board.
 * @param {(study: import("./study.js").Study) => unknown} open
 */
export function showRecentStudies(game, studies, lists, current, open) {
  /** @param {import("./study.js").Stored} stored */
  const entry = (stored) => {
    const moves = movesOf(stored.played.steps);
    const { id, source } = stored;
    return {
      title: playersText(stored) || moves.slice(0, OPENING_PLIES).join(" ") || stored.start,
      aside: scoreText(stored.result),
      detail: dotted(occasionText(stored), pliesText(moves.length), timeText(stored.changed)),
      current: id === current,
      open: () => {
        const study = studies.get(id);
        if (study) open(study);
      },
      // The text of a single game goes where the game goes.
      keys: [
        studies.collection.keyOf(id),
        ...(source?.count === 1 ? [lists.collection.keyOf(source.list)] : []),
      ],
    };
  };
  new Recent(game, "Recent games", () => {
    const all = studies.collection.all();
    const opened = new Set(all.map(({ source }) => source?.list));
    return {
      Games: all.filter(({ fixed }) => fixed).map(entry),
      "Pasted lists": lists.collection
        .all()
        .filter(({ id, count }) => count > 1 || !opened.has(id))
        .map((list) => ({
          title: listTitle(list),
          detail: timeText(list.changed),
          open: () => lists.show(list),
          keys: [lists.collection.keyOf(list.id)],
        })),
      Boards: all.filter(({ fixed }) => !fixed).map(entry),
    };
  });
}
