// What went wrong or is not known and, for a table, the command that mends it.
import { html } from "./dom.js";
import { button, buttonRow, copyButton, wholeWords } from "./widgets.js";
import { capital } from "./words.js";

/**
 * @param {string} lead A sentence without its end, such as "This builds it".
 * @param {Remedy} remedy
 * @param {() => unknown} [retry]
 */
export function commandLines(lead, { command, cost }, retry) {
  const code = html("code", {}, ...wholeWords(command));
  const blanks = ["DIR", "FILE"].filter((blank) => command.split(/[ /]/).includes(blank));
  const where =
    blanks.length > 0 &&
    `The terminal that runs morris serve shows this command whole, with ${blanks.length > 1 ? "paths" : "a path"} for ${blanks.join(" and ")}. Run it on that machine.`;
  return [
    html("p", {}, `${lead}, in ${cost}:`),
    code,
    where && html("p", {}, where),
    buttonRow(copyButton("Copy", code), retry && button("Try again", retry)),
  ];
}

/**
 * @param {Failure} failure
 * @param {() => unknown} [retry]
 */
export function notice({ kind, error, command, cost }, retry) {
  const titles = { missing: "A table is missing", damaged: "A table is damaged", input: "", system: "" };
  const cause = error.replace(/^[a-z]+'?s? /, capital);
  return html(
    "div",
    { class: `notice ${kind}`, role: "alert" },
    titles[kind] && html("strong", {}, titles[kind]),
    ...(command && cost
      ? commandLines(`${cause}. This builds it`, { command, cost }, retry)
      : [html("p", {}, cause), retry && buttonRow(button("Try again", retry))]),
  );
}
