// The games that the browser keeps, in IndexedDB, with a copy in memory so that reading never waits.
//
// A transaction dies with its page, so each change first goes to a journal in localStorage, which takes it at once.
// Its entry is removed when the change is committed, and entries that are left are committed at the next start.
// Release 1.4 stored its games in the form of such entries, so the same code migrates them.
import { forget, offer, recall, rememberedKeys } from "./storage.js";

/**
 * `changed` is a time, and also tells one version from the next. `before` has the times of the last few versions.
 * @typedef {{id: string, changed: number, before?: number[]}} Item
 * @typedef {[key: string, item: Item | null]} Change A null item deletes the key.
 */

export const KEY = /^(matches|studies|lists)\/(.+)\/([^/]+)$/;
const TABLE = "items";

/** @type {Map<string, Item>} */
const items = new Map();
/** @type {Map<string, Item | null>} The changes that are not committed. */
const waiting = new Map();
/** @type {Set<string>} The keys of the waiting changes whose commit has failed. */
const refused = new Set();
const otherTabs = new BroadcastChannel("morris");
/** @type {Promise<IDBDatabase> | undefined} */
let connection;
let isRead = false;
let hasAskedToPersist = false;

export const isAllStored = () => isRead && refused.size === 0;

/** @returns {ReadonlyMap<string, Readonly<Item>>} */
export const storedItems = () => items;

/** @type {(item: Item, other: Item) => boolean} */
const descendsFrom = (item, other) =>
  item.changed === other.changed || (item.before ?? []).includes(other.changed);

/**
 * The id under which a version stays when another takes its place without having seen it.
 * @param {Item} item
 */
export const conflictId = ({ id, changed }) => `${id}-${changed}`;

/** @type {(key: string, id: string) => string} */
export const keyBeside = (key, id) => key.slice(0, key.lastIndexOf("/") + 1) + id;

/** @param {Change} change */
const apply = ([key, item]) => (item ? items.set(key, item) : items.delete(key));

/** @returns {Promise<IDBDatabase>} */
const connect = () =>
  new Promise((resolve, reject) => {
    const request = indexedDB.open("morris", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
  });

/**
 * Returns whether the transaction was committed.
 * @param {IDBTransactionMode} mode
 * @param {(table: IDBObjectStore) => unknown} work
 */
async function transact(mode, work) {
  try {
    const database = await (connection ??= connect());
    const transaction = database.transaction(TABLE, mode, { durability: "strict" });
    work(transaction.objectStore(TABLE));
    return await new Promise((resolve) => {
      transaction.oncomplete = () => resolve(true);
      transaction.onabort = () => resolve(false);
    });
  } catch {
    // Storage is off, or the browser has closed the connection. The next transaction opens another.
    connection = undefined;
    return false;
  }
}

/**
 * Copies committed items into memory, except those that this tab has changed since.
 * @param {string[]} [keys] Without keys, all items are loaded.
 */
async function load(keys) {
  /** @type {Map<string, Item | null>} */
  const found = new Map((keys ?? [...items.keys()]).map((key) => [key, null]));
  const loaded = await transact("readonly", (table) => {
    for (const range of keys ?? [null]) {
      const [names, values] = [table.getAllKeys(range), table.getAll(range)];
      values.onsuccess = () => values.result.forEach((item, at) => found.set(String(names.result[at]), item));
    }
  });
  if (!loaded) return;
  isRead ||= !keys;
  for (const change of found) if (!waiting.has(change[0])) apply(change);
  dispatchEvent(new Event("stored"));
}

/**
 * Returns whether the changes were committed. No change overwrites a version that it has not seen.
 * @param {Change[]} changes
 */
async function commit(changes) {
  const keys = changes.map(([key]) => key);
  /** @type {string[]} The keys under which the store has another version than this tab. */
  const conflicts = [];
  /** @type {(table: IDBObjectStore, key: string, item: Item, stored?: Item) => unknown} */
  const put = (table, key, item, stored) => {
    if (stored && descendsFrom(stored, item)) return conflicts.push(key);
    if (stored && !descendsFrom(item, stored)) {
      const id = conflictId(stored);
      table.put({ ...stored, id }, keyBeside(key, id));
      conflicts.push(keyBeside(key, id));
    }
    return table.put(item, key);
  };
  const committed = await transact("readwrite", (table) => {
    for (const [key, item] of changes) {
      const request = item ? table.get(key) : table.delete(key);
      if (item) request.onsuccess = () => put(table, key, item, request.result);
    }
  });
  for (const [key, item] of changes.filter(([key, item]) => waiting.get(key) === item)) {
    if (!committed) refused.add(key);
    else {
      waiting.delete(key);
      refused.delete(key);
      const entry = recall("localStorage", key);
      if (!entry || !item || descendsFrom(item, entry)) forget("localStorage", key);
    }
  }
  if (committed) otherTabs.postMessage([...keys, ...conflicts]);
  if (committed && conflicts.length > 0) await load(conflicts);
  return committed;
}

/**
 * Returns whether all of the changes are committed.
 * @param {Change[]} changes
 */
async function save(changes) {
  for (const change of changes) {
    apply(change);
    waiting.set(...change);
  }
  await commit(changes);
  // Failed changes are retried one by one, so that one that has no room holds back no other.
  for (const key of [...refused]) if (waiting.has(key)) await commit([[key, waiting.get(key) ?? null]]);
  dispatchEvent(new Event("saving"));
  return changes.every(([key]) => !refused.has(key));
}

/**
 * Stores changes, which can be read at once. Resolves to whether they are committed.
 * @param {Change[]} changes
 */
export function write(changes) {
  // Unless asked to persist, the browser may clear the storage when the disk fills. Only secure addresses can ask.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
  for (const [key, item] of changes) offer("localStorage", key, item);
  return save(changes);
}

/** @returns {Change[]} */
const journal = () =>
  rememberedKeys()
    .filter((key) => KEY.test(key))
    .map((key) => /** @type {Change} */ ([key, recall("localStorage", key)]))
    .filter(([, item]) => item === null || typeof item?.changed === "number");

/** Opens the store, after which the games can be read. The event "stored" then tells of other tabs' changes. */
export async function openStore() {
  otherTabs.onmessage = ({ data }) => load(data);
  // A page that Back brings out of the browser's cache has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  // Without IndexedDB, the journal is all that tabs share.
  addEventListener("storage", () => {
    if (isRead) return;
    for (const change of journal()) {
      const [own, entry] = [items.get(change[0]), change[1]];
      if (own && entry && descendsFrom(own, entry)) continue;
      apply(change);
      waiting.set(...change);
    }
    dispatchEvent(new Event("stored"));
  });
  const left = journal();
  if (left.length > 0) await save(left);
  await load();
  dispatchEvent(new Event("saving"));
}
