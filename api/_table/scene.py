"""A deal as one seat sees it, in lines of text. All of it is drawn from that seat's views."""

from collections import Counter
from collections.abc import Mapping, Sequence

import click

from fishbook._table.cards import CardArt, padded, width
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.playtest.engine import UNSEEN, Game, History, View

PAGE = 20
"""How many moves are listed at once."""


class Scene:
    """`seat` is the one looking, or None to see everything. `you` is whether to call it that."""

    def __init__(self, game: Game, players: int, seat: int | None, *, you: bool = False) -> None:
        self.rulebook, self.players, self.seat = game.rulebook, players, seat
        self.sides = game.sides(players)
        self.cards = CardArt(self.rulebook.pack)
        self.names = [f"Seat {each}" for each in range(players)]
        if you and seat is not None:
            self.names[seat] = "You"

    def side(self, side: int) -> str:
        return " & ".join(self.names[side :: self.sides])

    def layout(self, history: History) -> list[str]:
        """The seats, the stock, the table, and last the hand."""
        view = history.moments[-1].view(self.seat)
        lines = [*self._seats(view), *self.cards.line("Stock", *self._stock(view))]
        for name, value in view.get("counters", {}).items():
            numbers = ", ".join(map(str, value)) if isinstance(value, list) else value
            lines.append(f"Counter   {printable(name)}: {numbers}")
        if view.get("aside"):
            lines += self.cards.line("Aside", view["aside"])
        if self.seat is None and view.get("hidden"):
            lines += self.cards.line("Face down", view["hidden"])
        for seat, hand in enumerate(view["hands"]):
            if seat != self.seat and hand.replace(UNSEEN, "").strip():
                lines += self.cards.line(self.names[seat], hand)
        lines += self.table(view)
        if self.seat is not None:
            lines += self.cards.spread("Hand", view["hands"][self.seat])
        if view.get("turned"):
            lines += self.cards.spread("Turned", view["turned"], "(to be played now)")
        return lines

    def table(self, view: View) -> list[str]:
        cards = view["table"].split()
        if self.rulebook.table_is_stack and len(cards) > 1:
            lines = self.cards.line("Beneath", " ".join(cards[:-1]))
            lines += self.cards.spread("Table", cards[-1], f"(top of {len(cards)})")
        else:
            lines = self.cards.spread("Table", view["table"])
        for build in view["builds"]:
            note = f"a {'single' if build['single'] else 'multiple'} build of {build['value']}"
            if build["bound"]:
                note += ", binding " + " & ".join(self.names[n].lower() for n in build["bound"])
            lines += self.cards.spread("Build", build["cards"], f"({note})")
        return lines

    def _stock(self, view: View) -> tuple[str, str]:
        stock = view["stock"]
        return ("", counted(len(stock.split()), "card")) if UNSEEN in stock else (stock, "")

    def _seats(self, view: View) -> list[str]:
        rows = [["", "hand", "pile", "points", ""]]
        for seat, name in enumerate(self.names):
            pile = view["piles"][seat].split()
            notes = ["dealer"] if seat == self.players - 1 else []
            if self.sides < self.players and self.seat == (seat + self.sides) % self.players:
                notes.append("partner")
            if seat == view["last_taker"]:
                notes.append("last taker")
            if self.rulebook.piles_are_stacks and pile:
                notes.append(f"{self.cards.text(pile[-1])} on top of the pile")
            points = sum(view["points"][seat % self.sides].values())
            counts = len(view["hands"][seat].split()), len(pile), points
            rows.append([name.ljust(8), *map(str, counts), ", ".join(notes)])
        return _columns(rows, last_is_text=True)

    def piles(self, history: History) -> list[str]:
        piles = history.moments[-1].view(self.seat)["piles"]
        return [x for n, pile in enumerate(piles) for x in self.cards.line(self.names[n], pile)]

    def move(self, history: History, number: int) -> list[str]:
        """A move, and what the rules made of it."""
        before, after = (history.moments[n].view(self.seat) for n in (number - 1, number))
        move = history.told(number, self.seat)
        turned = " (turned up)" if before.get("turned") else ""
        lines = [f"{self.names[history.mover(number)]}: {self.cards.text(move)}{turned}"]
        if not after["over"]:
            lines += self._arrivals(before, after, move)
            lines += self.gains(before["points"], after)
        held, holding = (len(" ".join(view["hands"]).split()) for view in (before, after))
        if held <= 1 < holding:
            lines.append("  New hands are dealt.")
        return lines

    def _arrivals(self, before: View, after: View, move: str) -> list[str]:
        """The cards newly seen on the table or in a pile, other than those that the move names."""
        places = {"the table": (_on_table(before), _on_table(after))}
        for seat, name in enumerate(self.names):
            owner = "your" if name == "You" else f"{name.lower()}'s"
            places[f"{owner} pile"] = before["piles"][seat], after["piles"][seat]
        lines = []
        for place, (was, now) in places.items():
            new = Counter(now.split()) - Counter(was.split()) - Counter(move.split())
            if new:
                lines.append(f"  To {place}: {self.cards.text(' '.join(new.elements()))}")
        return lines

    def gains(self, before: Sequence[Mapping[str, int]], view: View) -> list[str]:
        lines = []
        for side, sheet in enumerate(view["points"]):
            earlier = before[side] if before else {}
            for rule in {**earlier, **sheet}:
                if gain := sheet.get(rule, 0) - earlier.get(rule, 0):
                    line = f"  {gain:+} for {self.side(side).lower()}: {printable(rule)}"
                    lines.append(click.style(line, fg="yellow"))
        return lines

    def score_sheet(self, history: History) -> list[str]:
        sheets = history.moments[-1].view(self.seat)["points"]
        rules = dict.fromkeys(rule for sheet in sheets for rule in sheet)
        order = {origin.name: place for place, origin in enumerate(self.rulebook.origins)}
        rows = [["", *map(self.side, range(self.sides))]]
        for rule in sorted(rules, key=lambda rule: order.get(rule, len(order))):
            rows.append([printable(rule), *(str(sheet.get(rule, "-")) for sheet in sheets)])
        rows.append(["Total", *(str(sum(sheet.values())) for sheet in sheets)])
        *lines, total = _columns(rows)
        return [*lines, click.style(total, bold=True)]

    def ending(self, history: History) -> list[str]:
        view = history.moments[-1].view(self.seat)
        lines = ["The deal is over."]
        if view["left"]:
            lines += self.cards.line("Left over", view["left"])
        sizes = [len(pile.split()) for pile in view["piles"]]
        piles = (f"{self.side(n)} {sum(sizes[n :: self.sides])}" for n in range(self.sides))
        lines += [f"Cards taken: {', '.join(piles)}", "", *self.score_sheet(history), ""]
        winners = [self.side(side) for side in history.deal.winners]
        if len(winners) > 1:
            return [*lines, f"A tie: {', '.join(winners)}."]
        verb = "win" if winners == ["You"] or self.sides < self.players else "wins"
        return [*lines, f"{winners[0]} {verb} the {'match' if 'winner' in view else 'deal'}."]

    def menu(self, moves: Sequence[tuple[int, str]]) -> list[str]:
        """Numbered moves, in as many columns as fit."""
        digits = len(str(max(number for number, _ in moves)))
        items = [f"  {number:>{digits}}) {self.cards.text(text)}" for number, text in moves]
        each = max(map(width, items)) + 1
        across = max(1, min(3, self.cards.columns // each)) if self.cards.drawn else 1
        down = max(min(len(items), 4), -(-len(items) // across))
        return ["".join(padded(x, each) for x in items[row::down]).rstrip() for row in range(down)]


def _on_table(view: View) -> str:
    return " ".join([view["table"], *(build["cards"] for build in view["builds"])])


def _columns(rows: Sequence[Sequence[str]], *, last_is_text: bool = False) -> list[str]:
    """A table of a label, then numbers."""
    sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for label, *cells in rows:
        numbers = [cell.rjust(size) for cell, size in zip(cells, sizes[1:], strict=True)]
        if last_is_text:
            numbers[-1] = cells[-1]
        lines.append("  ".join([padded(label, sizes[0]), *numbers]).rstrip())
    return lines
