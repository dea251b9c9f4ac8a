// The buttons for the line that the cursor is on: leave it, remove it, or on a board make it the main one.
import { html, once, refill } from "./dom.js";
import { button } from "./widgets.js";

/** @typedef {import("./tree.js").Branch} Branch */

/**
 * Of the innermost one that holds the cursor.
 * @type {(cursor: Branch, fork: Branch) => Branch}
 */
const firstOfVariation = (cursor, fork) =>
  cursor.path.findLast((each) => each.parent === fork || each.parent?.children[0] !== each) ?? cursor;

export class Branching {
  element = html("div", { class: "toolbar branching" });
  /** @type {{branch: Branch, index: number} | undefined} The last line that was removed. */
  #removed;
  #go;

  /** @param {(branch: Branch, changed: boolean) => unknown} go */
  constructor(go) {
    this.#go = go;
  }

  /**
   * @param {import("./study.js").Study} study
   * @param {Branch} cursor
   */
  show(study, cursor) {
    const fork = study.forkOf(cursor);
    const isTried = fork !== cursor;
    /** @type {(label: string, change: () => Branch) => HTMLElement} */
    const action = (label, change) =>
      button(
        label,
        once(() => this.#go(change(), true)),
      );
    const removed = this.#removed;
    const canRestore = removed?.branch.parent === cursor && !cursor.child(removed.branch.move);
    refill(
      this.element,
      isTried && button("Back to the game", () => this.#go(fork, false)),
      isTried && !study.stored.fixed && action("Make main", () => cursor.promote()),
      canRestore
        ? action(
            "Restore line",
            () => (cursor.children.splice(removed.index, 0, removed.branch), removed.branch),
          )
        : isTried
          ? action("Remove line", () => this.#remove(firstOfVariation(cursor, fork)))
          : cursor.parent && !study.stored.fixed && action("Remove from here", () => this.#remove(cursor)),
    );
  }

  /**
   * Returns where the branch began.
   * @param {Branch} branch
   */
  #remove(branch) {
    const parent = /** @type {Branch} */ (branch.parent);
    this.#removed = { branch, index: parent.children.indexOf(branch) };
    parent.children.splice(this.#removed.index, 1);
    return parent;
  }
}
