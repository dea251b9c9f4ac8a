// The dialog that takes a position, a link or records, as text or from files.
import { addressIn, goTo } from "./address.js";
import { backend, failureOf, inputError, MAX_TEXT_BYTES } from "./api.js";
import { importFile, isExported } from "./backup.js";
import { Dialog } from "./dialog.js";
import { fill, html } from "./dom.js";
import { choiceNotice } from "./lists.js";
import { served } from "./served.js";
import { Task } from "./task.js";
import { button, choices, filePicker } from "./widgets.js";

const FIRST_MOVERS = { told: "Automatic", black: "Black", white: "White" };
const ENCODINGS = [
  "utf-16",
  "utf-16le",
  "utf-16be",
  "windows-1250",
  "windows-1251",
  "windows-1252",
  "shift_jis",
  "gb18030",
];

/**
 * @param {import("./api.js").Server} server
 * @param {File} file
 * @param {string} [encoding]
 */
async function sourceOf(server, file, encoding) {
  if (file.size > MAX_TEXT_BYTES)
    throw inputError(
      `${file.name} is over 1 MiB. Split it${backend.isSite ? "" : ", or give it to morris analyze"}.`,
    );
  const text = await server.decode(file, encoding).catch((cause) => {
    const { error } = failureOf(cause, "input");
    throw inputError(`${file.name}: ${error}. Choose its encoding above, and it is read again.`);
  });
  return { name: file.name, text };
}

/**
 * A menu of names, whose first entry has the empty value.
 * @type {(first: string, names: string[], onchange: () => unknown) => HTMLSelectElement}
 */
const menu = (first, names, onchange) =>
  html("select", { onchange }, new Option(first, ""), ...names.map((name) => new Option(name)));

/**
 * Opens the dialog. Returns its lifetime, and a function that reads files with the options that it shows.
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
      const choose = (/** @type {ReadingOptions} */ chosen) => read(async () => sources, chosen);
      if (failure) fill(answer, choiceNotice(failure, choose));
    });
  /** @type {File[]} The last files that were chosen or dropped, for another try in another encoding. */
  let lastFiles = [];
  /** @param {File[]} files */
  const readFiles = (files) =>
    read(async (server) => {
      lastFiles = files;
      const sources = [];
      for (const file of files) {
        if (await isExported(file))
          answer.append(html("p", {}, `${await importFile(file)} Recent lists them.`));
        else sources.push(await sourceOf(server, file, encoding.value || undefined));
      }
      return sources;
    });
  const picker = filePicker(readFiles);
  const firstMover = choices("Who moved first", FIRST_MOVERS, "told", (first) => {
    options.first = first === "told" ? undefined : first;
  });
  const notation = menu(
    "Automatic",
    served.notations,
    () => (options.notation = notation.value || undefined),
  );
  const encoding = menu("UTF-8 or Latin-1", ENCODINGS, () => readFiles(lastFiles));
  dialog.open(
    text,
    html(
      "div",
      { class: "fields" },
      firstMover,
      html("label", {}, "Notation", notation),
      html("label", {}, "Encoding of files", encoding),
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
