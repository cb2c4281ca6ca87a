"""A game under one choice of readings, as the points that a card-game book would make."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.english import listed
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, Summary, locate, read_citation
from fishbook.dsl.syntax import Statement, tidy_spaces
from fishbook.dsl.tools.explain.meanings import meaning
from fishbook.dsl.tools.explain.page import Gist, Page, Point, Section, sentence
from fishbook.dsl.tools.explain.sayings import checked_part, said_back
from fishbook.dsl.tools.explain.setting import Setting, Told

_SECTIONS: dict[str, Section] = {
    "burial": "Deal", "counter": "Play", "trail": "Play", "take": "Capturing",
    "also_take": "Capturing", "build": "Building", "builds_for": "Building",
    "last_builder_only": "Building", "builds_in_sums": "Building", "ban": "Restrictions",
    "preference": "Restrictions", "compulsion": "Restrictions", "closing": "Scoring",
    "term": "Terms", "call": "Calls", "variable": "Play", "zone": "Play", "may_call": "Calls",
    "call_ban": "Calls", "duty": "Restrictions", "face_down": "Play", "unbound": "Building",
    "teams": "Players", "named_teams": "Players", "own_piles": "Players", "leader_deals": "Deal",
    "refill": "Deal", "as_they_lie": "Play", "endless": "Winning", "wild": "Cards",
    "attribute": "Cards", "ranking": "Cards", "describing": "Cards",
}  # fmt: skip
"""Where each kind of rule is told."""
_MOMENTS: dict[str, Section] = {
    "before deal": "Deal", "before hands": "Deal", "opening": "Deal", "dealt": "Deal",
    "turn": "During play", "move": "During play", "call": "Calls",
    "after turn": "During play", "end": "End of the deal", "after scoring": "Scoring",
}  # fmt: skip
_SETTINGS: dict[str, Section] = {
    "players": "Players", "dealing": "Deal", "table_is_stack": "Play", "piles_are_stacks": "Play",
    "target": "Winning", "lowest_wins": "Winning",
}  # fmt: skip
_IN_ORDER = (r.Preference, r.AlsoTake, r.Duty, r.MayCall)
_NO_REASON = "the source does not say so"


def explain(
    rulebook: str,
    readings: Mapping[str, str],
    text: str | None = None,
    carried: Mapping[str, str] | None = None,
) -> Page:
    """Every point, unabridged, of a game named as for `load_rulebook`. Raises `RulebookError`."""
    return account_of(Checked(locate(rulebook), text, carried=carried), readings)


def account_of(checked: Checked, readings: Mapping[str, str]) -> Page:
    """As `explain`, for a rulebook that has been read already."""
    return _Account(*checked.worded_for(readings)).page()


def _section(entry: Entry) -> Section:
    if entry.tree and entry.kind == "event":
        return _MOMENTS[entry.tree.children[0].kind.replace("called", "call").replace("_", " ")]
    return _SECTIONS.get(entry.kind) or _SETTINGS.get(entry.kind, "Cards")


def _reason(statement: Statement) -> tuple[str, ...]:
    with suppress(Fault):
        if (why := read_citation(statement).inferred) is not None:
            return (why or _NO_REASON,)
    return ()


def _terms_in(whole: object) -> set[str]:
    terms = (p.CardsTerm, p.NumberTerm, p.ConditionTerm)
    return {part.name for part in p.parts(whole) if isinstance(part, terms)}


def _prominence(entry: Entry, named: tuple[Entry, ...]) -> tuple[bool, int]:
    """A sentence stands in the place of the first rule named that declares nothing."""
    return entry.word is not None, named.index(entry)


class _Account:
    def __init__(self, checked: Checked, readings: Mapping[str, str]) -> None:
        self.book = checked.rulebook(readings)
        self.game = checked.game(self.book.chosen)
        self.names, self.layers = self.game.names, self.game.names.layers
        self.entries = [
            entry
            for entry in self.names.rules.entries
            if entry.kind != "law" and entry.source is not self.layers.bookkeeping
        ]
        self.summaries = checked.summaries
        self.statements = [s for each in self.layers.sources for s in each.document.content]
        self.choices: dict[str, Statement] = {}
        for name, reading in self.layers.readings.items():
            spot = reading.choices[self.book.chosen[name]]
            for line in (s for s in self.statements if s.kind == "reading" and s.whole == spot):
                self.choices[f"{name}={self.book.chosen[name]}"] = line

    def page(self) -> Page:
        book, forebears = self.book, self.layers.sources[-2:0:-1]
        games = [each.title for each in forebears if not each.is_common]
        preface = [f"A variant of {', itself a variant of '.join(games)}."] if games else []
        if families := [each.title for each in forebears if each.is_common]:
            preface.append(f"It follows the rules common to {listed(families, 'and')}.")
        about = book.background
        if about.other_names:
            preface.append(f"Also called {listed(about.other_names)}.")
        if about.countries:
            preface.append(f"Played in {listed(about.countries, 'and')}.")
        if about.attested in ("partly", "thinly"):
            doubt = f"It is only {about.attested} attested, {about.evidence}"
            preface.append(sentence(doubt.rstrip(", ")))
        if book.source:
            preface.append(sentence(f"Source: {book.source}"))
        setting = Setting(book, self.game)
        rules = list(self._rules())
        early = [each for each in rules if self._precedes_the_deal(each.entries[0])]
        later = [each for each in rules if each not in early]
        told = [*early, *setting.opening(), *later, *setting.closing()]
        points = [*self._points(told), *self._dropped(), *self._readings()]
        for omission in map(sentence, book.omissions):
            points.append(Point("Left out", omission, meaning=omission))
        return Page(book.title, tuple(preface), tuple(points))

    def _points(self, told: list[Told]) -> Iterator[Point]:
        gists: dict[int, Gist] = {}
        for summary in filter(self._stands, reversed(self.summaries)):
            named = summary.entries
            group = [
                at for at, each in enumerate(told) if each.entries and {*each.entries} <= {*named}
            ]
            if group and gists.keys().isdisjoint(group):
                first = min(group, key=lambda at: _prominence(told[at].entries[0], named))
                gist = Gist(sentence(summary.text), len(group), told[first].point.topic)
                gists |= dict.fromkeys(group, gist)
        for at, (point, entries) in enumerate(told):
            inferred = tuple(why for entry in entries for why in self._inferred(entry))
            written = tuple(tidy_spaces(entry.written.body) for entry in entries)
            yield replace(point, inferred=inferred, written=written, gist=gists.get(at))

    def _stands(self, summary: Summary) -> bool:
        """Whether its rules, and the terms that they use, are still those it was written for."""
        if summary.reading not in (None, *self.choices):
            return False
        used = _terms_in(tuple(checked_part(self.game, entry) for entry in summary.entries))
        return {*summary.entries} <= {*self.entries} and not any(
            entry.level > summary.level
            or (entry.reading not in (None, summary.reading) and entry not in summary.entries)
            for entry in self.entries
            if entry.kind == "term" and self.names.origins[entry].name in used
        )

    def _inferred(self, entry: Entry) -> tuple[str, ...]:
        """A rule with no citation of its own has that of its reading."""
        opening = self.choices.get(entry.reading or "")
        return _reason(opening if opening and not entry.statement.citation else entry.statement)

    def _rules(self) -> Iterator[Told]:
        book = self.book
        settings = (book.dealing, book.refill, book.goal, book.sums_condition)
        used = _terms_in((book.rules, book.calls, settings))
        ordered = set(_ordered_moments(book.rules_of(r.Event)))
        for entry in sorted(self.entries, key=self._rank):
            rule, name = checked_part(self.game, entry), self.names.origins[entry].name
            word = name if entry.kind == "term" else ""
            if rule is None or (word and word not in used):
                continue
            sequence = ""
            if isinstance(rule, r.Event) and rule.moment in ordered:
                sequence = rule.moment
            elif isinstance(rule, r.Scoring) and self._scores_in_order():
                sequence = "closing"
            elif isinstance(rule, _IN_ORDER) or getattr(rule, "instead", False):
                sequence = entry.kind
            terms: set[str] = set()
            text = said_back(self.game, entry, terms)
            label = name if entry.statement.label and not entry.word else ""
            topic = f"{entry.kind} {entry.word.text}" if entry.word else f"rule {name}"
            point = Point(_section(entry), text, label, topic, meaning(self.game, entry))
            point = replace(point, sequence=sequence, terms=frozenset(terms), defines=word)
            yield Told(point, (entry,))

    def _precedes_the_deal(self, entry: Entry) -> bool:
        rule = self.game.rules.get(entry)
        return isinstance(rule, r.Event) and rule.moment.startswith("before")

    def _scores_in_order(self) -> bool:
        goal = self.book.goal
        return bool(goal and goal.at_once) or _looks_at_the_score(self.book.rules_of(r.Scoring))

    def _rank(self, entry: Entry) -> int:
        """Within a section, rules are told in the order in which they come to bear."""
        rule = self.game.rules.get(entry)
        if isinstance(rule, r.Event):
            return 1 + [*_MOMENTS].index(rule.moment)
        later = ("also_take", "preference", "compulsion", "duty", "counter", "variable", "zone")
        return 1 + later.index(entry.kind) if entry.kind in later else 0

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
                    text = sentence(f"Not played here: {tidy_spaces(entry.written.text)}")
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
        effects = [effect for event in fellows for effect in event.every_effect]
        only_score = all(
            isinstance(effect, r.Score | r.Deduct | r.Collect | r.Pay) for effect in effects
        )
        if not only_score or _looks_at_the_score(fellows):
            yield moment


def _looks_at_the_score(rules: tuple[r.Rule, ...]) -> bool:
    return any(isinstance(part, p.Points) or part == "winner" for part in p.parts(rules))
