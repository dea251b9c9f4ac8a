// Writes a static site. tools/site.sh makes what this needs, and calls it.
//
// Usage: node main.js MORRIS DATABASE ENGINE OUT BUNDLE...
//   MORRIS is the program, and DATABASE the tables from which the statistics and the puzzles are prepared. ENGINE is
//   the folder that `copy_engine` fills. Each BUNDLE holds a game, and the first game is the default.
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { pageFiles, releaseFiles, releaseFolder } from "./page.js";
import { prepare } from "./prepare.js";
import { catalogueOf, headerOf, writeParts } from "./tables.js";

const [morris, database, engine, out, ...bundles] = process.argv.slice(2);

/** @type {(file: string, content: string | Uint8Array) => void} */
function write(file, content) {
  mkdirSync(path.dirname(path.join(out, file)), { recursive: true });
  writeFileSync(path.join(out, file), content);
}

const headers = bundles.map(headerOf);
const catalogue = catalogueOf(headers);
/** @type {import("../release.js").Release} */
const release = { games: [], tables: [], catalogue: "" };
const files = releaseFiles(engine);
for (const [index, bundle] of bundles.entries()) {
  const { game, definition, prepared } = await prepare(morris, database, bundle);
  const { folder, parts, bytes } = catalogue.entries[index];
  release.games.push(definition);
  release.tables.push({ game: game.name, title: game.title, folder, parts, bytes });
  for (const [file, text] of prepared) files.set(file, text);
  catalogue.entries[index].name = game.name;
}
release.catalogue = catalogue.text();
files.set("release.json", JSON.stringify(release));

// The page comes last, and the old release goes after it, so the folder is a working site throughout.
const folder = releaseFolder(files);
bundles.forEach((bundle, index) => writeParts(bundle, catalogue.entries[index], write));
for (const [file, content] of files) write(folder + file, content);
write("tables.txt", release.catalogue);
for (const [file, content] of pageFiles(folder, [...files.keys()], release)) write(file, content);

const current = [folder, ...release.tables.map((tables) => tables.folder)];
for (const parent of ["", "tables/"]) {
  for (const name of readdirSync(path.join(out, parent))) {
    const own = `${parent}${name}/`;
    if (/^(release-[0-9a-f]{16}|tables\/[0-9a-f]{16}-\d+)\/$/.test(own) && !current.includes(own))
      rmSync(path.join(out, own), { recursive: true });
  }
}
const megabytes = Math.round(release.tables.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6);
const count = release.tables.reduce((sum, { parts }) => sum + parts, 0);
console.log(`Wrote ${path.join(out, "index.html")}, with ${megabytes} MB of tables in ${count} files.`);
