import { expect, test } from "@playwright/test";
import { wanted } from "../scripts/shelf.js";

test("every game is compiled ahead, unless GAMES names some", () => {
  const games = [{ name: "cassino" }, { name: "scopa" }, { name: "zing" }];
  expect(wanted(games, {})).toEqual(games);
  expect(wanted(games, { GAMES: "zing, scopa" })).toEqual(games.slice(1));
  expect(() => wanted(games, { GAMES: "bridge" })).toThrow("no bundled game");
});
