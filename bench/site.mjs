// Measures a static site in Chromium, behind a slow host on loopback.
//
// Usage: node bench/site.mjs SITE [--http 1|2] [--no-ranges] [--moves N] [--games N]
//   --moves  How many of Perfect's moves to time (200).
//   --games  Only play so many games against Hard, at full speed, and count Perfect's wins.
// It needs the packages that tests/browser/run.sh installs.
import { parseArgs } from "node:util";
import { launch } from "../tests/browser/harness.js";
import { host } from "../tests/browser/host.js";

const SLOW = { latency: 50, rate: 10e6 / 8 };
const FAST = { latency: 0, rate: Infinity };
const JUDGED_PLIES = 60;
const JUDGED_GAMES = 10;
const MAX_PLIES = 200;

const text = { type: "string" };
const { values: given, positionals } = parseArgs({
  allowPositionals: true,
  options: { http: text, "no-ranges": { type: "boolean" }, moves: text, games: text },
});
if (positionals.length !== 1) throw new Error("give the folder of a site");
const server = await host(positionals[0], { http: Number(given.http ?? 2), ranges: !given["no-ranges"] });
const browser = await launch(["--ignore-certificate-errors"]);

/** Loads the page, and so starts a worker that has fetched no table. */
async function load(page, line) {
  Object.assign(server, line);
  await page.goto("about:blank");
  await page.goto(server.address);
  await page.locator(".point[data-role]").first().waitFor();
}

/** Asks as the page does. Returns the answer and the seconds that it took. */
function ask(page, route, parameters, body) {
  return page.evaluate(
    async ([route, parameters, body]) => {
      const api = document.querySelector('link[href$="/api.js"]').href;
      const { backend } = await import(api);
      const start = performance.now();
      const response = await backend.fetch(`api/${route}?${new URLSearchParams(parameters)}`, { body });
      const answer = await response.json();
      if (!response.ok) throw new Error(answer.error);
      return { answer, seconds: (performance.now() - start) / 1000 };
    },
    [route, parameters, body && JSON.stringify(body)],
  );
}

/** Plays a game, in which the first of the levels begins if the seed is even. */
async function play(page, levels, seed) {
  const [moves, turns] = [[], []];
  for (;;) {
    const state = (await ask(page, "replay", {}, { moves, repetition: true })).answer.states.at(-1);
    if (state.result || moves.length === MAX_PLIES)
      return { moves, turns, won: state.result?.winner === (seed % 2 === 0 ? "black" : "white") };
    const side = (moves.length + seed) % 2;
    const body = { moves: [...moves], level: levels[side], seed: 1000 * seed + moves.length };
    const { answer, seconds } = await ask(page, "move", {}, body);
    if (side === 0) turns.push({ body, seconds, position: state.position });
    moves.push(answer.move);
  }
}

function report(name, figures, unit) {
  const sorted = figures.toSorted((a, b) => a - b);
  const [median, most] = [sorted[sorted.length >> 1], sorted.at(-1)].map((figure) => figure.toFixed(2));
  console.log(`${name}: median ${median} ${unit}, most ${most} ${unit}, of ${sorted.length}`);
}

/** The seconds of each request, when each is the first that its page makes. */
async function timeCold(page, requests) {
  const times = [];
  for (const request of requests) {
    await load(page, SLOW);
    times.push((await ask(page, ...request)).seconds);
  }
  return times;
}

async function measure() {
  const wanted = Number(given.moves ?? 200);
  const [turns, gameBytes, firstBytes, firstSeconds] = [[], [], [], []];
  for (let seed = 0; turns.length < wanted; ++seed) {
    const page = await browser.newPage();
    const start = performance.now();
    server.bytes = 0;
    await load(page, SLOW);
    firstBytes.push(server.bytes / 1e6);
    firstSeconds.push((performance.now() - start) / 1000);
    turns.push(...(await play(page, ["perfect", "hard"], seed)).turns);
    gameBytes.push(server.bytes / 1e6);
    await page.context().close();
  }
  turns.length = wanted;
  report("Bytes before the first move", firstBytes, "MB");
  report("Time before the first move", firstSeconds, "s");
  report("Bytes of a whole game, with the page and its offline copy", gameBytes, "MB");
  report(
    "Perfect's move, in the course of a game",
    turns.map(({ seconds }) => seconds),
    "s",
  );

  const page = await browser.newPage();
  await load(page, FAST);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const games = [];
  for (let seed = 0; games.length < JUDGED_GAMES; ++seed) {
    const { moves } = await play(page, ["hard", "medium"], seed);
    if (moves.length >= JUDGED_PLIES) games.push(moves.slice(0, JUDGED_PLIES));
  }
  const queries = turns.filter((_, index) => index % 2 === 0).map(({ position }) => ["query", { position }]);
  report("Values of all moves, nothing cached", await timeCold(page, queries), "s");
  report(
    "Perfect's move, nothing cached",
    await timeCold(
      page,
      turns.map(({ body }) => ["move", {}, body]),
    ),
    "s",
  );
  report(
    "Judging a game, nothing cached",
    await timeCold(
      page,
      games.map((moves) => ["analyze", {}, { moves }]),
    ),
    "s",
  );
}

async function countWins(games) {
  const page = await browser.newPage();
  await load(page, FAST);
  let won = 0;
  for (let seed = 0; seed < games; ++seed) won += Number((await play(page, ["perfect", "hard"], seed)).won);
  console.log(`Perfect won ${won} of ${games} games against Hard`);
}

try {
  await (given.games ? countWins(Number(given.games)) : measure());
} finally {
  await browser.close();
  await server.stop();
}
