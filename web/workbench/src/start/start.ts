/** The first screen: ways to begin, the user's drafts, the games and the recipes. */

import { bar } from "../bar";
import type { Compiler } from "../compiler/compiler";
import { loading } from "../desk/status";
import { type Child, counted, el, fill, messageOf } from "../dom";
import { chooseFiles } from "../keeping/files";
import { route } from "../routes";
import { draftList } from "./draft-list";
import { fan } from "./fan";
import { type Listing, type Recipe, type Shelf, fits, shelf } from "./shelf";

/** The search and the scroll are as they were left, for whoever comes back from a game. */
const left = { view: "Games", query: "", scroll: 0 };

const ROOM_TO_READ = 240;

function playersOf({ players }: Listing): string {
  const [first = 0, last = first] = [players[0], players.at(-1)];
  if (players.length > 2 && last - first === players.length - 1) return `${first}–${last} players`;
  return `${players.join(", ").replace(/, (\d+)$/, " or $1")} ${last === 1 ? "player" : "players"}`;
}

function gameCard(game: Listing): HTMLElement {
  const link = (kind: "play" | "read" | "vary", title: string, label: string) =>
    el(
      "a",
      { class: `button quiet ${kind}`, href: route(kind, game.name), "aria-label": label },
      title,
    );
  return el(
    "li",
    { class: "box game" },
    el(
      "h4",
      {},
      game.title,
      game.other_names.length > 0 && el("small", {}, ` ${game.other_names.join(", ")}`),
    ),
    el(
      "p",
      { class: "faint facts" },
      [game.countries.map((name) => name.replace(/^the /, "")).join(", "), playersOf(game)]
        .filter(Boolean)
        .join(" · "),
    ),
    el("p", { class: "about" }, game.about),
    el(
      "div",
      { class: "row" },
      link("play", "Play", `Play ${game.title}`),
      link("read", "Read", `Read ${game.title}`),
      link("vary", "Make a variant", `Make a variant of ${game.title}`),
    ),
  );
}

function grouped<T>(things: T[], key: (thing: T) => string): [string, T[]][] {
  return [...new Set(things.map(key))].map((name) => [
    name,
    things.filter((each) => key(each) === name),
  ]);
}

function gameList(games: Listing[]): Child[] {
  return grouped(games, (game) => game.family).flatMap(([family, members]) => [
    el(
      "h3",
      {},
      family ? `The ${family} family` : "Of no family",
      el("small", {}, counted(members.length, "game")),
    ),
    el("ul", { class: "cards" }, ...members.map(gameCard)),
  ]);
}

function recipeList(recipes: Recipe[]): HTMLElement {
  const item = ({ name, title }: Recipe) =>
    el("li", {}, el("a", { href: route("recipe", name) }, title));
  const topics = grouped(recipes, (recipe) => recipe.topic);
  return el(
    "div",
    { class: "cards recipes" },
    ...topics.map(([topic, some]) =>
      el("div", { class: "box" }, el("h3", {}, topic), el("ul", {}, ...some.map(item))),
    ),
  );
}

function library({ games, recipes }: Shelf): Child[] {
  const results = el("div");
  const count = el("p", { class: "faint", role: "status" });
  const search = el("input", {
    type: "search",
    value: left.query,
    placeholder: "A name, country or family",
    "aria-label": "Find a game",
    oninput: () => change(),
  });
  const views = ["Games", "Recipes"].map((title) =>
    el("button", { class: "quiet", onclick: () => ((left.view = title), change()) }, title),
  );
  const show = () => {
    const query = (left.query = search.value);
    const found = games.filter((game) =>
      fits(query, [game.name, game.title, ...game.other_names, game.family, ...game.countries]),
    );
    const isNamed = (game: Listing) =>
      Number(query.trim() !== "" && fits(query, [game.title, ...game.other_names]));
    found.sort((a, b) => isNamed(b) - isNamed(a));
    const dishes = recipes.filter((recipe) => fits(query, [recipe.title, recipe.topic]));
    const ofGames = left.view === "Games";
    views.forEach((button, index) => {
      button.ariaPressed = String(ofGames === (index === 0));
      button.dataset.count = String((index ? dishes : found).length);
    });
    search.placeholder = ofGames ? "A name, country or family" : "A word in a recipe’s title";
    search.ariaLabel = ofGames ? "Find a game" : "Find a recipe";
    const about = ofGames
      ? ""
      : "Each is a few lines that add one idea to a known game, with examples.";
    count.textContent = (ofGames ? found : dishes).length
      ? about
      : `No ${ofGames ? "game" : "recipe"} fits “${query.trim()}”.`;
    fill(results, ...(ofGames ? gameList(found) : [recipeList(dishes)]));
  };
  /** The list is brought up if its top is scrolled away under the field, or too low to be read. */
  const change = () => {
    show();
    const { top, bottom } = finder.getBoundingClientRect();
    const section = results.parentElement;
    if (
      section &&
      (section.getBoundingClientRect().top < top || bottom > innerHeight - ROOM_TO_READ)
    )
      section.scrollIntoView();
  };
  const finder = el("div", { class: "finder" }, el("h2", {}, ...views), search);
  show();
  return [finder, count, results];
}

export function start(
  host: HTMLElement,
  compiler: Compiler,
  until: AbortSignal,
  notice?: string,
): void {
  const shelves = el("section", { class: "library", "aria-label": "Games and recipes" });
  const picture = el("div", { class: "fan" });
  const welcome = el(
    "div",
    {},
    el("h1", {}, "Write a card game, and play it"),
    el(
      "p",
      {},
      "Change a line of Scopa, Cassino or Koi-Koi, in words that a player would use. See what the change does, try it against the computer, and send it to a friend.",
    ),
    el(
      "div",
      { class: "row" },
      el("a", { class: "button primary", href: route("guide") }, "Make your first variant"),
      el("a", { class: "button", href: route("blank") }, "Start from scratch"),
      el("button", { onclick: () => chooseFiles(compiler.ask) }, "Open a file…"),
      el("a", { href: route("help") }, "Read about the language"),
    ),
  );
  const page = el(
    "main",
    { class: "start", onscroll: () => (left.scroll = page.scrollTop) },
    notice && el("p", { class: "notice bad", role: "alert" }, notice),
    el("section", { class: "welcome" }, welcome, picture),
    draftList(until),
    shelves,
    el("p", {}, el("a", { href: "licences.txt" }, "Licences of the software in this page")),
  );
  document.title = "Fishbook";
  fill(
    host,
    bar(
      el("div", { class: "title" }),
      loading(compiler, () => compiler.start(), until),
    ),
    page,
  );
  shelf().then(
    (all) => {
      fill(shelves, ...library(all));
      fill(picture, ...fan(all.showcase));
      if (!notice) page.scrollTop = left.scroll;
    },
    (error) =>
      fill(
        shelves,
        el("p", { class: "notice bad" }, `The list of games cannot be shown: ${messageOf(error)}.`),
      ),
  );
}
