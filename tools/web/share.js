// The dialog that exports the game and its position: as a link, PGN, a FEN or a picture.
import { failureOf } from "./api.js";
import { Dialog } from "./dialog.js";
import { download, fill, html } from "./dom.js";
import { Task } from "./task.js";
import { movesOf } from "./tree.js";
import { button, copyButton } from "./widgets.js";

/** @typedef {{name: string, type: string}} Download */

/**
 * @param {string} title
 * @param {string} text
 * @param {Download} [file]
 * @param {HTMLElement} [picture] An image to show in place of the text.
 */
function part(title, text, file, picture) {
  const source = html("pre", { class: picture && "unseen", "aria-hidden": picture && "true" }, text);
  return html(
    "section",
    { class: "share", "aria-label": title },
    html("h3", {}, title),
    copyButton("Copy", source),
    file && button("Download", () => download(text, file), { icon: "download" }),
    picture,
    source,
  );
}

/**
 * @param {Game} game
 * @param {object} shared
 * @param {TreeRequest} shared.record
 * @param {(pgn: string) => string} shared.linkTo Gives the address that carries the record's PGN.
 * @param {Line} shared.position
 * @param {boolean} [shared.hasColors] False where nothing says who began, since a FEN would state that.
 */
export function showShare(game, { record, linkTo, position, hasColors = true }) {
  const dialog = new Dialog("Share");
  const [positionTask, recordTask] = [new Task(game, dialog.lifetime), new Task(game, dialog.lifetime)];
  const [linkPart, recordPart, positionParts] = [html("div"), html("div"), html("div")];
  /** @type {(extension: string, type: string) => Download} */
  const file = (extension, type) => ({ name: `${game.name}.${extension}`, type });
  const parts = [linkPart, recordTask.element, recordPart, positionTask.element, positionParts];
  dialog.open(html("div", { class: "records" }, ...parts), dialog.buttons("Close"));
  const pgn = file("pgn", "application/x-chess-pgn");
  recordTask.run(async (server) => {
    // Neither a damaged table nor a failing server may hold the game's moves back.
    const plain = await server.pgn(record).catch((error) => {
      const moves = `${record.position}\n${movesOf(record.tree.played.steps).join(" ")}`;
      if (failureOf(error)) fill(recordPart, part("Moves", moves, file("txt", "text/plain")));
      throw error;
    });
    fill(linkPart, part("Link", new URL(linkTo(plain), location.href).href));
    fill(recordPart, part("PGN", plain, pgn));
    fill(recordPart, part("Annotated PGN", await server.pgn(record, true), pgn));
  });
  positionTask.run(async (server) => {
    const { fen, position: text } = /** @type {State} */ ((await server.replay(position)).at(-1));
    const diagram = await server.diagram(text);
    const picture = html("img", { src: `data:image/svg+xml,${encodeURIComponent(diagram)}`, alt: text });
    fill(
      positionParts,
      fen && hasColors && part("FEN", fen, file("fen", "text/plain")),
      part("Position text", text, fen && hasColors ? undefined : file("txt", "text/plain")),
      part("Diagram", diagram, file("svg", "image/svg+xml"), picture),
    );
  });
}
