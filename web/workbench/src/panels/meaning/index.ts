/** See what it means: what the game changes in the one it extends, and all of it in plain words. */

import { type Child, el, fill, messageOf } from "../../dom";
import { latest } from "../../latest";
import { behindNotice } from "../notices";
import type { Bench, OpenPanel, Panel } from "../panel";
import { Difference } from "./difference";

interface Point {
  name: string;
  text: string;
  change: "" | "New" | "Now" | "Was" | "Gone";
  inferred: string[];
  written: string[];
}

interface Section {
  title: string;
  points: Point[];
}

declare module "../../compiler/jobs" {
  interface Jobs {
    meaning: {
      arguments: { text: string; written: boolean };
      answer: {
        preface: string[];
        sections: Section[];
        changes: { parent: string; sections: Section[] } | null;
      };
    };
  }
}

export const meaning: Panel = { id: "meaning", title: "Meaning", open };

function open(host: HTMLElement, bench: Bench): OpenPanel {
  const [changes, whole] = [
    el("section", { "aria-label": "Changes" }),
    el("section", { "aria-label": "The whole game" }),
  ];
  const closed = new AbortController();
  const difference = new Difference(bench);
  const written = el("input", { type: "checkbox", onchange: () => update() });
  const option = el(
    "label",
    { class: "faint as-written", hidden: true },
    written,
    " Show the rules as written too",
  );
  fill(
    host,
    el("article", {}, changes, difference.element, whole, option),
    behindNotice(bench, closed.signal),
  );

  const update = latest(async (isStale) => {
    const good = bench.good();
    if (!good) return;
    // The editor's worker is the first to be ready. After that it is left to the diagnostics.
    const ask = option.hidden ? bench.ask : bench.askAtLength;
    if (option.hidden) fill(whole, el("p", { class: "faint" }, "Reading the rules…"));
    try {
      const told = await ask("meaning", { text: good.text, written: written.checked });
      if (isStale() || closed.signal.aborted) return;
      const { parent = "", sections = [] } = told.changes ?? {};
      const none = el("p", {}, `Nothing yet: its rules mean the same as those of ${parent}.`);
      fill(
        changes,
        ...(parent
          ? [
              el("h2", {}, `What it changes in ${parent}`),
              ...(sections.length ? sections.map(section) : [none]),
            ]
          : []),
      );
      fill(
        whole,
        el("h2", {}, `How to play ${good.game.title}`),
        el("p", { class: "faint" }, told.preface.join(" ")),
        ...told.sections.map(section),
      );
      option.hidden = false;
      difference.follow(parent && sections.length ? good.text : undefined);
    } catch (error) {
      if (isStale()) return;
      fill(changes);
      fill(whole, el("p", { class: "notice warn" }, messageOf(error)));
      difference.follow();
    }
  });
  return { update, close: () => (closed.abort(), difference.follow()) };
}

function section({ title, points }: Section): Child {
  return el("div", { class: "part" }, el("h3", {}, title), el("ul", {}, ...points.map(point)));
}

function point({ name, text, change, inferred, written }: Point): Child {
  const told = el(
    "div",
    {},
    name && el("b", {}, `${name} `),
    text,
    ...inferred.map((why) => el("small", {}, `Inferred. ${why}`)),
    ...written.map((rule) => el("code", {}, rule)),
  );
  return el(
    "li",
    { class: change.toLowerCase() },
    change && el("span", { class: "change-mark" }, change),
    told,
  );
}
