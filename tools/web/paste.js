// The dialog that takes a position or a record.
import * as api from "./api.js";
import { fill, html } from "./dom.js";
import { button, notice } from "./widgets.js";
import { pliesText } from "./words.js";

/**
 * @param {Game} game
 * @param {(record: GameRecord) => unknown} open
 */
export function pasteDialog(game, open) {
  const text = html("textarea", {
    rows: 9,
    spellcheck: "false",
    "aria-label": "Position or record",
    placeholder: "Position text, a Sanmill FEN, a list of moves or a PGN record",
  });
  const outcome = html("div", { class: "records" });

  /** @param {GameRecord} record */
  const choose = (record) => {
    dialog.close();
    open(record);
  };
  /** @type {(record: GameRecord | Failure, index: number) => HTMLElement} */
  const entry = (record, index) => {
    if ("error" in record) return notice(record);
    const players = [record.tags.White, record.tags.Black].filter(Boolean).join(" – ");
    return button(`${index + 1}. ${players || "Game"}, ${pliesText(record.moves.length)}`, () =>
      choose(record),
    );
  };
  const read = async () => {
    const records = await api.read(game, text.value).catch((error) => [api.failureOf(error)]);
    const [first] = records;
    if (records.length === 1 && !("error" in first)) choose(first);
    else fill(outcome, ...records.map(entry));
  };

  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { class: "card form", "aria-label": "Paste", onclose: () => dialog.remove() },
    html("h2", {}, "Paste a position or a record"),
    text,
    outcome,
    html(
      "div",
      { class: "buttons" },
      button("Cancel", () => dialog.close()),
      button("Open", read, { primary: true }),
    ),
  );
  return dialog;
}
