// A game's moves and all that were tried beside them. Trying a move only ever adds a branch.

/** @type {(notes: string, more: string) => string} */
const joined = (notes, more) => (notes.includes(more) ? notes : `${notes} ${more}`.trim());

/** A position, as reached by one line of play. */
export class Branch {
  /** @type {Branch[]} The first continues the line. */
  children = [];
  /** The marks and comments after the move, and those before it if it opens a variation, as PGN. */
  notes = "";
  preface = "";
  /** @type {Fault[]} Why the variations that stay in `notes` cannot be played. */
  faults = [];
  /** @type {State | undefined} Once the server has given it. */
  state;

  /**
   * @param {Branch} [parent]
   * @param {string} move
   */
  constructor(parent, move = "") {
    this.parent = parent;
    this.move = move;
    /** @type {number} */
    this.ply = parent ? parent.ply + 1 : 0;
  }

  /** From the first move to this one. */
  get path() {
    /** @type {Branch[]} */
    const path = [];
    for (let each = /** @type {Branch} */ (this); each.parent; each = each.parent) path.push(each);
    return path.reverse();
  }

  /** The branches that stand in place of this one, if it is the first. */
  get alternatives() {
    return this.parent?.children[0] === this ? this.parent.children.slice(1) : [];
  }

  /** @param {string} move */
  child(move) {
    return this.children.find((each) => each.move === move);
  }

  /** @type {(move: string) => Branch} */
  add(move) {
    return this.child(move) ?? this.children[this.children.push(new Branch(this, move)) - 1];
  }

  /** Makes the way to this branch the first at each fork. */
  promote() {
    for (const each of this.path)
      each.parent?.children.sort((a, b) => Number(b === each) - Number(a === each));
    return this;
  }

  /**
   * This branch and those that continue it.
   * @param {Branch} [end] Where to stop.
   */
  line(end) {
    /** @type {Branch[]} */
    const line = [this];
    for (let last = line[0]; last !== end && last.children[0]; last = last.children[0])
      line.push(last.children[0]);
    return line;
  }

  /**
   * Returns the end of the variation.
   * @param {Variation} variation
   */
  graft({ notes = "", steps }) {
    let last = /** @type {Branch} */ (this);
    // All of the line comes first, since an alternative may repeat a move and then go on.
    const line = steps.map((step) => (last = last.add(step.move)));
    if (line[0]) line[0].preface = joined(line[0].preface, notes);
    else this.notes = joined(this.notes, notes);
    steps.forEach(({ notes: after = "", alternatives = [], faults = [] }, index) => {
      if (faults.length > 0) line[index].faults = faults;
      line[index].notes = joined(line[index].notes, after);
      for (const alternative of alternatives) line[index].parent?.graft(alternative);
    });
    return last;
  }

  /**
   * What `graft` takes, from this branch's move on. As in PGN, what was tried after `end` is an alternative that
   * repeats its move.
   * @type {(end?: Branch) => Variation}
   */
  toVariation(end) {
    const steps = this.line(end).map((branch) => {
      const alternatives = branch.alternatives.map((other) => other.toVariation());
      const sequel = branch === end && branch.children[0]?.toVariation();
      if (sequel) alternatives.push({ steps: [{ move: branch.move, notes: sequel.notes }, ...sequel.steps] });
      return {
        move: branch.move,
        notes: branch.notes || undefined,
        alternatives: alternatives.length > 0 ? alternatives : undefined,
        faults: branch.faults.length > 0 ? branch.faults : undefined,
      };
    });
    return { notes: this.preface || undefined, steps };
  }
}
