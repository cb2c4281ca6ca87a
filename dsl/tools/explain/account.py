"""A game under one choice of readings, as the points that a card-game book would make."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.english import counted, listed
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, locate, read_citation
from fishbook.dsl.syntax import ARTICLES, Node, Statement, tidy_spaces
from fishbook.dsl.tools.explain.cards import describe_pack, describe_values
from fishbook.dsl.tools.explain.glosses import asides, gloss
from fishbook.dsl.tools.explain.meanings import meaning
from fishbook.dsl.tools.explain.page import Page, Point, Section, sentence

_SECTIONS: dict[str, Section] = {
    "burial": "Deal", "counter": "Play", "trail": "Play", "take": "Capturing",
    "also_take": "Capturing", "build": "Building", "builds_for": "Building",
    "last_builder_only": "Building", "builds_in_sums": "Building", "ban": "Restrictions",
    "preference": "Restrictions", "compulsion": "Restrictions", "closing": "Scoring",
    "term": "Terms", "call": "Play", "variable": "Play", "zone": "Play", "may_call": "Play",
    "call_ban": "Restrictions", "duty": "Restrictions", "face_down": "Play", "unbound": "Building",
    "teams": "Players", "named_teams": "Players", "own_piles": "Players", "leader_deals": "Deal",
    "refill": "Deal", "as_they_lie": "Play", "endless": "Winning", "wild": "Cards",
    "attribute": "Cards", "ranking": "Cards", "describing": "Cards",
}  # fmt: skip
"""Where each kind of rule is told as it was written. The settings are told from their effect."""
_MOMENTS: dict[str, Section] = {
    "before deal": "Deal", "before hands": "Deal", "opening": "Deal", "dealt": "Deal",
    "turn": "During play", "move": "During play", "call": "During play",
    "after turn": "During play", "end": "End of the deal", "after scoring": "Scoring",
}  # fmt: skip
_SETTINGS: dict[str, Section] = {
    "players": "Players", "dealing": "Deal", "table_is_stack": "Play", "piles_are_stacks": "Play",
    "target": "Winning", "lowest_wins": "Winning",
}  # fmt: skip
_PACK = ("pack_lacks", "pack_has", "suit", "rank", "card")
_NO_REASON = "the source does not say so"


def explain(rulebook: str, readings: Mapping[str, str]) -> Page:
    """Raises `RulebookError`."""
    return _Account(Checked(locate(rulebook)), readings).page()


def _section(entry: Entry) -> Section:
    if entry.tree and entry.kind == "event":
        return _MOMENTS[entry.tree.children[0].kind.replace("called", "call").replace("_", " ")]
    return _SECTIONS.get(entry.kind) or _SETTINGS.get(entry.kind, "Cards")


def _reason(statement: Statement) -> tuple[str, ...]:
    with suppress(Fault):
        if (why := read_citation(statement).inferred) is not None:
            return (why or _NO_REASON,)
    return ()


def _fact(section: Section, topic: str, text: str, inferred: Iterable[str] = ()) -> Point:
    return Point(section, text, topic=topic, meaning=text, inferred=tuple(inferred))


def _phrase(entry: Entry, node: Node) -> str:
    """A phrase as written, with its article and without its brackets."""
    node = node.children[0] if node.kind == "brackets" else node
    before = entry.statement.text[: node.start].split()[-1].lstrip("(").lower()
    return (f"{before} " if before in ARTICLES else "") + entry.text(node)


class _Account:
    def __init__(self, checked: Checked, readings: Mapping[str, str]) -> None:
        self.book = checked.rulebook(readings)
        self.game = checked.game(self.book.chosen)
        self.names, self.layers = self.game.names, self.game.names.layers
        self.entries = [entry for entry in self.names.rules.entries if entry.kind != "law"]
        self.parts = list(p.parts((*self.book.rules, self.book.dealing)))
        self.statements = [s for each in self.layers.sources for s in each.document.content]
        self.choices: dict[str, Statement] = {}
        for name, reading in self.layers.readings.items():
            spot = reading.choices[self.book.chosen[name]]
            line = next(s for s in self.statements if s.kind == "reading" and s.whole == spot)
            self.choices[f"{name}={self.book.chosen[name]}"] = line
        self.builds = bool(self.book.rules_of(r.Build))
        self.side = "side" if self.book.partnerships and 4 in self.book.players else "player"

    def page(self) -> Page:
        book, forebears = self.book, self.layers.sources[-2:0:-1]
        games = [each.title for each in forebears if not each.is_common]
        preface = [f"A variant of {', itself a variant of '.join(games)}."] if games else []
        if families := [each.title for each in forebears if each.is_common]:
            preface.append(f"It follows the rules common to {listed(families, 'and')}.")
        if book.source:
            preface.append(sentence(f"Source: {book.source}"))
        points = [
            *self._players(), *self._cards(), *self._rules(early=True), *self._deal(),
            *self._play(), *self._building(), *self._ending(), *self._rules(early=False),
            *self._winning(), *self._dropped(), *self._readings(),
            *(_fact("Left out", "", sentence(text)) for text in book.omissions),
            *(Point("Terms", text, topic=word) for word, text in asides(self.parts, book)),
        ]  # fmt: skip
        return Page(book.title, tuple(preface), tuple(points))

    def _inferred(self, entry: Entry) -> tuple[str, ...]:
        """A rule with no citation of its own has that of its reading."""
        opening = self.choices.get(entry.reading or "")
        return _reason(opening if opening and not entry.statement.citation else entry.statement)

    def _reasons(self, *kinds: str) -> list[str]:
        return [why for entry, _ in self.names.of_kind(*kinds) for why in self._inferred(entry)]

    def _players(self) -> Iterator[Point]:
        counts = self.book.players
        in_a_row = len(counts) > 3 and counts[-1] - counts[0] == len(counts) - 1
        text = f"{f'{counts[0]} to {counts[-1]}' if in_a_row else listed(counts)} play"
        if self.book.usual_players != counts[0]:
            text += f", usually {self.book.usual_players}"
        if self.side == "side":
            text += ". Four play as two sides, partners sitting opposite"
            text += "" if self.book.own_piles else " and sharing a pile"
        elif counts[-1] > 2:
            text += ", each alone"
        yield _fact("Players", "players", f"{text}.", self._reasons("players"))

    def _cards(self) -> Iterator[Point]:
        pack, tables = self.book.pack, self.book.values
        yield _fact("Cards", "pack", describe_pack(pack), self._reasons(*_PACK))
        reasons: dict[str, list[str]] = {}
        for entry, tree in self.names.of_kind("counting"):
            table = p.PLAYING_VALUE if tree.find("when_played") else p.VALUE
            if towards := tree.find("towards"):
                table = self.layers.vocabulary.scales[towards.children[0].value].text
            reasons.setdefault(table, []).extend(self._inferred(entry))
        used = {getattr(part, "table", None) or getattr(part, "by", None) for part in self.parts}
        totals = any(take.total for take in self.book.rules_of(r.Take))
        if self.builds or totals or p.OfItsValue() in self.parts:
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
            if faces and table in used:
                text = sentence(lead + describe_values(faces, pack, values))
                yield _fact("Cards", f"table {table}", text, reasons.get(table, ()))

    def _deal(self) -> Iterator[Point]:
        entry, tree = next(self.names.of_kind("dealing"))
        hand, table = self.book.dealing.hand, self.book.dealing.table
        opening = tree.find("opening_table")
        if opening and opening is tree.children[0]:
            text = f"Deal {_phrase(entry, opening.children[0])} to the table"
        elif isinstance(hand, p.Constant) and isinstance(table, p.Constant):
            text = f"Deal {counted(hand.number, 'card')} to each player"
            text += f" and {table.number or 'none'} to the table"
        else:
            text = f"Cards dealt to each player: {_phrase(entry, tree.children[0])}. To the table: "
            text += _phrase(entry, opening.children[0]) if opening else "none"
        yield _fact("Deal", "deal", f"{text}.", self._inferred(entry))
        if self.book.dealing.once:
            text = "Hands are dealt only once. Any cards left over are the stock."
        else:
            text = "The rest is the stock. Whenever all hands are empty, deal new hands from it."
        yield _fact("Deal", "refill", text)
        if not self.book.dealing.once and not self._comes_out_even():
            text = "A stock too short for that is shared equally; its odd cards go to the table."
            yield Point("Deal", text)

    def _comes_out_even(self) -> bool:
        """Whether the stock is sure to be enough for each refill."""
        hand, table = self.book.dealing.hand, self.book.dealing.table
        if not (isinstance(hand, p.Constant) and isinstance(table, p.Constant)):
            return False
        if any(isinstance(part, r.Draw) or part == r.Signal("turn up") for part in self.parts):
            return False
        cards = sum(face.copies for face in self.book.pack) - table.number
        return all(cards % (hand.number * players) == 0 for players in self.book.players)

    def _play(self) -> Iterator[Point]:
        book = self.book
        kinds = {"capture": r.Take, "build": r.Build, "trail": r.Trail}
        moves = [f"to {verb}" for verb, kind in kinds.items() if book.rules_of(kind)]
        text = "The dealer" if book.leader_deals else "The player after the dealer"
        text += " leads. In turn, each plays one card from the hand"
        text += f": {listed(moves)}." if moves else "."
        yield Point("Play", f'{text} In the rules below, "it" is the card played.')
        if book.table_is_stack:
            text = "The cards on the table are kept in one stack, each new card on top."
            yield _fact("Play", "table stack", text, self._reasons("table_is_stack"))
        if book.piles_are_stacks:
            text = "Each pile is kept as a stack, with the capturing card on top."
            yield _fact("Play", "pile stack", text, self._reasons("piles_are_stacks"))
        if takes := book.rules_of(r.Take):
            text = "A card that captures goes to the player's pile, with the cards that it takes."
            if any(take.groups for take in takes):
                text += " A group is one or more cards."
            if len(takes) > 1:
                text += " A capture follows just one of these rules."
            if sum(take.instead for take in takes) > 1:
                text += ' Of two rules that say "instead", the later comes first.'
            yield Point("Capturing", text)

    def _building(self) -> Iterator[Point]:
        if not self.builds:
            return
        text = "A build is a heap of table cards with a named value; other table cards are loose."
        text += " It is captured whole, as one group of that value"
        text += "." if self.book.builds_in_sums else ", and never as part of a larger sum."
        if any(isinstance(part, p.Bound) for part in self.parts):
            whoever = "everyone who has played on it since its value was last set"
            text += "" if self.book.last_builder_only else f" It binds {whoever}."
        yield Point("Building", text)

    def _ending(self) -> Iterator[Point]:
        events = self.book.rules_of(r.Event)
        spent = "the hands are" if self.book.dealing.once else "the hands and the stock are"
        sooner = any(r.Signal("end") in event.effects for event in events)
        text = f"Play ends when {spent} empty" + (", or when a rule ends it." if sooner else ".")
        last = [effect for event in events if event.moment == "end" for effect in event.effects]
        if not any(isinstance(effect, r.MoveCards | r.CaptureCards) for effect in last):
            text += " Cards left on the table go to nobody."
        yield Point("End of the deal", text)
        if self.book.rules_of(r.Scoring):
            text = f"Each {self.side} then scores for the cards in their pile."
            yield Point("Scoring", text)

    def _rules(self, early: bool) -> Iterator[Point]:
        """Those that are `early` come to bear before the first cards are dealt."""
        terms = (p.CardsTerm, p.NumberTerm, p.ConditionTerm)
        used = {part.name for part in self.parts if isinstance(part, terms)}
        ordered = set(_ordered_moments(self.book.rules_of(r.Event)))
        told = [e for e in self.entries if e.kind in _SECTIONS or e.kind == "event"]
        for entry in sorted(told, key=self._rank):
            rule, name = self.game.rules.get(entry), self.names.origins[entry].name
            if entry.kind == "term" and name not in used:
                continue
            if early != (isinstance(rule, r.Event) and rule.moment.startswith("before")):
                continue
            sequence = ""
            if isinstance(rule, r.Event) and rule.moment in ordered:
                sequence = rule.moment
            elif isinstance(rule, r.Scoring) and _looks_at_the_score(self.book.rules_of(r.Scoring)):
                sequence = "closing"
            elif isinstance(rule, r.Preference | r.AlsoTake) or getattr(rule, "instead", False):
                sequence = entry.kind
            yield Point(
                _section(entry),
                f"{sentence(tidy_spaces(entry.statement.text))} {gloss(entry, rule)}".strip(),
                name if entry.statement.label and not entry.word else "",
                f"rule {name}",
                meaning(self.game, entry),
                sequence,
                self._inferred(entry),
            )

    def _rank(self, entry: Entry) -> int:
        """Within a section, rules are told in the order in which they come to bear."""
        rule = self.game.rules.get(entry)
        if isinstance(rule, r.Event):
            return 1 + [*_MOMENTS].index(rule.moment)
        later = ("also_take", "preference", "compulsion", "counter")
        return 1 + later.index(entry.kind) if entry.kind in later else 0

    def _winning(self) -> Iterator[Point]:
        book = self.book
        best = "lowest" if book.lowest_wins else "highest"
        effects = [each for event in book.rules_of(r.Event) for each in event.every_effect]
        dealing = "" if book.deals == 1 else " The players deal in turn."
        if any(isinstance(each, r.GiveDeal) for each in effects):
            dealing = " The players deal in turn, unless a rule gives the deal to someone."
        if book.endless:
            text = f"It goes on until a rule ends it, and then the {best} total wins."
            how = "Ties stand."
            if r.Signal("lose") in effects:
                how = f"A {self.side} that loses the match ends it too, and cannot win. {how}"
        elif book.target is not None:
            text = f"Game is {book.target}. The {best} total wins."
            how = f"The match ends after a deal in which some {self.side} has reached that total,"
            how += " unless the lead is tied."
        else:
            length = counted(book.deals, "deal") if book.deals else "one deal for each player"
            text, how = f"A match is {length}. The {best} total wins.", "Ties stand."
        yield _fact("Winning", "match", text, self._reasons("target", "lowest_wins"))
        yield Point("Winning", how + dealing)

    def _dropped(self) -> Iterator[Point]:
        """That a rule does not apply may be inferred too."""
        standing = {handle for entry in self.entries for handle in entry.handles}
        lines = [s for top in self.statements for s in (top, *top.content) if s.kind == "drop"]
        chosen = (None, *self.choices)
        earlier = {h: e for e in self.layers.entries if e.reading in chosen for h in e.handles}
        told = set()
        for handle, spot in self.names.rules.dropped.items():
            entry = earlier.get(handle) or self.layers.names[handle]
            if handle in standing or entry in told:
                continue
            told.add(entry)
            for line in lines:
                numbers = [each.number for each in line.lines]
                if line.file == spot.span.file and spot.span.line in numbers and _reason(line):
                    text = sentence(f"Not played here: {tidy_spaces(entry.statement.text)}")
                    yield Point(_section(entry), text, inferred=_reason(line))

    def _readings(self) -> Iterator[Point]:
        for name, choices in self.book.advertised.items():
            choice = self.book.chosen[name]
            others = [f"{name}={each}" for each in choices if each != choice]
            text = f"These rules follow {name}={choice}"
            text += f", rather than {listed(others)}." if others else "."
            yield Point("Readings", text, inferred=_reason(self.choices[f"{name}={choice}"]))


def _ordered_moments(events: Sequence[r.Event]) -> Iterator[str]:
    """Events that only score may come in any order, unless one of them looks at the score."""
    for moment in {event.moment for event in events}:
        fellows = tuple(event for event in events if event.moment == moment)
        effects = [effect for event in fellows for effect in event.effects]
        only_score = all(
            isinstance(effect, r.Score | r.Deduct | r.Collect | r.Pay) for effect in effects
        )
        if not only_score or _looks_at_the_score(fellows):
            yield moment


def _looks_at_the_score(rules: tuple[r.Rule, ...]) -> bool:
    return any(isinstance(part, p.Points) for part in p.parts(rules))
