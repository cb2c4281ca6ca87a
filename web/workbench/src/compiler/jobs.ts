/** The types of the jobs in jobs/. A panel adds its own with `declare module "…/jobs"`. */

import type { Parcel } from "../../../table/types";

/** What is known of a text that has no errors. */
export interface Game {
  title: string;
  /** The name of the bundled rulebook that it extends, which may be common rules and no game. */
  parent: string | null;
  players: number[];
  usualPlayers: number;
  readings: Record<string, string[]>;
}

/** Of a text, in units of UTF-16 from 0. */
export interface Stretch {
  from: number;
  to: number;
}

export interface Fix extends Stretch {
  title: string;
  insert: string;
}

export interface Problem extends Stretch {
  line: number;
  severity: "error" | "warning";
  message: string;
  hint: string;
  notes: { place: string; message: string; source: string }[];
  fixes: Fix[];
}

export interface Example {
  name: string;
  line: number;
  /** It is marked as not holding yet. */
  pending: boolean;
}

export type Colour = [from: number, to: number, kinds: string];

export interface Remark {
  text: string;
  /** It is a line of a rulebook, and not a paragraph. */
  quoted: boolean;
}

export interface Suggestion {
  text: string;
  kind: string;
  from: number;
}

export interface Inherited {
  text: string;
  name: string | null;
  replaceable: boolean;
  game: string;
}

export type Ending = ".py" | ".js" | ".d.ts" | ".html";

type OfText<Answer, More = unknown> = { arguments: { text: string } & More; answer: Answer };

/** For each job: its `arguments`, its `answer` and, if it yields any, its `progress`. */
export interface Jobs {
  check: OfText<{ game: Game | null; errors: Problem[]; examples: Example[] }>;
  warnings: OfText<Problem[]>;
  examples: OfText<(Problem | null)[], { numbers: number[]; compiled: boolean }>;
  colours: OfText<Colour[], { first: number; last: number }>;
  complete: OfText<Suggestion[], { at: number }>;
  hover: OfText<(Stretch & { remarks: Remark[] }) | null, { at: number }>;
  format: OfText<string>;
  inherited: OfText<Inherited[]>;
  parcel: OfText<Parcel, { name: string }>;
  product: OfText<{ name: string; text: string }, { name: string; ending: Ending }>;
  decode: { arguments: { base64: string }; answer: string };
  starter: { arguments: { name: string }; answer: string };
  warm: { arguments: Record<string, never>; answer: null };
}

export type Job = keyof Jobs;
export type Progress<J extends Job> = Jobs[J] extends { progress: infer P } ? P : never;
