/** The form that turns a position into an example: the user says what should be so. */

import { el, fill, messageOf } from "../../dom";
import type { Bench } from "../panel";
import type { Layout } from "./layout";

declare module "../../compiler/jobs" {
  interface Jobs {
    new_example: {
      arguments: { text: string; layout: Layout; steps: string[]; name: string };
      answer: { insert: string; name: string; fails: boolean };
    };
  }
}

/** A line that an example could end with, and its value under the rules as they are. */
export interface Claim {
  about: string;
  value: string;
  telling: boolean;
}

type Verdict = "played" | "legal" | "illegal";
const VERDICTS: Record<Verdict, string> = {
  legal: "be legal",
  illegal: "be illegal",
  played: "lead to…",
};

/** `move` is the one being tried, if any. */
export function claimsForm(
  bench: Bench,
  layout: Layout,
  claims: Claim[],
  move: string,
  isLegal: boolean,
): HTMLElement {
  let verdict: Verdict = isLegal ? "played" : "illegal";
  const rows = claims.map(({ about, value, telling }) => {
    const box = el("input", { type: "checkbox", checked: telling });
    const field = el("input", {
      value,
      "aria-label": `${about} what`,
      spellcheck: "false",
      oninput: () => (box.checked = true),
    });
    const line = () => (box.checked ? [`${about} ${field.value.trim() || "-"}`] : []);
    return {
      line,
      element: el("div", { class: "claim" }, el("label", {}, box, " ", about), field),
    };
  });
  const list = el("div", { class: "claims" }, ...rows.map(({ element }) => element));
  const name = el("input", { "aria-label": "Name of the example", maxlength: 80 });
  const status = el("div", { role: "status" });
  const add = el("button", { class: "primary" }, "Add as an example");

  function choose(chosen: Verdict): void {
    verdict = chosen;
    list.hidden = Boolean(move) && verdict !== "played";
    const about = verdict === "played" ? `after ${move}` : `${move} is ${verdict}`;
    const hand = layout.cards.hands[layout.cards.turn];
    name.placeholder = move ? about : hand ? `a hand of ${hand}` : "the end of a deal";
  }

  async function save(): Promise<void> {
    const first = !move ? [] : verdict === "played" ? [`play ${move}`] : [`${move} is ${verdict}`];
    const steps = [...first, ...(list.hidden ? [] : rows.flatMap(({ line }) => line()))];
    if (!steps.length) throw new Error("Tick at least one thing that should be so.");
    const text = bench.text();
    const added = await bench.askAtLength("new_example", {
      text,
      layout,
      steps,
      name: name.value.trim() || name.placeholder,
    });
    if (bench.text() !== text || !add.isConnected)
      throw new Error("The rulebook changed meanwhile, so nothing was added. Try again.");
    bench.edit(text.length, text.length, added.insert);
    const outcome = added.fails ? "It will fail until the rules say so too." : "It holds.";
    fill(
      status,
      el(
        "p",
        { class: `notice ${added.fails ? "warn" : "good"}` },
        `Added “${added.name}”. ${outcome}`,
      ),
    );
    name.value = "";
  }

  function onsubmit(event: Event): void {
    event.preventDefault();
    if (add.ariaDisabled) return;
    add.ariaDisabled = "true";
    fill(status);
    save()
      .catch((error) => fill(status, el("p", { class: "notice bad" }, messageOf(error))))
      .finally(() => (add.ariaDisabled = null));
  }

  const choices = (Object.keys(VERDICTS) as Verdict[]).map((each) =>
    el(
      "label",
      {},
      el("input", {
        type: "radio",
        name: "verdict",
        checked: each === verdict,
        onchange: () => choose(each),
      }),
      " ",
      VERDICTS[each],
    ),
  );
  choose(verdict);
  return el(
    "form",
    { class: "claiming", onsubmit },
    el("h3", {}, "Keep it as an example"),
    el(
      "p",
      { class: "faint" },
      "Say what should be so. It may be something that the rules do not do yet.",
    ),
    move &&
      el(
        "div",
        { class: "row verdicts", role: "radiogroup", "aria-label": "The move should" },
        "The move should",
        ...choices,
      ),
    list,
    el("div", { class: "row naming" }, name, add),
    status,
  );
}
