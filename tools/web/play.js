// A match against the computer, or between two people on one device.
import { goTo, link, replacePlace } from "./address.js";
import { fill, html, once } from "./dom.js";
import { howToPlay } from "./help.js";
import * as matches from "./match.js";
import { moveList, showPlainMoves } from "./moves.js";
import { showRecentMatches } from "./recent.js";
import { showShare } from "./share.js";
import { keyOf, newKept, recall, remember } from "./storage.js";
import { Table } from "./table.js";
import { Task } from "./task.js";
import { button, card, choices, enable, showChoice } from "./widgets.js";

/** An instant reply is hard to follow. */
const REPLY_MILLISECONDS = 350;
/** A tab that only watches leaves the reply to the one that is being played in. */
const WATCHING_MILLISECONDS = 1200;

/** @typedef {import("./match.js").Match} Match */

export class PlayView {
  #game;
  #shelf;
  #match;
  /** What is chosen for the next game. */
  #players;
  /** @type {State[]} Of as many of the match's moves as the server has confirmed. */
  #states = [];
  #table;
  #task;
  #choices;
  #later = html("p", { class: "later", role: "status" });
  #moves = moveList();
  #undo = button(
    "Undo",
    once(() => this.#takeBack()),
    { icon: "undo" },
  );
  #redo = button("Redo", () => this.#change({ moves: matches.redone(this.#match) }), { icon: "redo" });
  #resign = button("Resign", () => this.#giveUp(), { icon: "flag" });
  #review = button("Analyse", () => goTo(this.#link), { icon: "search" });
  #share = button("Share", () => this.#showShare(), { icon: "share" });

