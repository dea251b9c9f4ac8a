// The dialog that takes a position, a link or records, as text or from files.
import { addressIn, goTo } from "./address.js";
import { ApiError, MAX_BODY_BYTES } from "./api.js";
import { Dialog } from "./dialog.js";
import { html } from "./dom.js";
import { served } from "./served.js";
import { Task } from "./task.js";
import { button, choices } from "./widgets.js";

const FIRST_MOVERS = { told: "Automatic", black: "Black", white: "White" };

/**
 * @param {import("./api.js").Server} server
 * @param {File} file
 */
async function sourceOf(server, file) {
  if (file.size > MAX_BODY_BYTES) {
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

  /** @param {(server: import("./api.js").Server) => Promise<import("./lists.js").Source[]>} fetchSources */
  const read = (fetchSources) =>
    task.run(async (server) => {
      const pasted = { sources: await fetchSources(server), options };
      const address = pasted.sources.length === 1 && addressIn(pasted.sources[0].text);
      if (address) return goTo(address);
      const entries = await lists.read(server, pasted);
      if (entries.length === 1 && "error" in entries[0]) throw new ApiError(entries[0]);
      dialog.close();
      return lists.take(pasted, entries);
    });
  /** @param {File[]} files */
  const readFiles = (files) => read((server) => Promise.all(files.map((file) => sourceOf(server, file))));

  /** @type {HTMLInputElement} */
  const picker = html("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => {
      if (picker.files?.length) readFiles([...picker.files]);
      // Or the same file, once mended, could not be chosen again.
      picker.value = "";
    },
  });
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
    picker,
    dialog.buttons(
      "Cancel",
      button("Choose files", () => picker.click()),
      button("Open", () => read(async () => [{ name: "", text: text.value }]), { primary: true }),
    ),
  );
  return { lifetime: dialog.lifetime, readFiles };
}
