// Positions by their depth.
import { html, svg } from "./dom.js";
import { countText, pliesText } from "./words.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [360, 140, 36, 8, 20];
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * Counts fall by many powers of ten with depth, so the scale is logarithmic.
 * @param {string} title
 * @param {Outcome} outcome
 * @param {Subspace["histogram"]} counts By ascending plies.
 */
export function histogram(title, outcome, counts) {
  const longest = counts[counts.length - 1].plies;
  const powers = Math.ceil(Math.log10(Math.max(10, ...counts.map(({ positions }) => positions))));
  const floor = HEIGHT - BOTTOM;
  const unit = (WIDTH - LEFT - 12) / (Math.max(longest, 8) + 2);
  /** @param {number} plies */
  const x = (plies) => LEFT + (plies + 1) * unit;
  /** @param {number} power A single position still gets a bar. */
  const y = (power) => floor - ((power + 0.4) / (powers + 0.4)) * (floor - TOP);

  const rules = Array.from({ length: powers + 1 }, (_, power) => power)
    .filter((power) => powers < 6 || power % 2 === 0)
    .flatMap((power) => [
      svg("path", { d: `M${LEFT} ${y(power)}H${WIDTH}` }),
      svg("text", { class: "count", x: LEFT - 5, y: y(power) }, compact.format(10 ** power)),
    ]);
  const bars = counts.map(({ plies, positions }) => {
    const top = y(Math.log10(positions));
    const box = { x: x(plies) - 0.8 * unit, y: top, width: 1.6 * unit, height: floor - top };
    return svg("rect", box, svg("title", {}, `${pliesText(plies)}: ${countText(positions)}`));
  });
  const labelled = counts.filter(
    (_, index) => (counts.length - 1 - index) % Math.ceil(counts.length / 7) === 0,
  );
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": `${title}, up to ${pliesText(longest)}` },
    ...rules,
    ...bars,
    ...labelled.map(({ plies }) => svg("text", { x: x(plies), y: HEIGHT - 8 }, String(plies))),
  );
  return html("figure", { class: `histogram ${outcome}` }, html("figcaption", {}, title), chart);
}
