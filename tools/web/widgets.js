// The small parts that the views share.
import { html, set, svg } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  last: "M18 5v14M6 5l8 7-8 7",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 010 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 000 10h3",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  plus: "M12 5v14M5 12h14",
  search: "M15 15l5 5M4 10.5a6.5 6.5 0 1013 0 6.5 6.5 0 10-13 0",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  recent: "M12 7v5l3 2M3 12a9 9 0 1018 0 9 9 0 10-18 0",
  hint: "M10 21h4M9 17h6v-2a6.5 6.5 0 10-6 0z",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
};

/** @param {keyof ICONS} name */
const iconOf = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {{icon?: keyof ICONS, bare?: boolean, primary?: boolean}} style A bare button shows its icon alone.
 */
export function button(label, onclick, { icon, bare, primary } = {}) {
  const element = html(
    "button",
    { type: "button", class: primary ? "button primary" : "button", title: bare && label },
    icon && iconOf(icon),
    html("span", { class: bare && "unseen" }, label),
  );
  element.addEventListener("click", (event) => element.ariaDisabled === "true" || onclick(event));
  return element;
}

/**
 * A button that looks like a link.
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {string} [key] Lets `refill` keep the focus on the button.
 */
export const textButton = (label, onclick, key) =>
  html("button", { class: "text-button", "data-key": key, onclick }, label);

/** @param {Child[]} buttons */
export const buttonRow = (...buttons) => html("div", { class: "buttons" }, ...buttons);

/**
 * The buttons at the foot of a card, each with its icon above its label.
 * @param {HTMLElement[]} buttons
 */
export const toolbar = (...buttons) => html("div", { class: "toolbar stacked" }, ...buttons);

/**
 * Enables or disables a button by `aria-disabled`, since `disabled` would make it lose the focus.
 * @param {HTMLElement} element
 * @param {boolean} enabled
 */
export function enable(element, enabled) {
  element.ariaDisabled = String(!enabled);
}

/**
 * @param {string} label
 * @param {HTMLElement} source Shows the text to copy.
 */
export function copyButton(label, source) {
  const copy = async () => {
    let copied = true;
    try {
      await navigator.clipboard.writeText(source.textContent ?? "");
    } catch {
      // A page that comes over plain HTTP, as to a phone, has no clipboard but for what is selected.
      getSelection()?.selectAllChildren(source);
      copied = document.execCommand("copy");
    }
    element.lastChild?.replaceWith(html("span", {}, copied ? "Copied" : "Selected"));
    setTimeout(() => element.lastChild?.replaceWith(html("span", {}, label)), 1200);
  };
  const element = button(label, copy, { icon: "copy" });
  return element;
}

/**
 * Text whose lines break between words, rather than at their hyphens.
 * @param {string} text
 */
export const wholeWords = (text) =>
  text.split(/( )/).map((part) => (part === " " ? part : html("span", { class: "word" }, part)));

/**
 * A hidden input, a click on which opens the browser's dialog for files.
 * @param {(files: File[]) => unknown} take
 */
export function filePicker(take) {
  /** @type {HTMLInputElement} */
  const picker = html("input", {
    type: "file",
    multiple: true,
    hidden: true,
    onchange: () => {
      if (picker.files?.length) take([...picker.files]);
      // Without clearing the value, the same file could not be chosen again once it is mended.
      picker.value = "";
    },
  });
  return picker;
}

let choiceGroups = 0;

/**
 * Radio buttons, drawn as one bar.
 * @template {string} T
 * @param {string} legend
 * @param {Record<T, string>} labels
 * @param {string} chosen
 * @param {(value: T) => unknown} change
 */
export function choices(legend, labels, chosen, change) {
  const name = `choice-${++choiceGroups}`;
  const options = /** @type {T[]} */ (Object.keys(labels)).map((value) => {
    const radio = { type: "radio", name, value, checked: value === chosen, onchange: () => change(value) };
    return html("label", {}, html("input", radio), html("span", {}, labels[value]));
  });
  return html("fieldset", { class: "choices" }, html("legend", {}, legend), html("div", {}, ...options));
}

/**
 * @param {HTMLElement} group An element that `choices` made.
 * @param {string} chosen
 */
export function showChoice(group, chosen) {
  for (const input of group.querySelectorAll("input")) input.checked = input.value === chosen;
}

/**
 * @param {string} title
 * @param {Child[]} children
 */
export const card = (title, ...children) =>
  html("section", { class: "card", "aria-label": title }, html("h2", {}, title), ...children);

/** @type {typeof card} */
export const formCard = (title, ...children) => set(card(title, ...children), { class: "card form" });

/** @param {Color | null} color Null gives a chip of both colours. */
export const chip = (color) => html("span", { class: "chip", "data-color": color ?? "both" });
