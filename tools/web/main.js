// Shows the view and the game that the address names.
import { currentPlace, goTo, link, restoreReloadedPlace } from "./address.js";
import { closeDialogs } from "./dialog.js";
import { fill, html, set } from "./dom.js";
import { ExploreView } from "./explore.js";
import { adoptSingleMatch } from "./match.js";
import { notice } from "./notice.js";
import { PlayView } from "./play.js";
import { PuzzlesView } from "./puzzles.js";
import { served } from "./served.js";
import { StatisticsView } from "./statistics.js";
import { isAllRemembered, recall, remember } from "./storage.js";
import { isAllStored, openStore } from "./store.js";
import { Task } from "./task.js";
import { capital } from "./words.js";

const VIEWS = { play: PlayView, explore: ExploreView, puzzles: PuzzlesView, statistics: StatisticsView };

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const chooser = /** @type {HTMLSelectElement} */ (document.querySelector("#game"));
const unsaved = /** @type {HTMLElement} */ (document.querySelector("#unsaved"));
const badLink = html("div");

/** @type {{name: keyof VIEWS, game: Game, view: InstanceType<VIEWS[keyof VIEWS]>, closing: AbortController} | undefined} */
let shown;

/** @param {string | null} name */
const findGame = (name) => served.games.find((game) => game.name === name);

/**
 * @param {keyof VIEWS} name
 * @param {Game} game
 */
function openView(name, game) {
  shown?.closing.abort();
  const closing = new AbortController();
  const view = new VIEWS[name](game, closing.signal);
  remember("localStorage", `game/${served.default}`, game.name);
  chooser.value = game.name;
  document.title = `${capital(name)} · ${game.title}`;
  for (const tab of document.querySelectorAll("a")) {
    const target = tab.dataset.view;
    if (target) set(tab, { href: link(target, game), "aria-current": target === name && "page" });
  }
  fill(main, badLink, view.element);
  scrollTo(0, 0);
  return { name, game, view, closing };
}

function show() {
  const place = currentPlace();
  const name = /** @type {keyof VIEWS} */ (Object.hasOwn(VIEWS, place.view) ? place.view : "play");
  const asked = place.parameters.get("game");
  const last = recall("localStorage", `game/${served.default}`);
  const game = findGame(asked) ?? shown?.game ?? findGame(last) ?? served.games[0];
  const unknown = asked !== null && asked !== game.name;
  closeDialogs();
  fill(badLink, unknown && notice({ kind: "input", error: `There is no game '${asked}'.` }));
  if (shown?.name !== name || shown.game !== game) shown = openView(name, game);
  else if (name !== "statistics") scrollTo(0, 0);
  shown.view.show(unknown ? { view: name, parameters: new URLSearchParams() } : place);
}

/** @param {DragEvent} event */
function takeFiles(event) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  // By default the browser would leave the page for the file.
  event.preventDefault();
  if (event.type !== "drop" || !shown) return;
  if (shown.name !== "explore") goTo(link("explore", shown.game));
  if (shown.view instanceof ExploreView) shown.view.take([...event.dataTransfer.files]);
}

restoreReloadedPlace();
// Back would otherwise scroll the board away again.
history.scrollRestoration = "manual";
addEventListener("saving", () => (unsaved.hidden = isAllRemembered() && isAllStored()));
addEventListener("dragover", takeFiles);
addEventListener("drop", takeFiles);

const opening = openStore();
const starting = new Task(undefined, new AbortController().signal);
fill(main, starting.element);
// A module that imports this one goes on once a view is shown.
await starting.run(async (server) => {
  Object.assign(served, await server.games());
  await opening;
  for (const game of served.games) await adoptSingleMatch(game, server.signal);
  fill(chooser, ...served.games.map(({ name, title }) => new Option(title, name)));
  chooser.addEventListener("change", () =>
    goTo(link(shown?.name ?? "play", served.games[chooser.selectedIndex])),
  );
  addEventListener("popstate", show);
  show();
});
