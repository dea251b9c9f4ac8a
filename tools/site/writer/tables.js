// Cuts bundles into the parts that a site serves, and lists them in its catalogue. docs/format.md specifies both.
import { closeSync, openSync, readSync, statSync } from "node:fs";

const PAGE_BYTES = 1024;
/** A host that ignores ranges sends a whole part for each read, so parts are as small as the hosts allow. */
const LEAST_PART_PAGES = 64;
/** Cloudflare Pages takes 20,000 files. */
const MOST_PARTS = 19_000;

/** @typedef {{id: string, fingerprint: string, bytes: number}} Header */
/** @typedef {Header & {name: string, folder: string, partPages: number, parts: number}} Entry */

/** @type {(file: string) => Header} */
export function headerOf(file) {
  const [bytes, descriptor] = [Buffer.alloc(40), openSync(file, "r")];
  readSync(descriptor, bytes);
  closeSync(descriptor);
  const hex = (/** @type {number} */ offset) => bytes.readBigUInt64LE(offset).toString(16).padStart(16, "0");
  return { id: hex(16), fingerprint: hex(32), bytes: statSync(file).size };
}

/**
 * The catalogue's entries, which have yet to be given their games' names, and a function that gives its text.
 * @param {Header[]} headers
 */
export function catalogueOf(headers) {
  const pages = headers.reduce((sum, { bytes }) => sum + bytes / PAGE_BYTES, 0);
  let partPages = LEAST_PART_PAGES;
  while (pages / partPages > MOST_PARTS) partPages *= 2;
  /** @type {Entry[]} */
  const entries = headers.map((header) => ({
    ...header,
    name: "",
    folder: `tables/${header.id}-${partPages}/`,
    partPages,
    parts: Math.ceil(header.bytes / PAGE_BYTES / partPages),
  }));
  const line = (/** @type {Entry} */ { name, fingerprint, id, bytes }) =>
    `game ${fingerprint} ${id} ${bytes / PAGE_BYTES} ${partPages} ${name}\n`;
  return { entries, text: () => `morris-tables 1\n${entries.map(line).join("")}end\n` };
}

/** @type {(file: string, entry: Entry, write: (file: string, bytes: Uint8Array) => void) => void} */
export function writeParts(file, { folder, partPages, parts }, write) {
  const [bytes, descriptor] = [Buffer.alloc(partPages * PAGE_BYTES), openSync(file, "r")];
  for (let part = 0; part < parts; ++part)
    write(`${folder}${part}.zip`, bytes.subarray(0, readSync(descriptor, bytes)));
  closeSync(descriptor);
}
