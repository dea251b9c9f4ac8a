// Asks `morris serve` for the replies that would take a browser too long: the statistics, and stocks of puzzles.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { KINDS, LENGTHS } from "../../web/puzzlechoices.js";
import { preparedFile } from "../release.js";

/** The most that the API gives at once. */
const BATCH = 20;
const STOCK = Number(process.env.MORRIS_PUZZLES ?? 100);

/** @typedef {(route: string, parameters: Record<string, unknown>) => Promise<{status: number, value: any}>} Ask */

/** @type {(address: string) => Ask} */
const askerOf = (address) => async (route, parameters) => {
  const given = Object.entries(parameters).flatMap(([name, value]) =>
    value === undefined ? [] : [[name, `${value}`]],
  );
  const response = await fetch(`${address}api/${route}?${new URLSearchParams(given)}`);
  // A visitor cannot run a command.
  const value = JSON.parse(await response.text(), (key, each) =>
    ["command", "cost"].includes(key) ? undefined : each,
  );
  if (response.status === 500) throw new Error(value.error);
  return { status: response.status, value };
};

/** @type {(ask: Ask, choice: object) => ReturnType<Ask>} */
async function stockOf(ask, choice) {
  const batch = (/** @type {number} */ seed) =>
    ask("puzzles", { ...choice, seed, count: Math.min(BATCH, STOCK) });
  const first = await batch(1);
  // A short batch has all the puzzles that the search can find.
  if (first.value.puzzles?.length !== BATCH) return first;
  const others = await Promise.all(
    Array.from({ length: Math.ceil(STOCK / BATCH) - 1 }, (_, index) => batch(index + 2)),
  );
  const all = [first, ...others].flatMap(({ value }) => value.puzzles);
  // The API puts the shortest first, and a visitor should get all lengths from the beginning.
  const mixed = all.map((_, index) => all[(index * 7919) % all.length]);
  return {
    status: 200,
    value: { puzzles: [...new Map(mixed.map((each) => [each.position, each])).values()] },
  };
}

/**
 * @param {string} morris
 * @param {string} database
 * @param {string} bundle The file whose game is meant.
 */
export async function prepare(morris, database, bundle) {
  const options = ["serve", "--quiet", "--port", "0", "--db", database, "--game", bundle];
  const server = spawn(morris, options, { stdio: ["ignore", "pipe", "inherit"] });
  try {
    const { value: address } = await createInterface(server.stdout)[Symbol.asyncIterator]().next();
    if (!address) throw new Error("morris serve did not start");
    const ask = askerOf(address);
    /** @type {Game} */
    const game = (await ask("games", {})).value.games[0];
    const prepared = new Map([
      [preparedFile(game.name, "stats", {}), JSON.stringify(await ask("stats", {}))],
    ]);
    for (const kind of Object.keys(KINDS)) {
      for (const { min_plies, max_plies } of Object.values(LENGTHS)) {
        const choice = { kind, min_plies, max_plies };
        prepared.set(preparedFile(game.name, "puzzles", choice), JSON.stringify(await stockOf(ask, choice)));
      }
    }
    return { game, definition: game.built_in ? game.name : JSON.stringify(game.definition), prepared };
  } finally {
    server.kill();
  }
}
