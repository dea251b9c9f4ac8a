// The dialogs that lead back to earlier matches and games.
import { goTo, link } from "./address.js";
import { Dialog } from "./dialog.js";
import { html } from "./dom.js";
import { listTitle, occasionText, playersText, scoreText } from "./lists.js";
import { isBegun, levelsText, OPPONENTS } from "./match.js";
import { Study } from "./study.js";
import { capital, dotted, pliesText, resultText, timeText } from "./words.js";

const OPENING_PLIES = 6;

/**
 * @param {string} title
 * @param {Record<string, Parameters<Dialog["entry"]>[0][]>} sections
 */
function showRecent(title, sections) {
  const dialog = new Dialog(title);
  const filled = Object.entries(sections).filter(([, entries]) => entries.length > 0);
  const rows = filled.flatMap(([heading, entries]) => [
    heading && html("h3", {}, heading),
    ...entries.map((entry) => dialog.entry(entry)),
  ]);
  const none = rows.length === 0 && html("p", { class: "empty" }, "Nothing yet");
  dialog.open(html("div", { class: "records" }, ...rows, none), dialog.buttons("Close"));
}

/**
 * @param {Game} game
 * @param {import("./match.js").Match[]} matches
 * @param {import("./match.js").Match} current
 */
export function showRecentMatches(game, matches, current) {
  const entries = matches.filter(isBegun).map((match) => ({
    title:
      match.opponent === "friend" ? OPPONENTS.friend : `${capital(match.color)} against ${levelsText(match)}`,
    aside: match.result ? resultText(match.result, "black").headline : "Unfinished",
    detail: dotted(pliesText(match.moves.length), timeText(match.changed)),
    current: match.id === current.id,
    open: () => goTo(link("play", game), match.id),
  }));
  showRecent("Recent matches", { "": entries });
}

/**
 * @param {import("./study.js").Studies} studies
 * @param {import("./lists.js").Lists} lists
 * @param {Study} current
 * @param {(study: Study) => unknown} open
 */
export function showRecentStudies(studies, lists, current, open) {
  /** @param {import("./study.js").Stored} stored */
  const entry = (stored) => {
    const moves = stored.played.steps.map(({ move }) => move);
    return {
      title: playersText(stored) || moves.slice(0, OPENING_PLIES).join(" ") || stored.start,
      aside: scoreText(stored.result),
      detail: dotted(occasionText(stored), pliesText(moves.length), timeText(stored.changed)),
      current: stored.id === current.stored.id,
      open: () => open(new Study(stored)),
    };
  };
  const all = studies.shelf.all();
  showRecent("Recent games", {
    Games: all.filter(({ fixed }) => fixed).map(entry),
    "Pasted lists": lists.shelf
      .all()
      .filter(({ count }) => count > 1)
      .map((list) => ({
        title: listTitle(list),
        detail: timeText(list.changed),
        open: () => lists.show(list),
      })),
    Boards: all.filter(({ fixed }) => !fixed).map(entry),
  });
}
