// The list of moves: the game's own two to a row, and its variations as running text beneath them.
import { html, refill } from "./dom.js";
import * as record from "./record.js";
import { Branch } from "./tree.js";
import { numberText } from "./words.js";

/**
 * @typedef {object} Showing
 * @property {Branch} cursor
 * @property {(branch: Branch) => string} numberOf
 * @property {(branch: Branch) => unknown} [go]
 * @property {JudgedMove[]} [judged] For the game's own moves.
 * @property {string} [result]
 */

/** @param {string} notes */
const commentOf = (notes) => notes.replace(/^(?:[!?\s]|\$\d+)+|[{}]/g, "");

/** @param {Branch} branch */
const faultsOf = ({ faults }) =>
  faults.map(({ text, error }) => html("p", { class: "fault" }, `${text} cannot be played: ${error}.`));

/**
 * Without the variations that `faultsOf` shows.
 * @param {Branch} branch
 */
const ownNotesOf = ({ notes, faults }) =>
  faults.reduce((rest, { text }) => rest.replace(text, ""), notes).trim();

export const moveList = () => html("div", { class: "moves", role: "group", "aria-label": "Moves" });

/**
 * @param {Branch} branch
 * @param {Showing} showing
 * @param {import("./dom.js").Attributes} attributes
 * @param {import("./dom.js").Child[]} text
 */
function moveElement(branch, { cursor, go }, attributes, ...text) {
  const shared = { ...attributes, "aria-current": branch === cursor && "step" };
  if (!go) return html("span", shared, ...text);
  const key = [branch.ply, branch.parent?.move, branch.move].join();
  return html("button", { tabindex: -1, "data-key": key, onclick: () => go(branch), ...shared }, ...text);
}

/**
 * Tab stops at its first move, and the arrow keys go on from there.
 * @type {(first: Branch, showing: Showing) => HTMLElement}
 */
function variation(first, showing) {
  const comment = (/** @type {string} */ notes) => commentOf(notes) && html("i", {}, commentOf(notes));
  let interrupted = true;
  const parts = first.line().flatMap((branch) => {
    const number = showing.numberOf(branch);
    const numbered = interrupted || !number.endsWith("...");
    const { alternatives, notes, move } = branch;
    interrupted = alternatives.length > 0 || commentOf(notes) !== "";
    const attributes = { class: "tried", tabindex: branch === first ? 0 : -1 };
    return [
      moveElement(
        branch,
        showing,
        attributes,
        numbered && html("small", {}, `${numberText(number)} `),
        move,
        ownMarkOf(notes),
      ),
      " ",
      comment(ownNotesOf(branch)),
      ...faultsOf(branch),
      ...alternatives.map((other) => variation(other, showing)),
    ];
  });
  return html("div", { class: "variation" }, comment(first.preface), ...parts);
}

/** @param {string} notes */
const ownMarkOf = (notes) => /^[!?]*/.exec(notes)?.[0];

/**
 * The tables' mark, or else the record's own.
 * @param {string} notes
 * @param {JudgedMove | undefined} judged
 */
function markOf(notes, judged) {
  if (judged?.mistake) return html("b", { title: "Mistake" }, judged.value === "loss" ? "??" : "?");
  return judged?.inaccuracy
    ? html("b", { class: "inaccuracy", title: "Inaccuracy" }, "?!")
    : ownMarkOf(notes);
}

/**
 * @param {HTMLElement} list
 * @param {Branch[]} main The game's own moves.
 * @param {Showing} showing
 */
export function showMoves(list, main, showing) {
  const { judged = [], numberOf, result } = showing;
  const comment = (/** @type {string} */ notes) =>
    commentOf(notes) && html("p", { class: "comment" }, commentOf(notes));
  let interrupted = true;
  const cells = main.flatMap((branch, index) => {
    const number = numberOf(branch);
    const side = Number(number.endsWith("..."));
    const below = [
      comment(ownNotesOf(branch)),
      ...faultsOf(branch),
      ...branch.alternatives.map((other) => variation(other, showing)),
    ];
    const numbered = interrupted || side === 0;
    interrupted = below.some(Boolean);
    return [
      numbered && html("span", { class: "number" }, String(parseInt(number))),
      moveElement(
        branch,
        showing,
        { class: `move side${side}` },
        branch.move,
        markOf(branch.notes, judged[index]),
      ),
      ...below,
    ];
  });
  const sequel = main.at(-1)?.children[0];
  refill(
    list,
    comment(main[0]?.preface ?? showing.cursor.notes),
    ...cells,
    main.length === 0 && html("p", { class: "empty" }, "No moves yet"),
    result && html("p", { class: "result" }, result),
    sequel && variation(sequel, showing),
  );
  const current = list.querySelector("[aria-current]");
  list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
}

/**
 * A game in progress, at its last move.
 * @param {HTMLElement} list
 * @param {string[]} moves
 */
export function showPlainMoves(list, moves) {
  const cursor = new Branch().graft(record.variationOf(moves));
  showMoves(list, cursor.path, { cursor, numberOf: ({ ply }) => record.numberOf([], ply - 1) });
}
