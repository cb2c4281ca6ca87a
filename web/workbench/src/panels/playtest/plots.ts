/** A playtest's report, drawn. Games are listed parent first, and drawn variant first. */

import { type Child, el } from "../../dom";

interface Estimate {
  value: number;
  low: number;
  high: number;
}

interface Measure {
  topic: string;
  name: string;
  unit: "rate" | "number";
  a: Estimate;
  b: Estimate;
  beyond_noise: boolean;
  shown: [a: string, b: string, change: string, interval: string];
  verdict: string;
}

interface Topic {
  topic: string;
  title: string;
  measures: Measure[];
}

interface Spread {
  title: string;
  unit: string;
  games: [value: number, times: number][][];
}

export interface Report {
  setting: string;
  conclusion: string;
  findings: { seats?: string; skill?: string }[];
  /** The share of wins that shows no skill. */
  even: number;
  topics: Topic[];
  spreads: Spread[];
}

const MOST_BINS = 24;
const percent = (share: number) => `${100 * share}%`;
const series = (at: number) => `series-${at + 1}`;

export function drawReport(report: Report, titles: string[]): Child[] {
  const isPair = titles.length > 1;
  const findings = report.findings
    .toReversed()
    .map(({ seats, skill }, at) =>
      el(
        "div",
        { class: "box" },
        el("h4", { class: series(at) }, titles.at(-1 - at)),
        seats && el("p", {}, el("b", {}, "Seats. "), seats),
        skill && el("p", {}, el("b", {}, "Skill. "), skill),
      ),
    );
  const changed = report.topics.flatMap(({ measures }) =>
    measures.filter((each) => each.beyond_noise),
  );
  const change = ({ topic, name, shown }: Measure) =>
    el(
      "li",
      {},
      `${topic === "rules" ? `points for “${name}”` : name}: ${shown[0]} → `,
      el("b", {}, shown[1]),
    );
  return [
    report.conclusion &&
      el(
        "div",
        { class: "notice" },
        el("b", {}, report.conclusion),
        changed.length > 0 && el("ul", {}, ...changed.map(change)),
      ),
    el("div", { class: "beside" }, ...findings),
    ...report.topics.map((topic) => intervals(topic, isPair, report.even)),
    el("div", { class: "spreads" }, ...report.spreads.map(histogram)),
    el(
      "p",
      { class: "faint small" },
      `${report.setting} The whiskers and the ranges in brackets are 95% intervals.`,
      isPair &&
        " With so many measures, a change is called beyond noise only if it clears a higher bar.",
    ),
  ];
}

/** Measures of one kind share a scale. Rates have the whole of it, and edges may lie below nought. */
function intervals({ topic, title, measures }: Topic, isPair: boolean, even: number): HTMLElement {
  const rows = measures.map((measure) => {
    const fellows = (topic === "play" ? [measure] : measures).flatMap(({ a, b }) => [a, b]);
    const least = Math.min(0, ...fellows.map(({ value, low }) => (value < 0 ? low : 0)));
    const most = Math.max(
      measure.unit === "rate" ? 1 : 0,
      ...fellows.map(({ high }) => high * 1.05 * Number(measure.unit !== "rate")),
    );
    const place = (value: number) =>
      Math.min(1, Math.max(0, (value - least) / (most - least || 1)));
    const stretch = (kind: string, from: number, to: number) => {
      const part = el("span", { class: kind });
      part.style.left = percent(place(Math.min(from, to)));
      part.style.width = percent(Math.abs(place(to) - place(from)));
      return part;
    };
    const tracks = (isPair ? [1, 0] : [1]).flatMap((game, at) => {
      const { value, low, high } = game ? measure.b : measure.a;
      const ends = [low, high]
        .map((end) => (measure.unit === "rate" ? `${(100 * end).toFixed(1)}%` : end.toFixed(2)))
        .join(" to ");
      const figure = el("div", { class: "figure" }, measure.shown[game]);
      // A bar with a scale of its own, and no rival, would show nothing.
      if (!isPair && ["play", "matches"].includes(topic))
        return [el("small", { class: "faint" }, low < high && `(${ends})`), figure];
      const marks = [
        stretch("amount", 0, value),
        low < high && stretch("whisker", low, high),
        topic === "skill" && stretch("even", even, even),
      ];
      const label = `${isPair ? (game ? "the variant, " : "its parent, ") : ""}95% interval ${ends}`;
      return [
        el(
          "div",
          { class: `track ${series(at)}`, role: "img", "aria-label": label, title: label },
          ...marks,
        ),
        figure,
      ];
    });
    const [, , change, interval] = measure.shown;
    const verdict =
      measure.verdict === "the same" ? "the same" : `${change} (${interval}), ${measure.verdict}`;
    return el(
      "div",
      { class: "measure", role: "group", "aria-label": measure.name },
      el(
        "div",
        { class: "measure-name" },
        el("span", {}, measure.name),
        isPair && el("small", { class: measure.beyond_noise ? "beyond" : "" }, verdict),
      ),
      el("div", { class: "tracks" }, ...tracks),
    );
  });
  const note =
    topic === "skill" &&
    el("p", { class: "faint small" }, "The dashed line is where skill would be worth nothing.");
  return el("section", {}, el("h3", {}, title), ...rows, note);
}

function histogram({ title, unit, games }: Spread): HTMLElement {
  const values = games.flat().map(([value]) => value);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const width = Math.ceil((most - least + 1) / MOST_BINS);
  const bins = Array.from(
    { length: Math.floor((most - least) / width) + 1 },
    (_, at) => least + at * width,
  );
  const shares = games.toReversed().map((counts) => {
    const total = counts.reduce((sum, [, times]) => sum + times, 0);
    return bins.map(
      (from) =>
        counts.reduce(
          (sum, [value, times]) => sum + (value >= from && value < from + width ? times : 0),
          0,
        ) / total,
    );
  });
  const tallest = Math.max(...shares.flat());
  const every = Math.ceil(bins.length / (Math.max(-least, most) < 100 ? 8 : 5));
  const columns = bins.map((from, bin) => {
    const bars = shares.map((each, at) => {
      const bar = el("span", { class: series(at) });
      bar.style.height = percent((each[bin] ?? 0) / tallest);
      return bar;
    });
    const told = `${width > 1 ? `${from} to ${from + width - 1}` : from} ${unit}: ${shares.map((each) => `${(100 * (each[bin] ?? 0)).toFixed(1)}%`).join(" against ")}`;
    return el(
      "div",
      { role: "img", "aria-label": told, title: told, "data-tick": bin % every ? undefined : from },
      ...bars,
    );
  });
  return el(
    "figure",
    {},
    el("h3", {}, title),
    el(
      "div",
      { class: "histogram", "data-top": `${Math.round(100 * tallest)}% of the time` },
      ...columns,
    ),
    el("figcaption", { class: "faint small" }, width > 1 ? `${unit}, in steps of ${width}` : unit),
  );
}
