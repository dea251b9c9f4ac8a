// Offers the command that adds tables: depths, ranks, or the values under the 50-move rule.
import { backend } from "./api.js";
import { fill, html } from "./dom.js";
import { commandLines } from "./notice.js";
import { Task } from "./task.js";
import { button, buttonRow } from "./widgets.js";

/** @type {Record<TableKind, string>} */
const LEADS = {
  depths: "This adds the depths",
  ranks: "This ranks the draws",
  "fifty-moves": "This builds the tables for that rule",
};

const NOTHING_TO_ADD = "No solve would add to the tables now.";

/** The offers that the user has folded away. That of ranks begins folded, since most positions are draws. */
const folded = new Set(["ranks"]);

/**
 * There is no offer on a static site.
 * @param {Game} game
 * @param {AbortSignal} lifetime
 * @param {TableKind} kind
 * @param {string} summary
 * @param {() => unknown} retry Shows what the tables know by now.
 * @param {string} [position] Without a position, the command is for the whole game.
 */
export function remedyOffer(game, lifetime, kind, summary, retry, position) {
  if (backend.isSite) return undefined;
  const task = new Task(game, lifetime);
  const body = html("div");
  const ask = () =>
    task.run(async (server) => {
      const remedy = await server.remedy(kind, position);
      if (remedy) fill(body, ...commandLines(LEADS[kind], remedy, retry));
      else fill(body, html("p", {}, NOTHING_TO_ADD), buttonRow(button("Try again", retry)));
    });
  const ontoggle = () => {
    if (!details.open) return folded.add(kind);
    folded.delete(kind);
    return ask();
  };
  /** @type {HTMLDetailsElement} */
  const details = html(
    "details",
    { class: "notice missing remedy", ontoggle, open: !folded.has(kind) },
    html("summary", {}, summary),
    task.element,
    body,
  );
  return details;
}
