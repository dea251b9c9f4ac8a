// The files of a site's page: those of its release, which lie in a folder named after their hash, and the few that
// lead there.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { KEPT_PREFIX } from "../release.js";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; base-uri 'none'";
/** Only the worker loads these. */
const OF_THE_WORKER = /^bindings\/|\/(worker|kept|release)\.js$/;

/** @typedef {Map<string, string | Uint8Array>} Files */

const source = (/** @type {string} */ file) => readFileSync(path.join(ROOT, file), "utf8");

/**
 * The page's code, which keeps the paths that it has in the source tree.
 * @type {(engine: string) => Files}
 */
export function releaseFiles(engine) {
  /** @type {Files} */
  const files = new Map();
  /** @type {(from: string, to: string, pattern: RegExp) => void} */
  const add = (from, to, pattern) => {
    for (const name of readdirSync(from).sort()) {
      if (pattern.test(name)) files.set(`${to}/${name}`, readFileSync(path.join(from, name)));
    }
  };
  add(path.join(ROOT, "tools/web"), "tools/web", /\.(js|css|svg)$/);
  add(path.join(ROOT, "tools/site"), "tools/site", /(?<!^service-worker)\.(js|css|png)$/);
  add(engine, "bindings/js/src", /^(engine|transfers|sources|morris|NOTICES)\./);
  return files;
}

/** @param {Files} files */
export function releaseFolder(files) {
  const hash = createHash("sha256");
  for (const file of ["web/index.html", "site/service-worker.js", "site/writer/page.js"])
    hash.update(source(`tools/${file}`));
  for (const [name, content] of files) hash.update(`${name} ${content.length}\n`).update(content);
  return `release-${hash.digest("hex").slice(0, 16)}/`;
}

/** @type {(folder: string, files: string[]) => string} */
function indexPage(folder, files) {
  const modules = files.filter((file) => file.endsWith(".js") && !OF_THE_WORKER.test(file));
  const head = [
    `<link rel="stylesheet" href="${folder}tools/site/site.css" />`,
    `<link rel="manifest" href="manifest.json" />`,
    `<link rel="apple-touch-icon" href="${folder}tools/site/icon.png" />`,
    ...modules.map((file) => `<link rel="modulepreload" href="${folder}${file}" />`),
    `<script type="module" src="${folder}tools/site/site.js"></script>`,
  ];
  return source("tools/web/index.html")
    .replaceAll(/\b(href|src)="/g, `$&${folder}tools/web/`)
    .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    $&`)
    .replace(/<script.*<\/script>/, head.join("\n    "));
}

/** @type {(folder: string, files: string[], release: import("../release.js").Release) => Files} */
export function pageFiles(folder, files, { tables }) {
  const manifest = {
    name: `morris: ${tables[0].title}`,
    short_name: "morris",
    start_url: ".",
    display: "standalone",
    icons: [{ src: `${folder}tools/site/icon.png`, sizes: "512x512", type: "image/png" }],
  };
  const told = {
    folder,
    files: files.filter((file) => !file.endsWith(".txt")).map((file) => folder + file),
    tables: tables.map((each) => each.folder),
    keptPrefix: KEPT_PREFIX,
  };
  return new Map([
    // Without this, GitHub Pages would run Jekyll over every file.
    [".nojekyll", ""],
    ["manifest.json", JSON.stringify(manifest)],
    ["index.html", indexPage(folder, files)],
    [
      "service-worker.js",
      `const RELEASE = ${JSON.stringify(told)};\n${source("tools/site/service-worker.js")}`,
    ],
  ]);
}
