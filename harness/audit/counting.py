"""How often each rule fires in deals that have been played, by playing them on the reference.

A rule that allows moves fires when one of them is made. One that forbids or outranks moves fires
on each turn when it takes some away. Any other fires each time that it changes something.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import is_bundled
from fishbook.harness.reference import Firing, Reference, ReferenceMatch

_UNTRACED = (r.Unbound, r.BuildsFor)
_NO_CHANGE = ("offered", "added to", "used", "dealt")
_BARRING = ("banned", "outranked")


class FiringCounter:
    def __init__(self, rulebook: Rulebook) -> None:
        self._game = Reference(rulebook)
        self.rules = [
            rule.origin
            for rule in rulebook.rules
            if not isinstance(rule, _UNTRACED) and not _is_bookkeeping(rule.origin)
        ]
        self._throwing_in = {
            event.origin.name
            for event in rulebook.rules_of(r.Event)
            if r.Signal("deal again") in event.every_effect
        }

    def firings(
        self, players: int, deals: Iterable[tuple[Iterable[Sequence[str]], Sequence[str]]]
    ) -> Iterator[Counter[str]]:
        """For each deal of a match, given as its decks up to one that stands, and its moves."""
        trace: list[Firing] = []
        match: ReferenceMatch | None = None
        for decks, moves in deals:
            fired: Counter[str] = Counter()
            for deck in decks:
                trace.clear()
                try:
                    if match:
                        match.next_deal(deck)
                    else:
                        match = ReferenceMatch(self._game, self._game.deal(players, deck, trace))
                    break
                except ValueError:
                    if not (throwers := self._throwing_in.intersection(_changes(trace))):
                        raise
                    fired.update(throwers)
            assert match
            for move in moves:
                match.deal.legal_moves()
                fired += _changes(trace)
                fired.update(_allowing(trace, move))
                trace.clear()
                match.deal.play(move)
            yield fired + _changes(trace)


def _is_bookkeeping(origin: r.Origin) -> bool:
    return origin.game.endswith("-counters") and is_bundled(origin.span.file)


def _changes(trace: Iterable[Firing]) -> Counter[str]:
    """An event counts once each time that it runs, however many of its effects do something."""
    fired: Counter[str] = Counter()
    is_due: dict[str, bool] = {}
    for rule, did, _ in trace:
        if did == "ran":
            is_due[rule] = True
        elif did not in _NO_CHANGE and is_due.get(rule, True):
            fired[rule] += 1
            if rule in is_due or did in _BARRING:
                is_due[rule] = False
    return fired


def _allowing(trace: Iterable[Firing], move: str) -> set[str]:
    """The rules behind a move. A trace has `??` for face-down cards."""
    made = move.split()
    offers = [
        (rule, did, words)
        for rule, did, text in trace
        if did in ("offered", "added to") and (words := text.split())[:2] == made[:2]
        if all(word in made for word in words if word != "??")
    ]
    whole = {(rule, did) for rule, did, words in offers if len(words) == len(made)}
    if whole and all(did == "added to" for _, did in whole):
        whole |= {(rule, did) for rule, did, _ in offers}
    return {rule for rule, _ in whole}
