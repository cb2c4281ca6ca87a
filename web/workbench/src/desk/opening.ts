/** From a link to the rulebook that it opens. */

import type { Ask } from "../compiler/compiler";
import { type Draft, newDraft, readDraft } from "../keeping/drafts";
import { unpacked } from "../keeping/link";
import { type Bundled, fetched, shelf } from "../start/shelf";
import { FIRST_TEXT } from "./guide";

export interface Opening {
  draft: Draft;
  from: "draft" | "link" | "recipe" | "game" | "new";
  bundled?: Bundled & { name: string };
  /** What a recipe has to say for itself. */
  about?: string;
  /** The panel to bring forward, in place of the text. */
  panel?: string;
}

const BLANK = `game My Game
players 2
deal 4 each and 4 to the table

pairing: a card takes one card of its rank

cards: score 1 for most cards
game is 5
`;

/** Throws an error whose message is a whole sentence, but for its full stop. */
export async function opening(kind: string, which: string, ask: Ask): Promise<Opening> {
  switch (kind) {
    case "draft": {
      const draft = readDraft(which);
      if (draft) return { draft, from: "draft" };
      throw new Error(
        "This browser has no such draft. A draft stays where it was written: to send one, use Share",
      );
    }
    case "rules":
      return {
        draft: newDraft("A shared rulebook", await unpacked(which).catch(because("This link"))),
        from: "link",
        panel: "play",
      };
    case "guide":
      return { draft: newDraft("Kitchen Scopa", FIRST_TEXT, true), from: "new" };
    case "blank":
      return { draft: newDraft("My Game", BLANK), from: "new" };
    case "help":
      return { draft: newDraft("My Game", BLANK), from: "new", panel: "help" };
    case "recipe": {
      const recipe = (await shelf().catch(because("This recipe"))).recipes.find(
        ({ name }) => name === which,
      );
      if (recipe)
        return {
          draft: newDraft(recipe.title, recipe.text),
          from: "recipe",
          about: `${recipe.title}. ${recipe.about}`,
        };
      throw new Error("There is no such recipe");
    }
    case "play":
    case "read":
    case "vary":
      return bundledGame(kind, which, ask);
  }
  throw new Error("This link leads nowhere in the workbench");
}

async function bundledGame(kind: string, name: string, ask: Ask): Promise<Opening> {
  const listing = (await shelf().catch(because("This game"))).games.find(
    (game) => game.name === name,
  );
  if (!listing) throw new Error("There is no such game");
  const bundled = await fetched<Bundled>(name).catch(because(listing.title));
  if (kind === "vary") {
    return {
      draft: newDraft(`My ${listing.title}`, bundled.starter ?? (await ask("starter", { name }))),
      from: "new",
    };
  }
  const panel = kind === "play" ? "play" : "meaning";
  return {
    draft: newDraft(listing.title, bundled.text),
    from: "game",
    bundled: { ...bundled, name },
    panel,
  };
}

function because(what: string): (error: Error) => never {
  return ({ message }) => {
    throw new Error(`${what} cannot be opened: ${message}`);
  };
}
