// The buttons for a line that was tried: leave it, remove it, or on a board make it the main one.
import { html, once, refill } from "./dom.js";
import { button } from "./widgets.js";

/** @typedef {import("./tree.js").Branch} Branch */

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
        : isTried && action("Remove line", () => this.#remove(cursor, fork)),
    );
  }

  /**
   * Removes the innermost variation that holds the cursor, and returns where it began.
   * @type {(cursor: Branch, fork: Branch) => Branch}
   */
  #remove(cursor, fork) {
    const branch =
      cursor.path.findLast((each) => each.parent === fork || each.parent?.children[0] !== each) ?? cursor;
    const parent = branch.parent ?? fork;
    this.#removed = { branch, index: parent.children.indexOf(branch) };
    parent.children.splice(this.#removed.index, 1);
    return parent;
  }
}
