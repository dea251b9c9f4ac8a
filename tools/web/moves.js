// The list of moves: the game's own two to a row, and its variations as running text beneath them.
import { html, refill } from "./dom.js";
import { follow, movesOf, variationOf } from "./tree.js";
import { numberOf, numberText } from "./words.js";

/**
 * @typedef {object} ListOptions
 * @property {Step} [current] The move that led to the position on the board.
 * @property {string[]} numbers The labels of the game's first moves.
 * @property {(moves: string[]) => unknown} [go]
 * @property {JudgedMove[]} [judged] The analysis of the game's own moves.
 * @property {string} [result]
 */

const commentOf = (notes = "") => notes.replace(/^(?:[!?\s]|\$\d+)+|[{}]/g, "");

const ownMarkOf = (notes = "") => /^[!?]*/.exec(notes)?.[0];

/**
 * A move's notes without its illegal variations, which are shown apart.
 * @param {Step} step
 */
const ownNotesOf = ({ notes, faults }) =>
  (faults ?? []).reduce((rest, { text }) => rest.replace(text, ""), notes ?? "").trim();

export const moveList = () => html("div", { class: "moves", role: "group", "aria-label": "Moves" });

/**
 * @param {Step[]} path From the game's first move to at least this one.
 * @param {number} ply
 * @param {ListOptions} options
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Child[]} text
 */
function moveElement(path, ply, { current, go }, attributes, ...text) {
  const shared = { ...attributes, "aria-current": path[ply] === current && "step" };
  if (!go) return html("span", shared, ...text);
  const key = [ply, path[ply - 1]?.move, path[ply].move].join();
  const onclick = () => go(movesOf(path.slice(0, ply + 1)));
  return html("button", { tabindex: -1, "data-key": key, onclick, ...shared }, ...text);
}

/**
 * The variations in place of a move, legal or not.
 * @type {(path: Step[], ply: number, options: ListOptions) => HTMLElement[]}
 */
const alternativeElements = (path, ply, options) => [
  ...(path[ply].faults ?? []).map(({ text, error }) =>
    html("p", { class: "fault" }, `${text} cannot be played: ${error}.`),
  ),
  ...(path[ply].alternatives ?? []).map((other) => variationElement(path.slice(0, ply), other, options)),
];

/**
 * Tab stops at a variation's first move, and the arrow keys go on from there.
 * @type {(before: Step[], variation: Variation, options: ListOptions) => HTMLElement}
 */
function variationElement(before, { notes, steps }, options) {
  const comment = (text = "") => commentOf(text) && html("i", {}, commentOf(text));
  const path = [...before, ...steps];
  let interrupted = true;
  const parts = steps.flatMap((step, index) => {
    const ply = before.length + index;
    const number = numberOf(options.numbers, ply);
    const label = (interrupted || !number.endsWith("...")) && html("small", {}, `${numberText(number)} `);
    const below = [comment(ownNotesOf(step)), ...alternativeElements(path, ply, options)];
    interrupted = below.some(Boolean);
    const attributes = { class: "tried", tabindex: index === 0 ? 0 : -1 };
    const move = moveElement(path, ply, options, attributes, label, step.move, ownMarkOf(step.notes));
    return [move, " ", ...below];
  });
  return html("div", { class: "variation" }, comment(notes), ...parts);
}

/**
 * The tables' mark for a move, or else the record's own.
 * @param {Step} step
 * @param {JudgedMove | undefined} judged
 */
function markOf({ notes }, judged) {
  if (judged?.mistake) return html("b", { title: "Mistake" }, judged.value === "loss" ? "??" : "?");
  return judged?.inaccuracy
    ? html("b", { class: "inaccuracy", title: "Inaccuracy" }, "?!")
    : ownMarkOf(notes);
}

/**
 * @param {HTMLElement} list
 * @param {Variation} tree
 * @param {number} plies The length of the game itself. Moves that were tried after its end are a variation.
 * @param {string[]} cursor
 * @param {ListOptions} given
 */
export function showMoves(list, tree, plies, cursor, given) {
  const options = { ...given, current: follow(tree, cursor).path.at(-1) };
  const { judged = [], numbers, result } = options;
  const comment = (text = "") => commentOf(text) && html("p", { class: "comment" }, commentOf(text));
  const [main, sequel] = [tree.steps.slice(0, plies), tree.steps.slice(plies)];
  let interrupted = true;
  const cells = main.flatMap((step, ply) => {
    const number = numberOf(numbers, ply);
    const side = Number(number.endsWith("..."));
    const below = [comment(ownNotesOf(step)), ...alternativeElements(main, ply, options)];
    const numbered = interrupted || side === 0;
    interrupted = below.some(Boolean);
    return [
      numbered && html("span", { class: "number" }, String(parseInt(number))),
      moveElement(main, ply, options, { class: `move side${side}` }, step.move, markOf(step, judged[ply])),
      ...below,
    ];
  });
  refill(
    list,
    comment(tree.notes),
    ...cells,
    plies === 0 && html("p", { class: "empty" }, "No moves yet"),
    result && html("p", { class: "result" }, result),
    sequel.length > 0 && variationElement(main, { steps: sequel }, options),
  );
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
}

/**
 * Shows a game in progress, at its last move.
 * @type {(list: HTMLElement, moves: string[]) => void}
 */
export const showPlainMoves = (list, moves) =>
  showMoves(list, variationOf(moves), moves.length, moves, { numbers: [] });
