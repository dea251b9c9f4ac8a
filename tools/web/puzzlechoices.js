// The kinds and lengths of puzzle that the page offers. A static site has a stock of each.

export const KINDS = { win: "Find the win", save: "Save the draw" };

/** @type {Record<string, {label: string, min_plies?: number, max_plies?: number}>} */
export const LENGTHS = {
  short: { label: "Up to 8", max_plies: 8 },
  medium: { label: "9–16", min_plies: 9, max_plies: 16 },
  long: { label: "17–32", min_plies: 17, max_plies: 32 },
  longer: { label: "33+", min_plies: 33 },
  any: { label: "Any" },
};
