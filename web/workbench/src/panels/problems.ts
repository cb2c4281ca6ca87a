import { el, fill } from "../dom";
import type { Panel } from "./panel";

export const problems: Panel = {
  id: "checks",
  title: "Checks",
  open: (host, bench) => ({
    update: () => fill(host, el("p", {}, bench.good() ? `${bench.good()?.game.title} has no errors.` : "")),
  }),
};
