// A static host on loopback, which can be as slow or as careless as real ones are.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { createSecureServer } from "node:http2";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".wasm": "application/wasm",
  ".txt": "text/plain",
};
/** What a reply's headers count for on the line. HTTP/2 compresses them. */
const HEADER_BYTES = { 1: 250, 2: 60 };

function selfSigned() {
  const options = "req -x509 -newkey rsa:2048 -nodes -subj /CN=127.0.0.1 -keyout - -out -".split(" ");
  const both = execFileSync("openssl", options, { stdio: "pipe" });
  return { key: both, cert: both };
}

/**
 * Serves a folder. The members of the result may be changed while it runs.
 * - `prefix` is the path under which the folder is.
 * - Unless `ranges` is set, a range is answered with the whole file, as on Cloudflare Pages.
 * - `latency` is in milliseconds, and `rate` in bytes a second, which all replies share.
 * - `http` is 1, or 2, which needs a client that accepts any certificate.
 * - `tamper(path, body)` gives another body, or undefined to hang up.
 */
export async function host(folder, options = {}) {
  const self = {
    folder,
    prefix: "/",
    ranges: true,
    gzip: true,
    latency: 0,
    rate: Infinity,
    http: 1,
    ...options,
  };
  Object.assign(self, { bytes: 0, requests: [] });
  let lineIsFree = 0;
  const zipped = new Map();

  async function replyTo({ url, headers }) {
    const { pathname } = new URL(url, "http://127.0.0.1");
    const name = path.normalize(decodeURIComponent(pathname)).replace(/\/$/, "/index.html");
    const file = name.startsWith(self.prefix) && path.join(self.folder, name.slice(self.prefix.length));
    let body = file && (await readFile(file).catch(() => undefined));
    if (!body) return [404, {}, Buffer.from("Not found")];
    if (self.tamper && !(body = await self.tamper(name, body))) return undefined;
    const type = TYPES[path.extname(name)];
    const fields = { "Content-Type": type ?? "application/zip", "Cache-Control": "max-age=600" };
    const [start, last] = (self.ranges && headers.range?.match(/\d+/g).map(Number)) || [];
    if (start >= body.length) return [416, {}, Buffer.alloc(0)];
    if (start !== undefined) {
      const part = body.subarray(start, last + 1);
      return [
        206,
        { ...fields, "Content-Range": `bytes ${start}-${start + part.length - 1}/${body.length}` },
        part,
      ];
    }
    if (!self.gzip || !type || !headers["accept-encoding"]?.includes("gzip")) return [200, fields, body];
    if (!zipped.get(file)?.[0].equals(body)) zipped.set(file, [body, gzipSync(body)]);
    return [200, { ...fields, "Content-Encoding": "gzip" }, zipped.get(file)[1]];
  }

  async function serve(request, response) {
    const earliest = performance.now() + self.latency;
    const reply = self.down ? undefined : await replyTo(request);
    if (!reply) return response.destroy();
    const [status, fields, body] = reply;
    const bytes = body.length + HEADER_BYTES[self.http];
    self.bytes += bytes;
    self.requests.push(request.url);
    const due =
      self.rate < Infinity
        ? (lineIsFree = Math.max(lineIsFree, earliest) + (1000 * bytes) / self.rate)
        : earliest;
    if (due > performance.now()) await sleep(due - performance.now());
    return response.writeHead(status, { ...fields, "Content-Length": body.length }).end(body);
  }

  const server = self.http === 2 ? createSecureServer(selfSigned(), serve) : createServer(serve);
  // A test may keep this process busy for seconds, and a connection must not be dropped for that.
  server.keepAliveTimeout = 0;
  const sockets = new Set();
  server.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  await once(server.listen(0, "127.0.0.1"), "listening");
  self.address = `${self.http === 2 ? "https" : "http"}://127.0.0.1:${server.address().port}${self.prefix}`;
  self.stop = () => {
    for (const socket of sockets) socket.destroy();
    return new Promise((resolve) => server.close(resolve));
  };
  return self;
}
