// How to play: the rules, worded from the game's definition, and a few tips.
import { link } from "./address.js";
import { html } from "./dom.js";
import { TIPS } from "./tips.js";
import { card, choices } from "./widgets.js";
import { pliesText } from "./words.js";

/** @param {Game["rules"]} rules */
function movingText(rules) {
  const slide = "slide one along a line to the next free point";
  const always = rules.flying >= rules.pieces;
  const move = always ? "move one to any free point" : slide;
  const turn = rules["move-with-hand"]
    ? `On your turn, place one of them on a free point, or ${move}.`
    : `Take turns placing them on free points. Once your hand is empty, ${move}.`;
  const flying = rules.row === "captures" && rules.flying > 0 && !always;
  const flight = flying ? ` With only ${rules.flying} pieces left, you may fly to any free point.` : "";
  return `Each side has ${rules.pieces} pieces, and Black starts. ${turn}${flight}`;
}

/** @param {Game["rules"]} rules */
function millText(rules) {
  const exceptions = {
    "take-any": ", unless all are",
    "take-none": ", and may not be closed if there is none",
    "no-capture": ", or nothing if all are",
  };
  const taken = rules["take-from-mills"]
    ? "any enemy piece"
    : `an enemy piece that is not in a mill${exceptions[rules["all-in-mills"]]}`;
  const double = rules["double-mill"] === "takes-two" ? " Two mills at once take two." : "";
  return `Three in a line make a mill, which takes ${taken}.${double} A side with two pieces left loses.`;
}

/** @param {Game["rules"]} rules */
function goalText(rules) {
  const limit = rules["move-limit"];
  return [
    rules.row === "wins" ? "The first to get three in a row along a line wins." : millText(rules),
    rules.blocked === "loses" ? "A side that cannot move loses." : "It is a draw if a side cannot move.",
    rules["full-board"] === "draws" ? "A full board is a draw." : "",
    limit ? `It is a draw after ${pliesText(limit)} without a capture or a placement.` : "",
    "The same position three times is a draw.",
  ].join(" ");
}

/** @param {Game} game */
function hasDiagonals({ points, lines }) {
  const spots = new Map(points.map((point) => [point.name, point]));
  return lines.some(([a, b]) => spots.get(a)?.x !== spots.get(b)?.x && spots.get(a)?.y !== spots.get(b)?.y);
}

/** @param {Game["rules"]} rules */
const controlsText = (rules) =>
  "To place a piece, click or tap a point. To move one, drag it, or choose it and then where it goes." +
  (rules.row === "captures" ? " After a mill, choose a ringed piece to take it." : "");

/** @param {Game} game */
export function howToPlay(game) {
  const tips = (game.built_in ? (TIPS[game.name] ?? []) : []).map(({ text, position }) =>
    html("li", {}, text, " ", position && html("a", { href: link("explore", game, { position }) }, "See it")),
  );
  const pages = {
    rules: html(
      "div",
      {},
      html("p", {}, movingText(game.rules)),
      html("p", {}, goalText(game.rules)),
      !hasDiagonals(game) && html("p", {}, "Diagonals do not count: only the lines that are drawn."),
      html("p", {}, controlsText(game.rules)),
    ),
    tips: html("div", { hidden: true }, html("ul", {}, ...tips)),
  };
  /** @param {string} chosen */
  const turnTo = (chosen) => Object.entries(pages).forEach(([name, page]) => (page.hidden = name !== chosen));
  const help = card(
    "How to play",
    tips.length > 0 && choices("Show", { rules: "Rules", tips: "Tips" }, "rules", turnTo),
    ...Object.values(pages),
  );
  help.classList.add("help");
  return help;
}
