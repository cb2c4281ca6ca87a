/** Try a position: lay out cards, see the moves, try one, and keep it as an example. */

import { type Child, el, fill, messageOf } from "../../dom";
import { latest } from "../../latest";
import { behindNotice } from "../notices";
import type { Bench, OpenPanel, Panel } from "../panel";
import { Arranging } from "./arranging";
import { claimsForm } from "./claims";
import { type Drawing, drawingOf } from "./drawing";
import { Failures } from "./failures";
import { type Kit, type Layout, type Spot, emptyLayout, fitTo, spotsOf } from "./layout";
import { withoutPlaces } from "../reasons";
import { layingTools, startingTools } from "./tools";
import { type Survey, legalMoves, outcome } from "./moves";

declare module "../../compiler/jobs" {
  interface Jobs {
    kit: {
      arguments: { text: string };
      answer: { kit: Kit; examples: { name: string; layout: Layout }[] };
    };
    dealt: { arguments: { text: string; players: number; seed: number }; answer: Layout };
  }
}

/** Of the moves of each sort: one card's captures, say. */
const FEWEST_LISTED = 4;
const MOST_LISTED = 64;

let opened: Position | undefined;

export const position: Panel = {
  id: "position",
  title: "Position",
  open: (host, bench) => (opened = new Position(host, bench)),
};

/** Brings the panel forward with this position, and tries a move there. */
export function tryPosition(bench: Bench, layout: Layout, move = ""): void {
  bench.show(position.id);
  opened?.open(layout, move);
}

class Position implements OpenPanel {
  private drawing?: Drawing;
  /** The text that `drawing` and the tools are for. */
  private text?: string;
  private layout?: Layout;
  private survey?: Survey;
  private arranging?: Arranging;
  private picked: { key: string; card: string; isPlayed: boolean }[] = [];
  private move = "";
  private most = FEWEST_LISTED;
  private seed = 0;
  private claimed = "";

  private readonly closed = new AbortController();
  private readonly failures: Failures;
  private readonly tools = el("div", { class: "row" });
  private readonly board = el("div", {
    class: "laid-out",
    role: "group",
    "aria-label": "The position",
  });
  private readonly pack = el("div");
  private readonly more = el("textarea", {
    rows: 3,
    spellcheck: "false",
    placeholder: "last taker 0\nmatch scores 9, 4",
  });
  private readonly status = el("div", { role: "status" });
  private readonly moves = el("section");
  private readonly typed = el("input", {
    "aria-label": "Move",
    autocomplete: "off",
    spellcheck: "false",
  });
  private readonly built = el("input", {
    type: "number",
    min: 1,
    max: 999,
    oninput: () => this.compose(),
  });
  private readonly building = el("label", { class: "faint" }, "as a build of ", this.built);
  private readonly trying: HTMLElement;
  private readonly outcome = el("section", {
    class: "outcome",
    "aria-label": "Outcome",
    "aria-live": "polite",
  });
  private readonly claims = el("section");
  private readonly body: HTMLElement;

  constructor(
    private readonly host: HTMLElement,
    private readonly bench: Bench,
  ) {
    this.failures = new Failures(
      bench,
      (layout, move) => this.open(layout, move),
      this.closed.signal,
    );
    this.more.onchange = () => this.change((layout) => (layout.more = this.more.value));
    const onsubmit = (event: Event) => (
      event.preventDefault(),
      this.attempt(this.typed.value.trim())
    );
    this.trying = el(
      "form",
      { class: "trying", onsubmit },
      el("p", { class: "faint" }, "To try any other move, pick its cards above, or type it."),
      el("div", { class: "row" }, this.typed, this.building, el("button", {}, "Try it")),
    );
    const further = el(
      "details",
      { class: "further" },
      el("summary", {}, "Scores, counters and calls so far"),
      el(
        "label",
        {},
        el("span", { class: "faint" }, "Further lines for the start of an example, one to a row"),
        this.more,
      ),
    );
    this.body = el(
      "div",
      { class: "trial", hidden: true },
      this.tools,
      this.board,
      this.pack,
      further,
    );
    fill(
      host,
      this.failures.element,
      this.body,
      this.status,
      this.moves,
      this.trying,
      this.outcome,
      this.claims,
      behindNotice(bench, this.closed.signal),
    );
    this.trying.hidden = true;
  }

  update(): void {
    if (!this.drawing) fill(this.status, el("p", { class: "faint" }, "Getting the cards out…"));
    this.ask();
  }

  close(): void {
    this.closed.abort();
  }

  open(layout: Layout, move = ""): void {
    this.layout = structuredClone(layout);
    this.survey = undefined;
    this.more.value = layout.more;
    this.arrange();
    this.restart(move);
    this.tools.scrollIntoView({ block: "nearest" });
  }

