// The panel of what the tables know: the value, the perfect line and every move.
import { html, once } from "./dom.js";
import {
  capital,
  fiftyMovesText,
  pliesText,
  rankText,
  tryText,
  valueText,
  verdictText,
  waitOf,
} from "./words.js";

const LINE_PREVIEW = 24;
const CHANCE_HELP = "The chance is an estimate that a fallible opponent goes on to lose.";
const GROUPS = /** @type {const} */ ([
  ["win", "Winning"],
  ["draw", "Drawing"],
  ["loss", "Losing"],
]);

/**
 * What tells a draw from the others, or may take a win away.
 * @param {ScoredMove} scored
 * @param {Color} mover
 * @param {Sides} sides
 */
function reasons(scored, mover, sides) {
  const { chance } = scored;
  const trap = tryText(scored);
  const lines = [
    trap && chance !== undefined && `${trap} · chance ${Math.round(100 * chance)}%`,
    rankText(scored, mover, sides),
    fiftyMovesText(scored) && `* ${fiftyMovesText(scored)}`,
  ];
  return (
    lines.some(Boolean) && html("small", {}, ...lines.map((line) => line && html("span", {}, ` ${line}`)))
  );
}

/**
 * What further tables would tell of the position, if any.
 * @param {Game} game
 * @param {Answer} answer
 * @returns {[Want, string] | undefined}
 */
export function wantOf(game, { value, plies, to_capture, rank, progress, fifty_moves }) {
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
 * @param {HTMLElement | undefined} want
 * @param {object} actions
 * @param {(moves: string[], steps: number) => unknown} actions.follow Adds moves, and steps through some.
 * @param {(move: string) => unknown} actions.preview
 */
export function tablebase(answer, mover, sides, want, { follow, preview }) {
  const line = answer.line ?? [];
  const wait = waitOf(answer);
  const ending = rankText(answer, mover, sides);
  const note = wait
    ? `The next capture or placement, or the end, comes within ${pliesText(wait)}.`
    : answer.value === "draw" && `Neither side can force a win.${ending && ` ${ending}.`}`;
  const verdict = html(
    "div",
    { class: "verdict" },
    html("span", { class: `tag ${answer.value}` }, capital(answer.value)),
    html("strong", {}, answer.value === "draw" ? "With perfect play" : verdictText(answer, mover, sides)),
    note && html("p", {}, note),
    fiftyMovesText(answer) && html("p", { class: "proviso" }, `${fiftyMovesText(answer)}.`),
  );

  const perfect = html(
    "div",
    { class: "perfect" },
    html(
      "button",
      { class: "follow", "data-key": "line", onclick: once(() => follow(line, 1)) },
      `Step through the perfect line (${pliesText(line.length)})`,
    ),
    html(
      "p",
      {},
      ...line
        .slice(0, LINE_PREVIEW)
        .flatMap((move, index) => [
          html("button", { tabindex: -1, onclick: once(() => follow(line, index + 1)) }, move),
          " ",
        ]),
    ),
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
      html("span", { class: `tag ${scored.value}` }, valueText(scored)),
      reasons(scored, mover, sides),
    );
  const groups = GROUPS.flatMap(([outcome, title]) => {
    const moves = answer.moves.filter(({ value }) => value === outcome);
    const heading = html("h3", {}, `${title} for ${sides[mover]}`, html("span", {}, String(moves.length)));
    if (moves.some(({ chance }) => chance !== undefined)) heading.title = CHANCE_HELP;
    return moves.length > 0 ? [heading, ...moves.map(row)] : [];
  });
  return [verdict, line.length > 0 && perfect, html("div", { class: "scores" }, want, ...groups)];
}
