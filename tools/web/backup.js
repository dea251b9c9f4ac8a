// Exports stored games to a file, and imports them. An import only adds: it changes nothing that is there, and adds nothing twice.
import { inputError } from "./api.js";
import { download } from "./dom.js";
import { isList, listHolds } from "./lists.js";
import { isBegun, isMatch, matchHolds } from "./match.js";
import * as schema from "./schema.js";
import { conflictId, KEY, keyBeside, storedItems, write } from "./store.js";
import { isStudy, studyHolds } from "./study.js";
import { addProgress, allProgress, isProgress } from "./training.js";

const FORMAT = "morris-games";
const VERSION = 1;

/**
 * `holds` says whether an imported item would add nothing to a stored one. Lists come before the studies that name them.
 * @type {Record<string, {isValid: (item: any) => boolean, holds: (kept: any, item: any) => boolean}>}
 */
const KINDS = {
  matches: { isValid: isMatch, holds: matchHolds },
  lists: { isValid: isList, holds: listHolds },
  studies: { isValid: isStudy, holds: studyHolds },
};

const isItem = schema.fields({
  changed: (time) => typeof time === "number" && Number.isFinite(new Date(time).getTime()),
  before: schema.optional(Array.isArray),
});

/** @type {(name: string, keys: string[], puzzles?: object) => void} */
export function exportItems(name, keys, puzzles = {}) {
  const items = Object.fromEntries(keys.map((key) => [key, storedItems().get(key)]));
  const text = JSON.stringify({ format: FORMAT, version: VERSION, items, puzzles });
  download(`${text}\n`, { name: `${name}.json`, type: "application/json" });
}

/** Exports what is stored for every game, with the progress in the puzzles. */
export function exportAll() {
  const worthKeeping = [...storedItems()].filter(([, item]) => !isMatch(item) || isBegun(item));
  const keys = worthKeeping.map(([key]) => key);
  exportItems(`${FORMAT}-${new Date().toLocaleDateString("sv")}`, keys, allProgress());
}

/** @param {File} file */
export const isExported = async (file) =>
  /^\s*\{\s*"format":\s*"morris-games"/.test(await file.slice(0, 64).text());

/**
 * Refuses the whole file if any part of it is faulty.
 * @param {File} file
 * @returns {Promise<{items: [string, any][], puzzles: [string, any][]}>}
 */
async function contentOf(file) {
  /** @param {string} cause */
  const refusal = (cause) => inputError(`${file.name} ${cause}. Nothing was imported.`);
  if (!(await isExported(file)))
    throw refusal("was not exported by this page. To open PGN or other records, use Paste in Explore");
  let content;
  try {
    content = JSON.parse(await file.text());
  } catch {
    throw refusal("is cut short or damaged");
  }
  if (content.version !== VERSION) throw refusal("comes from a later release");
  const [items, puzzles] = [Object.entries(content.items ?? {}), Object.entries(content.puzzles ?? {})];
  for (const [key, item] of items) {
    const [, kind, , id] = KEY.exec(key) ?? [];
    if (!id || !isItem(item) || item.id !== id || !KINDS[kind].isValid(item))
      throw refusal(`is damaged at ${key}`);
  }
  for (const [game, progress] of puzzles)
    if (!isProgress(progress)) throw refusal(`is damaged in the puzzles of ${game}`);
  return { items, puzzles };
}

/**
 * Imports a file, and returns a sentence on what that added.
 * @param {File} file
 */
export async function importFile(file) {
  const { items, puzzles } = await contentOf(file);
  /** @type {Map<string, import("./store.js").Item>} */
  const added = new Map();
  /** @type {Map<string, string>} The id in this browser of each item, by its key in the file. */
  const ids = new Map();
  for (const [kind, { holds }] of Object.entries(KINDS)) {
    const kept = [...storedItems()].filter(([key]) => key.startsWith(kind));
    for (const [key, item] of items.filter(([each]) => each.startsWith(kind))) {
      const prefix = keyBeside(key, "");
      if (item.source)
        item.source.list = ids.get(prefix.replace(kind, "lists") + item.source.list) ?? item.source.list;
      const holder = kept.find(([each, other]) => each.startsWith(prefix) && holds(other, item))?.[1];
      while (!holder && (storedItems().has(prefix + item.id) || added.has(prefix + item.id)))
        item.id = conflictId(item);
      if (!holder) added.set(prefix + item.id, item);
      ids.set(key, (holder ?? item).id);
    }
  }
  const gained = puzzles.filter(([game, progress]) => addProgress(game, progress)).length > 0;
  const isCommitted = await write([...added]);
  const known = items.length - added.size;
  return [
    `Added ${added.size} of ${items.length}${known > 0 ? `; ${known} ${known === 1 ? "was" : "were"} here already` : ""}.`,
    gained && "The progress in the puzzles was added to yours.",
    !isCommitted && "The browser’s storage did not take them all, so keep the file.",
  ]
    .filter(Boolean)
    .join(" ");
}
