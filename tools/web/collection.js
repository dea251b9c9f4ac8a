// The matches, studies or lists of one game. Each has a key of its own, so that writing one can never harm another.
import { keyOf, newId } from "./storage.js";
import { conflictId, storedItems, write } from "./store.js";

/** @typedef {import("./store.js").Item} Item */

/** How many earlier versions an item names. No more versions than this are ever on their way to the store at once. */
const MAX_ANCESTORS = 32;

let lastChange = 0;

/** @returns {Item} */
export const newItem = () => ({ id: newId(), changed: 0, before: [] });

/** @template {Item} T */
export class Collection {
  #prefix;

  /**
   * @param {"matches" | "studies" | "lists"} kind
   * @param {Game} game
   */
  constructor(kind, game) {
    this.#prefix = `${kind}/${keyOf(game)}/`;
  }

  /** @param {string | undefined} id */
  keyOf(id) {
    return this.#prefix + id;
  }

  /**
   * A copy of an item, which the caller may change.
   * @param {string | undefined} id
   */
  get(id) {
    return /** @type {T | undefined} */ (structuredClone(storedItems().get(this.keyOf(id))));
  }

  /** All items, the newest first. */
  all() {
    return [...storedItems()]
      .flatMap(([key, item]) => (key.startsWith(this.#prefix) ? [/** @type {Readonly<T>} */ (item)] : []))
      .sort((a, b) => b.changed - a.changed);
  }

  /** A copy of the item that was changed last. */
  newest() {
    return this.get(this.all()[0]?.id);
  }

  /**
   * What has become of an item since this tab read it. Undefined if it is deleted, or was never put.
   * @param {T} item
   */
  latest(item) {
    const stored = this.get(item.id);
    return stored?.changed === item.changed ? stored : (this.get(conflictId(item)) ?? stored);
  }

  /**
   * Whether another tab has changed the item since this one read it.
   * @param {T} item
   */
  isStale(item) {
    return (storedItems().get(this.keyOf(item.id))?.changed ?? item.changed) !== item.changed;
  }

  /**
   * An item that is stale gets a new id, so that both versions stay. Resolves to whether it is committed.
   * @param {T} item
   */
  put(item) {
    if (this.isStale(item)) Object.assign(item, newItem());
    if (item.changed > 0) item.before = [...(item.before ?? []), item.changed].slice(-MAX_ANCESTORS);
    item.changed = lastChange = Math.max(Date.now(), item.changed + 1, lastChange + 1);
    return write([[this.keyOf(item.id), structuredClone(item)]]);
  }
}
