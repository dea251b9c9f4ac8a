// Shows the view and the game that the address names.
import { currentPlace, link, recall, remember } from "./address.js";
import * as api from "./api.js";
import { fill, html, set } from "./dom.js";
import { ExploreView } from "./explore.js";
import { PlayView } from "./play.js";
import { StatisticsView } from "./statistics.js";
import { notice } from "./widgets.js";
import { capital } from "./words.js";

const VIEWS = { play: PlayView, explore: ExploreView, statistics: StatisticsView };

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const chooser = /** @type {HTMLSelectElement} */ (document.querySelector("#game"));

/** @param {{default: string, games: Game[]}} served */
function start({ default: first, games }) {
  /** @type {{element: HTMLElement, close(): void} | undefined} */
  let view;
  /** @param {string | null} name */
  const find = (name) => games.find((game) => game.name === name);
  const viewName = () => {
    const name = currentPlace().view;
    return /** @type {keyof VIEWS} */ (Object.hasOwn(VIEWS, name) ? name : "play");
  };

  const show = () => {
    const place = currentPlace();
    const name = viewName();
    const game = find(place.game) ?? find(recall("localStorage", `game/${first}`)) ?? find(first) ?? games[0];
    remember("localStorage", `game/${first}`, game.name);
    chooser.value = game.name;
    document.title = `${capital(name)} · ${game.title}`;
    for (const tab of document.querySelectorAll("a")) {
      const target = tab.dataset.view;
      if (target) set(tab, { href: link(target, game), "aria-current": target === name && "page" });
    }
    const unknown = place.game !== null && place.game !== game.name;
    view?.close();
    view = new VIEWS[name](game, unknown ? null : place.position);
    fill(
      main,
      unknown && notice({ kind: "input", error: `This server has no game '${place.game}'.` }),
      view.element,
    );
  };

  fill(chooser, ...games.map(({ name, title }) => html("option", { value: name }, title)));
  chooser.addEventListener("change", () => (location.hash = link(viewName(), games[chooser.selectedIndex])));
  addEventListener("hashchange", show);
  show();
}

api.games().then(start, (error) =>
  fill(
    main,
    notice(api.failureOf(error), () => location.reload()),
  ),
);
