// The dialog that gives the game and its position away: as a link, PGN, a FEN or a picture.
import { failureOf, urlOf } from "./api.js";
import { Dialog } from "./dialog.js";
import { download, fill, html } from "./dom.js";
import { Task } from "./task.js";
import { button, copyButton } from "./widgets.js";

/** @typedef {{name: string, type: string}} Download */

/**
 * @param {string} title
 * @param {string} text
 * @param {Download} [file]
 * @param {HTMLElement} [picture] Shown in place of the text.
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
 * @param {{address: string, record: string, position: Line, hasColors?: boolean}} shared A FEN would state who began.
 */
export function showShare(game, { address, record, position, hasColors = true }) {
  const dialog = new Dialog("Share");
  const [positionTask, recordTask] = [new Task(game, dialog.lifetime), new Task(game, dialog.lifetime)];
  const [positionParts, recordPart] = [html("div"), html("div")];
  /** @type {(extension: string, type: string) => Download} */
  const file = (extension, type) => ({ name: `${game.name}.${extension}`, type });
  dialog.open(
    html(
      "div",
      { class: "records" },
      part("Link", new URL(address, location.href).href),
      recordTask.element,
      recordPart,
      positionTask.element,
      positionParts,
    ),
    dialog.buttons("Close"),
  );
  const pgn = file("pgn", "application/x-chess-pgn");
  recordTask.run(async (server) => {
    // Neither a damaged table nor a server that refuses the game may hold its moves back.
    const plain = await server.pgn(record, false).catch((error) => {
      if (failureOf(error)) fill(recordPart, part("Record", record, file("txt", "text/plain")));
      throw error;
    });
    fill(recordPart, part("PGN", plain, pgn));
    fill(recordPart, part("Annotated PGN", await server.pgn(record, true), pgn));
  });
  positionTask.run(async (server) => {
    const { fen, position: text } = /** @type {State} */ ((await server.replay(position)).at(-1));
    const picture = html("img", { src: urlOf("diagram", { game: game.name, position: text }), alt: text });
    fill(
      positionParts,
      fen && hasColors && part("FEN", fen, file("fen", "text/plain")),
      part("Position text", text, fen && hasColors ? undefined : file("txt", "text/plain")),
      part("Diagram", await server.diagram(text), file("svg", "image/svg+xml"), picture),
    );
  });
}
