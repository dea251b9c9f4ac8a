// How to play: the rules, worded from the game's definition, and a few tips.
import { link } from "./address.js";
import { html } from "./dom.js";
import { TIPS } from "./tips.js";
import { card } from "./widgets.js";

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
function goalText(rules) {
  const exception = rules["all-in-mills"] === "take-any" ? ", unless all are" : "";
  return [
    rules.row === "wins"
      ? "The first to get three in a row along a line wins."
      : `Three in a line make a mill, which takes an enemy piece that is not in a mill${exception}. A side with two pieces left loses.`,
    rules.blocked === "loses" ? "A side that cannot move loses." : "It is a draw if a side cannot move.",
    rules["full-board"] === "draws" ? "A full board is a draw." : "",
    "The same position three times is a draw.",
  ].join(" ");
}

/** @param {Game} game */
export function howToPlay(game) {
  const tips = (game.built_in ? (TIPS[game.name] ?? []) : []).map(({ text, position }) =>
    html("li", {}, text, " ", position && html("a", { href: link("explore", game, position) }, "See it")),
  );
  const help = card(
    "How to play",
    html("p", {}, movingText(game.rules)),
    html("p", {}, goalText(game.rules)),
    ...(tips.length > 0 ? [html("h2", {}, "Tips"), html("ul", {}, ...tips)] : []),
  );
  help.classList.add("help");
  return help;
}
