// A window in front of the view. Closing it, in whichever way, ends the work that it began.
import { html, once } from "./dom.js";
import { button, buttonRow } from "./widgets.js";

export class Dialog {
  #closing = new AbortController();
  lifetime = this.#closing.signal;

  /** @param {string} title */
  constructor(title) {
    this.element = html(
      "dialog",
      { class: "card form", "aria-label": title, onclose: () => this.close() },
      html("h2", {}, title),
    );
  }

  /** @param {HTMLElement[]} children */
  open(...children) {
    closeDialogs();
    this.element.append(...children);
    document.body.appendChild(this.element).showModal();
  }

  close() {
    this.#closing.abort();
    this.element.close();
    this.element.remove();
  }

  /**
   * @param {string} label The label of the button that closes the dialog.
   * @param {HTMLElement[]} others
   */
  buttons(label, ...others) {
    const closing = button(label, () => this.close());
    return buttonRow(closing, ...others);
  }

  /**
   * A line in a list of games.
   * @param {{title: string, aside?: string, detail: string, current?: boolean, open: () => unknown}} entry
   */
  entry({ title, aside, detail, current, open }) {
    const onclick = once(() => {
      this.close();
      open();
    });
    return html(
      "button",
      { class: "entry", "aria-current": current && "true", onclick },
      html("bdi", {}, title),
      " ",
      html("span", {}, aside),
      " ",
      html("small", {}, detail),
    );
  }
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.dispatchEvent(new Event("close"));
}
