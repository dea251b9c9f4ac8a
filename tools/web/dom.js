// Builds elements. Strings only ever become text nodes or attribute values, so nothing turns into markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/**
 * Sets attributes. A function is a listener, and a name that starts with two dashes is a CSS variable.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === undefined || value === false) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  fill(element, ...children);
  return set(element, attributes);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  fill(element, ...children);
  return set(element, attributes);
}

/**
 * Replaces the children without losing the focus. It passes to the new element that has the old one's `data-key`, or
 * else to the first that has a key, or else to the parent.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function refill(parent, ...children) {
  const focused = parent.querySelector(":focus");
  fill(parent, ...children);
  if (!(focused instanceof HTMLElement)) return;
  const keyed = [...parent.querySelectorAll("button")].filter((element) => element.dataset.key);
  const heir = keyed.find((element) => element.dataset.key === focused.dataset.key) ?? keyed[0];
  (heir ?? set(parent, { tabindex: -1 })).focus({ preventScroll: true });
}

/** @type {(text: string, file: {name: string, type: string}) => void} */
export function download(text, { name, type }) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Makes a listener that ignores the second half of a double click, for a click that changes what is under the pointer.
 * @param {() => unknown} act
 */
export const once = (act) => (/** @type {MouseEvent} */ event) => event.detail > 1 || act();
