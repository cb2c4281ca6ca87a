"""The players, the cards, the deal and the match, told by their effect."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from fishbook.dsl.english import counted, listed
from fishbook.dsl.model import Rulebook, fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, ResolvedGame
from fishbook.dsl.tools.explain.cards import (
    describe_pack,
    describe_traits,
    describe_values,
)
from fishbook.dsl.tools.explain.page import Point, Section, sentence
from fishbook.dsl.tools.explain.phrases import Phrases

_PACK = ("pack_lacks", "pack_has", "own_pack", "suit", "rank", "card")
_NUMBERS = {2: "two", 3: "three", 4: "four", 6: "six", 8: "eight"}
_WORDS = {
    "last taker": "The last taker is whoever made the latest capture.",
    "leader": "The leader is the player after the dealer.",
    "winner": "The winner is whoever would win the deal as it stands; in a tie, nobody.",
    "round": "Each dealing of hands begins a round. The first is round 1.",
    "previous card": "The previous card is the one played on the move before, and any copy of it.",
    "run": "A run is one card of each value from its start upward, until one is missing.",
}
"""The language's own words, for those who have not met them."""


class Told(NamedTuple):
    """A point, and the rules that it tells of."""

    point: Point
    entries: tuple[Entry, ...] = ()


def _lead_in(section: Section, text: str) -> Told:
    return Told(Point(section, text))


