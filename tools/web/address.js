// The page's address and history. An address alone is enough to show a game in any browser. The history's entry also
// names this browser's stored copy of the game, which may have grown since.
import { offer, recall } from "./storage.js";

/**
 * `draft` is what a view shows but has no reason to store.
 * @typedef {{view: string, id?: string, draft?: any, parameters: URLSearchParams}} Place
 */

/**
 * @param {string} view
 * @param {Game} game
 * @param {Record<string, string | undefined>} [parameters] Empty parameters are left out.
 */
export function link(view, game, parameters = {}) {
  const query = new URLSearchParams({ game: game.name });
  for (const [name, value] of Object.entries(parameters)) if (value) query.set(name, value);
  return `#${view}?${query.toString().replaceAll("%2C", ",").replaceAll("%3D", "=")}`;
}

/** @returns {Place} */
export function currentPlace() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return {
    view,
    id: history.state?.id,
    draft: history.state?.draft,
    parameters: new URLSearchParams(query.join("?")),
  };
}

/**
 * Goes to an address, and adds an entry to the history so that Back returns.
 * @param {string} address
 * @param {string} [id]
 */
export function goTo(address, id) {
  history.pushState({ id }, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

/**
 * @param {string} address
 * @param {string} [id]
 * @param {object} [draft]
 */
export function replacePlace(address, id, draft) {
  const before = { href: location.href, state: history.state };
  try {
    history.replaceState({ id, draft }, "", address);
  } catch {
    // Safari refuses too many calls in a row, as when an arrow key is held. A later call catches up.
  }
  if (location.href !== before.href) offer("sessionStorage", "replaced", before);
}

/**
 * If the address is replaced while a reload is under way, Chromium loads the earlier address without its entry's
 * state. This puts the state back, since the address alone may lack the last move.
 */
export function restoreReloadedPlace() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  const replaced = recall("sessionStorage", "replaced");
  if (load?.type === "reload" && !history.state && replaced?.href === location.href)
    history.replaceState(replaced.state, "");
}

/**
 * The place in a link to this page, on whichever server.
 * @param {string} text
 */
export const addressIn = (text) => /^\s*<?(?:[^\s#]*\/)?(#explore\?[^\s>]+)>?\s*$/.exec(text)?.[1];
