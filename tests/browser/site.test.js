// What only a static site does, on one that tools/site.sh writes of small games.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, describe, it } from "node:test";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import puppeteer from "puppeteer-core";
import { launch, morris, onPath, Visitor } from "./harness.js";
import { host } from "./host.js";

const script = fileURLToPath(new URL("../../tools/site.sh", import.meta.url));
const folder = mkdtempSync(path.join(tmpdir(), "morris-site-"));
const [database, site, own] = ["db", "site", "own.json"].map((name) => path.join(folder, name));
const write = (out, ...games) =>
  execFileSync(script, ["--db", database, ...games.flatMap((game) => ["--game", game]), out], {
    stdio: "pipe",
  });

writeFileSync(own, JSON.stringify({ base: "nine-holes", name: "own", title: "<b>Own</b>", pieces: 4 }));
write(site, "six-mens-morris", "three-mens-morris", own);
const browser = await launch();

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

function scenario(name, options, body) {
  it(name, async () => {
    const server = await host(site, { prefix: "/club/", ...options });
    const user = await Visitor.open(browser, server.address);
    try {
      await body(user, server, user.page);
      assert.deepEqual(user.faults, []);
    } finally {
      await user.page.context().close();
      await server.stop();
    }
  });
}

const canGoOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/**
 * If a request reaches the old service worker just as a new one takes over, Chromium holds the new one back until the
 * old one stops. It does not stop an idle worker while a debugger is attached, as here.
 */
async function releaseWaitingWorker(page) {
  if (await page.evaluate(async () => !(await navigator.serviceWorker.getRegistration()).waiting)) return;
  const session = await page.context().newCDPSession(page);
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.stopAllWorkers");
}

/** Makes the first legal move, or the first part of it. Returns the result once there is one. */
function stepOrResult() {
  const status = document.querySelector(".status")?.textContent ?? "";
  if (/wins|A draw/.test(status)) return status;
  const points = [...document.querySelectorAll(".point[data-role]")];
  const target = points.find((point) => /move here|can be taken/.test(point.ariaLabel));
  (target ?? points[0])?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return false;
}

/** Plays on to the end, in Playwright's page or Puppeteer's. */
async function resultIn(page, ...options) {
  return (await page.waitForFunction(stepOrResult, ...options)).jsonValue();
}

const finish = (page) => resultIn(page, undefined, { polling: 50, timeout: 90_000 });

