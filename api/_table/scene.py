"""A deal as one seat sees it, in lines of text. All of it is drawn from that seat's views."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import click

from fishbook._table.cards import CardArt, padded, width
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.dsl.tools.showing import calls_worth_telling, jottings, scores_sets
from fishbook.playtest.engine import UNSEEN, Game, History, View

PAGE = 20
"""How many moves are listed at once."""


class Scene:
    """`seat` is the one looking, or None to see everything. `names` are by seat."""

    def __init__(
        self, game: Game, players: int, seat: int | None, names: Sequence[str] = ()
    ) -> None:
        self.rulebook, self.players, self.seat = game.rulebook, players, seat
        self.sides, self.seating = game.sides(players), self.rulebook.seating(players)
        self.dealer = game.dealer(players)
        self.cards = CardArt(self.rulebook.pack)
        self._jottings = jottings(self.rulebook)
        self._told_calls = calls_worth_telling(self.rulebook)
        self._has_sets = scores_sets(self.rulebook)
        self.names = list(names) or [f"Seat {each}" for each in range(players)]

    def side(self, side: int) -> str:
        return " & ".join(self.names[seat] for seat in self._seats_of(side))

    def _seats_of(self, side: int) -> list[int]:
        return [seat for seat, each in enumerate(self.seating) if each == side]

    def _owned(self, entry: Any, owner: str | None) -> list[tuple[str, Any]]:
        """A place's or a variable's contents, each after the name of its owner."""
        if owner is None:
            return [("", entry)]
        names = self.names if owner == "player" else map(self.side, range(self.sides))
        return list(zip(names, entry, strict=True))

    def layout(self, history: History) -> list[str]:
        """The seats, the stock, the table, and last the hand."""
        view = history.moments[-1].view(self.seat)
        lines = [*self._seats(view), *self.cards.line("Stock", *self._stock(view))]
        for name, value in view.get("counters", {}).items():
            numbers = ", ".join(map(str, value)) if isinstance(value, list) else value
            lines.append(f"Counter   {printable(name)}: {numbers}")
        lines += self._declared(view)
        for seat, pile in enumerate(view["piles"]):
            if pile and self._has_sets and not self.rulebook.piles_are_stacks:
                owner = _mid_sentence(self.names[seat])
                lines += self.cards.line("Pile", f"{owner}: {self._by_suit(pile)}")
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
        if asked := view.get("asked"):
            note = (
                f"{_mid_sentence(self.names[asked[0]['seat']])}: {' or '.join(asked[0]['calls'])}"
            )
            secret = " (secret until all have answered)" if asked[0].get("at_once") else ""
            lines += self.cards.line("Asked", "", note + secret)
        return lines

    def _declared(self, view: View) -> list[str]:
        """The rulebook's own variables, calls, wild cards and places."""
        lines = []
        for variable in self.rulebook.variables:
            entries = self._owned(view["variables"][variable.name], variable.owner)
            values = [self._value(value, variable.kind) for _, value in entries]
            if set(values) != {"-"} and variable.name not in self._jottings:
                lines.append(f"Variable  {printable(variable.name)}: {', '.join(values)}")
        for name, counts in view.get("calls", {}).items():
            counts = enumerate(counts if isinstance(counts, list) else ())
            said = [
                _mid_sentence(self.names[seat]) + (f" ({times} times)" if times > 1 else "")
                for seat, times in counts
                if times not in (0, UNSEEN)
            ]
            if said and name in self._told_calls:
                lines.append(f"Called    {name}: {', '.join(said)}")
        for card, model in view.get("wild", {}).items():
            verb = "counts" if isinstance(model, int) else "stands for"
            lines += self.cards.line("Wild", f"{card.partition('#')[0]} {verb} {model}")
        if view.get("reversed"):
            lines.append("Order     reversed")
        for zone in self.rulebook.zones:
            for owner, cards in self._owned(view["places"][zone.name], zone.owner):
                name = _belonging(owner, zone.name)
                top = "(top last)" if zone.stacked and " " in cards else ""
                lines += self.cards.line("Place", f"{name}: {cards}", top) if cards else ()
        return lines

    def _by_suit(self, pile: str) -> str:
        """The rarest suit comes first."""
        suit_of = {face.text: face.suit for face in self.rulebook.pack}
        sizes = Counter(suit_of.values())
        suits: dict[str | None, list[str]] = {s: [] for s in sorted(sizes, key=sizes.__getitem__)}
        for card in pile.split():
            suits.setdefault(suit_of.get(card), []).append(card)
        return " | ".join(" ".join(cards) for cards in suits.values() if cards)

    def _value(self, value: Any, kind: str) -> str:
        if isinstance(value, list):
            return " then ".join(self._value(each, kind) for each in value) or "-"
        if kind == "seat" and value != UNSEEN:
            return "nobody" if value is None else _mid_sentence(self.names[value])
        return self.cards.text(re.sub("#[0-9]+", "", str(value))) or "-"

    def glossary(self, history: History) -> list[str]:
        """In words, the cards of the hand and the table."""
        view = history.moments[-1].view(self.seat)
        hands = view["hands"] if self.seat is None else [view["hands"][self.seat]]
        near = " ".join([*hands, _on_table(view), view.get("turned") or ""]).split()
        rows = []
        for face in self.rulebook.pack:
            if face.text in near:
                name = face.name or (f"{face.rank} of {face.suit}" if face.suit else face.rank)
                traits = "".join(f", {trait} {value}" for trait, value in face.attributes)
                rows.append([self.cards.text(face.text), printable(name + traits)])
        most = max((width(card) for card, _ in rows), default=0)
        return [f"{padded(card, most)}  {name}" for card, name in rows] or ["No card is in sight."]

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
                note += ", binding " + " & ".join(
                    _mid_sentence(self.names[n]) for n in build["bound"]
                )
            lines += self.cards.spread("Build", build["cards"], f"({note})")
        return lines

    def _stock(self, view: View) -> tuple[str, str]:
        stock = view["stock"].split()
        if UNSEEN not in stock:
            return view["stock"], ""
        known = {n: card for n, card in enumerate(stock, start=1) if card != UNSEEN}
        size = counted(len(stock), "card")
        where = f"(at {', '.join(map(str, known))} from the top of {size})"
        return " ".join(known.values()), where if known else size

    def _seats(self, view: View) -> list[str]:
        rows = [["", "hand", "pile", "points", ""]]
        for seat, name in enumerate(self.names):
            pile = view["piles"][seat].split()
            notes = ["dealer"] if seat == self.dealer else []
            if self.seat != seat and self.seat in self._seats_of(self.seating[seat]):
                notes.append("partner")
            if skips := view.get("skips", [0] * self.players)[seat]:
                notes.append(f"misses {counted(skips, 'turn')}")
            if seat == view["last_taker"]:
                notes.append("last taker")
            if self.rulebook.piles_are_stacks and pile:
                notes.append(f"{self.cards.text(pile[-1])} on top of the pile")
            points = sum(view["points"][self.seating[seat]].values())
            counts = len(view["hands"][seat].split()), len(pile), points
            rows.append([padded(name, 8), *map(str, counts), ", ".join(notes)])
        return _columns(rows, last_is_text=True)

    def piles(self, history: History) -> list[str]:
        piles = history.moments[-1].view(self.seat)["piles"]
        return [x for n, pile in enumerate(piles) for x in self.cards.line(self.names[n], pile)]

    def move(self, history: History, number: int) -> list[str]:
        """A move, and what the rules made of it."""
        before, after = (history.moments[n].view(self.seat) for n in (number - 1, number))
        move = history.told(number, self.seat)
        made = history.move(number)
        turned = " (turned up)" if before.get("turned") and made.kind != "call" else ""
        lines = [f"{self.names[history.mover(number)]}: {self.cards.text(move)}{turned}"]
        for each, text in (
            {} if self.seat is None else history.disclosed(number, self.seat)
        ).items():
            if text != history.told(each, self.seat):
                mover = self.names[history.mover(each)]
                lines.append(f"  {mover} had answered: {self.cards.text(text)}")
        held, holding = (len(" ".join(view["hands"]).split()) for view in (before, after))
        dealt = held <= len(made.cards) and holding > 1
        if not after["over"]:
            lines += self._arrivals(before, after, move, hand=made.kind == "call" and not dealt)
            lines += self.gains(before["points"], after)
        return [*lines, "  New hands are dealt."] if dealt else lines

    def _arrivals(self, before: View, after: View, move: str, *, hand: bool) -> list[str]:
        """The cards newly seen in each place, other than those that the move names."""
        places = {"the table": (_on_table(before), _on_table(after))}
        if hand and self.seat is not None:
            name = _belonging(self.names[self.seat], "hand")
            places[name] = before["hands"][self.seat], after["hands"][self.seat]
        for zone in self.rulebook.zones:
            was, now = (self._owned(v["places"][zone.name], zone.owner) for v in (before, after))
            for (owner, old), (_, cards) in zip(was, now, strict=True):
                places[_belonging(owner, zone.name)] = old, cards
        for seat, name in enumerate(self.names):
            places[_belonging(name, "pile")] = before["piles"][seat], after["piles"][seat]
        lines = []
        for place, (old, cards) in places.items():
            new = Counter(cards.split()) - Counter(old.split()) - Counter(move.split())
            if new:
                lines.append(f"  To {place}: {self.cards.text(' '.join(new.elements()))}")
        return lines

    def gains(self, before: Sequence[Mapping[str, int]], view: View) -> list[str]:
        lines = []
        for side, sheet in enumerate(view["points"]):
            earlier = before[side] if before else {}
            for rule in {**earlier, **sheet}:
                if gain := sheet.get(rule, 0) - earlier.get(rule, 0):
                    line = f"  {gain:+} for {_mid_sentence(self.side(side))}: {printable(rule)}"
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
        won = [sum(sizes[seat] for seat in self._seats_of(side)) for side in range(self.sides)]
        piles = (f"{self.side(side)} {cards}" for side, cards in enumerate(won))
        lines += [f"Cards taken: {', '.join(piles)}", "", *self.score_sheet(history), ""]
        return [*lines, self.result(history.deal.winners, "match" if "winner" in view else "deal")]

    def match_sheet(self, scores: Sequence[Sequence[int]], totals: Sequence[int]) -> list[str]:
        """A row for each deal. The scene must be that of the first."""
        rows = [["The match", *map(self.side, range(self.sides))]]
        rows += [[f"Deal {number}", *map(str, row)] for number, row in enumerate(scores, start=1)]
        rest = [total - sum(row[side] for row in scores) for side, total in enumerate(totals)]
        if any(rest):
            rows.append(["Adjusted by the rules", *(f"{each:+}" for each in rest)])
        *lines, total = _columns([*rows, ["Total", *map(str, totals)]])
        return [*lines, click.style(total, bold=True)]

    def result(self, winners: Sequence[int], of: str) -> str:
        if len(winners) > 1:
            return f"A tie: {', '.join(map(self.side, winners))}."
        if not winners and self.sides > 1:
            return f"Nobody wins the {of}."
        side = winners[0] if winners else 0
        verb = "win" if winners else "lose"
        if self.side(side) != "You" and len(self._seats_of(side)) == 1:
            verb += "s"
        return f"{self.side(side)} {verb} the {of}."

    def menu(self, moves: Sequence[tuple[int, str]]) -> list[str]:
        """Numbered moves, in as many columns as fit."""
        digits = len(str(max(number for number, _ in moves)))
        items = [f"  {number:>{digits}}) {self.cards.text(text)}" for number, text in moves]
        each = max(map(width, items)) + 1
        across = max(1, min(3, self.cards.columns // each)) if self.cards.drawn else 1
        down = max(min(len(items), 4), -(-len(items) // across))
        return ["".join(padded(x, each) for x in items[row::down]).rstrip() for row in range(down)]


def _mid_sentence(names: str) -> str:
    """A seat's name or a side's, with a capital only for a person's own name."""
    plain = r"You|(Seat|Player) [0-9]+"
    return " & ".join(n.lower() if re.fullmatch(plain, n) else n for n in names.split(" & "))


def _belonging(owner: str, place: str) -> str:
    """`owner` is a seat's name or a side's, or empty."""
    if "You" in owner.split(" & "):
        whose = "your" if owner == "You" else "your side's"
    else:
        whose = f"{_mid_sentence(owner)}'s" if owner else "the"
    return f"{whose} {printable(place)}"


def _on_table(view: View) -> str:
    return " ".join([view["table"], *(build["cards"] for build in view["builds"])])


def _columns(rows: Sequence[Sequence[str]], *, last_is_text: bool = False) -> list[str]:
    """A table of a label, then numbers."""
    sizes = [max(map(width, column)) for column in zip(*rows, strict=True)]
    lines = []
    for label, *cells in rows:
        numbers = [
            " " * (size - width(cell)) + cell for cell, size in zip(cells, sizes[1:], strict=True)
        ]
        if last_is_text:
            numbers[-1] = cells[-1]
        lines.append("  ".join([padded(label, sizes[0]), *numbers]).rstrip())
    return lines
