// Walks and edits the API's game tree. A position in the tree is named by the moves that lead to it.

/** @type {(moves: string[]) => Variation} */
export const variationOf = (moves) => ({ steps: moves.map((move) => ({ move })) });

/** @param {Step[]} steps */
export const movesOf = (steps) => steps.map(({ move }) => move);

/** @type {(line: string[], moves: string[]) => boolean} */
export const beginsWith = (line, moves) => moves.every((move, index) => move === line[index]);

/** @type {(notes: string | undefined, more: string) => string} */
const joined = (notes = "", more) => (notes.includes(more) ? notes : `${notes} ${more}`.trim());

/**
 * Follows the moves as far as the tree has them. Returns their steps, the variation in which those end, and the index
 * of that variation's next step.
 * @param {Variation} tree
 * @param {string[]} moves
 */
export function follow(tree, moves) {
  /** @type {Step[]} */
  const path = [];
  let [variation, next] = [tree, 0];
  for (const move of moves) {
    const step = variation.steps.at(next);
    if (step?.move !== move) {
      const other = step?.alternatives?.find(({ steps }) => steps[0].move === move);
      if (!other) break;
      [variation, next] = [other, 0];
    }
    path.push(variation.steps[next++]);
  }
  return { path, variation, next };
}

/**
 * Adds a variation after the moves `before`. Moves that the tree has already only gain its notes, so that no
 * position is in the tree twice.
 * @param {Variation} tree
 * @param {string[]} before
 * @param {Variation} added
 */
export function merge(tree, before, { notes, steps }) {
  const moves = [...before, ...movesOf(steps)];
  const { path, variation, next } = follow(tree, moves);
  const rest = variationOf(moves.slice(path.length));
  if (rest.steps.length > 0 && variation.steps[next]) (variation.steps[next].alternatives ??= []).push(rest);
  else variation.steps.push(...rest.steps);
  const line = [...path, ...rest.steps];
  if (notes) {
    const first = follow(tree, moves.slice(0, before.length + 1));
    const noted = first.next > 1 ? line[before.length - 1] : first.variation;
    noted.notes = joined(noted.notes, notes);
  }
  steps.forEach(({ notes: after, alternatives, faults }, index) => {
    const ply = before.length + index;
    if (after) line[ply].notes = joined(line[ply].notes, after);
    if (faults?.length) line[ply].faults = faults;
    for (const alternative of alternatives ?? []) merge(tree, moves.slice(0, ply), alternative);
  });
  return tree;
}

/**
 * Reorders, adds or removes the lines that go on after the moves `before`. The first line is the main one.
 * @param {Variation} tree
 * @param {string[]} before
 * @param {(lines: Variation[]) => unknown} change Edits the list in place.
 */
export function rearrange(tree, before, change) {
  const { variation, next } = follow(tree, before);
  const steps = variation.steps.splice(next);
  const lines = steps.length > 0 ? [{ steps }, ...(steps[0].alternatives?.splice(0) ?? [])] : [];
  change(lines);
  for (const line of lines) merge(tree, before, line);
}

/**
 * The tree of a game that is over after so many plies. As in PGN, what was tried after the last move becomes an
 * alternative that repeats that move, which `merge` undoes.
 * @type {(tree: Variation, plies: number) => Variation}
 */
export function endingAfter(tree, plies) {
  const steps = tree.steps.slice(0, plies);
  const last = steps.at(-1);
  if (last && tree.steps.length > plies) {
    const sequel = { steps: [{ move: last.move }, ...tree.steps.slice(plies)] };
    steps[plies - 1] = { ...last, alternatives: [...(last.alternatives ?? []), sequel] };
  }
  return { ...tree, steps };
}