describe("a site", { concurrency: 3 }, () => {
  scenario("opens offline, where only Perfect lacks something", {}, async (user, server, page) => {
    await user.visit("play", "three-mens-morris");
    await canGoOffline(page);
    server.down = true;
    await page.context().setOffline(true);
    await user.visit("play", "three-mens-morris");
    await user.choose("Hard");
    assert.match(await finish(page), /wins|A draw/);
    await user.tab("Statistics");
    await user.sees(".tile", "Longest win");
    await user.visit("play", "six-mens-morris");
    await user.choose("Perfect");
    await user.sees(".notice", /no connection.*Keep on this device/);
  });

  scenario(
    "keeps tables, resumes, refuses a bad part, and then plays Perfect offline",
    {},
    async (user, server, page) => {
      const partsAsked = () => server.requests.splice(0).filter((url) => url.endsWith(".zip"));
      const row = page.locator('.download[data-game="six-mens-morris"]');
      await user.visit("play", "six-mens-morris");
      await canGoOffline(page);
      server.tamper = async (name, body) => {
        if (!name.endsWith("/7.zip")) return body;
        await row.getByText(/^(8\d|9\d)% of/).waitFor();
        return Buffer.from("<html>Please log in to this network</html>");
      };
      await user.press("Keep on this device");
      await row.getByRole("button", { name: "Keep" }).click();
      await user.sees(".download .notice", "did not come as it was published");
      assert.ok((await row.getByRole("progressbar").evaluate((bar) => bar.value)) < 1);

      server.tamper = undefined;
      await page.reload();
      const all = partsAsked().length;
      await user.press("Keep on this device");
      await row.getByRole("button", { name: "Resume" }).click();
      await row.getByText(/kB, kept/).waitFor();
      assert.ok(partsAsked().length <= 2 && all >= 10, "only what was lacking is fetched again");

      server.down = true;
      await page.context().setOffline(true);
      await user.visit("play", "six-mens-morris");
      await user.choose("Perfect");
      assert.match(await finish(page), /White wins/);
      await user.press("Analyse");
      await user.sees(".summary", "lost the game");

      await user.press("Keep on this device");
      await row.getByRole("button", { name: "Remove" }).click();
      await row.getByRole("button", { name: "Keep" }).waitFor();
      await page.reload();
      await user.sees(".notice", "no connection");
    },
  );

  scenario("shows the whole of each download's button on a phone", {}, async (user, _, page) => {
    await page.setViewportSize({ width: 320, height: 568 });
    await user.visit("play", "six-mens-morris");
    await user.hasInView("header .keep");
    await user.press("Keep on this device");
    await user.hasInView(".download .button");
    const spills = (all) => all.map((each) => each.scrollWidth - each.clientWidth);
    assert.deepEqual(await page.locator(".download .button").evaluateAll(spills), [0, 0, 0]);
  });

  scenario(
    "works on a host that ignores ranges, with a user's own game",
    { ranges: false },
    async (user, _, page) => {
      await user.visit("explore", "six-mens-morris");
      await user.sees(".scored", /Draw.*chance/);
      await user.visit("explore", "own");
      const { value } = JSON.parse(morris("query", "--db", database, "--game", own, "--json", "start"));
      await user.sees(`.verdict .tag.${value}`);
      assert.equal(await page.locator("#game option:checked").textContent(), "<b>Own</b>");
      await user.visit("explore", "morabaraba");
      await user.sees(".notice", "This site has no tables for Morabaraba");
    },
  );

  scenario(
    "has a manifest that a phone can install, and puzzles of each length",
    {},
    async (user, server, page) => {
      await user.visit("puzzles", "six-mens-morris");
      const lengths = { "Up to 8": [3, 8], "9–16": [9, 16], "17–32": [17, 32], "33+": [33, 999] };
      for (const [label, [least, most]] of Object.entries(lengths)) {
        await user.choose(label);
        await user.sees(".goal", "plies");
        const plies = Number((await page.locator(".goal").textContent()).match(/\d+/));
        assert.ok(least <= plies && plies <= most, `${label}: ${plies}`);
      }
      const { url, errors, data } = await (
        await page.context().newCDPSession(page)
      ).send("Page.getAppManifest");
      const { display, start_url, icons } = JSON.parse(data);
      assert.deepEqual([errors, display, new URL(start_url, url).href], [[], "standalone", server.address]);
      const icon = Buffer.from(await (await fetch(new URL(icons[0].src, url))).arrayBuffer());
      assert.equal(`${icon.readUInt32BE(16)}x${icon.readUInt32BE(20)}`, icons[0].sizes);
    },
  );

  scenario(
    "replaces an old release whole, and keeps the tables that are the same",
    {},
    async (user, server, page) => {
      const releaseIn = (out) => readdirSync(out).filter((name) => name.startsWith("release-"));
      const stored = () =>
        page.evaluate(async () => ({
          caches: (await caches.keys()).map((name) => name.match(/release-\w+/)[0]),
          tables: (await indexedDB.databases()).filter(({ name }) => name.includes("tables")).length,
        }));
      await user.visit("play", "three-mens-morris");
      await canGoOffline(page);
      await user.press("Keep on this device");
      await page.locator('.download[data-game="three-mens-morris"]').getByRole("button").click();
      await user.sees(".download", "kept");
      const old = await user.otherTab();
      await old.visit("play", "six-mens-morris");
      await old.ready("a1");

      const next = path.join(folder, "next");
      cpSync(site, next, { recursive: true });
      writeFileSync(`${next}/CNAME`, "mine");
      write(next, "three-mens-morris", "achi");
      assert.equal(readFileSync(`${next}/CNAME`, "utf8"), "mine");
      assert.deepEqual([releaseIn(next).length, readdirSync(`${next}/tables`).length], [1, 2]);
      server.folder = next;
      await old.choose("Perfect");
      await old.sees(".notice", "the site has been updated");

      await user.visit("explore", "achi");
      await user.sees(".verdict", "Black wins in 11 plies");
      const expected = JSON.stringify({ caches: releaseIn(next), tables: 2 });
      for (let waited = 0; JSON.stringify(await stored()) !== expected; ++waited) {
        assert.ok(waited < 300, JSON.stringify(await stored()));
        if (waited % 50 === 49) await releaseWaitingWorker(page);
        await page.waitForTimeout(100);
      }
      server.down = true;
      await page.context().setOffline(true);
      await user.visit("explore", "three-mens-morris");
      await user.sees(".verdict", "Black wins in 9 plies");
      const loaded = await page.evaluate(() =>
        performance.getEntriesByType("resource").map(({ name }) => name),
      );
      assert.deepEqual([...new Set(loaded.join().match(/release-\w+/g))], releaseIn(next));
    },
  );

  it("plays a game against Perfect in Firefox", async () => {
    const server = await host(site, { prefix: "/club/" });
    const firefox = await puppeteer.launch({
      browser: "firefox",
      executablePath: onPath("firefox-esr", "firefox"),
    });
    try {
      const page = await firefox.newPage();
      await page.goto(server.address);
      await (await page.waitForSelector("input[value=perfect]")).evaluate((choice) => choice.click());
      assert.match(await resultIn(page, { polling: 50, timeout: 90_000 }), /White wins/);
      assert.ok(server.requests.some((url) => url.endsWith(".zip")));
    } finally {
      await firefox.close();
      await server.stop();
    }
  });

  it("is read by the program, which can download its tables", async () => {
    const server = await host(site, { prefix: "/club/" });
    const run = promisify(execFile);
    const env = { ...process.env, XDG_CACHE_HOME: folder };
    const remote = (...args) =>
      run(process.env.MORRIS, [...args, "--db", `${server.address}#play`, "--game", "six-mens-morris"], {
        env,
        cwd: folder,
      });
    try {
      const local = morris(
        "query",
        "--db",
        database,
        "--game",
        "six-mens-morris",
        "--json",
        "--tries",
        "start",
      );
      assert.equal((await remote("query", "--json", "--tries", "start")).stdout, local);
      await remote("download");
      assert.match(morris("verify", "--full", "--db", `${folder}/six-mens-morris.morris`), /PROVED/);
    } finally {
      await server.stop();
    }
  });

  it("is not written over another page", () => {
    const other = mkdtempSync(path.join(folder, "other-"));
    writeFileSync(`${other}/index.html`, "mine");
    const { status, stderr } = spawnSync(script, ["--db", database, "--game", "achi", other], {
      encoding: "utf8",
    });
    assert.deepEqual([status, readdirSync(other)], [2, ["index.html"]]);
    assert.match(stderr, /index\.html is there already/);
  });
});
