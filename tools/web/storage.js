// Web Storage, for what is small: choices, places and the puzzles' progress. Games are in store.js.

/** @typedef {"localStorage" | "sessionStorage"} Area */

const ROOT = "morris/";

/** @type {Map<string, string>} What the browser would not take. It lasts until the page is left. */
const unsaved = new Map();

export const isAllRemembered = () => unsaved.size === 0;

/**
 * The key under which a game's matches and choices are stored. A user's game adds its fingerprint, since moves made
 * under other rules of the same name may not be legal in it.
 * @param {Game} game
 */
export const keyOf = ({ name, built_in, fingerprint }) => (built_in ? name : `${name}-${fingerprint}`);

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/**
 * Gives undefined in place of the error that browsers throw where storage is off or full.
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
 * The stored value, or undefined where there is none that can be read.
 * @param {Area} area
 * @param {string} key
 */
export const recall = (area, key) =>
  attempt(() => JSON.parse(unsaved.get(key) ?? window[area].getItem(ROOT + key) ?? ""));

/** The page's keys in localStorage, and those that the browser would not take. */
export function rememberedKeys() {
  const saved = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(ROOT));
  return [...new Set([...saved.map((key) => key.slice(ROOT.length)), ...unsaved.keys()])];
}

/**
 * @param {Area} area
 * @param {string} key
 */
export function forget(area, key) {
  unsaved.delete(key);
  attempt(() => window[area].removeItem(ROOT + key));
}

/**
 * Tries to store a value, and returns whether the browser took it.
 * @type {(area: Area, key: string, value: unknown) => boolean}
 */
export const offer = (area, key, value) =>
  attempt(() => (window[area].setItem(ROOT + key, JSON.stringify(value)), true)) ?? false;

/** @type {(area: Area, key: string, value: unknown) => void} */
export function remember(area, key, value) {
  if (offer(area, key, value)) unsaved.delete(key);
  else unsaved.set(key, JSON.stringify(value));
  dispatchEvent(new Event("saving"));
}
