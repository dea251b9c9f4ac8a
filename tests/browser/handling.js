// The page on small screens, and under a hasty mouse, finger or keyboard.
import assert from "node:assert/strict";

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

export function handlingTests(scenario, folder) {
  const twoPlayers = async (user, game, moves) => {
    await user.visit("play", game);
    await user.choose("Two players");
    await user.click(moves);
  };
  const point = (user, name) => user.page.locator(`[data-point=${name}]`);
  const focused = (page) =>
    page.evaluate(() => document.activeElement.dataset.point ?? document.activeElement.textContent);

  scenario(
    "on a phone, Analyse, a tip and the longest win bring the board and the verdict into view",
    async (user, page) => {
      await twoPlayers(user, "nine-holes", "a1 a3 b1 b3");
      const ways = [
        () => user.press("Analyse").then(() => user.hasInView(".summary", "the last mistake")),
        () =>
          user
            .tab("Play")
            .then(() => user.choose("Tips"))
            .then(() => page.getByRole("link", { name: "See it" }).last().click()),
        () =>
          user.tab("Statistics").then(() => page.getByRole("link", { name: "Open the longest win" }).click()),
      ];
      for (const way of ways) {
        await way();
        await user.hasInView('.answer[aria-busy="false"] .verdict');
        await user.hasInView(".board");
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
      }
    },
    PHONE,
  );

  scenario(
    "on its side, a phone shows the whole board in each view",
    async (user, page) => {
      for (const view of ["play", "explore", "puzzles"]) {
        await user.visit(view, "six-mens-morris");
        await user.hasInView(".status", "to move");
        await user.hasInView(".board");
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 720);
      }
    },
    { ...PHONE, viewport: { width: 720, height: 390 } },
  );

  scenario(
    "a missing table's notice hides no button",
    async (user) => {
      await user.visit("play", "nine-mens-morris");
      await user.choose("Perfect");
      await user.click("a1");
      await user.sees(".right .notice", "A table is missing");
      for (const label of ["Undo", "Resign", "Try again", "New game"]) await user.hasInView(".button", label);
    },
    { serving: () => ["--db", `${folder}/${"a long name ".repeat(8)}`] },
  );

  scenario(
    "at another address the page works, and shows no path",
    async (user, page) => {
      await user.visit("play", "achi");
      await user.choose("Perfect");
      await user.click("a1");
      await user.sees(".notice", /morris solve --game achi --db DIR.*The terminal that runs morris serve/);
      assert.ok(!(await page.content()).includes(folder));
    },
    { serving: () => ["--db", `${folder}/private`, "--host", "127.0.0.2"] },
  );

  scenario("a double click neither calls off a mill nor moves for the other side", async (user, page) => {
    const slowDoubleClick = async (target, between) => {
      await target.click();
      await between();
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    };
    await twoPlayers(user, "nine-mens-morris", "a7 d6 d7 f4");
    await (await user.ready("g7")).dblclick();
    await slowDoubleClick(await user.ready("d6"), () => user.ready("a1"));
    await user.click("a1");
    await user.hasMoves(["a7", "d6", "d7", "f4", "g7xd6", "a1"]);

    await user.visit("explore", "nine-holes");
    await slowDoubleClick(page.locator(".scored").nth(3), () => user.sees(".scores h3", "for White"));
    assert.equal(await page.locator(".move").count(), 1);

    // The second half of a double click comes alone, as when the first half has closed a dialog.
    await page.reload();
    // The moves are reordered when their tries come, so any point may have been taken above.
    await page.locator(".point[data-role]").first().hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    assert.equal(await page.locator(".move").count(), 1);
  });

  scenario("a blocked or a protected piece gives its reason", async (user) => {
    await user.visit("explore", "nine-mens-morris", "black=a1,a7,d7,g4 white=a4,d1,b2,b4,b6 turn=black");
    await user.ready("g4");
    await point(user, "a1").click();
    await user.sees(".objection", "a1 is blocked");
    await user.click("g4-g7");
    await point(user, "b4").click();
    await user.sees(".objection", "b4 is protected by its mill");
    assert.deepEqual(await user.points("can be taken"), ["a4", "d1"]);
  });

  scenario("the help says how to move, and whether diagonals count", async (user, page) => {
    await user.visit("play", "nine-holes");
    await user.sees(".help", /Diagonals do not count.*drag it/);
    await user.visit("play", "achi");
    assert.doesNotMatch(await page.locator(".help").textContent(), /Diagonals do not/);
    await user.visit("play", "nine-mens-morris");
    await user.hasInView(".help label", "Tips");
    await user.choose("Tips");
    await user.hasInView(".help li");
  });

  scenario("Escape and the focus work after the mouse, and after Resign", async (user, page) => {
    await twoPlayers(user, "nine-holes", "a1 a3 b1 b3 c2 a2 c2");
    await page.keyboard.press("Escape");
    assert.deepEqual(await user.points("selected"), []);
    await page.keyboard.press("ArrowLeft");
    assert.equal(await focused(page), "b2");
    await page.getByRole("button", { name: "Resign" }).press("Enter");
    await user.sees(".status", "resigned");
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), "Analyse");

    await user.visit("explore", "nine-mens-morris");
    await page.locator("#game").focus();
    await user.click("a7 d6 d7 f4 g7");
    await page.keyboard.press("Escape");
    await user.sees(".status", "Black to move");
    await page.keyboard.press("ArrowLeft");
    await user.sees(".move[aria-current]", "d7");
  });

  scenario("Set up starts from empty hands, and refuses a hand that is no count", async (user, page) => {
    await user.visit("explore", "nine-holes");
    await user.ready("a1");
    await user.press("Set up");
    const [black, white] = ["Black", "White"].map((side) => page.getByLabel(`${side} in hand`));
    assert.deepEqual([await black.inputValue(), await white.inputValue()], ["0", "0"]);
    await white.fill("3");
    for (const hand of ["-3", "2.5", "4", ""]) {
      await black.fill("3");
      await user.sees('.button[aria-disabled="false"]', "Explore it");
      await black.fill(hand);
      await user.sees(".notice", "Black in hand must be a whole number from 0 to 3");
      assert.ok(await page.getByRole("button", { name: "Explore it" }).isDisabled());
    }
    await page.keyboard.press("Escape");
    await user.click("a1");
    await user.hasMoves(["a1"]);
  });

  scenario("Back returns to the subspace, and to the game, that was chosen before", async (user, page) => {
    await page.goto(user.address);
    await page.locator("#game").selectOption("five-mens-morris");
    await user.tab("Statistics");
    await page.getByTitle("4 against 3").click();
    await page.reload();
    await page.getByRole("link", { name: "Open the longest win" }).click();
    await user.sees(".verdict");
    await page.goBack();
    await user.sees(".detail", "4 against 3 · Empty hands");
    for (let step = 0; step < 3; ++step) await page.goBack();
    await page.waitForFunction(() => document.title === "Play · Nine Men's Morris");
  });

  scenario(
    "a histogram gives its counts to a finger and the keys, and its labels stay apart",
    async (user, page) => {
      const { subspaces } = await (await fetch(`${user.api}api/stats?game=six-mens-morris`)).json();
      const deepest = subspaces.reduce((a, b) => (b.longest_win > a.longest_win ? b : a));
      const wins = deepest.histogram.filter(({ value }) => value === "win");
      const reading = ({ plies, positions }) =>
        new RegExp(`^${plies} pl.*: ${positions.toLocaleString("en")} position`);
      const { mover, other, mover_hand, other_hand } = deepest;
      await page.goto(
        `${user.address}#statistics?game=six-mens-morris&subspace=${[mover, other, mover_hand, other_hand].join("-")}`,
      );
      await user.sees(".histogram.win", "Logarithmic scale");
      await page.locator(".histogram.win rect").nth(3).tap();
      await user.sees(".win .reading", reading(wins[3]));
      await page.getByRole("slider").first().press("ArrowLeft");
      await user.sees(".win .reading", reading(wins[2]));

      const boxes = await page
        .locator(".histogram.win text")
        .evaluateAll((all) => all.map((label) => label.getBoundingClientRect().toJSON()));
      const meet = (a, b) =>
        a !== b && a.left < b.right + 2 && b.left < a.right + 2 && a.top < b.bottom && b.top < a.bottom;
      assert.ok(boxes.length > 6 && !boxes.some((a) => boxes.some((b) => meet(a, b))));
    },
    PHONE,
  );
}
