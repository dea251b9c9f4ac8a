// Wins, draws and losses per subspace, and the depths of the one that is chosen.
import { goTo, link, replacePlace } from "./address.js";
import { fill, html, refill } from "./dom.js";
import { histogram } from "./histogram.js";
import { notice } from "./notice.js";
import { Task } from "./task.js";
import { remedyOffer } from "./remedies.js";
import { card } from "./widgets.js";
import { capital, countText, pliesText } from "./words.js";

const OUTCOMES = /** @type {const} */ ([
  ["win", "wins"],
  ["draw", "draws"],
  ["loss", "losses"],
]);

/** @param {Subspace} subspace */
const handsOf = ({ mover_hand, other_hand }) =>
  mover_hand + other_hand === 0 ? "Empty hands" : `${mover_hand} and ${other_hand} in hand`;

/** @param {Subspace} subspace */
const nameOf = ({ mover, other }) => `${mover} against ${other}`;

/** @param {Subspace} subspace */
const keyOf = ({ mover, other, mover_hand, other_hand }) => [mover, other, mover_hand, other_hand].join("-");

/**
 * Whether a subspace's longest win is known, or known not to exist.
 * @param {Subspace} subspace
 */
const knowsLongest = ({ depths, wins, longest_win }) => depths || wins === 0 || longest_win !== null;

/** @param {Subspace[]} subspaces */
const largestOf = (subspaces) => subspaces.reduce((a, b) => (b.positions > a.positions ? b : a));

/** @type {(part: number, whole: number) => string} */
function percent(part, whole) {
  const share = (100 * part) / (whole || 1);
  if (share > 0 && share < 0.05) return "<0.1%";
  return share < 100 && share >= 99.95 ? ">99.9%" : `${share.toFixed(1)}%`;
}

/** @param {Subspace} subspace */
const sharesText = (subspace) =>
  OUTCOMES.map(([, key]) => `${percent(subspace[key], subspace.positions)} ${key}`).join(", ");

/** @param {Subspace} subspace */
function bar(subspace) {
  const shares = OUTCOMES.map(([outcome, key]) => html("i", { class: outcome, "--share": subspace[key] }));
  return html("span", { class: "bar" }, ...shares);
}

/** @type {(label: string, figure: string, detail: import("./dom.js").Child, kind?: string) => HTMLElement} */
const tile = (label, figure, detail, kind = "") =>
  html(
    "div",
    { class: `card tile ${kind}` },
    html("h2", {}, label),
    html("strong", {}, figure),
    html("span", {}, detail),
  );

