// The dialog that takes a position, a link or records, as text or from files.
import { addressIn, goTo } from "./address.js";
import { ApiError, MAX_TEXT_BYTES } from "./api.js";
import { importFile, isExported } from "./backup.js";
import { Dialog } from "./dialog.js";
import { fill, html } from "./dom.js";
import { choiceNotice } from "./lists.js";
import { served } from "./served.js";
import { Task } from "./task.js";
import { button, choices, filePicker } from "./widgets.js";

const FIRST_MOVERS = { told: "Automatic", black: "Black", white: "White" };

/**
 * @param {import("./api.js").Server} server
 * @param {File} file
 */
async function sourceOf(server, file) {
  if (file.size > MAX_TEXT_BYTES) {
    const error = `${file.name} is over 1 MiB. Split it, or give it to morris analyze.`;
    throw new ApiError({ kind: "input", error });
  }
  return { name: file.name, text: await server.decode(file) };
}

/**
 * Returns what reads files, with the options that the dialog shows.
 * @param {Game} game
 * @param {import("./lists.js").Lists} lists
 */
export function showPaste(game, lists) {
  const dialog = new Dialog("Paste a position, a link or games");
  const task = new Task(game, dialog.lifetime);
  /** @type {ReadingOptions} */
  const options = {};
  const text = html("textarea", {
    rows: 7,
    spellcheck: "false",
    autocapitalize: "none",
    "aria-label": "Position or record",
    placeholder:
      "Position text, a FEN, a link to this page, a list of moves or PGN. Files can be dropped here.",
  });

  const answer = html("div", { class: "task", role: "status" });
  /**
   * @param {(server: import("./api.js").Server) => Promise<import("./reading.js").Source[]>} fetchSources
   * @param {ReadingOptions} [choice]
   */
  const read = (fetchSources, choice) =>
    task.run(async (server) => {
      fill(answer);
      const sources = await fetchSources(server);
      if (sources.length === 0) return;
      const address = sources.length === 1 && addressIn(sources[0].text);
      if (address) return goTo(address);
      // Opening a game or a list closes this dialog.
      const failure = await lists.take(server, { sources, options: { ...options } }, choice);
      if (failure)
        fill(
          answer,
          choiceNotice(failure, (chosen) => read(async () => sources, chosen)),
        );
    });
  /** @param {File[]} files */
  const readFiles = (files) =>
    read(async (server) => {
      const sources = [];
      for (const file of files) {
        if (await isExported(file))
          answer.append(html("p", {}, `${await importFile(file)} Recent lists them.`));
        else sources.push(await sourceOf(server, file));
      }
      return sources;
    });
  const picker = filePicker(readFiles);
  /** @type {HTMLSelectElement} */
  const notation = html(
    "select",
    { onchange: () => (options.notation = notation.value || undefined) },
    html("option", { value: "" }, "Automatic"),
    ...served.notations.map((name) => html("option", {}, name)),
  );
  dialog.open(
    text,
    html(
      "div",
      { class: "fields" },
      choices(
        "Who moved first",
        FIRST_MOVERS,
        "told",
        (first) => (options.first = first === "told" ? undefined : first),
      ),
      html("label", {}, "Notation", notation),
    ),
    task.element,
    answer,
    picker,
    dialog.buttons(
      "Cancel",
      button("Choose files", () => picker.click()),
      button("Open", () => read(async () => [{ name: "", text: text.value }]), { primary: true }),
    ),
  );
  return { lifetime: dialog.lifetime, readFiles };
}