  /** A change to the cards undoes the moves that were played with them. */
  private change(act: (layout: Layout) => void = () => undefined): void {
    if (!this.layout) return;
    act(this.layout);
    this.layout.play = [];
    this.restart();
  }

  private restart(move = ""): void {
    if (!this.layout?.play.length) this.survey = undefined;
    fill(this.outcome);
    this.picked = [];
    this.most = FEWEST_LISTED;
    this.built.value = "";
    this.attempt(move);
    this.drawBoard();
  }

  private attempt(move: string): void {
    this.typed.value = this.move = move;
    this.ask();
  }

  private readonly ask = latest(async (isStale) => {
    const good = this.bench.good();
    if (!good || this.closed.signal.aborted) return;
    const { text, game } = good;
    const ask = this.bench.askAtLength;
    this.host.ariaBusy = "true";
    try {
      if (this.text !== text) {
        const { kit, examples } = await ask("kit", { text });
        this.text = text;
        if (this.drawing !== (this.drawing = drawingOf(kit))) this.arrange();
        if (!this.layout || !fitTo(kit, this.layout)) await this.deal(game.usualPlayers);
        const starts = {
          players: () => this.layout?.cards.hands.length ?? 0,
          open: (layout: Layout) => this.open(layout),
          deal: (players: number) =>
            void this.deal(players).then(() => this.layout && this.open(this.layout)),
        };
        fill(this.tools, ...startingTools(game.players, examples, starts));
        this.drawBoard();
      }
      if (!this.layout || isStale()) return;
      const picked = this.picked.map(({ card }) => card);
      const survey = await ask("position", {
        text,
        layout: this.layout,
        picked,
        move: this.move,
        most: this.most,
      });
      if (!isStale()) this.draw(survey);
    } catch (error) {
      if (!isStale()) this.draw(undefined, messageOf(error));
    } finally {
      this.host.ariaBusy = String(isStale());
    }
  });

  /** A game that cannot be dealt can still have cards laid out. */
  private async deal(players: number): Promise<void> {
    const before = this.layout;
    const given = { text: this.text ?? "", players, seed: (this.seed += 1) };
    const dealt = await this.bench.askAtLength("dealt", given).catch(() => emptyLayout(players));
    if (this.layout !== before) return;
    this.layout = dealt;
    this.survey = undefined;
    this.picked = [];
    this.typed.value = this.move = "";
    this.arrange();
    this.more.value = dealt.more;
  }

  /** Opens the pack for a spot, or shuts it. */
  private arrange(id?: string): void {
    const { drawing, layout } = this;
    if (layout?.cards.builds && !id?.startsWith("build"))
      layout.cards.builds = layout.cards.builds.filter(({ cards }) => cards);
    const done = () => {
      this.arrange();
      this.drawBoard();
      this.keyed(`change ${id}`)?.focus();
    };
    this.arranging =
      id && drawing && layout
        ? new Arranging(drawing, layout.cards, id, () => this.change(), done)
        : undefined;
    fill(this.pack, this.arranging?.element);
    if (!this.arranging) return;
    if (layout?.play.length) this.change();
    else this.drawBoard();
    this.arranging.focus();
  }

  private keyed(key?: string): HTMLElement | undefined {
    return [...this.host.querySelectorAll<HTMLElement>("[data-key]")].find(
      (each) => each.dataset.key === key,
    );
  }

  /** As `fill`, and the focus stays on the control with the same `data-key`. */
  private redraw(part: HTMLElement, ...children: Child[]): void {
    const focused =
      part.contains(document.activeElement) && (document.activeElement as HTMLElement);
    fill(part, ...children);
    if (focused)
      (this.keyed(focused.dataset.key) ?? this.keyed(`change ${this.arranging?.id}`))?.focus({
        preventScroll: true,
      });
  }

  private drawBoard(): void {
    const { drawing, layout, survey, arranging } = this;
    if (!drawing || !layout) return;
    const lying = (each: Layout) =>
      JSON.stringify(
        spotsOf(drawing.kit, each.cards).flatMap(({ id, cards }) =>
          cards.map((card) => id + card).sort(),
        ),
      );
    const hasMovedOn =
      survey &&
      !arranging &&
      !survey.over &&
      (lying(survey.now) !== lying(layout) || survey.now.cards.turn !== layout.cards.turn);
    const isLater = survey && (layout.play.length > 0 || hasMovedOn);
    const shown = isLater ? survey.now : layout;
    const board = drawing.board(shown, {
      open: arranging?.id,
      card: (spot, card, at) => this.cardButton(drawing, shown, spot, card, at),
      tail: ({ id, title }) =>
        !isLater &&
        el(
          "button",
          {
            class: "change",
            "data-key": `change ${id}`,
            "aria-label": `Change: ${title}`,
            title: "Add or remove cards",
            onclick: () => this.arrange(id),
          },
          "±",
        ),
    });
    const back = () => (layout.play.pop() ? this.restart() : this.arrange("table"));
    const later = el(
      "div",
      { class: "row spread" },
      drawing.moves("After", layout.play) ||
        el("span", { class: "faint" }, "The rules have gone on from what was laid out."),
      el(
        "button",
        { "data-key": "back", onclick: back },
        layout.play.length ? "Take back" : "Change the cards",
      ),
    );
    this.body.hidden = false;
    this.building.hidden = !drawing.kit.has.includes("builds");
    const seats = this.keyed("players") as HTMLSelectElement | undefined;
    if (seats) seats.value = String(layout.cards.hands.length);
    const top = this.pack.getBoundingClientRect().top;
    this.redraw(
      this.board,
      board,
      isLater || layout.play.length
        ? later
        : layingTools(
            drawing.kit,
            layout.cards,
            arranging?.id,
            () => this.change(),
            (id) => this.arrange(id),
          ),
    );
    // The pack stays under the finger as the board grows.
    if (arranging) this.host.scrollTop += this.pack.getBoundingClientRect().top - top;
  }

