// What the browser keeps. Each game has a key of its own, so that writing one can never harm another.

/** @typedef {"localStorage" | "sessionStorage"} Area */
/**
 * `changed` is a time, and also tells one version from the next.
 * @typedef {{id: string, changed: number}} Kept
 */

const ROOT = "morris/";

/** @type {Map<string, string>} What the browser would not take. It lasts until the page is left. */
const unsaved = new Map();

export const isAllSaved = () => unsaved.size === 0;

/**
 * What a game's things are kept under. Those of other rules with the same name may not be legal in it.
 * @param {Game} game
 */
export const keyOf = ({ name, built_in, fingerprint }) => (built_in ? name : `${name}-${fingerprint}`);

/**
 * Browsers throw where storage is off or full.
 * @template T
 * @param {() => T} use
 */
function attempt(use) {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 */
export const recall = (area, key) =>
  attempt(() => JSON.parse(unsaved.get(key) ?? window[area].getItem(ROOT + key) ?? "null")) ?? null;

/** @param {string} prefix */
function keysUnder(prefix) {
  const saved = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(ROOT));
  const keys = new Set([...saved.map((key) => key.slice(ROOT.length)), ...unsaved.keys()]);
  return [...keys].filter((key) => key.startsWith(prefix));
}

/** @param {string} key */
export function forget(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(ROOT + key));
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {unknown} value
 */
export function remember(area, key, value) {
  const text = JSON.stringify(value);
  const write = () => attempt(() => (window[area].setItem(ROOT + key, text), true));
  // Pasted lists are the only large things, and the only ones that exist elsewhere too.
  const makeRoom = () => {
    const lists = keysUnder("lists/").filter((each) => each !== key && !unsaved.has(each));
    const [oldest] = lists.sort((a, b) => recall(area, a)?.changed - recall(area, b)?.changed);
    if (oldest) forget(oldest);
    return oldest !== undefined;
  };
  let written = write();
  while (!written && area === "localStorage" && makeRoom()) written = write();
  if (written) unsaved.delete(key);
  else unsaved.set(key, text);
  dispatchEvent(new Event("saving"));
}

/** @returns {Kept} */
export const newKept = () => ({ id: crypto.getRandomValues(new Uint32Array(2)).join("-"), changed: 0 });

/**
 * The most recently changed things of one kind, shared by all tabs. Each class of them has its own room, so that
 * no number of trifles pushes out what took work.
 * @template {Kept} T
 */
export class Shelf {
  #prefix;
  #capacity;
  #classOf;

  /**
   * @param {string} kind
   * @param {Game} game
   * @param {number} capacity
   * @param {(item: T) => unknown} classOf
   */
  constructor(kind, game, capacity, classOf) {
    this.#classOf = classOf;
    this.#prefix = `${kind}/${keyOf(game)}/`;
    this.#capacity = capacity;
  }

  /** @type {(id: string | undefined) => T | null} */
  get(id) {
    return recall("localStorage", this.#prefix + id);
  }

  /** @returns {T[]} The newest first. */
  all() {
    return keysUnder(this.#prefix)
      .flatMap((key) => recall("localStorage", key) ?? [])
      .sort((a, b) => b.changed - a.changed);
  }

  /**
   * Whether another tab has changed the item since this one read it.
   * @param {T} item
   */
  isStale(item) {
    return (this.get(item.id)?.changed ?? item.changed) !== item.changed;
  }

  /**
   * An item that is stale gets a new id, so that both versions stay.
   * @param {T} item
   */
  put(item) {
    if (this.isStale(item)) Object.assign(item, newKept());
    const before = this.all().filter(({ id }) => id !== item.id);
    item.changed = Math.max(Date.now(), item.changed + 1, (before[0]?.changed ?? 0) + 1);
    const alike = before.filter((each) => this.#classOf(each) === this.#classOf(item));
    for (const { id } of alike.slice(this.#capacity - 1)) forget(this.#prefix + id);
    remember("localStorage", this.#prefix + item.id, item);
  }
}
