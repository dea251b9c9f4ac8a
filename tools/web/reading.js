// Reads the games of a pasted list, each in the way that is chosen for it.
import { failureOf } from "./api.js";

/**
 * @typedef {{name: string, text: string}} Source
 * @typedef {object} Pasted
 * @property {Source[]} sources
 * @property {ReadingOptions} options The options for every game.
 * @property {Record<number, ReadingOptions>} [settled] Further options for single games, by their index. An empty
 * value lifts an option. Lists that release 1.4 stored lack this field.
 * @typedef {(GameRecord | Failure)[]} Entries
 */

const OTHER_GAMES = "read in that way, the text holds other games. Paste this one by itself.";

/** @type {(pasted: Pasted, index: number) => ReadingOptions} */
export const readingOf = ({ options, settled }, index) =>
  Object.fromEntries(Object.entries({ ...options, ...settled?.[index] }).filter(([, value]) => value));

/**
 * Migrates a list of release 1.4, which read each game by itself and took numbered points for PlayOK's if they were
 * legal so. Returns the choice that reads a game in that way, if it needs one.
 * @param {Entries[0]} entry
 * @param {(choice: ReadingOptions) => Promise<Entries[0]>} readAs
 */
async function formerChoice(entry, readAs) {
  if (!("error" in entry) && !["zero-based", "openspiel"].includes(entry.notation)) return undefined;
  const offered = "error" in entry ? (entry.choices ?? []).map(({ value }) => value) : [];
  for (const notation of ["playok", ...offered])
    if (!("error" in (await readAs({ notation })))) return { notation };
  return undefined;
}

/**
 * Returns the games, and the list's `settled` as it should be kept from now on.
 * @param {import("./api.js").Server} server
 * @param {Pasted} pasted
 */
export async function readList(server, pasted) {
  const settled = { ...pasted.settled };
  /** @type {Entries} */
  const entries = [];
  for (const { name, text } of pasted.sources) {
    /** @type {Map<string, Entries>} */
    const readings = new Map();
    /** @param {ReadingOptions} options */
    const read = async (options) => {
      const key = `${options.first}/${options.notation}`;
      const games =
        readings.get(key) ?? (await server.read(text, options).catch((error) => [failureOf(error, "input")]));
      readings.set(key, games);
      return games;
    };
    const games = await read(pasted.options);
    for (const [place, game] of games.entries()) {
      const index = entries.length;
      /** @type {(choice?: ReadingOptions) => Promise<Entries[0]>} */
      const readAs = async (choice = {}) => {
        const others = await read(readingOf({ ...pasted, settled: [choice] }, 0));
        return others.length === games.length ? others[place] : { kind: "input", error: OTHER_GAMES };
      };
      const former = !pasted.settled && !pasted.options.notation && (await formerChoice(game, readAs));
      if (former) settled[index] = former;
      const entry = await readAs(settled[index]);
      entries.push(name && "error" in entry ? { ...entry, error: `${name}: ${entry.error}` } : entry);
    }
  }
  return { entries, settled };
}
