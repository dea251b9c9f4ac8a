// The chart of a subspace's positions by their depth.
import { fill, html, set, svg } from "./dom.js";
import { countText, pliesText } from "./words.js";

const [WIDTH, HEIGHT, LEFT, TOP, BOTTOM] = [360, 140, 36, 8, 20];
const MOST_LABELS = { across: 8, down: 6 };
const compact = new Intl.NumberFormat("en", { notation: "compact" });

/**
 * The ticks of an axis: 0 and round numbers up to `last`, no more than `most` of them.
 * @param {number} last
 * @param {number} most
 */
function ticks(last, most) {
  const step = [1, 2, 5, 10, 20, 25, 50, 100, 200, 500].find((each) => last / each < most) ?? last;
  return Array.from({ length: Math.floor(last / step) + 1 }, (_, index) => index * step);
}

/**
 * Counts fall by many powers of ten with depth, so the scale is logarithmic. The chart is a slider over its bars,
 * for the pointer, a finger or the arrow keys.
 * @param {string} title
 * @param {Outcome} outcome
 * @param {Subspace["histogram"]} counts By ascending plies.
 */
export function histogram(title, outcome, counts) {
  const last = counts.length - 1;
  const span = Math.max(counts[last].plies, 8);
  const powers = Math.ceil(Math.log10(Math.max(10, ...counts.map(({ positions }) => positions))));
  const floor = HEIGHT - BOTTOM;
  const unit = (WIDTH - LEFT - 12) / (span + 2);
  const isDense = counts.some(({ plies }, index) => plies - counts[index - 1]?.plies === 1);
  const width = (isDense ? 0.8 : 1.6) * unit;
  /** @param {number} plies */
  const x = (plies) => LEFT + (plies + 1) * unit;
  /** @param {number} power A single position still gets a bar. */
  const y = (power) => floor - ((power + 0.4) / (powers + 0.4)) * (floor - TOP);

  const rules = ticks(powers, MOST_LABELS.down).flatMap((power) => [
    svg("path", { d: `M${LEFT} ${y(power)}H${WIDTH}` }),
    svg("text", { class: "count", x: LEFT - 5, y: y(power) }, compact.format(10 ** power)),
  ]);
  const bars = counts.map(({ plies, positions }) => {
    const top = y(Math.log10(positions));
    return svg("rect", { x: x(plies) - width / 2, y: top, width, height: floor - top });
  });
  const labels = ticks(span, MOST_LABELS.across).map((plies) =>
    svg("text", { x: x(plies), y: HEIGHT - 8 }, String(plies)),
  );

  const reading = html("span", { class: "reading" });
  let chosen = last;
  /** @param {number} index */
  const choose = (index) => {
    chosen = Math.min(Math.max(index, 0), last);
    const { plies, positions } = counts[chosen];
    const text = `${pliesText(plies)}: ${countText(positions)} ${positions === 1 ? "position" : "positions"}`;
    bars.forEach((bar, each) => bar.classList.toggle("chosen", each === chosen));
    set(chart, { "aria-valuenow": plies, "aria-valuetext": text });
    fill(reading, text);
  };
  /** @param {PointerEvent} event */
  const point = (event) => {
    const box = chart.getBoundingClientRect();
    const distances = counts.map(({ plies }) =>
      Math.abs(x(plies) - (WIDTH * (event.clientX - box.left)) / box.width),
    );
    choose(distances.indexOf(Math.min(...distances)));
  };
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    const index = { ArrowLeft: chosen - 1, ArrowRight: chosen + 1, Home: 0, End: last }[event.key];
    if (index === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    choose(index);
  };
  const listeners = { onpointerdown: point, onpointermove: point, onkeydown };
  const range = { "aria-valuemin": counts[0].plies, "aria-valuemax": counts[last].plies };
  /** @type {HTMLElement} */
  const chart = html(
    "div",
    { role: "slider", tabindex: 0, "aria-label": title, ...range, ...listeners },
    svg("svg", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, "aria-hidden": "true" }, ...rules, ...bars, ...labels),
  );
  choose(last);
  const caption = html("figcaption", {}, title, " ", html("small", {}, "Logarithmic scale"));
  return html("figure", { class: `histogram ${outcome}` }, caption, chart, reading);
}
