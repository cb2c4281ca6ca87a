/** The rules that a variant has from its parent, each ready to be changed or dropped. */

import type { Inherited } from "../compiler/jobs";
import { el, fill } from "../dom";
import type { Bench } from "./panel";

/** After the last rule: above the first example, and any comments that lead up to it. */
function addLine(bench: Bench, line: string): void {
  const text = bench.text();
  const first = bench.good()?.text === text ? bench.findings.value?.examples[0]?.line : undefined;
  const above = text.split("\n").slice(0, first ? first - 1 : undefined);
  while (above.length && /^\s*(#|$)/.test(above.at(-1) ?? "")) above.pop();
  const at = above.join("\n").length;
  const gap = above.length === 1 ? "\n\n" : "\n";
  bench.edit(at, at, gap + line);
  bench.reveal(above.length + gap.length);
}

export function inheritance(bench: Bench): {
  element: HTMLElement;
  update(text: string): Promise<void>;
} {
  const element = el("section", { class: "inheritance" });
  let asking: AbortController | undefined;
  const row = ({ text, name, replaceable }: Inherited) => {
    const named = name && text.startsWith(name) ? name : "";
    const action = (title: string, line: string) =>
      el(
        "button",
        {
          class: "quiet",
          "aria-label": `${title} ${name ?? text}`,
          onclick: () => addLine(bench, line),
        },
        title,
      );
    return el(
      "li",
      {},
      el("code", {}, named && el("b", { class: "is-rule" }, named), text.slice(named.length)),
      el("span", {}, replaceable && action("Change", text), name && action("Drop", `drop ${name}`)),
    );
  };
  const update = async (text: string) => {
    asking?.abort();
    asking = new AbortController();
    const rules = await bench.ask("inherited", { text }, asking).catch(() => undefined);
    if (!rules) return;
    const games = [...new Set(rules.map(({ game }) => game))].reverse();
    const advice =
      "A rule of yours with the same name replaces one of these. One with a new name is added.";
    fill(
      element,
      ...games.flatMap((game, index) => [
        el("h3", {}, `Inherited from ${game}`),
        index === 0 && el("p", { class: "faint" }, advice),
        el("ul", {}, ...rules.filter((rule) => rule.game === game).map(row)),
      ]),
    );
  };
  return { element, update };
}