  /**
   * @param {Game} game
   * @param {AbortSignal} lifetime
   */
  constructor(game, lifetime) {
    this.#game = game;
    this.#shelf = matches.matchesOf(game);
    this.#players = matches.playersIn(
      recall("localStorage", `players/${keyOf(game)}`) ?? this.#shelf.all()[0],
    );
    this.#match = matches.newMatch(this.#players);
    this.#task = new Task(game, lifetime);
    this.#table = new Table(game, lifetime, {
      moved: (move) => this.#change({ moves: [...this.#match.moves, move] }),
      begun: () => this.#notePending(),
    });
    this.#choices = {
      opponent: choices("Opponent", matches.OPPONENTS, "", (opponent) => this.#choose({ opponent })),
      color: choices("You play", matches.COLORS, "", (color) => this.#choose({ color })),
    };
    const settings = card(
      "Match",
      ...Object.values(this.#choices),
      this.#later,
      html(
        "div",
        { class: "buttons even" },
        button("Recent", () => showRecentMatches(game, this.#shelf.all(), this.#match), { icon: "recent" }),
        button("New game", () => this.#startAnew(), { icon: "plus", primary: true }),
      ),
    );
    settings.classList.add("form");
    const tools = html(
      "div",
      { class: "toolbar stacked" },
      this.#undo,
      this.#redo,
      this.#resign,
      this.#review,
      this.#share,
    );
    const panel = html(
      "section",
      { class: "card grow" },
      this.#table.status,
      this.#task.element,
      this.#moves,
      tools,
    );
    this.element = html(
      "div",
      { class: "table play" },
      this.#table.element,
      html("div", { class: "right" }, panel),
      html("div", { class: "left" }, settings, howToPlay(game)),
    );
    addEventListener("storage", () => this.#catchUp(), { signal: lifetime });
  }

  /** @param {import("./address.js").Place} place */
  show({ id }) {
    const last = recall("sessionStorage", `played/${keyOf(this.#game)}`);
    this.#use(this.#shelf.get(id ?? last) ?? this.#shelf.all()[0] ?? matches.newMatch(this.#players));
  }

  get #line() {
    return { position: "start", moves: this.#match.moves };
  }

  get #link() {
    return link("explore", this.#game, {
      pending: this.#table.pending,
      record: matches.recordOf(this.#match),
    });
  }

  /** @type {(match: Match, pause?: number) => void} */
  #use(match, pause = REPLY_MILLISECONDS) {
    const differs = this.#match.moves.findIndex((move, index) => move !== match.moves[index]);
    if (differs >= 0) this.#states = this.#states.slice(0, differs + 1);
    this.#match = match;
    if (!matches.isBegun(match)) this.#players = matches.playersIn(match);
    this.#notePlace();
    this.#table.wait();
    this.#showPanel();
    this.#task.run(
      (server) => this.#proceed(server, pause),
      () => this.#states.length > match.moves.length && this.#table.update({ doing: "has not replied" }),
    );
  }

  #notePlace() {
    remember("sessionStorage", `played/${keyOf(this.#game)}`, this.#match.id);
    replacePlace(link("play", this.#game), this.#match.id);
  }

  /**
   * Shows the match, and lets the computer move if it is to.
   * @param {import("./api.js").Server} server
   * @param {number} pause
   */
  async #proceed(server, pause) {
    const match = this.#match;
    if (this.#states.length <= match.moves.length) this.#states = await server.replay(this.#line, true);
    const state = this.#states[match.moves.length];
    if (state.result && !match.result) return this.#changeUnlessStale({ result: state.result });
    const { result, opponent, color, pending } = match;
    const computers = !result && !matches.isHuman(match, state.turn);
    this.#table.show(state, {
      open: !result && !computers,
      near: opponent === "friend" ? "black" : color,
      names: matches.namesOf(match, result ? undefined : matches.OPPONENTS[opponent]),
      last: match.moves.at(-1),
      doing: computers ? "is thinking…" : undefined,
      closed: result ? "The game is over." : computers ? "It is the computer’s move." : "",
      result,
      pending,
    });
    this.#showPanel();
    if (!computers) return undefined;
    const [reply] = await Promise.all([server.move(this.#line, opponent), server.pause(pause)]);
    const levels = [...new Set([...(match.levels ?? []), opponent])];
    return this.#changeUnlessStale({ moves: [...match.moves, reply], levels });
  }

  /** @param {Match} match */
  #keep(match) {
    this.#shelf.put(match);
    return match;
  }

  /** @param {Partial<Match>} change */
  #change(change) {
    this.#use(this.#keep({ ...this.#match, pending: undefined, ...change }));
  }

  /**
   * For what no person did, and another tab may have done already.
   * @param {Partial<Match>} change
   */
  #changeUnlessStale(change) {
    if (this.#shelf.isStale(this.#match)) this.#catchUp();
    else this.#change(change);
  }

  #notePending() {
    const pending = this.#table.pending || undefined;
    if (pending !== this.#match.pending) this.#match = this.#keep({ ...this.#match, pending });
    this.#notePlace();
    this.#showPanel();
  }

  /** Takes on what another tab has played. */
  #catchUp() {
    // A tab in which nothing has been done yet joins the newest match.
    const newer = this.#match.changed === 0 ? this.#shelf.all()[0] : this.#shelf.get(this.#match.id);
    if (newer && newer.changed !== this.#match.changed) this.#use(newer, WATCHING_MILLISECONDS);
  }

  /**
   * Once a match is begun only the computer's level can change, and once it is over nothing can.
   * @param {Partial<import("./match.js").Players>} choice
   */
  #choose(choice) {
    const match = this.#match;
    this.#players = { ...this.#players, ...choice };
    remember("localStorage", `players/${keyOf(this.#game)}`, this.#players);
    const { opponent } = choice;
    if (!matches.isBegun(match)) this.#change({ ...this.#players, moves: [], levels: undefined });
    else if (opponent && !match.result && ![opponent, match.opponent].includes("friend"))
      this.#change({ opponent });
    else this.#showPanel();
  }

  #startAnew() {
    if (!matches.isBegun(this.#match))
      return this.#change({ ...this.#players, moves: [], levels: undefined });
    return goTo(link("play", this.#game), this.#keep(matches.newMatch(this.#players)).id);
  }

  #takeBack() {
    const { result } = this.#match;
    if (result?.cause === "resignation") return this.#change({ result: null });
    if (this.#table.pending) return this.#table.callOff();
    // A game that was played to its end stays among the recent ones as it was.
    const kept = result ? newKept() : {};
    return this.#change({ ...kept, ...matches.undone(this.#match) });
  }

  #giveUp() {
    const { opponent, color, moves } = this.#match;
    this.#change({
      result: matches.resignationOf(opponent === "friend" ? matches.sideAfter(moves.length) : color),
    });
  }

  #showShare() {
    const { pending } = this.#table;
    const position = { position: "start", moves: [...this.#match.moves, ...(pending ? [pending] : [])] };
    showShare(this.#game, { address: this.#link, record: matches.recordOf(this.#match), position });
  }

  #showPanel() {
    const match = this.#match;
    const { opponent, color } = this.#players;
    showPlainMoves(this.#moves, match.moves);
    showChoice(this.#choices.opponent, opponent);
    showChoice(this.#choices.color, color);
    this.#choices.color.disabled = opponent === "friend";
    const differs = opponent !== match.opponent || (opponent !== "friend" && color !== match.color);
    fill(this.#later, differs && "This is for the next game.");
    enable(
      this.#undo,
      matches.lastOwnMove(match) >= 0 || match.result !== null || this.#table.pending !== "",
    );
    enable(this.#redo, matches.redone(match) !== undefined);
    enable(this.#resign, !match.result);
    enable(this.#review, match.moves.length > 0);
    enable(this.#share, match.moves.length > 0);
  }
}
