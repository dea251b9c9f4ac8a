// The browser's storage: nothing in it is deleted unasked, and all of it can be taken along.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Visitor } from "./harness.js";
import { CLUB, SHORT } from "./records.js";

const sample = (name) => readFileSync(new URL(`../../data/browser/${name}.json`, import.meta.url), "utf8");
const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export function storingTests(scenario) {
  /** Puts a sample into localStorage while no page of ours is open. */
  const inherit = async ({ page, address }, name) => {
    await page.goto(`${address}icon.svg`);
    await page.evaluate(
      (stored) =>
        Object.entries(stored).forEach(([key, value]) => (localStorage[key] = JSON.stringify(value))),
      JSON.parse(sample(name)),
    );
  };
  const gamesInLocalStorage = (page) =>
    page.evaluate(() =>
      Object.keys(localStorage).filter((key) => /^morris\/(match|studies|lists)/.test(key)),
    );
  const committed = (page) =>
    page.waitForFunction(
      () => !Object.keys(localStorage).some((key) => /^morris\/(match|studies|lists)/.test(key)),
    );
  /** Each transaction that writes fails, as on a full disk, until `hasRoom` is set. */
  const fillDisk = (page) =>
    page.addInitScript(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...item) {
        return sessionStorage.hasRoom ? put.apply(this, item) : this.transaction.abort();
      };
    });
  const importing = async (user, text) => {
    await user.press("Recent");
    await user.page.locator("input[type=file]").setInputFiles(file("games.json", text));
  };
  const saved = async (user, press) => {
    const [download] = await Promise.all([user.page.waitForEvent("download"), press()]);
    return readFileSync(await download.path(), "utf8");
  };
  const rowButton = (user, hasText, name) =>
    user.page.locator(".kept", { hasText }).getByRole("button", { name, exact: true });

  const hasSampleGames = async (user) => {
    await user.visit("play", "achi");
    await user.sees(".status", "White wins Black resigned");
    await user.visit("play", "nine-holes");
    await user.press("Redo");
    await user.hasMoves(["b2", "a1", "c3"]);
    assert.deepEqual(await user.recent(), ["Two players Unfinished", "Two players Black wins"]);
    await user.tab("Explore");
    await user.sees(".tried", "2… c1");
    assert.deepEqual(await user.recent(), ["Zoë – Ödön 1–0", "3 games", "c3 b2"]);
    await user.press("Show all");
    await user.press("Friendly");
    await user.hasMoves(["b2", "a1", "c3"]);
    await user.visit("puzzles", "five-mens-morris");
    await user.sees(".score", "Solved at the first try0 of 1");
  };

  scenario("the single match of the first release is taken over", async (user, page) => {
    await inherit(user, "single-match");
    await page.goto(user.address);
    await user.sees(".status", "White wins Black resigned");
    await committed(page);
    await page.reload();
    await user.hasMoves(["b2", "b3"]);
    assert.deepEqual(await user.recent(), ["You as Black against Hard You lost"]);
  });

  scenario("the games of the second release come over whole", async (user, page) => {
    await inherit(user, "shelves");
    await user.visit("statistics", "nine-holes");
    await committed(page);
    const old = Object.entries(JSON.parse(sample("shelves"))).filter(([key]) => key.split("/").length === 4);
    assert.deepEqual(await user.stored(), Object.fromEntries(old.map(([key, item]) => [key.slice(7), item])));
    await hasSampleGames(user);
    await user.sees(".feedback", "Solved, with help");
  });

  scenario("a list of the second release is read as it was then", async (user, page) => {
    await inherit(user, "shelves");
    await user.visit("explore", "nine-mens-morris");
    await user.sees(".status", "The second player to move");
    for (const [game, last] of [
      [1, "f4"],
      [2, "g7xd6"],
      [3, "d2"],
    ]) {
      await user.press("Show all");
      await user.press(`${game}. Game`);
      await user.sees(".origin", `Game ${game} of 3`);
      await user.sees(".move[aria-current]", last);
    }
    await user.press("Let White start");
    await user.sees(".position", "black=f4 white=d2,d6");
    await user.sees(".tried", "b4");
    await page.reload();
    await user.press("Show all");
    await user.press("1. Game");
    await user.hasMoves(["a7", "d6", "d7", "f4"]);
  });

  scenario("a stored game of rules that are not judged keeps its moves and its text", async (user, page) => {
    const fen = "***@***@/*****O**/O*O*@**O w m s 4 0 3 0 0 0 -1 -1 -1 -1 36873221949095936 0 20 ids:nodes";
    const text = `[FEN "${fen}"]\n\n20. b2-b4 *\n\n[White "Cy"]\n\n1. d6 f4 *\n`;
    const list = { id: "1", changed: 1, sources: [{ name: "", text }], options: {}, count: 2 };
    const study = {
      ...{ id: "2", changed: 2, title: "", tags: [["FEN", fen]], result: "*", doubts: [], fixed: true },
      start: "black=c5,d1,e3 white=a7,b2,d7,g4 black-hand=0 white-hand=0 turn=white",
      played: { steps: [{ move: "b2-b4" }] },
      numbers: ["20."],
      source: { list: "1", index: 0, count: 2 },
    };
    await page.goto(`${user.address}icon.svg`);
    await page.evaluate((texts) => Object.assign(localStorage, texts) && null, {
      "morris/lists/nine-mens-morris/1": JSON.stringify(list),
      "morris/studies/nine-mens-morris/2": JSON.stringify(study),
    });
    await user.visit("explore", "nine-mens-morris");
    await user.hasMoves(["b2-b4"]);
    await user.sees(".analysis .notice", "mills that may not take again");
    const pgn = await user.shared("PGN");
    assert.ok(pgn.includes(`[FEN "${fen}"]`) && pgn.endsWith("\n20. b2-b4 *\n"), pgn);
    await user.press("Show all");
    await user.sees("dialog .entry", "Cy");
    assert.equal(await saved(user, () => user.press("Download the text")), text);
  });

  scenario(
    "a full storage says so, and the old games stay until their copy is committed",
    async (user, page) => {
      await inherit(user, "shelves");
      const before = await gamesInLocalStorage(page);
      await fillDisk(page);
      await user.visit("play", "nine-holes");
      await user.sees("#unsaved", "Nothing has been deleted");
      await user.click("c1");
      await page.reload();
      await user.hasMoves(["b2", "a1", "c1"]);
      assert.deepEqual((await gamesInLocalStorage(page)).sort(), before.sort());
      await page.evaluate(() => (sessionStorage.hasRoom = true));
      await user.click("c2");
      await page.locator("#unsaved").waitFor({ state: "hidden" });
      await committed(page);
      assert.equal(Object.keys(await user.stored()).length, before.length);
    },
  );

  scenario("a move outlasts a tab that is closed before its transaction commits", async (user, page) => {
    await user.visit("play", "nine-holes");
    await user.choose("Two players");
    await user.click("a1");
    await committed(page);
    const later = await user.otherTab();
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...item) {
        const linger = () => (this.count().onsuccess = linger);
        put.apply(this, item).onsuccess = linger;
      };
    });
    await user.click("a3 b1");
    await page.close();
    await later.visit("play", "nine-holes");
    await later.hasMoves(["a1", "a3", "b1"]);
    assert.equal((await later.recent()).length, 1);
  });

  scenario("no number of new matches pushes out an old one", async (user, page) => {
    await inherit(user, "shelves");
    await user.visit("play", "achi");
    await user.sees(".status", "resigned");
    await page.evaluate(() => void (navigator.storage.persist = async () => (window.asked = true)));
    await page.evaluate(() => {
      const press = (label) =>
        [...document.querySelectorAll(".button")].find((each) => each.textContent === label).click();
      for (let count = 0; count < 110; ++count) ["New game", "Resign"].forEach(press);
    });
    assert.ok(await page.evaluate(() => window.asked));
    await page.reload();
    await user.press("Recent");
    await user.press("Show more of the 111");
    await user.press("2 plies");
    await user.hasMoves(["b2", "c1"]);
  });

  scenario("lists that localStorage has no room for are all kept", async (user, page) => {
    await inherit(user, "shelves");
    await user.visit("explore", "nine-holes");
    // The server is spared so much text, since only its storage is under test.
    await user.breaks("decode", (route) =>
      route.fulfill({ json: { text: `${"# padding\n".repeat(90_000)}${CLUB}` } }),
    );
    await user.breaks("read", async (route) =>
      route.fulfill({ response: await route.fetch({ postData: { text: CLUB } }) }),
    );
    for (let index = 0; index < 6; ++index) {
      await user.press("Paste");
      await page.locator("input[type=file]").setInputFiles(file(`${index}.pgn`, CLUB));
      await user.sees("dialog h2", `${index}.pgn`);
      await user.press("Close");
    }
    await committed(page);
    await page.reload();
    assert.equal((await user.recent()).filter((title) => title.startsWith("3 games")).length, 7);
    assert.ok(await page.locator("#unsaved").isHidden());
  });

  scenario("a game is deleted only when asked, and can be restored", async (user, page) => {
    await inherit(user, "shelves");
    await user.visit("play", "nine-holes");
    await user.hasMoves(["b2", "a1"]);
    await user.press("Recent");
    await rowButton(user, "Unfinished", "Delete").click();
    await user.hasMoves([]);
    await user.press("Restore");
    await rowButton(user, "Black wins", "Delete").click();
    await page.reload();
    assert.deepEqual(await user.recent(), ["Two players Unfinished"]);

    await user.tab("Explore");
    await user.press("Recent");
    await user.press("Delete all");
    await user.press("Keep them");
    assert.equal(await page.locator(".entry").count(), 3);
    await user.press("Delete all");
    await user.press("Delete them");
    await page.reload();
    assert.deepEqual(await user.recent(), []);
    assert.equal(
      Object.keys(await user.stored()).length,
      4,
      "those of the other games and of Play are there",
    );
  });

  scenario("an export opens whole in another browser, and once only", async (user, page) => {
    await inherit(user, "shelves");
    await user.visit("play", "nine-holes");
    await user.press("Recent");
    const one = await saved(user, () => rowButton(user, "Black wins", "Export").click());
    const all = await saved(user, () => user.press("Export all"));
    assert.deepEqual(JSON.parse(all).items, JSON.parse(sample("export-1")).items);

    const other = await Visitor.open(page.context().browser(), user.address);
    await other.visit("play", "nine-holes");
    for (const [text, report] of [
      [one, "Added 1 of 1."],
      [all, /Added 7 of 8.*puzzles/],
      [all, /Added 0 of 8; 8 were here already.$/],
    ]) {
      await importing(other, text);
      await other.sees(".report", report);
      await other.press("Close");
    }
    assert.deepEqual(await other.stored(), await user.stored());
    await other.visit("puzzles", "five-mens-morris");
    await other.sees(".score", "Solved at the first try0 of 1");
    assert.deepEqual(other.faults, []);
    await other.page.context().close();
  });

  scenario("an import overwrites nothing, and a faulty one adds nothing", async (user, page) => {
    const text = sample("export-1");
    await user.visit("explore", "nine-holes");
    const faults = [
      [text.slice(0, -9), "is cut short"],
      [text.replace('"fixed":false', '"fixed":[]'), "is damaged at studies/nine-holes"],
      [text.replace('"version":1', '"version":2'), "a later release"],
      [SHORT, "use Paste"],
    ];
    for (const [faulty, cause] of faults) {
      await importing(user, faulty);
      await user.sees("dialog .notice", cause);
      await user.press("Close");
    }
    assert.deepEqual(await user.stored(), {});
    await user.press("Paste");
    await page.locator("input[type=file]").setInputFiles(file("games.json", text));
    await user.sees("dialog", "Added 8 of 8");
    await page.evaluate(() => sessionStorage.clear());
    await hasSampleGames(user);

    // One match has grown since, and the file's other has gone another way.
    await user.tab("Play");
    await committed(page);
    const before = await user.stored();
    for (const added of [1, 0]) {
      await importing(user, text.replace('"moves":["b2","c1"]', '"moves":["b2","a1"]'));
      await user.sees(".report", `Added ${added} of 8`);
      await user.press("Close");
    }
    const after = await user.stored();
    assert.deepEqual({ ...after, ...before }, after);
    assert.equal(Object.keys(after).length, Object.keys(before).length + 1);
  });

  scenario("Undo, Redo and Analyse leave a finished match as it is, and add no copy", async (user, page) => {
    const matches = async () =>
      Object.entries(await user.stored()).filter(([key]) => key.startsWith("matches"));
    await inherit(user, "shelves");
    await user.visit("play", "achi");
    await user.sees(".status", "resigned");
    const before = await matches();
    await user.press("Undo");
    await user.sees(".status", "Black to move");
    await user.press("Undo");
    await page.reload();
    await user.hasMoves([]);
    await user.press("Redo");
    await user.press("Redo");
    await user.sees(".status", "resigned");

    await user.visit("play", "nine-holes");
    await user.press("Recent");
    await user.press("Black wins");
    for (let round = 0; round < 2; ++round) {
      await user.press("Undo");
      await user.moves(4);
      await user.press("Redo");
      await user.sees(".status", "Black wins");
    }
    await user.press("Analyse");
    await user.sees(".summary", "lost the game");
    const analysed = await user.stored();
    await user.tab("Play");
    await user.press("Analyse");
    await user.sees(".summary", "lost the game");
    assert.deepEqual(await user.stored(), analysed);
    assert.deepEqual(await matches(), before);
  });
}