  /** While the pack is open a card is tapped to remove it; otherwise, to pick it for a move. */
  private cardButton(
    drawing: Drawing,
    { cards }: Layout,
    spot: Spot,
    card: string,
    at: number,
  ): HTMLElement {
    const key = `card ${spot.id} ${at}`;
    const button = el("button", { class: "card-button", "data-key": key }, drawing.card(card));
    const { arranging } = this;
    if (arranging?.id === spot.id) {
      button.ariaLabel = `Remove ${drawing.name(card)}`;
      button.onclick = () => arranging.remove(at);
      return button;
    }
    const isPlayed = spot.seat === cards.turn || spot.id === "turned";
    if (arranging || spot.id === "stock" || (spot.seat !== undefined && !isPlayed))
      return drawing.card(card);
    const together = spot.cards.flatMap((each, n) =>
      spot.build || n === at ? [{ key: `card ${spot.id} ${n}`, card: each, isPlayed }] : [],
    );
    const isPicked = this.picked.some((each) => each.key === key);
    button.ariaPressed = String(isPicked);
    button.onclick = () => {
      this.picked = this.picked.filter((each) => !together.some((other) => other.key === each.key));
      if (!isPicked) this.picked.push(...together);
      this.attempt("");
      this.compose();
      this.drawBoard();
    };
    return button;
  }

  private compose(): void {
    const cards = (played: boolean) =>
      this.picked
        .filter(({ isPlayed }) => isPlayed === played)
        .map(({ card }) => card)
        .join(" ");
    const [played, taken, value] = [cards(true), cards(false), this.built.value];
    const rest = value ? ` builds ${value}${taken && ` on ${taken}`}` : taken && ` takes ${taken}`;
    this.typed.value = played && played + rest;
  }

  private draw(survey: Survey | undefined, refusal = ""): void {
    const { drawing, layout } = this;
    this.survey = survey;
    this.drawBoard();
    const isBare =
      !survey?.count && layout?.cards.hands.every((hand) => !hand) && !layout.play.length;
    const advice =
      isBare &&
      el(
        "p",
        { class: "notice" },
        "With no cards in hand, the deal is over. Press ± to lay some out.",
      );
    fill(this.status, refusal ? el("p", { class: "notice warn" }, withoutPlaces(refusal)) : advice);
    if (refusal && layout?.more.trim()) this.more.closest("details")?.setAttribute("open", "");
    this.trying.hidden = !survey || survey.over;
    if (!survey || !drawing || !layout) {
      this.claimed = "";
      return [this.moves, this.outcome, this.claims].forEach((part) => fill(part));
    }
    const more = () => ((this.most *= 4), this.ask());
    const { trial } = survey;
    const goOn = () => {
      layout.play.push(trial?.move ?? "");
      this.survey = { ...survey, ...trial?.after };
      this.arrange();
      this.restart();
      this.keyed("back")?.focus();
    };
    this.typed.placeholder = survey.groups.at(-1)?.moves.at(-1) ?? "";
    this.redraw(
      this.moves,
      ...legalMoves(
        drawing,
        survey,
        (move) => this.attempt(move),
        this.most < MOST_LISTED ? more : undefined,
      ),
    );
    fill(this.outcome, ...(trial ? outcome(drawing, trial, survey.now, goOn) : []));
    const tried = trial?.is === "no move" ? null : trial;
    const claims = tried?.claims ?? survey.claims;
    const subject = JSON.stringify([layout, tried?.move, tried?.is, claims]);
    if (this.claimed === subject) return;
    this.claimed = subject;
    fill(
      this.claims,
      claimsForm(
        this.bench,
        structuredClone(layout),
        claims,
        tried?.move ?? "",
        tried?.is !== "illegal",
      ),
    );
    if (trial && this.host.contains(document.activeElement))
      this.outcome.scrollIntoView({ block: "nearest" });
  }
}