export class StatisticsView {
  element = html("div", { class: "statistics" });
  #game;
  #lifetime;
  #task;
  /** @type {Subspace[]} */
  #subspaces = [];
  /** @type {string | null} */
  #asked = null;
  #matrix = html("div", { class: "matrix" });
  #detail = html("section", { class: "card detail", "aria-label": "The chosen subspace" });
  /** @type {HTMLSelectElement} */
  #hands = html("select", {
    "aria-label": "Pieces in hand, of the side to move and of the other",
    onchange: () => this.#choose(largestOf(this.#withHands(this.#hands.value))),
  });

  /**
   * @param {Game} game
   * @param {AbortSignal} lifetime
   */
  constructor(game, lifetime) {
    this.#game = game;
    this.#lifetime = lifetime;
    this.#task = new Task(game, lifetime);
    this.#task.element.classList.add("card", "wide");
    this.#load();
  }

  /** @param {import("./address.js").Place} place */
  show({ parameters }) {
    this.#asked = parameters.get("subspace");
    replacePlace(link("statistics", this.#game, { subspace: this.#asked ?? "" }));
    if (this.#subspaces.length > 0) this.#showChosen();
  }

  /** @param {string} hands */
  #withHands(hands) {
    return this.#subspaces.filter((each) => handsOf(each) === hands);
  }

  /** @param {Subspace} subspace */
  #choose(subspace) {
    if (keyOf(subspace) !== this.#asked) goTo(link("statistics", this.#game, { subspace: keyOf(subspace) }));
  }

  #load() {
    fill(this.element, this.#task.element);
    this.#task.run(async (server) => {
      const { subspaces, missing } = await server.statistics();
      this.#subspaces = subspaces.toSorted(
        (a, b) => a.mover_hand - b.mover_hand || a.other_hand - b.other_hand,
      );
      const hands = [...new Set(this.#subspaces.map(handsOf))];
      fill(this.#hands, ...hands.map((text) => new Option(text)));
      const legend = OUTCOMES.map(([outcome]) => html("span", { class: `key ${outcome}` }, capital(outcome)));
      const help =
        "Choose a bar for its depths, or the number under it to open the longest win. " +
        "A dash means that there is none, and a question mark that it is not known." +
        (this.#game.rules["move-limit"]
          ? ""
          : " These counts have no move limit: the 50-move rule may draw a win of over 100 plies.");
      const gaps = [missing && notice(missing, () => this.#load()), ...this.#offers()].filter(Boolean);
      fill(
        this.element,
        this.#totals(missing === null),
        gaps.length > 0 && html("div", { class: "card wide gaps" }, ...gaps),
        card(
          "Results for the side to move",
          html("div", { class: "controls" }, this.#hands, ...legend),
          this.#matrix,
          html("p", { class: "note" }, help),
        ),
        this.#detail,
      );
      this.#showChosen();
    });
  }

  #offers() {
    const all = this.#subspaces;
    /** @type {(kind: TableKind, lacks: (subspace: Subspace) => boolean) => HTMLElement | false | undefined} */
    const offer = (kind, lacks) => {
      const { length } = all.filter(lacks);
      const summary = `The ${kind} are not known in ${length} of these ${all.length} subspaces.`;
      return length > 0 && remedyOffer(this.#game, this.#lifetime, kind, summary, () => this.#load());
    };
    return [
      offer("depths", ({ depths }) => !depths),
      this.#game.has_ranks && offer("ranks", ({ ranks, draws }) => !ranks && draws > 0),
    ];
  }

  #showChosen() {
    const asked = this.#subspaces.find((each) => keyOf(each) === this.#asked);
    const chosen = asked ?? largestOf(this.#withHands(handsOf(this.#subspaces[0])));
    this.#hands.value = handsOf(chosen);
    this.#showMatrix(this.#withHands(handsOf(chosen)), chosen);
    this.#showDetail(chosen);
    if (this.#asked && !asked)
      this.#detail.prepend(notice({ kind: "input", error: `The tables have no subspace '${this.#asked}'.` }));
  }

  /** @type {(subspace: Subspace, text: string, label?: string) => HTMLElement | false} */
  #longestLink(subspace, text, label) {
    const position = subspace.longest_win_example;
    return (
      !!position && html("a", { href: link("explore", this.#game, { position }), "aria-label": label }, text)
    );
  }

  /** @param {boolean} isWhole Whether every subspace is solved. */
  #longestTile(isWhole) {
    const longest = this.#subspaces.reduce((a, b) => ((b.longest_win ?? 0) > (a.longest_win ?? 0) ? b : a));
    const title = this.#game.rules["move-limit"] ? "Longest wait for a capture" : "Longest win";
    const isKnown = isWhole && this.#subspaces.every(knowsLongest);
    if (longest.longest_win === null) return tile(title, isKnown ? "None" : "Not known", false);
    const plies = pliesText(longest.longest_win);
    return isKnown
      ? tile(title, plies, this.#longestLink(longest, "Open it"))
      : tile(title, "Not known", this.#longestLink(longest, `At least ${plies}`));
  }

  /** @param {boolean} isWhole */
  #totals(isWhole) {
    const subspaces = this.#subspaces;
    /** @param {"positions" | "wins" | "draws" | "losses"} key */
    const total = (key) => subspaces.reduce((sum, subspace) => sum + subspace[key], 0);
    return html(
      "div",
      { class: "tiles wide" },
      tile(
        isWhole ? "Positions" : "Positions solved",
        countText(total("positions")),
        `up to symmetry, in ${countText(subspaces.length)} subspaces`,
      ),
      ...OUTCOMES.map(([outcome, key]) =>
        tile(key, percent(total(key), total("positions")), countText(total(key)), outcome),
      ),
      this.#longestTile(isWhole),
    );
  }

  /**
   * @param {Subspace[]} subspaces The subspaces to show, which all have the same hands.
   * @param {Subspace} chosen
   */
  #showMatrix(subspaces, chosen) {
    /** @param {"mover" | "other"} side */
    const counts = (side) => [...new Set(subspaces.map((each) => each[side]))].sort((a, b) => a - b);
    /** @param {Subspace | undefined} subspace */
    const cell = (subspace) => {
      if (!subspace) return html("td");
      const title = `${nameOf(subspace)}: ${sharesText(subspace)}`;
      const choosing = { "data-key": keyOf(subspace), "aria-pressed": String(subspace === chosen) };
      const onclick = () => this.#choose(subspace);
      const [sign, meaning] = knowsLongest(subspace) ? ["–", "None"] : ["?", "Not known"];
      const label = `Longest win of ${nameOf(subspace)}: ${pliesText(subspace.longest_win ?? 0)}`;
      const longest = this.#longestLink(subspace, String(subspace.longest_win), label);
      const button = html("button", { title, ...choosing, onclick }, bar(subspace));
      return html("td", {}, button, longest || html("abbr", { title: meaning }, sign));
    };
    const others = counts("other");
    const columns = others.map((other) => html("th", { scope: "col" }, String(other)));
    const heading = html("tr", {}, html("td"), ...columns);
    const rows = counts("mover").map((mover) => {
      const row = others.map((other) =>
        subspaces.find((each) => each.mover === mover && each.other === other),
      );
      return html("tr", {}, html("th", { scope: "row" }, String(mover)), ...row.map(cell));
    });
    const caption = html("caption", {}, "Pieces on the board: the mover’s down, the other side’s across");
    refill(this.#matrix, html("table", {}, caption, heading, ...rows));
  }

  /** @param {Subspace} subspace */
  #showDetail(subspace) {
    const { depths, longest_win, positions } = subspace;
    const goal = this.#game.rules["move-limit"] ? "next capture" : "end";
    const rows = OUTCOMES.flatMap(([outcome, key]) => [
      html("dt", { class: `key ${outcome}` }, capital(key)),
      html("dd", {}, countText(subspace[key])),
      html("dd", {}, percent(subspace[key], positions)),
    ]);
    /** @type {(title: string, outcome: Outcome) => HTMLElement | false} */
    const chart = (title, outcome) => {
      const counts = subspace.histogram.filter(({ value }) => value === outcome);
      return counts.length > 0 && histogram(title, outcome, counts);
    };
    fill(
      this.#detail,
      html("h2", {}, `${nameOf(subspace)} · ${handsOf(subspace)}`),
      html("dl", {}, ...rows),
      chart(`Wins by plies to the ${goal}`, "win"),
      chart(`Losses by plies to the ${goal}`, "loss"),
      html(
        "p",
        { class: "note" },
        this.#longestLink(subspace, `Open the longest win, of ${pliesText(longest_win ?? 0)}`),
        subspace.wins === 0 && "No position here is won for the side to move.",
        !depths &&
          ` The depths of this subspace are ${subspace.histogram.length > 0 ? "only partly" : "not"} known.`,
      ),
    );
  }
}
