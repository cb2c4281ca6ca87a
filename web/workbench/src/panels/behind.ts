import { el } from "../dom";
import type { Bench } from "./panel";

/** Shown while the text has errors, in a panel that goes on showing its last good version. */
export function behindNotice(bench: Bench, until: AbortSignal): HTMLElement {
  const words = "The text has errors. This is its last version without any.";
  const notice = el("p", { class: "notice warn behind" }, words);
  bench.findings.watch(
    (found) => (notice.hidden = !found || Boolean(found.game) || !bench.good()),
    until,
  );
  return notice;
}
