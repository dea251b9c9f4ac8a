// The panel of what the tables know: the value, the perfect line and every move.
import { backend } from "./api.js";
import { html, once } from "./dom.js";
import { Task } from "./task.js";
import { textButton } from "./widgets.js";
import { capital, pliesText, sentence } from "./words.js";

const LINE_PREVIEW = 24;
const STEP_THROUGH = "Step through the perfect line";
const CHANCE_HELP = "The chance is an estimate that a fallible opponent goes on to lose.";
const GROUPS = /** @type {const} */ ([
  ["win", "Winning"],
  ["draw", "Drawing"],
  ["loss", "Losing"],
]);

/**
 * Asks about a position. On a site the values come first, since the tries need many more reads, and the line waits until
 * it is asked for. If the tries fail, the values stand.
 * @param {Game} game
 * @param {import("./api.js").Server} server
 * @param {string} position
 * @param {Color | undefined} first_player
 * @param {(answer: Answer) => unknown} show
 */
export async function showInStages(game, server, position, first_player, show) {
  const answer = await (backend.isSite
    ? server.query(position, { first_player })
    : server.queryInFull(position, first_player));
  show(answer);
  if (!backend.isSite || answer.moves.every(({ value }) => value !== "draw")) return;
  new Task(game, server.signal).run(async (later) =>
    show(await later.query(position, { first_player, tries: true })),
  );
}

/** @param {ScoredMove} scored */
const valueTag = ({ value, words }) =>
  html("span", { class: `tag ${value}` }, capital(words.value), words.fifty_moves && "*");

/**
 * The small print under a move: what tells a draw from the others, or may take a win away.
 * @param {ScoredMove} scored
 */
function reasons({ chance = 0, words }) {
  const lines = [
    words.replies && `${capital(words.replies)} · chance ${Math.round(100 * chance)}%`,
    words.rank && capital(words.rank),
    words.fifty_moves && `* ${words.fifty_moves}`,
  ].flatMap((line) => (line ? [html("span", {}, ` ${line}`)] : []));
  return lines.length > 0 && html("small", {}, ...lines);
}

/**
 * The kind of table that would tell more of the position, if any, and what is unknown without it.
 * @param {Game} game
 * @param {Answer} answer
 * @returns {[TableKind, string] | undefined}
 */
export function missingKind(game, { value, plies, to_capture, rank, progress, fifty_moves }) {
  if (value === "draw")
    return game.has_ranks && rank === undefined ? ["ranks", "This draw’s ending is not known."] : undefined;
  if (progress === false)
    return ["depths", "The depth is not known, so the first move keeps the win but may not bring it nearer."];
  if (plies === null) return to_capture === undefined ? ["depths", "The depth is not known."] : undefined;
  return fifty_moves === null ? ["fifty-moves", "The value under the 50-move rule is not known."] : undefined;
}

/**
 * @param {Answer} answer
 * @param {Color} mover
 * @param {Sides} sides
 * @param {HTMLElement | undefined} offer The command for tables that would tell more.
 * @param {object} actions
 * @param {(moves: string[], steps: number) => unknown} actions.follow Adds moves, and steps through some.
 * @param {(move: string) => unknown} actions.preview
 * @param {() => unknown} actions.findLine Fetches the perfect line, and makes its first move.
 */
export function tablebase(answer, mover, sides, offer, { follow, preview, findLine }) {
  const line = answer.line ?? [];
  const { words } = answer;
  const isDraw = answer.value === "draw";
  const verdict = html(
    "div",
    { class: "verdict" },
    html("span", { class: `tag ${answer.value}` }, capital(answer.value)),
    html("strong", {}, isDraw ? "With perfect play" : capital(words.verdict)),
    isDraw && html("p", {}, `Neither side can force a win. ${sentence(words.rank)}`),
    words.fifty_moves && html("p", { class: "proviso" }, sentence(words.fifty_moves)),
  );

  const followLine = (/** @type {number} */ steps) => once(() => follow(line, steps));
  const lineMoves = line
    .slice(0, LINE_PREVIEW)
    .flatMap((move, index) => [html("button", { tabindex: -1, onclick: followLine(index + 1) }, move), " "]);
  const perfect = html(
    "div",
    { class: "perfect" },
    answer.line
      ? textButton(`${STEP_THROUGH} (${pliesText(line.length)})`, followLine(1), "line")
      : textButton(STEP_THROUGH, once(findLine), "line"),
    html("p", {}, ...lineMoves),
  );

  /** @param {ScoredMove} scored */
  const row = (scored) =>
    html(
      "button",
      {
        class: "scored",
        "data-key": scored.move,
        onclick: once(() => follow([scored.move], 1)),
        onpointerenter: () => preview(scored.move),
        onfocus: (/** @type {{target: Element}} */ { target }) =>
          target.matches(":focus-visible") && preview(scored.move),
        onpointerleave: () => preview(""),
        onblur: () => preview(""),
      },
      html("span", {}, scored.move),
      " ",
      valueTag(scored),
      reasons(scored),
    );
  const groups = GROUPS.flatMap(([outcome, title]) => {
    const moves = answer.moves.filter(({ value }) => value === outcome);
    const heading = html("h3", {}, `${title} for ${sides[mover]}`, html("span", {}, String(moves.length)));
    if (moves.some(({ chance }) => chance !== undefined)) heading.title = CHANCE_HELP;
    return moves.length > 0 ? [heading, ...moves.map(row)] : [];
  });
  return [
    verdict,
    (line.length > 0 || (backend.isSite && !answer.line)) && perfect,
    html("div", { class: "scores" }, offer, ...groups),
  ];
}
