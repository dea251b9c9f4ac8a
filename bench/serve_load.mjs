// Loads a server of its own with queries over loopback, and checks each answer against `morris query`.
// With --mixed, every other request goes to one of the other routes, and the server's memory is shown.
//   node bench/serve_load.mjs [--mixed] [--seconds N] PATH_TO_MORRIS DATABASE [GAME]
import { execFileSync, spawn } from "node:child_process";
import http from "node:http";
import { createInterface } from "node:readline";
import { isDeepStrictEqual, parseArgs } from "node:util";

const { values: options, positionals } = parseArgs({
  options: { mixed: { type: "boolean" }, seconds: { type: "string" } },
  allowPositionals: true,
});
const CLIENTS = options.mixed ? 64 : 32;
const SECONDS = Number(options.seconds ?? 30);
const POSITIONS = 2000;
const PLIES_PER_GAME = 100;

const [program, database, game = "nine-mens-morris"] = positionals;
if (!database) {
  console.error("usage: node bench/serve_load.mjs [--mixed] [--seconds N] PATH_TO_MORRIS DATABASE [GAME]");
  process.exit(2);
}
const choice = ["--db", database, "--game", game];

let seed = 1;
function pick(list) {
  seed = (seed * 48271) % 2147483647;
  return list[seed % list.length];
}

async function startServer() {
  const server = spawn(program, ["serve", "--port", "0", ...choice], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => server.kill());
  for await (const address of createInterface(server.stdout)) return { address, pid: server.pid };
  throw new Error("morris serve printed no address");
}

/** Seeded random games, as their moves, and their positions. */
async function gatherGames(address) {
  const positions = new Set();
  const games = [[]];
  let line = { position: "start", moves: [] };
  for (let step = 1; positions.size < POSITIONS && step < 10 * POSITIONS; ++step) {
    const post = {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(line),
    };
    const { states } = await (await fetch(`${address}api/replay`, post)).json();
    const { position, moves } = states.at(-1);
    positions.add(position);
    const goesOn = moves.length > 0 && step % PLIES_PER_GAME !== 0;
    line = goesOn ? { position, moves: [pick(moves)] } : { position: "start", moves: [] };
    if (goesOn) games.at(-1).push(...line.moves);
    else games.push([]);
  }
  return { positions: [...positions], games: games.filter((moves) => moves.length > 1) };
}

/** Makers of requests to every costly route, each as a path and perhaps a body. */
function mixedRequests(games, { points, rules }) {
  const some = (length) => Array.from({ length }, (_, index) => index);
  // Boards from all over the tables, which keep the cache full and turning over.
  const board = () => {
    const free = new Set(points.map(({ name }) => name));
    const take = () => [pick([...free])].filter((point) => free.delete(point));
    const side = () => some(3 + pick(some(rules.pieces - 2))).flatMap(take);
    return `black=${side()} white=${side()} turn=black`;
  };
  const query = (more) => [`query?${new URLSearchParams({ position: board(), ...more })}`];
  const line = () => pick(games).slice(0, -1);
  const records = (count) => some(count).map(() => `${line().join(" ")} *\n`);
  return [
    ...some(12).map(() => () => query({})),
    ...some(4).map(() => () => query({ line: true })),
    () => query({ tries: true }),
    () => ["move", { moves: line(), level: pick(["medium", "perfect"]) }],
    () => ["replay", { moves: line() }],
    () => ["analyze", { moves: line() }],
    () => ["pgn?annotate=true", { moves: line() }],
    () => ["read?tree=true", { text: records(pick([1, 1, 1, 10, 10, 100, 100, 1000])).join("") }],
    () => [`puzzles?seed=${pick(some(1000))}&kind=${pick(["win", "save"])}`],
    () => [pick(["stats", "remedy?for=depths", "remedy?for=fifty-moves"])],
  ];
}

const ask = (url, agent, sent) =>
  new Promise((resolve, reject) => {
    const post = sent && { method: "POST", headers: { "Content-Type": "application/json" } };
    const timeout = options.mixed ? 120000 : 10000;
    const request = http.request(url, { agent, timeout, ...post }, (response) => {
      let body = "";
      response.on("data", (part) => (body += part)).on("error", reject);
      response.on("end", () => (response.statusCode === 200 ? resolve(body) : reject(new Error(body))));
    });
    request.on("error", reject).on("timeout", () => request.destroy(new Error("no answer in time")));
    request.end(sent && JSON.stringify(sent));
  });

const { address, pid } = await startServer();
const { positions, games } = await gatherGames(address);
const served = await (await fetch(`${address}api/games`)).json();
const others = mixedRequests(games, served.games[0]);
const batch = { input: positions.join("\n"), encoding: "utf8", maxBuffer: 1 << 28 };
const answers = execFileSync(program, ["query", "--batch", "-", "--json", ...choice], batch).split("\n");
const cases = positions.map((position, index) => ({
  url: new URL(`api/query?${new URLSearchParams({ position })}`, address),
  answer: answers[index],
}));

const latencies = [];
let [errors, wrong] = [0, 0];
const start = performance.now();

async function client() {
  const agent = new http.Agent({ keepAlive: true, maxSockets: 1 });
  while (performance.now() - start < 1000 * SECONDS) {
    const { url, answer } = pick(cases);
    const sent = performance.now();
    try {
      const body = (await ask(url, agent)).trimEnd();
      latencies.push(performance.now() - sent);
      if (body !== answer && !isDeepStrictEqual(JSON.parse(body), JSON.parse(answer))) ++wrong;
      if (!options.mixed) continue;
      const [path, fields] = pick(others)();
      await ask(new URL(`api/${path}`, address), agent, fields);
    } catch (error) {
      if (errors++ === 0) console.error(error.message);
    }
  }
}

const showMemory = () => {
  const kibibytes = execFileSync("ps", ["-o", "rss=", "-p", String(pid)], { encoding: "utf8" });
  const seconds = (performance.now() - start) / 1000;
  console.log(`after ${seconds.toFixed(0)} s the server holds ${(kibibytes / 1024).toFixed(0)} MiB`);
};
if (options.mixed) setInterval(showMemory, 5000);

await Promise.all(Array.from({ length: CLIENTS }, client));
const rate = (1000 * latencies.length) / (performance.now() - start);
const sorted = Float64Array.from(latencies).sort();
const percentile = (share) => `${sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1)} ms`;
console.log(`${CLIENTS} clients, ${SECONDS} s, ${cases.length} positions of ${game}`);
console.log(`${sorted.length} answers, ${rate.toFixed(0)} a second; ${errors} errors, ${wrong} wrong`);
console.log(`median ${percentile(0.5)}, 99th percentile ${percentile(0.99)}, slowest ${percentile(1)}`);
process.exit(errors + wrong === 0 ? 0 : 1);
