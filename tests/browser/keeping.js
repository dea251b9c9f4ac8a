// No game is lost or altered by accident.
import assert from "node:assert/strict";
import { CLUB, LONG_GAME, longRecord, SHORT } from "./records.js";

const SHORT_MOVES = ["a1", "a3", "b1", "b3"];

export function keepingTests(scenario) {
  const pasteShort = async (user) => {
    await user.visit("explore", "nine-holes");
    await user.paste(SHORT);
    await user.hasMoves(SHORT_MOVES);
  };
  const twoPlayers = async (user, moves) => {
    await user.visit("play", "nine-holes");
    await user.choose("Two players");
    await user.click(moves);
    await user.hasMoves(moves.split(" "));
  };

  scenario(
    "a move that is tried becomes a variation, which outlasts a reload and Play",
    async (user, page) => {
      const { moves, text } = await longRecord(user.api);
      await user.visit("explore", LONG_GAME);
      await user.paste(text);
      await user.hasMoves(moves);
      await page.locator(".move").nth(3).click();
      await user.sees(".position", "black-hand=4 white-hand=4");
      await user.sees('.answer[aria-busy="false"]');
      const other = page.locator(`.scored:not([data-key="${moves[4]}"])`).first();
      const tried = await other.getAttribute("data-key");
      await other.click();
      for (const leave of [() => page.reload(), () => user.tab("Play").then(() => user.tab("Explore"))]) {
        await leave();
        await user.sees(".tried[aria-current]", `3. ${tried}`);
        await user.hasMoves(moves);
      }
      await user.press("Remove line");
      assert.equal(await page.locator(".tried").count(), 0);
      await user.press("Restore line");
      await user.press("Back to the game");
      await user.sees(".move[aria-current]", moves[3]);
      await page.keyboard.press("End");
      await user.sees(".move[aria-current]", moves[40]);
      await user.sees(".tried", tried);
    },
  );

  scenario("a move after the last does not join the game", async (user, page) => {
    await pasteShort(user);
    await user.sees(".summary", "2… b3 lost the game");
    const verdict = await page.locator(".summary").textContent();
    await user.click("c2 c3");
    await page.reload();
    await user.sees(".variation", "3. c2 c3");
    await user.hasMoves(SHORT_MOVES);
    await user.sees(".summary", verdict);
  });

  scenario("a record that stops before its capture stays as it is", async (user) => {
    await user.visit("explore", "nine-mens-morris");
    await user.paste("a7 d6 d7 f4 g7");
    await user.hasMoves(["a7", "d6", "d7", "f4", "g7"]);
    await user.click("f4");
    await user.sees(".tried[aria-current]", "g7xf4");
    await user.hasMoves(["a7", "d6", "d7", "f4", "g7"]);
  });

  scenario("on a board, a variation can become the main line", async (user) => {
    await user.visit("explore", "nine-holes");
    await user.click("a1 a3");
    await user.press("Previous move");
    await user.sees(".status", "White to move");
    await user.click("b2 c3");
    await user.press("Make main");
    await user.hasMoves(["a1", "b2", "c3"]);
    await user.sees(".tried", "1… a3");
  });

  scenario("a line that is removed comes back in its place, with the lines within it", async (user, page) => {
    const listed = () => page.locator(".moves").textContent();
    await user.visit("explore", "nine-holes");
    await user.paste("1. a1 a3 ({bold} 1... b2 {centre} 2. c1 (2. c2)) (1... b3) 2. b1 {on} *");
    await user.hasMoves(["a1", "a3", "b1"]);
    await user.sees(".summary", "unfinished");
    const before = await listed();
    await page.locator(".tried", { hasText: "c1" }).click();
    await user.press("Remove line");
    assert.deepEqual(await page.locator(".tried").allTextContents(), ["1… b3"]);
    await user.press("Restore line");
    await page.reload();
    await user.sees(".summary", "unfinished");
    assert.equal(await listed(), before);
  });

  scenario(
    "the link of a board or a record opens the one that is stored, and no copy",
    async (user, page) => {
      await user.visit("explore", "nine-holes");
      await user.click("b2 a1");
      const links = [await user.shared("Link")];
      await pasteShort(user);
      await user.click("c2");
      links.push(await user.shared("Link"));
      await user.click("c3");
      for (const [index, last] of ["a1", "c2"].entries()) {
        await page.goto("about:blank");
        await page.goto(links[index]);
        await user.sees(".moves [aria-current]", last);
        assert.deepEqual(await user.recent(), ["Ann – Bo 1–0", "b2 a1"]);
      }
    },
  );

  scenario(
    "Back and Recent undo New, Set up and a link, and a bad link takes nothing away",
    async (user, page) => {
      await pasteShort(user);
      await user.press("New");
      await user.hasMoves([]);
      await page.goBack();
      await user.hasMoves(SHORT_MOVES);

      await user.sees(".answer[aria-busy=false] .scored");
      await user.press("Set up");
      await user.press("Take the hands from the game");
      await user.press("Explore it");
      await user.hasMoves([]);
      await user.press("Recent");
      await user.press("Ann – Bo");
      await user.hasMoves(SHORT_MOVES);

      for (const fault of ["position=black=a1+white=a1+turn=black", "record=a1+a1"]) {
        await page.goto(`${user.address}#explore?game=nine-holes&${fault}`);
        await user.sees(".notice", /This link is faulty.*a1 is (given twice|occupied)/);
        await user.hasMoves(SHORT_MOVES);
      }
      await user.visit("explore", "nine-holes", "black=a1 white= black-hand=2 white-hand=3 turn=white");
      await user.sees(".position", "black=a1 white= ");
      await user.press("Recent");
      await user.press("Ann – Bo");
      await user.hasMoves(SHORT_MOVES);
    },
  );

  scenario("a failed request takes no game away", async (user, page) => {
    await pasteShort(user);
    const mend = await user.breaks("replay");
    await page.reload();
    await user.sees(".notice", "does not answer");
    await user.hasMoves(SHORT_MOVES);
    await mend();
    await user.press("Try again");
    await user.sees(".verdict", "White wins in 1 ply");
  });

  scenario("Back and Recent undo New game, and a finished match stays as it ended", async (user, page) => {
    await twoPlayers(user, "a1 a3 b1 b3 c1");
    await user.sees(".status", "Black wins");
    await user.press("New game");
    await user.hasMoves([]);
    await page.goBack();
    await user.sees(".status", "Black wins");
    await user.press("Undo");
    await user.click("c2");
    await user.press("Recent");
    await user.press("Black wins");
    await user.hasMoves([...SHORT_MOVES, "c1"]);
  });

  scenario(
    "a second tab follows a match, and cannot overwrite it even if it hears nothing",
    async (user, page) => {
      await twoPlayers(user, "a1 a3");
      const [watcher, deaf] = [await user.otherTab(), await user.otherTab()];
      await deaf.page.addInitScript(() =>
        Object.defineProperty(BroadcastChannel.prototype, "onmessage", { set() {} }),
      );
      for (const tab of [watcher, deaf]) {
        await tab.visit("play", "nine-holes");
        await tab.hasMoves(["a1", "a3"]);
      }
      await user.click("b1 b3");
      await watcher.hasMoves(SHORT_MOVES);
      await deaf.click("c3");
      await deaf.hasMoves(["a1", "a3", "c3"]);
      await user.press("Recent");
      await user.sees(".entry", "3 plies");
      await page.reload();
      await user.hasMoves(SHORT_MOVES);
      await user.press("Recent");
      assert.equal(await page.locator(".entry").count(), 2);
    },
  );

  scenario("a new game in a second tab stays apart from the first tab's match", async (user) => {
    await twoPlayers(user, "a1 a3");
    const other = await user.otherTab();
    await other.visit("play", "nine-holes");
    await other.hasMoves(["a1", "a3"]);
    await other.press("New game");
    await user.click("b1");
    await user.hasMoves(["a1", "a3", "b1"]);
    await other.page.reload();
    await other.click("c3");
    await other.hasMoves(["c3"]);
    await user.page.reload();
    await user.hasMoves(["a1", "a3", "b1"]);
  });

  scenario(
    "what Undo takes back can be played again, and is a variation in the analysis",
    async (user, page) => {
      await twoPlayers(user, "a1 a3 b1 b3");
      for (let presses = 0; presses < 6; ++presses)
        await page.getByRole("button", { name: "Undo" }).press("Enter");
      await user.hasMoves([]);
      await page.reload();
      await user.press("Redo");
      await user.press("Redo");
      await user.click("c3");
      await user.press("Analyse");
      await user.sees(".variation", "2. b1 b3");
      await user.hasMoves(["a1", "a3", "c3"]);
    },
  );

  scenario(
    "a game that is pasted again has all of its own lines, and those that were tried",
    async (user, page) => {
      const record = "1. a1 a3 (1... b2 {the centre}) 2. b1 *";
      await user.visit("explore", "nine-holes");
      await user.paste(record);
      await user.hasMoves(["a1", "a3", "b1"]);
      await user.click("c1");
      await page.locator(".tried", { hasText: "b2" }).click();
      await user.press("Remove line");
      await user.paste(record);
      await user.sees(".variation", /^1… b2 the centre$/);
      await user.sees(".tried", "c1");
    },
  );

  scenario("a game without moves keeps its result, and gains no move", async (user, page) => {
    await user.visit("explore", "nine-holes");
    await user.paste('[White "Ann"]\n\n{forfeit} 1-0');
    await user.sees(".comment", "forfeit");
    await user.click("a1");
    await user.sees(".summary", "unfinished");
    await page.goBack();
    await user.sees(".result", "1–0");
    await user.hasMoves([]);
  });

  scenario(
    "a link that fails to open is still there after a step, and no other game's board stands in",
    async (user, page) => {
      await pasteShort(user);
      const mend = await user.breaks("read");
      await page.goto(`${user.address}#explore?game=nine-holes&record=c3+c2`);
      await user.sees(".notice", "does not answer");
      await user.press("First position");
      await mend();
      await page.goBack();
      await user.sees(".position", "black=c3 white=c2");
      await user.breaks("replay");
      await page.goBack();
      await user.sees(".notice", "does not answer");
      await user.hasMoves(SHORT_MOVES);
      assert.deepEqual(await user.points("black"), []);
    },
  );

  scenario("another match does not get the last one's board while requests fail", async (user, page) => {
    await twoPlayers(user, "a1 a3 b1 b3 c1");
    await user.sees(".status", "Black wins");
    await user.press("New game");
    await user.click("b2");
    await user.sees(".status", "White to move");
    await user.breaks("replay");
    await user.press("Recent");
    await user.press("Black wins");
    await user.sees(".notice", "does not answer");
    await user.hasMoves([...SHORT_MOVES, "c1"]);
    assert.deepEqual([await user.points("black"), await page.locator(".status").textContent()], [[], ""]);
  });

  scenario("Set up opens without an error, and outlasts a reload until it is left", async (user, page) => {
    await user.visit("explore", "nine-holes");
    await user.ready("a1");
    await user.press("Set up");
    await user.sees(".incomplete", "Put pieces on the board");
    assert.equal(await page.locator(".notice").count(), 0);
    for (const point of ["a1", "b2"]) await page.locator(`[data-point=${point}]`).click();
    await page.getByLabel("White in hand").fill("2");
    await page.reload();
    await user.sees(".incomplete", "Not yet a position");
    assert.deepEqual(await user.points("black"), ["a1", "b2"]);
    assert.equal(await page.getByLabel("White in hand").inputValue(), "2");
    await user.press("Cancel");
    await page.reload();
    await user.sees(".verdict");
  });

  scenario("without storage the page says so, and the address keeps the game", async (user, page) => {
    await page.addInitScript(() => {
      Storage.prototype.setItem = IDBFactory.prototype.open = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
    await pasteShort(user);
    await user.sees("#unsaved", "may not be kept");
    await user.click("c2");
    await page.waitForURL(/record=.*c2/);
    await page.reload();
    await user.sees(".tried[aria-current]", "c2");
    await user.hasMoves(SHORT_MOVES);
  });

  scenario("a pasted list names its games, and stays", async (user, page) => {
    await user.visit("explore", "nine-holes");
    await user.paste(CLUB);
    await user.sees(".entry", "1. Zoë – Ödön 1–0 Spring cup · Round 4 · 2026.03.07 · 5 plies");
    await user.sees("dialog .notice", /Game 2: .*a1 is occupied/);
    await user.press("3. Game ½–½ Friendly");
    await user.hasMoves(["b2", "a1", "c3"]);
    await user.click("b1");
    await page.reload();
    await user.press("Show all");
    await user.press("Zoë");
    await user.hasMoves([...SHORT_MOVES, "c1"]);
    await user.press("New");
    await user.press("Recent");
    await user.press("3 games");
    await user.press("Friendly");
    await user.sees(".tried", "b1");
  });

  scenario("files can be chosen or dropped, in any encoding", async (user, page) => {
    await user.visit("explore", "nine-holes");
    await user.press("Paste");
    const file = (name, buffer) => ({ name, mimeType: "text/plain", buffer });
    const picker = page.locator("input[type=file]");
    await picker.setInputFiles(
      file("wide.pgn", Buffer.from(`\ufeff${CLUB.replaceAll("\n", "\r\n")}`, "utf16le")),
    );
    await user.sees("dialog .notice", /wide\.pgn: .*UTF-8.*Choose its encoding/);
    await page.getByLabel("Encoding of files").selectOption("utf-16");
    await user.sees(".entry", "1. Zoë – Ödön");
    await user.press("Close");

    await user.press("Paste");
    await picker.setInputFiles([
      file("new.pgn", Buffer.from(CLUB)),
      file("old.pgn", Buffer.from(CLUB, "latin1")),
    ]);
    await user.sees(".entry", "4. Zoë – Ödön");
    await user.sees(".entry", "1. Zoë – Ödön");
    await user.sees("dialog .notice", "Game 5: old.pgn");
    await user.press("Close");

    await user.tab("Play");
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "game.pgn"));
      return transfer;
    }, SHORT);
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await user.hasMoves(SHORT_MOVES);
  });

  scenario("Cancel cancels a paste that is still being read", async (user, page) => {
    await pasteShort(user);
    await user.breaks("read", () => {});
    const reading = page.waitForRequest("**/api/read?*");
    await user.paste("b2 a1");
    await reading;
    const dropped = page.waitForEvent("requestfailed", (request) => request.url().includes("/api/read"));
    await user.press("Cancel");
    await dropped;
    await user.hasMoves(SHORT_MOVES);
  });
}
