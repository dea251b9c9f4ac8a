// A seeded random walk of all that a careless user does, after which the pasted game must be whole.
import assert from "node:assert/strict";
import { seeded, Visitor } from "./harness.js";
import { LONG_GAME, longRecord } from "./records.js";

const STEPS = 120;
const SEEDS = process.env.MORRIS_WALKS?.split(",").map(Number) ?? [1];

export function walkTests(scenario) {
  for (const seed of SEEDS) {
    scenario(`a pasted game is whole after random walk ${seed}`, async (user, page) => {
      const below = seeded(seed);
      const pick = (some) => some[below(some.length)];
      const { moves, text } = await longRecord(user.api);
      await page.goto(`${user.address}#explore?game=${LONG_GAME}`);
      await user.paste(text);
      await user.sees(".summary", "resigned");
      const verdict = await page.locator(".summary").textContent();

      let failing = false;
      await user.breaks("*", (request) => (failing ? request.abort() : request.continue()));
      /** Clicks a random element that matches, if there is any. */
      const clickAny = (selector) => {
        const click = (all, share) => all[Math.floor(share * all.length)]?.click();
        return page.locator(selector).evaluateAll(click, below(1000) / 1000);
      };
      const returnToGame = async () => {
        await clickAny('nav [data-view="explore"]');
        await clickAny('.button:has-text("Recent")');
        await clickAny('.entry:has-text("Ann – Bo")');
      };
      const actions = [
        ...Array(4).fill(() => clickAny(".point[data-role]")),
        ...Array(3).fill(() => clickAny(".scored")),
        ...Array(2).fill(() => clickAny(".move, .tried")),
        ...Array(2).fill(() =>
          clickAny(":is(main, dialog) button:not(.point, .move, .scored, :has-text('Delete'))"),
        ),
        ...Array(2).fill(returnToGame),
        () => clickAny(".perfect button"),
        () => clickAny("nav a, .help a"),
        () => page.keyboard.press(pick(["ArrowLeft", "ArrowRight", "Home", "End", "Escape"])),
        () => page.reload(),
        () => page.goBack().then(() => page.url().startsWith(user.address) || page.goForward()),
        () => page.goForward(),
        () => page.goto(`${user.address}#explore?game=${LONG_GAME}&position=${pick(["start", "nonsense"])}`),
      ];
      const settled = () =>
        page.waitForFunction(
          () =>
            !document.querySelector('.answer[aria-busy="true"]') ||
            document.querySelector(".notice, .editing"),
        );
      let hasTried = false;
      // Where a click lands depends on timing, so a walk that has yet to try a move goes on for longer.
      for (let step = 0; step < (hasTried ? STEPS : 5 * STEPS); ++step) {
        failing = below(6) === 0;
        await pick(actions)();
        await page.locator("main > :not(noscript) *").first().waitFor({ state: "attached" });
        if (below(3) > 0) await settled();
        hasTried ||= (await page.locator(".moves:has(.result) .tried").count()) > 0;
        if (await page.locator(".notice.system").count()) {
          failing = false;
          await clickAny(".notice.system .button");
        }
      }

      failing = false;
      const later = await user.otherTab();
      await later.visit("explore", LONG_GAME, "start");
      await later.press("Recent");
      assert.equal(await later.page.locator(".entry", { hasText: "Ann – Bo" }).count(), 1);
      await later.press("Ann – Bo");
      await later.hasMoves(moves);
      await later.sees(".summary", verdict);
      assert.ok(hasTried, "the walk tried moves in the game");

      const stranger = await Visitor.open(page.context().browser(), user.address);
      await stranger.visit("explore", LONG_GAME);
      await stranger.paste(await later.shared("Annotated PGN"));
      await stranger.sees(".summary", verdict);
      const [kept, exported] = await Promise.all(
        [later, stranger].map((each) => each.page.locator(".moves").textContent()),
      );
      assert.equal(exported, kept);
      await stranger.page.context().close();
    });
  }
}
