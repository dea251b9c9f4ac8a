// Work that needs the server. It shows when it is slow or has failed, and can then be tried again.
import { backend, failureOf, Server } from "./api.js";
import { fill, html, refill } from "./dom.js";
import { notice } from "./notice.js";
import { button } from "./widgets.js";

const SLOW_MILLISECONDS = 1500;

export class Task {
  element = html("div", { class: "task" });
  failed = false;
  #running = new AbortController();
  #game;
  #lifetime;

  /**
   * @param {Game | undefined} game
   * @param {AbortSignal} lifetime Ends with the view or the dialog.
   */
  constructor(game, lifetime) {
    this.#game = game;
    this.#lifetime = lifetime;
    lifetime.addEventListener("abort", () => this.cancel());
  }

  cancel() {
    this.#running.abort();
    this.failed = false;
    refill(this.element);
  }

  /**
   * Runs work, and cancels any that is still running.
   * @param {(server: Server) => Promise<unknown>} work It must be safe to run again after a failure.
   * @param {(failure: Failure) => unknown} [failed]
   */
  async run(work, failed) {
    this.cancel();
    if (this.#lifetime.aborted) return;
    const { signal } = (this.#running = new AbortController());
    const again = () => this.run(work, failed);
    const slow = setTimeout(() => {
      const text = backend.isSite ? "Waiting for the network…" : "Waiting for the server…";
      const waiting = [html("p", {}, text), button("Try again", again)];
      if (!signal.aborted)
        fill(this.element, html("div", { class: "notice slow", role: "status" }, ...waiting));
    }, SLOW_MILLISECONDS);
    try {
      await work(new Server(this.#game, signal));
      if (!signal.aborted) refill(this.element);
    } catch (error) {
      if (signal.aborted) return;
      const failure = failureOf(error);
      this.failed = true;
      refill(this.element, notice(failure, failure.kind === "input" ? undefined : again));
      failed?.(failure);
    } finally {
      clearTimeout(slow);
    }
  }
}
