// What a record leaves open is asked, game by game, and what it states is kept.
import assert from "node:assert/strict";

const LATE = "O@*OO*@*/***@****/******** b m s 3 0 3 0 0 0 -1 -1 -1 -1 0 96 80 ids:nodes";

export function settlingTests(scenario) {
  const openGame = async (user, number) => {
    await user.press("Show all");
    await user.press(`${number}. Game`);
    await user.sees(".origin", `Game ${number} of`);
  };

  scenario("where nothing says who began, no colour is named or written down", async (user, page) => {
    await user.visit("explore", "nine-mens-morris");
    await user.paste("d6 f4 d2");
    await user.sees(".status", "The second player to move");
    await user.press("Share");
    await user.sees(".share", "Diagram");
    assert.equal(await page.getByRole("region", { name: "FEN" }).count(), 0);
    await user.press("Close");
    const pgn = await user.shared("Annotated PGN");
    assert.match(pgn, /\[First "\?"\]/);
    assert.doesNotMatch(pgn + page.url(), /FEN|SetUp|turn=/);
    await user.press("Let Black start");
    await user.sees(".status", "White to move");
    assert.match(await user.shared("FEN"), / w p p /);

    await user.visit("explore", "nine-holes");
    await page.goto(`${user.address}#explore?game=nine-holes&record=a1+a3+b1+b3`);
    await user.sees(".verdict", "The first player wins in 1 ply");
    const words = await page.locator(".status, .player, .answer, .graph, .summary").allTextContents();
    assert.doesNotMatch(words.join(), /black|white/i);
    await user.press("Let White start");
    await user.sees(".verdict", "White wins in 1 ply");
  });

  scenario(
    "who began is settled for one game, keeps what was tried, and can be taken back",
    async (user, page) => {
      await user.visit("explore", "nine-holes");
      await user.paste("1. a1 b2 *\n1. a1 b2 *\n1. c1 c2 *");
      await user.press("1. Game");
      await user.click("c3");
      await user.press("Let White start");
      await user.sees(".position", "black=b2 white=a1");
      await user.sees(".tried", "c3");
      for (const number of [2, 3]) {
        await openGame(user, number);
        await user.sees(".status", "The first player to move");
        assert.equal(await page.locator(".tried").count(), 0);
      }
      await page.reload();
      await openGame(user, 1);
      await user.sees(".status", "White to move");
      await user.press("Take that back");
      await user.sees(".status", "The first player to move");
      await user.sees(".tried", "c3");
      assert.equal((await user.recent()).length, 4, "three games and their list");
    },
  );

  scenario(
    "a list of numbers that two notations can read is asked about, game by game",
    async (user, page) => {
      const zeroBased = (game) =>
        page.locator(".notice", { hasText: game }).getByRole("button", { name: /zero-based/i });
      await user.visit("explore", "nine-mens-morris");
      await user.paste("1 5 2 14 *\n3 6 9 12 *");
      await zeroBased("Game 1").click();
      await user.hasMoves(["d7", "f6", "g7", "g4"]);
      await user.click("a1");
      await user.press("Show all");
      await page.locator(".notice", { hasText: "Game 2" }).getByRole("button", { name: "PlayOK" }).click();
      await user.hasMoves(["g7", "f6", "e5", "c4"]);
      await openGame(user, 1);
      await user.press("Take that back");
      await zeroBased("Game 1").click();
      await user.sees(".tried", "a1");

      await user.paste("1 5 *\n3 6 *\n4 7 *");
      await zeroBased("Game 2").click();
      await user.sees(".origin", "Game 2 of 3");
      await user.press("Show all");
      await user.press("PlayOK");
      await user.press("3. Game");
      await user.hasMoves(["b6", "c5"]);
      await openGame(user, 2);
      await user.hasMoves(["b6", "c5"]);
      await user.sees(".origin", "Read as zero-based");

      await user.paste("2 5");
      await user.press("PlayOK");
      await user.hasMoves(["d7", "d6"]);
    },
  );

  scenario("a FEN's clock and move number go on, by a paste, a link and Set up", async (user, page) => {
    const ways = [
      () => user.paste(LATE),
      () => user.visit("explore", "nine-mens-morris", LATE.replace(" 80 ", " 70 ")),
    ];
    await user.visit("explore", "nine-mens-morris");
    for (const [index, way] of ways.entries()) {
      const number = 80 - 10 * index;
      await way();
      await user.sees(".position", "clock=96");
      await user.click("f2-a1");
      await page.reload();
      await user.sees(".number", String(number));
      assert.match(await user.shared("FEN"), new RegExp(` 97 ${number + 1}\\b`));
      assert.match(
        await user.shared("Annotated PGN"),
        new RegExp(` 96 ${number}\\b.*${number}\\.\\.\\. f2-a1`, "s"),
      );
    }
    await user.press("Set up");
    await page.getByLabel("Plies on the clock").fill("12");
    await user.press("Explore it");
    await user.sees(".position", "clock=12");
  });

  scenario("a reload that overtakes the new address keeps the last move", async (user, page) => {
    await user.visit("explore", "nine-holes");
    await user.click("a1");
    await page.waitForURL(/a1/);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await user.breaks("pgn", (request) => held.then(() => request.continue()));
    await user.click("b2");
    const overtaken = page.url();
    release();
    await page.waitForURL(/b2/);
    // Chromium is left with this entry if the address changes after the reload has begun.
    await page.evaluate((address) => history.replaceState(null, "", address), overtaken);
    await page.reload();
    await user.hasMoves(["a1", "b2"]);
    assert.deepEqual(await user.recent(), ["a1 b2"]);
  });

  scenario("a win that the 50-move rule may take away is never shown bare", async (user, page) => {
    await user.visit("explore", "nine-mens-morris", LATE);
    await user.sees(".verdict", /Black wins in 25 plies.*Unless the 50-move rule draws it/);
    await user.sees(".scored", /Win in 25\*.*50-move rule/);
    await user.sees(".badge", "W25*");
    assert.equal(await page.locator(".badge", { hasText: /^W25$/ }).count(), 0);
    await page.locator(".scored").first().click();
    await page.locator(".graph title", { hasText: "50-move rule" }).waitFor({ state: "attached" });
  });

  scenario("a variation that is not legal gives its reason, and stays in the record", async (user, page) => {
    await user.visit("explore", "nine-holes");
    await user.paste('[White "Ann"]\n\n1. a1 a3 {own} (1... a1) (1... b2) 2. b1 *');
    await user.moves(3);
    await page.reload();
    await user.sees(".fault", /\(1\.\.\. a1\) cannot be played: .*a1 is occupied/);
    const pgn = await user.shared("Annotated PGN");
    assert.match(pgn, /a3 \{own\}\s\{[^}]*\}\s\(1\.\.\. a1\)\s\(1\.\.\. b2\)/);
  });

  scenario("a file just under 1 MiB is read, however JSON escapes it", async (user, page) => {
    const text = `${'#"""\n'.repeat(209_000)}[White "Ann"]\n\n1. a1 b2 *\n`;
    await user.visit("explore", "nine-holes");
    await user.press("Paste");
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "long.pgn", mimeType: "text/plain", buffer: Buffer.from(text) });
    await user.hasMoves(["a1", "b2"]);
  });
}
