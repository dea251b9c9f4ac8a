// One server and one browser for all tests, and a fresh profile for each.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, describe, it } from "node:test";
import { exploreTests } from "./explore.js";
import { handlingTests } from "./handling.js";
import { launch, morris, serve, Visitor } from "./harness.js";
import { keepingTests } from "./keeping.js";
import { playTests } from "./play.js";
import { puzzleTests } from "./puzzles.js";
import { settlingTests } from "./settling.js";
import { sharingTests } from "./sharing.js";
import { storingTests } from "./storing.js";
import { truthTests } from "./truth.js";
import { walkTests } from "./walk.js";

const folder = mkdtempSync(path.join(tmpdir(), "morris-browser-"));
const database = path.join(folder, "db");
for (const game of ["nine-holes", "nine-holes-free", "three-mens-morris", "achi", "five-mens-morris"]) {
  morris("solve", "--db", database, "--game", game);
}
morris("solve", "--db", database, "--up-to", "3");
morris("solve", "--db", database, "--game", "six-mens-morris", "--ranks");
const server = await serve("--db", database);
const browser = await launch();

after(async () => {
  await browser.close();
  await server.stop();
  rmSync(folder, { recursive: true });
});

/** `serving` gives a test a server of its own, with those arguments. */
function scenario(name, body, { serving, ...device } = {}) {
  it(name, async () => {
    const own = serving && (await serve(...serving()));
    const user = await Visitor.open(browser, (own ?? server).address, device);
    try {
      await body(user, user.page);
      assert.deepEqual(user.faults, []);
    } finally {
      await Promise.all([user.page.context().close(), own?.stop()]);
    }
  });
}

// Several tests run at once, since each mostly waits for the next frame.
describe("the page", { concurrency: 3 }, () => {
  walkTests(scenario);
  playTests(scenario, folder);
  exploreTests(scenario, database);
  keepingTests(scenario);
  storingTests(scenario);
  settlingTests(scenario);
  sharingTests(scenario, folder);
  truthTests(scenario, folder);
  handlingTests(scenario, folder);
  puzzleTests(scenario, database);
});
