// The page says what it knows, and what it does not.
import assert from "node:assert/strict";
import { morris, shell } from "./harness.js";
import { SHORT } from "./records.js";

export function truthTests(scenario, folder) {
  const game = "five-mens-morris";
  const partial = `${folder}/partial`;
  const runOffer = async (user, summary) => {
    const offer = user.page.locator(".remedy", { hasText: summary });
    await offer.getByText(/, in about .* and .*B:/).waitFor();
    shell(await offer.locator("code").textContent(), partial);
    await offer.getByRole("button", { name: "Try again" }).click();
  };

  scenario(
    "with some depths missing, Statistics tells none from not known, and offers the rest",
    async (user, page) => {
      morris("solve", "--db", partial, "--game", game, "--depths", "none");
      morris("solve", "--db", partial, "--game", game, "--up-to", "3");
      const whole = JSON.parse(morris("stats", "--db", `${folder}/db`, "--game", game, "--json"));
      const signs = () => page.locator(".matrix abbr").allTextContents();
      await user.visit("statistics", game);
      await user.sees(".tile", /Longest winNot knownAt least \d+ plies/);
      await user.sees(".detail", "The depths of this subspace are not known");
      const moving = whole.subspaces.filter((each) => each.mover_hand + each.other_hand === 0);
      const unknown = moving.filter(({ wins, mover, other }) => wins > 0 && mover + other > 6);
      assert.equal((await signs()).filter((sign) => sign === "?").length, unknown.length);

      await page.getByRole("combobox", { name: "Pieces in hand" }).selectOption("5 and 5 in hand");
      await user.sees(".detail", "No position here is won");
      assert.deepEqual(await signs(), ["–"]);

      const { longest_win_example: won } = JSON.parse(
        morris(
          "stats",
          "--db",
          `${folder}/db`,
          "--game",
          game,
          "--json",
          "--examples",
          "--subspace",
          "5-4-0-0",
        ),
      ).subspaces[0];
      await user.visit("explore", game, won);
      await runOffer(user, "The depth is not known");
      await user.sees(".verdict", /wins in \d+ plies/);

      await user.visit("statistics", game);
      await runOffer(user, "The depths are not known");
      await user.sees(".tile", `Longest win${whole.total.longest_win} plies`);

      await user.visit("explore", game, "start");
      await page.getByText("This draw’s ending is not known").click();
      await runOffer(user, "This draw");
      await user.sees(".verdict", "Best play ends level");
    },
    { serving: () => ["--db", partial] },
  );

  scenario(
    "a limit's missing tables come with their command",
    async (user) => {
      for (const view of ["explore", "statistics", "puzzles"]) {
        await user.visit(view, "achi");
        await user.sees(".notice", /in about .*morris solve --game achi --move-limit 7/);
      }
    },
    { serving: () => ["--db", `${folder}/db`, "--move-limit", "7"] },
  );

  scenario(
    "a win that outlasts the 50-move rule says how to find out",
    async (user, page) => {
      // No small game has so long a win, so the answer is altered.
      await page.route("**/api/query?*", async (route) => {
        const response = await route.fetch();
        await route.fulfill({
          response,
          json: { ...(await response.json()), plies: 101, fifty_moves: null },
        });
      });
      await user.visit("explore", "achi");
      await user.sees(".remedy", /50-move rule.*in about .*morris solve --game achi --move-limit 100/);
    },
    { onlyServed: true },
  );

  scenario("Analyse knows who resigned, and that the position was won", async (user) => {
    await user.visit("play", "nine-holes");
    await user.choose("Two players");
    await user.click("a1 a3 b1 b3 c2");
    await user.sees(".status", "White to move");
    await user.press("Resign");
    await user.press("Analyse");
    await user.sees(".summary", "Black won: White resigned in a position that was won for White");
    assert.doesNotMatch(await user.page.locator(".summary").textContent(), /lost the game|contradicts/);
    await user.sees(".status", "Black wins The game ended here");
  });

  scenario("choosing another side changes neither the match in play nor who lost it", async (user, page) => {
    const bars = () => page.locator(".player").allTextContents();
    await user.visit("play", "nine-holes");
    await user.click("a1");
    await user.moves(2);
    await user.sees(".status", "Black to move");
    const before = await bars();
    await user.choose("White");
    await user.sees(".later", "for the next game");
    await page.reload();
    await user.sees(".status", "Black to move");
    await user.press("Resign");
    await user.choose("Hard");
    await user.sees(".status", "White wins Black resigned");
    assert.deepEqual(await bars(), before);
    await user.moves(2);
    await user.press("New game");
    await user.moves(1);
    await user.sees(".player", "BlackComputer, Hard");
  });

  scenario("a match changes its level only when told to, and names those that played it", async (user) => {
    await user.visit("play", "nine-holes");
    await user.choose("Easy");
    await user.click("a1");
    await user.moves(2);
    await user.page.getByRole("radio", { name: "Easy" }).focus();
    for (let step = 0; step < 4; ++step) await user.page.keyboard.press("ArrowRight");
    assert.ok(await user.page.getByRole("radio", { name: "Two players" }).isChecked());
    await user.sees(".player", "Computer, Easy");
    await user.choose("Perfect");
    await user.press("Let Perfect take over now");
    await user.sees(".player", "Computer, Perfect");
    await user.press("Resign");
    await user.sees(".player", "Computer, Easy");
  });

  scenario("no verdict stands while the analysis is pending, slow or failed", async (user, page) => {
    await user.visit("explore", "nine-holes");
    await user.click("a1");
    await user.sees(".summary", "No move was a mistake");
    const held = [];
    const mend = await user.breaks("analyze", (request) => held.push(request));
    await user.paste(SHORT);
    await user.sees(".analysis .slow", "Waiting for the");
    assert.equal(await page.locator(".summary").textContent(), "Analysing…");
    await held[0].fulfill({ status: 502, body: "Bad gateway" });
    await user.sees(".analysis .notice", "status 502");
    assert.equal(await page.locator(".summary").textContent(), "");
    await mend();
    await user.press("Try again");
    await user.sees(".summary", "2… b3 lost the game");
  });

  scenario("Lasker Morris says what the side to move can do", async (user) => {
    const phases = {
      "black= white=a1,a4,d1 black-hand=3 white-hand=1": /move Placing ·/,
      "black=g7 white=a1,a4,d1 black-hand=2 white-hand=1": /move Placing or flying ·/,
      "black=g7 white=a1,a4,d1 black-hand=5 white-hand=1": /move Placing or moving ·/,
    };
    for (const [pieces, phase] of Object.entries(phases)) {
      await user.visit("explore", "lasker-morris", `${pieces} turn=black`);
      await user.sees(".status", phase);
    }
  });

  for (const route of ["replay", "move"]) {
    scenario(
      `after a failed ${route}, Undo takes back one turn and Try again goes on`,
      async (user, page) => {
        await user.visit("play", "nine-mens-morris");
        await user.choose("Easy");
        await user.click("a1");
        const opening = await user.moves(2);
        const free = opening[1] === "g7" ? "d6" : "g7";
        await user.ready(free);
        const mend = await user.breaks(route);
        await user.click(free);
        await user.sees(".notice", "does not answer");
        assert.doesNotMatch(await page.locator(".status").textContent(), /thinking/);
        await user.press("Undo");
        await user.hasMoves(opening);
        await user.click(free);
        await user.sees(".notice", "does not answer");
        await mend();
        await user.press("Try again");
        assert.deepEqual((await user.moves(4)).slice(0, 3), [...opening, free]);
      },
    );
  }
}
