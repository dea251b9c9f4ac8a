// "Keep on this device": downloads a game's tables, so that Perfect and the analysis need no network.
import { Dialog } from "../web/dialog.js";
import { fill, html, refill } from "../web/dom.js";
import { notice } from "../web/notice.js";
import { button } from "../web/widgets.js";
import { askWorker } from "./link.js";

const TITLE = "Keep on this device";
const HELP =
  "Easy, Medium, Hard and two players need no network. Keep a game’s tables, and Perfect and the analysis need none " +
  "either. A download goes on while this page is open, and can be resumed later.";
const NO_OFFLINE =
  "This browser cannot open the page without a network, since it allows no service worker here.";

/** @param {number} bytes */
const sizeText = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${Math.round(bytes / 1e6)} MB`);

/** One game's line in the dialog. It outlives the dialog, and so does its download. */
class Download {
  element = html("div", { class: "download" });
  #tables;
  #share = 0;
  /** @type {AbortController | undefined} */
  #running;
  #bar;
  #state = html("small");
  #failure = html("div", { class: "task" });

  /** @param {{game: string, title: string, bytes: number}} tables */
  constructor(tables) {
    this.#tables = tables;
    this.#bar = html("progress", { "aria-label": tables.title });
    this.element.dataset.game = tables.game;
  }

  /** @param {number} share */
  show(share) {
    this.#showShare(share);
    const running = this.#running;
    const action = running
      ? button("Pause", () => running.abort())
      : share < 1 && button(share > 0 ? "Resume" : "Keep", () => this.#run("keep"), { primary: true });
    const remove = !running && share > 0 && button("Remove", () => this.#run("forget"));
    for (const each of [action, remove]) if (each) each.dataset.key = "action";
    const name = html("div", {}, html("bdi", {}, this.#tables.title), " ", this.#state);
    refill(
      this.element,
      name,
      action,
      remove,
      (running || (share > 0 && share < 1)) && this.#bar,
      this.#failure,
    );
  }

  /** @param {number} share */
  #showShare(share) {
    const size = sizeText(this.#tables.bytes);
    this.#bar.value = this.#share = share;
    fill(
      this.#state,
      share === 1 ? `${size}, kept` : share > 0 ? `${Math.floor(100 * share)}% of ${size}` : size,
    );
  }

  /** @param {"keep" | "forget"} route */
  async #run(route) {
    const { signal } = (this.#running = new AbortController());
    fill(this.#failure);
    this.show(this.#share);
    // Without this, a browser that is short of room may drop the tables.
    if (route === "keep") navigator.storage?.persist?.();
    const progress = (/** @type {number} */ share) => this.#showShare(share);
    const reply = await askWorker(route, { game: this.#tables.game }, { signal, progress }).catch(
      () => undefined,
    );
    if (reply && reply.status !== 200) fill(this.#failure, notice(JSON.parse(reply.text)));
    this.#running = undefined;
    this.show(reply?.status === 200 ? Number(route === "keep") : this.#share);
  }
}

/** @type {Map<string, Download>} */
const downloads = new Map();

async function showKeeping() {
  const dialog = new Dialog(TITLE);
  const list = html("div", { class: "records" });
  const lacking = !navigator.serviceWorker && html("p", {}, NO_OFFLINE);
  dialog.open(html("div", {}, html("p", {}, HELP), lacking), list, dialog.buttons("Close"));
  const { status, text } = await askWorker("kept", {});
  if (status !== 200) return fill(list, notice(JSON.parse(text)));
  for (const tables of JSON.parse(text)) {
    const download = downloads.get(tables.game) ?? new Download(tables);
    downloads.set(tables.game, download);
    download.show(tables.share);
    list.append(download.element);
  }
  return undefined;
}

export function keepButton() {
  const opener = button(TITLE, showKeeping, { icon: "download", bare: true });
  opener.classList.add("keep");
  return opener;
}
