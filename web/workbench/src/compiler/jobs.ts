/** The types of the jobs in jobs/. A panel adds its own with `declare module "…/jobs"`. */

/** What is known of a text that has no errors. */
export interface Game {
  title: string;
  /** The name of the bundled rulebook that it extends, which may be common rules and no game. */
  parent: string | null;
  players: number[];
  usualPlayers: number;
  readings: Record<string, string[]>;
}

/** For each job: its `arguments`, its `answer` and, if it yields any, its `progress`. */
export interface Jobs {
  check: { arguments: { text: string }; answer: { game: Game | null } };
}

export type Job = keyof Jobs;
export type Progress<J extends Job> = Jobs[J] extends { progress: infer P } ? P : never;
