// The games that the browser keeps, in IndexedDB, with a copy in memory so that reading never waits.
//
// A transaction dies with its page, so each change is first noted in localStorage, which takes it at once, and the
// note is removed when the change is committed. Notes that are left are committed at the next start. Earlier
// releases kept their games in just that form, and so these come over in the same way.
import { forget, offer, recall, rememberedKeys } from "./storage.js";

/**
 * `changed` is a time, and also tells one version from the next. `before` has it for the last few versions.
 * @typedef {{id: string, changed: number, before?: number[]}} Kept
 * @typedef {[key: string, item: Kept | null]} Change Null deletes.
 */

export const KEY = /^(matches|studies|lists)\/(.+)\/([^/]+)$/;
const TABLE = "items";

/** @type {Map<string, Kept>} */
const items = new Map();
/** @type {Map<string, Kept | null>} The changes that are not committed. */
const waiting = new Map();
/** @type {Set<string>} The keys of those that have failed. */
const refused = new Set();
const otherTabs = new BroadcastChannel("morris");
/** @type {Promise<IDBDatabase> | undefined} */
let connection;
let isRead = false;
let hasAskedToPersist = false;

export const isAllStored = () => isRead && refused.size === 0;

/** @returns {ReadonlyMap<string, Readonly<Kept>>} */
export const storedItems = () => items;

/** @type {(item: Kept, other: Kept) => boolean} */
const descendsFrom = (item, other) =>
  item.changed === other.changed || (item.before ?? []).includes(other.changed);

/**
 * The id under which a version stays when another takes its place without having seen it.
 * @param {Kept} item
 */
export const asideId = ({ id, changed }) => `${id}-${changed}`;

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
 * Takes on what is committed, but for what this tab has changed since.
 * @param {string[]} [keys] Without them, everything.
 */
async function load(keys) {
  /** @type {Map<string, Kept | null>} */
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
 * Returns whether the changes were committed. None overwrites a version that it has not seen.
 * @param {Change[]} changes
 */
async function commit(changes) {
  const keys = changes.map(([key]) => key);
  /** @type {string[]} Those under which there is now something else than this tab has. */
  const surprises = [];
  /** @type {(table: IDBObjectStore, key: string, item: Kept, stored?: Kept) => unknown} */
  const put = (table, key, item, stored) => {
    if (stored && descendsFrom(stored, item)) return surprises.push(key);
    if (stored && !descendsFrom(item, stored)) {
      const id = asideId(stored);
      table.put({ ...stored, id }, keyBeside(key, id));
      surprises.push(keyBeside(key, id));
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
      const note = recall("localStorage", key);
      if (!note || !item || descendsFrom(item, note)) forget("localStorage", key);
    }
  }
  if (committed) otherTabs.postMessage([...keys, ...surprises]);
  if (committed && surprises.length > 0) await load(surprises);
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
  // One by one, so that what has no room holds back nothing that has.
  for (const key of [...refused]) if (waiting.has(key)) await commit([[key, waiting.get(key) ?? null]]);
  dispatchEvent(new Event("saving"));
  return changes.every(([key]) => !refused.has(key));
}

/**
 * The changes can be read at once. Resolves to whether they are committed.
 * @param {Change[]} changes
 */
export function write(changes) {
  // Or the browser may clear the storage by itself when the disk fills. It has this only for secure addresses.
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
  for (const [key, item] of changes) offer("localStorage", key, item);
  return save(changes);
}

/** @returns {Change[]} */
const notes = () =>
  rememberedKeys()
    .filter((key) => KEY.test(key))
    .map((key) => /** @type {Change} */ ([key, recall("localStorage", key)]))
    .filter(([, item]) => item === null || typeof item?.changed === "number");

/** Once it resolves, the games can be read. The event "stored" then tells of other tabs' changes. */
export async function openStore() {
  otherTabs.onmessage = ({ data }) => load(data);
  // A page that Back brings out of the browser's cache has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && load());
  // Without IndexedDB, the notes are all that tabs share.
  addEventListener("storage", () => {
    if (isRead) return;
    for (const change of notes()) {
      const [own, noted] = [items.get(change[0]), change[1]];
      if (own && noted && descendsFrom(own, noted)) continue;
      apply(change);
      waiting.set(...change);
    }
    dispatchEvent(new Event("stored"));
  });
  const left = notes();
  if (left.length > 0) await save(left);
  await load();
  dispatchEvent(new Event("saving"));
}