class Setting:
    def __init__(self, book: Rulebook, game: ResolvedGame) -> None:
        self.book, self.game, self.voice = book, game, Phrases(game)
        settings = (book.dealing, book.refill, book.goal, book.sums_condition)
        self.parts = list(p.parts((book.rules, book.calls, settings)))
        self.builds = bool(book.rules_of(r.Build))

    def opening(self) -> Iterator[Told]:
        """What comes before the rules of each section."""
        for part in (self._players, self._cards, self._values, self._deal, self._play):
            yield from part()
        yield from self._building()
        yield from self._ending()

    def closing(self) -> Iterator[Told]:
        yield from self._winning()
        for word, text in _WORDS.items():
            yield Told(Point("Terms", text, topic=word, defines=word))

    def _fact(self, section: Section, topic: str, text: str, *kinds: str) -> Told:
        """It has the terms that have been used since the last."""
        terms = frozenset(self.voice.terms)
        self.voice.terms.clear()
        point = Point(section, text, topic=topic, meaning=text, terms=terms)
        return Told(point, tuple(entry for entry, _ in self.game.names.of_kind(*kinds)))

    def _players(self) -> Iterator[Told]:
        book, counts = self.book, self.book.players
        in_a_row = len(counts) > 3 and counts[-1] - counts[0] == len(counts) - 1
        text = f"{f'{counts[0]} to {counts[-1]}' if in_a_row else listed(counts)} play"
        text += "s" * (counts == (1,))
        if book.usual_players != counts[0]:
            text += f", usually {book.usual_players}"
        teams = [self._teams(count) for count in counts if book.sides(count) != count]
        if teams:
            teams = list(dict.fromkeys(teams))
            pile = "but keep separate piles" if book.own_piles else "and share a pile"
            text = ". ".join([text, *teams, f"Partners score together, {pile}"])
        elif counts[-1] > 2:
            text += ", each alone"
        kinds = ("players", "teams", "named_teams", "own_piles")
        yield self._fact("Players", "players", f"{text}.", *kinds)

    def _teams(self, players: int) -> str:
        seating, sides = self.book.seating(players), self.book.sides(players)
        who = f"{_NUMBERS.get(players, players)} play".capitalize()
        if all(self.book.sides(count) == 1 for count in self.book.players):
            return "All are on one side, against the game"
        who = who if self.book.players[1:] else "They play"
        if sides == 1:
            return f"{who} as one side, against the game"
        if self.book.rotates(players):
            seated = "opposite" if players == 2 * sides else "alternately"
            return f"{who} as {_NUMBERS.get(sides, sides)} sides, partners sitting {seated}"
        teams = [[n + 1 for n, side in enumerate(seating) if side == s] for s in range(sides)]
        rivals = " against ".join(
            f"{'player' + 's' * (len(t) > 1)} {listed(t, 'and')}" for t in teams
        )
        return f"{who} as {rivals}, counting from the first to play; the deal does not pass round"

    def _cards(self) -> Iterator[Told]:
        book, text = self.book, describe_pack(self.book.pack)
        for players, copies in book.packs.items():
            fewer = {face.copies - copies[face.text] for face in book.pack} - {0}
            out = []
            for count in sorted(fewer):
                faces = frozenset(f.text for f in book.pack if f.copies - copies[f.text] == count)
                noun = self.voice.noun(p.Fixed(faces, ""))
                is_all = not any(copies[face] for face in faces)
                out.append(noun.every if is_all else f"{count} of each {noun.one}")
            text += f" With {counted(players, 'player')}, take out {listed(out, 'and')}."
        yield self._fact("Cards", "pack", text, *_PACK)
        kinds = ["attribute", "describing", "ranking"]
        if traits := [told for _, told in describe_traits(book.pack)]:
            yield self._fact("Cards", "traits", " ".join(traits), *kinds)
        if book.wild:
            wild = self.voice.noun(p.Fixed(frozenset(book.wild), "")).every
            text = f"{wild} is wild: the rules below can change what it counts or stands for"
            yield self._fact("Cards", "wild", sentence(text), "wild")

    def _values(self) -> Iterator[Told]:
        pack, tables, names = self.book.pack, self.book.values, self.game.names
        entries: dict[str, list[Entry]] = {}
        for entry, tree in names.of_kind("counting"):
            table = p.PLAYING_VALUE if tree.find("when_played") else p.VALUE
            if towards := tree.find("towards"):
                table = names.layers.vocabulary.scales[towards.children[0].value].text
            entries.setdefault(table, []).append(entry)
        used = {getattr(part, "table", None) or getattr(part, "by", None) for part in self.parts}
        totals = any(take.total for take in self.book.rules_of(r.Take))
        if (
            self.builds
            or totals
            or any(isinstance(e, p.OfItsValue | p.Divides) for e in self.parts)
        ):
            used.add(p.VALUE)
        if used & {p.VALUE, p.PLAYING_VALUE}:
            used |= {p.VALUE, p.PLAYING_VALUE}
        for table, values in tables.items():
            faces, lead = list(pack), ""
            if table == p.PLAYING_VALUE:
                faces = [f for f in pack if values.get(f.text) != tables[p.VALUE].get(f.text)]
                lead = "when played, "
            elif table != p.VALUE:
                faces, lead = [face for face in pack if face.text in values], f"towards {table}, "
            if faces and table in used and table not in names.aspects.values():
                text = sentence(lead + describe_values(faces, pack, values))
                point = self._fact("Cards", f"table {table}", text).point
                yield Told(point, tuple(entries.get(table, ())))

    def _so_many(self, number: p.Number) -> str:
        if isinstance(number, p.Constant):
            return counted(number.number, "card") if number.number else "none"
        return f"as many cards as {replace(self.voice, player='the dealer').operand(number)}"

    def _deal(self) -> Iterator[Told]:
        dealing, refill = self.book.dealing, self.book.refill
        table = self._so_many(dealing.table)
        if isinstance(dealing.hand, p.Constant) and isinstance(dealing.table, p.Constant):
            table = table.split()[0]
        text = f"Deal {self._so_many(dealing.hand)} to each player and {table} to the table"
        if dealing.hand == p.Constant(0):
            text = f"Deal {self._so_many(dealing.table)} to the table"
        text += ", less any that are there already" * dealing.fills
        yield self._fact("Deal", "deal", f"{text}.", "dealing")
        text = "Hands are dealt only once. Any cards left over are the stock."
        if not dealing.once:
            hands = f"each player {self._so_many(refill.hand)}" if refill else "new hands"
            text = f"The rest is the stock. Whenever all hands are empty, deal {hands} from it."
        yield self._fact("Deal", "refill", text, "refill")
        if not dealing.once and not self._comes_out_even():
            text = "A stock too short for that is shared equally; its odd cards go to the table."
            yield _lead_in("Deal", text)

    def _comes_out_even(self) -> bool:
        """Whether the stock is sure to be enough for each refill."""
        book = self.book
        hand, table = book.dealing.hand, book.dealing.table
        if book.refill or not (isinstance(hand, p.Constant) and isinstance(table, p.Constant)):
            return False
        if any(isinstance(part, r.Draw) or part == r.Signal("turn up") for part in self.parts):
            return False
        return hand.number > 0 and all(
            (sum(book.copies(players).values()) - table.number) % (hand.number * players) == 0
            for players in book.players
        )

    def _play(self) -> Iterator[Told]:
        book = self.book
        first = "The dealer leads." if book.leader_deals else "The player after the dealer leads."
        yield self._fact("Play", "lead", first, "leader_deals")
        kinds = {"capture": r.Take, "build": r.Build, "trail": r.Trail}
        moves = [f"to {verb}" for verb, kind in kinds.items() if book.rules_of(kind)]
        several = any(isinstance(part, r.Together) for part in self.parts)
        text = (
            "In turn, each plays one card from the hand"
            + ", or several where a rule allows" * several
        )
        text += f": {listed(moves)}." if moves else "."
        rules = [rule for rule in book.rules if not isinstance(rule, r.Event | r.Scoring)]
        if any(getattr(rule, "condition", None) for rule in rules):
            text += " Whether a move is allowed depends on the cards as they lie before it."
        yield _lead_in("Play", text)
        if book.table_is_stack:
            text = "The cards on the table are kept in one stack, each new card on top."
            yield self._fact("Play", "table stack", text, "table_is_stack")
        if book.piles_are_stacks:
            text = "Each pile is kept as a stack, with the capturing card on top."
            yield self._fact("Play", "pile stack", text, "piles_are_stacks")
        if book.as_they_lie:
            text = "Cards that are captured or built stay in the order in which they lay."
            yield self._fact("Play", "order", text, "as_they_lie")
        if takes := book.rules_of(r.Take):
            text = "A card that captures goes to the player's pile, with the cards that it takes."
            if len(takes) > 1:
                text += " A capture follows just one of these rules, and any will do."
            if sum(take.instead for take in takes) > 1:
                text += " Of two that each shut out other ways, the later prevails."
            yield _lead_in("Capturing", text)
            if idle := self._never_capturing():
                text = f"No rule lets {self.voice.noun(p.Fixed(idle, '')).a} capture anything."
                yield self._fact("Capturing", "idle", text)
        events = [event for event in book.rules_of(r.Event) if event.moment == "move"]
        if len(events) > 1 or any(getattr(event.condition, "provisos", ()) for event in events):
            text = (
                "Every rule that fits applies, in this order, to the cards as the move left them."
            )
            yield _lead_in("During play", text)

    def _never_capturing(self) -> frozenset[str]:
        """The faces that no rule is for, or only rules that need a value which they lack."""
        book, idle = self.book, self.game.all_faces - {*self.book.wild}
        for take in book.rules_of(r.Take):
            faces = fixed_faces(take.subject) or self.game.all_faces
            by_value = (p.Its(p.PLAYING_VALUE), p.OfItsValue())
            total = [
                each
                for each in p.parts(take.total)
                if each in by_value or isinstance(each, p.WithIt)
            ]
            if total or take.pool in by_value:
                faces &= book.values[p.PLAYING_VALUE].keys()
            idle -= faces
        return idle

    def _building(self) -> Iterator[Told]:
        book = self.book
        if not self.builds:
            return
        text = "A build is a heap of table cards with a named value; other table cards are loose."
        text += " A group is one or more cards that add up to that value."
        yield _lead_in("Building", text)
        text = "A build is captured whole, as one set of its value"
        if book.builds_in_sums:
            text += ". It may also count as one card in a larger sum"
            text += f", {self.voice.proviso(book.sums_condition)}." if book.sums_condition else "."
        else:
            text += ", and never as part of a larger sum."
        yield self._fact("Building", "sums", text, "builds_in_sums")
        if book.last_builder_only or any(isinstance(part, p.Bound) for part in self.parts):
            whoever = "everyone who has played on it since its value was last set"
            whoever = "just the player who last played on it" if book.last_builder_only else whoever
            yield self._fact(
                "Building", "binding", f"A build binds {whoever}.", "last_builder_only"
            )

    def _ending(self) -> Iterator[Told]:
        book, events = self.book, self.book.rules_of(r.Event)
        spent = "the hands are" if book.dealing.once else "the hands and the stock are"
        sooner = r.Signal("end") in self.parts or r.Signal("halt") in self.parts
        text = f"Play ends when {spent} empty" + (", or when a rule ends it." if sooner else ".")
        last = [e for event in events if event.moment == "end" for e in event.every_effect]
        if not any(isinstance(effect, r.MoveCards | r.CaptureCards | r.Ask) for effect in last):
            text += " Cards left on the table go to nobody."
        yield _lead_in("End of the deal", text)
        if len(book.rules_of(r.Scoring)) > 1:
            yield _lead_in("Scoring", "Then all of these are counted, in this order.")

    def _winning(self) -> Iterator[Told]:
        book, side, goal = self.book, self.voice.side, self.book.goal
        extreme = "lowest" if book.lowest_wins else "highest"
        best = f"The {extreme} total wins."
        how = f"The match ends after a deal in which some {side} has reached that total,"
        how += " unless the lead is tied."
        if book.endless:
            text, how = f"The match goes on until a rule ends it. {best}", "Ties stand."
        elif goal and book.target is None:
            text = f"Each {side}'s target is {self.voice.as_a_side().number(goal.number)}."
            text += f" Whoever stands {extreme} against their own target wins."
        elif book.target is not None:
            text = f"Game is {book.target}. {best}"
        else:
            length = counted(book.deals, "deal") if book.deals else "one deal for each player"
            text, how = f"A match is {length}. {best}", "Ties stand."
        if goal and goal.at_once:
            barred = (
                f", {self.voice.as_a_side().proviso(p.Not(goal.unless))}" if goal.unless else ""
            )
            text += f" A {side} that gets there wins on the spot, with nothing more scored{barred}."
        if r.Signal("lose") in self.parts:
            how += f" A {side} that loses the match ends it, and cannot win."
        yield self._fact("Winning", "match", text, "target", "lowest_wins", "endless")
        if book.deals != 1 and book.players != (1,):
            given = any(isinstance(part, r.GiveDeal) for part in self.parts)
            how += " Unless a rule says who deals next, the" if given else " The"
            how += " players deal in turn."
        yield _lead_in("Winning", how)
