/** Carrying an answer about an earlier text over to the present one. */

import type { Stretch } from "../compiler/jobs";

/** The one replacement that turns `before` into `after`. */
export function changeBetween(before: string, after: string): Stretch & { insert: string } {
  const shorter = Math.min(before.length, after.length);
  let from = 0;
  while (from < shorter && before[from] === after[from]) from++;
  let tail = 0;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

/** The stretches of `before` that are untouched in `after`, where they now are. */
export function carried<S extends Stretch>(stretches: S[], before: string, after: string): S[] {
  if (before === after) return stretches;
  const change = changeBetween(before, after);
  const shift = after.length - before.length;
  return stretches.flatMap((each) => {
    if (each.to <= change.from) return [each];
    return each.from >= change.to
      ? [{ ...each, from: each.from + shift, to: each.to + shift }]
      : [];
  });
}
