// The parts of one game's tables that are kept on this device.
import { KEPT_PREFIX } from "./release.js";

const STORE = "parts";

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class KeptParts {
  #name;
  /** @type {Promise<IDBDatabase> | undefined} */
  #opening;

  /** @param {string} folder The URL of the parts' folder. It holds the tables' id, so other tables never meet these. */
  constructor(folder) {
    this.#name = KEPT_PREFIX + folder;
  }

  /** @param {IDBTransactionMode} mode */
  async #store(mode) {
    const database = await (this.#opening ??= this.#open());
    return database.transaction(STORE, mode, { durability: "relaxed" }).objectStore(STORE);
  }

  async #open() {
    const request = indexedDB.open(this.#name);
    request.onupgradeneeded = () => request.result.createObjectStore(STORE);
    const database = await resultOf(request);
    database.onversionchange = database.onclose = () => {
      database.close();
      this.#opening = undefined;
    };
    return database;
  }

  /** @type {(part: number) => Promise<Uint8Array<ArrayBuffer> | undefined>} */
  async get(part) {
    return resultOf((await this.#store("readonly")).get(part));
  }

  async numbers() {
    return new Set(await resultOf((await this.#store("readonly")).getAllKeys()));
  }

  /** @type {(part: number, bytes: Uint8Array) => Promise<void>} */
  async put(part, bytes) {
    const store = await this.#store("readwrite");
    store.put(bytes, part);
    // A full disk shows only when the transaction ends.
    await new Promise((resolve, reject) => {
      store.transaction.oncomplete = resolve;
      store.transaction.onabort = () => reject(store.transaction.error);
    });
  }

  async clear() {
    await resultOf(indexedDB.deleteDatabase(this.#name));
  }
}
