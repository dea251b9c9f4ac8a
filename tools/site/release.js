// What one release of a site holds. The site's writer and its worker both go by these names.

/**
 * One game's tables.
 * @typedef {{game: string, title: string, folder: string, parts: number, bytes: number}} Tables
 */
/**
 * @typedef {object} Release
 * @property {string[]} games The names or definitions of the games that have tables. The first is the default.
 * @property {Tables[]} tables
 * @property {string} catalogue The site's tables.txt as of this release, since a later one may name other tables.
 */

/**
 * The file, within a release, of a reply that was prepared when the site was written.
 * @param {string} game
 * @param {"stats" | "puzzles"} route
 * @param {{kind?: string, min_plies?: string | number, max_plies?: string | number}} parameters
 */
export const preparedFile = (game, route, { kind, min_plies = "", max_plies = "" }) =>
  `prepared/${game}/${route === "stats" ? route : `${kind}-${min_plies}-${max_plies}`}.json`;

/** Ahead of its folder's URL, this names the IndexedDB database in which a game's tables are kept. */
export const KEPT_PREFIX = "morris-tables ";
