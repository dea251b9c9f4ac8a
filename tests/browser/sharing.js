// What leaves the page comes back as it was.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Visitor, morris } from "./harness.js";

const FROM_MOVE_FIVE = `[Event "A \\"cup\\""]
[Position "black=a1 white=b2,c3 black-hand=2 white-hand=1 turn=black"]

{From the diagram} 5... a3! {only so} (5... b1 {or} 6. a2 (6. a3)) 6. a2 c2 *`;

export function sharingTests(scenario, folder) {
  /** Lets someone else visit, whose browser knows nothing of the game. */
  const stranger = async (user, visit) => {
    const other = await Visitor.open(user.page.context().browser(), user.address);
    await visit(other);
    assert.deepEqual(other.faults, []);
    await other.page.context().close();
  };
  const downloaded = async (user, title) => {
    await user.press("Share");
    const saving = user.page.waitForEvent("download");
    await user.page.getByRole("region", { name: title }).getByRole("button", { name: "Download" }).click();
    const download = await saving;
    const file = `${folder}/${download.suggestedFilename()}`;
    await download.saveAs(file);
    await user.press("Close");
    return file;
  };
  const listed = (user) => user.page.locator(".moves").textContent();

  scenario(
    "a game keeps its numbers, comments and variations in its PGN and its link",
    async (user, page) => {
      await user.visit("explore", "nine-holes");
      await user.paste(FROM_MOVE_FIVE);
      await user.sees(".summary", "The game is unfinished");
      assert.deepEqual(await page.locator(".number").allTextContents(), ["5", "6"]);
      await user.sees(".variation", "5… b1 or6. a2 6. a3");
      await user.click("b2-b1");
      await user.sees(".tried[aria-current]", "7. b2-b1");
      const before = await listed(user);

      const file = await downloaded(user, "Annotated PGN");
      assert.match(readFileSync(file, "utf8"), /5\.\.\. a3!.*\{only so\}.*\{(win|draw|loss)/s);
      const judged = JSON.parse(
        morris("analyze", "--game", "nine-holes", "--db", `${folder}/db`, "--json", file),
      );
      assert.deepEqual([judged.tags.Event, judged.moves.length], ['A "cup"', 3]);
      const link = await user.shared("Link");
      await page.waitForURL((address) => address.href === link);
      const ways = [
        (other) => other.page.goto(link),
        (other) =>
          other.visit("explore", "achi").then(() => other.paste(link.replace("127.0.0.1", "localhost"))),
        async (other) => {
          await other.visit("explore", "nine-holes");
          await other.press("Paste");
          await other.page.locator("input[type=file]").setInputFiles(file);
        },
      ];
      for (const way of ways) {
        await stranger(user, async (other) => {
          await way(other);
          await other.sees(".summary", "The game is unfinished");
          assert.equal(await listed(other), before);
        });
      }
    },
  );

  scenario(
    "a pending capture is in the link, the FEN and the diagram",
    async (user, page) => {
      await user.visit("explore", "nine-mens-morris");
      await user.click("a7 d6 d7 f4 g7");
      await user.sees(".status", "Black to take a piece");
      await user.press("Share");
      await page.getByRole("region", { name: "FEN" }).getByRole("button", { name: "Copy" }).click();
      await user.sees(".button", "Copied");
      const fen = await page.evaluate(() => navigator.clipboard.readText());
      await user.press("Close");
      assert.equal(readFileSync(await downloaded(user, "FEN"), "utf8"), fen);
      const position = await user.shared("Position text");
      const diagram = readFileSync(await downloaded(user, "Diagram"), "utf8");
      assert.match(position, /black=a7,d7,g7 .*capture=pending/);
      assert.equal(diagram, await (await fetch(`${user.api}api/diagram?position=${position}`)).text());

      await page.waitForURL(/record=.*f4/);
      const link = page.url();
      for (const way of [
        (other) => other.page.goto(link),
        (other) => other.visit("explore", "nine-mens-morris").then(() => other.paste(fen)),
      ]) {
        await stranger(user, async (other) => {
          await way(other);
          await other.sees(".status", "Black to take a piece");
          assert.deepEqual(await other.points("can be taken"), ["d6", "f4"]);
        });
      }
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  );

  scenario("a match can be shared, and its PGN has the side that began and the result", async (user) => {
    await user.visit("play", "nine-mens-morris");
    await user.choose("Two players");
    await user.click("d6 f4 d2");
    await user.press("Resign");
    const pgn = await user.shared("Annotated PGN");
    assert.match(pgn, /\[Result "0-1"\].*\[FEN ".* b /s);
    await user.tab("Explore");
    await user.paste(pgn);
    await user.sees(".summary", "Black won: White resigned");
    assert.deepEqual(await user.points("black"), ["d2", "d6"]);
  });

  scenario("Share gives the moves even if the server writes no PGN", async (user) => {
    await user.visit("explore", "nine-holes");
    await user.breaks("pgn");
    await user.click("b2 a1");
    assert.equal(await user.shared("Moves"), "start\nb2 a1");
  });

  scenario("the player may say who moved first, before or after", async (user, page) => {
    await user.visit("explore", "nine-holes");
    await user.press("Paste");
    await user.choose("White");
    await page.getByRole("textbox").fill("a1 b2");
    await user.press("Open");
    await user.sees(".position", "black=b2 white=a1");
    await user.paste("c1 c2");
    await user.hasMoves(["c1", "c2"]);
    await user.press("Let White start");
    await user.sees(".position", "black=c2 white=c1");
  });
}
