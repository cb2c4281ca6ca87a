/** What passes between the page and the compiler's worker, which does one job at a time. */

export interface Request {
  job: string;
  /** JSON, like `progress` and `done`. */
  arguments: string;
}

export type Reply =
  | { loading: number }
  | { ready: true }
  | { progress: string }
  | { done: string }
  | { broken: string };
