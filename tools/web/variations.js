// The buttons for the line that the cursor is on: leave it, remove it, or on a board make it the main one.
import { html, once, refill } from "./dom.js";
import { follow, rearrange } from "./tree.js";
import { button } from "./widgets.js";

/** @type {(lines: Variation[], move: string) => number} */
const indexOf = (lines, move) => lines.findIndex(({ steps }) => steps[0].move === move);

/**
 * The ply at which the innermost variation that holds the cursor begins. That is 0 on the main line.
 * @type {(tree: Variation, cursor: string[]) => number}
 */
const variationStart = (tree, cursor) => cursor.length - follow(tree, cursor).next;

/** @type {(tree: Variation, cursor: string[]) => string[]} */
function promote(tree, cursor) {
  while (follow(tree, cursor).variation !== tree) {
    const ply = variationStart(tree, cursor);
    rearrange(tree, cursor.slice(0, ply), (lines) =>
      lines.unshift(...lines.splice(indexOf(lines, cursor[ply]), 1)),
    );
  }
  return cursor;
}

export class VariationTools {
  element = html("div", { class: "toolbar variation-tools" });
  /** @type {{tree: Variation, before: string[], index: number, line: Variation} | undefined} The last line removed. */
  #removed;
  #go;

  /** @param {(moves: string[], changed: boolean) => unknown} go */
  constructor(go) {
    this.#go = go;
  }

  /**
   * @param {import("./study.js").Study} study
   * @param {string[]} cursor
   */
  show(study, cursor) {
    const { tree, stored } = study;
    const fork = study.forkOf(cursor);
    const isTried = fork < cursor.length;
    /** @type {(label: string, change: () => string[]) => HTMLElement} */
    const action = (label, change) =>
      button(
        label,
        once(() => this.#go(change(), true)),
      );
    /** @type {(label: string, ply: number) => HTMLElement} */
    const removal = (label, ply) => action(label, () => this.#remove(tree, cursor, ply));
    const removed = this.#removed;
    const first = removed?.line.steps[0].move ?? "";
    const canRestore =
      removed?.tree === tree &&
      removed.before.join() === cursor.join() &&
      follow(tree, [...cursor, first]).path.length === cursor.length;
    refill(
      this.element,
      isTried && button("Back to the game", () => this.#go(cursor.slice(0, fork), false)),
      isTried && !stored.fixed && action("Make main", () => promote(tree, cursor)),
      canRestore
        ? action("Restore line", () => {
            rearrange(tree, cursor, (lines) => lines.splice(removed.index, 0, removed.line));
            return [...cursor, first];
          })
        : isTried
          ? removal("Remove line", Math.max(fork, variationStart(tree, cursor)))
          : cursor.length > 0 && !stored.fixed && removal("Remove from here", cursor.length - 1),
    );
  }

  /**
   * Removes the cursor's move at `ply`, with all that follows it. Returns the moves before it.
   * @type {(tree: Variation, cursor: string[], ply: number) => string[]}
   */
  #remove(tree, cursor, ply) {
    const before = cursor.slice(0, ply);
    rearrange(tree, before, (lines) => {
      const index = indexOf(lines, cursor[ply]);
      this.#removed = { tree, before, index, line: lines.splice(index, 1)[0] };
    });
    return before;
  }
}
