/** What the build has put in games/: the bundled games, and the recipes. */

import type { Parcel } from "../../../table/types";
import type { Colour, Game } from "../compiler/jobs";

export interface Listing {
  name: string;
  title: string;
  other_names: string[];
  family: string;
  countries: string[];
  players: number[];
  /** What marks it out. */
  about: string;
}

export interface Recipe {
  name: string;
  topic: string;
  title: string;
  about: string;
  text: string;
}

export interface Shelf {
  games: Listing[];
  recipes: Recipe[];
  /** Cards to adorn the first screen. */
  showcase: { pack: Parcel["cards"]; cards: string[] }[];
}

/** All but `text` is missing if the build was told to compile only other games. */
export interface Bundled {
  text: string;
  colours?: Colour[];
  game?: Game;
  starter?: string;
}

export async function fetched<T>(name: string): Promise<T> {
  const response = await fetch(`games/${name}.json`).catch(() => undefined);
  if (!response?.ok)
    throw new Error("it could not be fetched. Check the connection, and reload the page");
  return (await response.json()) as T;
}

let kept: Shelf | undefined;

export async function shelf(): Promise<Shelf> {
  return (kept ??= await fetched<Shelf>("index"));
}

const UNACCENTED: Record<string, string> = { ı: "i", ø: "o", ł: "l", đ: "d", ß: "ss" };

function folded(text: string): string {
  const letters = text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/[^\p{L}\p{N}]/gu, "");
  return letters.replace(/[ıøłđß]/g, (letter) => UNACCENTED[letter] ?? letter);
}

/** Whether each word of the query is in one of the facts, whatever its case and accents. */
export function fits(query: string, facts: string[]): boolean {
  const known = facts.map(folded);
  return query.split(/\s+/).every((word) => known.some((fact) => fact.includes(folded(word))));
}
