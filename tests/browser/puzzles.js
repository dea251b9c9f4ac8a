// Puzzles are set, checked and counted.
import assert from "node:assert/strict";
import { morris } from "./harness.js";

const GAME = "six-mens-morris";

export function puzzleTests(scenario, database) {
  /** What the command line says of the position on the board, once it is the player's move. */
  const answerFor = async (user) => {
    await user.sees(".point[data-role]");
    const position = await user.page.evaluate(() => {
      const bars = [...document.querySelectorAll(".player")];
      const bar = (side) => bars.find((each) => each.querySelector(`[data-color=${side}]`));
      const hands = ["black", "white"].map(
        (side) => `${side}-hand=${bar(side).querySelectorAll(".hand .chip").length}`,
      );
      return `${hands.join(" ")} turn=${document.querySelector(".board").dataset.turn}`;
    });
    const pieces = `black=${await user.points("black")} white=${await user.points("white")}`;
    return JSON.parse(morris("query", "--db", database, "--game", GAME, "--json", `${pieces} ${position}`));
  };
  const score = (user) => user.page.locator(".score dd").allTextContents();

  scenario(
    "a puzzle of the chosen length is played to its end against the best defence",
    async (user, page) => {
      await user.visit("puzzles", GAME);
      await user.choose("9–16");
      await user.sees(".goal", /win in (9|1[135]) plies/);
      const { plies } = await answerFor(user);
      await user.sees(".goal", `win in ${plies} plies`);
      for (let played = 0; played < plies; played += 2) {
        await user.moves(played);
        if (played === 2) await page.reload();
        const answer = await answerFor(user);
        assert.equal(answer.plies, plies - played, "the defence held out longest");
        await user.sees(".goal", `win in ${plies} plies`);
        await user.click(answer.best);
      }
      await user.sees(".feedback", "Solved!");
      await page.reload();
      await user.sees(".feedback", "Solved!");
      assert.deepEqual(await score(user), ["1 of 1", "1 of 1", "1", "1"]);
      const solved = await user.moves(plies);
      await user.press("Next");
      assert.notEqual((await answerFor(user)).best, solved[0]);
    },
  );

  scenario("a wrong move is refuted, taken back and counted once", async (user, page) => {
    await user.visit("puzzles", GAME);
    await user.choose("Save the draw");
    await user.sees(".goal", "save the draw");
    const { best, moves } = await answerFor(user);
    for (const { move, plies } of [moves[1], moves.at(-1)]) {
      await user.click(move);
      await user.sees(".feedback", new RegExp(`${move} is wrong: a loss in ${plies}. \\w+ answers`));
      assert.equal(await page.locator(".board :is(.ring:not(.take), .arrow.hint)").count(), 1);
      await user.press("Take back");
    }
    await user.press("Solution");
    await user.sees(".feedback", `Play ${best}`);
    await user.click(best);
    await user.sees(".feedback", "Solved, with help");
    assert.deepEqual(await score(user), ["0 of 1", "0 of 1", "0", "0"]);
    await user.press("Explore");
    await user.moves(1);
  });

  scenario("without a puzzle or its tables, the view says why", async (user) => {
    await user.visit("puzzles", "nine-mens-morris");
    await user.sees(".notice", user.onSite ? "A table is missing" : /A table is missing.*morris solve/);
    await user.visit("puzzles", "nine-holes");
    await user.sees(".goal", "to move");
    await user.choose("33+");
    await user.sees(".notice");
    assert.deepEqual([await user.points("black"), await user.page.locator(".goal").textContent()], [[], ""]);
  });

  scenario("a solved puzzle counts, though Next is pressed in another tab or at once", async (user, page) => {
    await user.visit("puzzles", GAME);
    await user.sees(".goal", "win");
    await user.choose("Save the draw");
    const { best } = await answerFor(user);
    let fetches = 0;
    page.context().on("request", (request) => (fetches += request.url().includes("/api/puzzles")));
    const other = await user.otherTab();
    await other.visit("puzzles", GAME);
    await other.sees(".goal", "save");
    await other.press("Next");
    const second = await answerFor(other);
    await user.click(best);
    await user.sees(".score", "first try1 of 1");
    await other.breaks("replay", () => {});
    await other.click(second.best);
    await other.press("Next");
    await other.sees(".score", "first try2 of 2");
    assert.equal(fetches, 0, "the puzzles that were fetched are set");
  });

  scenario(
    "a mill can be taken back by touch",
    async (user, page) => {
      const puzzle = { position: "black=a1,c1,e3,b4 white=a5,c5,d4 turn=black", kind: "win", plies: 1 };
      await user.breaks("puzzles", (route) => route.fulfill({ json: { puzzles: [puzzle] } }));
      await user.visit("puzzles", GAME);
      for (const point of ["e3", "e1"]) await (await user.ready(point)).tap();
      await user.sees(".status", "to take a piece");
      await page.getByRole("button", { name: "Take back" }).tap();
      await user.sees(".status", "Black to move");
      assert.deepEqual(await score(user), ["0 of 0", "0 of 0", "0", "0"]);
    },
    { hasTouch: true },
  );
}
