// Loads a server of its own with queries over loopback, and checks each answer against `morris query`.
//   node bench/serve_load.mjs PATH_TO_MORRIS DATABASE [GAME]
import { execFileSync, spawn } from "node:child_process";
import http from "node:http";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";

const CLIENTS = 32;
const SECONDS = 30;
const POSITIONS = 2000;
const PLIES_PER_GAME = 100;

const [program, database, game = "nine-mens-morris"] = process.argv.slice(2);
if (!database) {
  console.error("usage: node bench/serve_load.mjs PATH_TO_MORRIS DATABASE [GAME]");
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
  for await (const address of createInterface(server.stdout)) return address;
  throw new Error("morris serve printed no address");
}

/** Positions of seeded random games. */
async function gatherPositions(address) {
  const positions = new Set();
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
  }
  return [...positions];
}

const get = (url, agent) =>
  new Promise((resolve, reject) => {
    const request = http.get(url, { agent, timeout: 10000 }, (response) => {
      let body = "";
      response.on("data", (part) => (body += part)).on("error", reject);
      response.on("end", () => (response.statusCode === 200 ? resolve(body) : reject(new Error(body))));
    });
    request.on("error", reject).on("timeout", () => request.destroy(new Error("no answer in time")));
  });

const address = await startServer();
const positions = await gatherPositions(address);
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
      const body = (await get(url, agent)).trimEnd();
      latencies.push(performance.now() - sent);
      if (body !== answer && !isDeepStrictEqual(JSON.parse(body), JSON.parse(answer))) ++wrong;
    } catch (error) {
      if (errors++ === 0) console.error(error.message);
    }
  }
}

await Promise.all(Array.from({ length: CLIENTS }, client));
const rate = (1000 * latencies.length) / (performance.now() - start);
const sorted = Float64Array.from(latencies).sort();
const percentile = (share) => `${sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1)} ms`;
console.log(`${CLIENTS} clients, ${SECONDS} s, ${cases.length} positions of ${game}`);
console.log(`${sorted.length} answers, ${rate.toFixed(0)} a second; ${errors} errors, ${wrong} wrong`);
console.log(`median ${percentile(0.5)}, 99th percentile ${percentile(0.99)}, slowest ${percentile(1)}`);
process.exit(errors + wrong === 0 ? 0 : 1);
