// The package under Node, where it also reads the files of this machine.
import { open } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { sources } from "./sources.js";
import { rangeIn } from "./transfers.js";

export * from "./index.js";

/** @param {string} address */
const isRemote = (address) => /^https?:/i.test(address);

sources.fetch = async (address, options) => {
  if (isRemote(address)) return fetch(address, options);
  const file = await open(address.startsWith("file:") ? new URL(address) : address);
  try {
    const range = rangeIn(options);
    if (!range) return new Response(await file.readFile());
    const bytes = new Uint8Array(range.end - range.start);
    const { bytesRead } = await file.read(bytes, 0, bytes.length, range.start);
    return new Response(bytes.subarray(0, bytesRead), { status: 206 });
  } finally {
    await file.close();
  }
};

sources.addressOf = (tables) => {
  if (isRemote(tables)) return new URL(tables).href;
  return tables.startsWith("file:") ? fileURLToPath(tables) : resolve(tables);
};
