"""Running cases against a generated module, each as one example or, for a match, several."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fishbook.dsl.diagnostics import Diagnostic, RulebookError
from fishbook.dsl.model import Example, ExampleStep, Notation, NotationError, Rulebook
from fishbook.dsl.span import Span
from fishbook.harness.cases import (
    Case,
    as_played,
    earlier_revisions,
    has_changed,
    in_words,
    named_revision,
)
from fishbook.harness.verify.examples import Sitting, run_example
from fishbook.harness.verify.shelf import GameUnderTest, Shelf


def run_case(
    shelf: Shelf, case: Case, rulebook: str | None = None, readings: Mapping[str, str] | None = None
) -> list[Diagnostic]:
    """What is wrong with a case or its rulebook, or the first check of it that fails.

    `rulebook` and `readings` stand in if the case names no game.
    """
    if case.rulebook is not None:
        rulebook, readings = case.rulebook, None
    if rulebook is None:
        return [case.fault('this case does not name its "game"')]
    readings = {**(readings or {}), **(case.readings or {})}
    try:
        rules = shelf.game(rulebook, readings, case.carried).rulebook
        readings |= named_revision(case, rules)
        faults = _case_faults(shelf.game(rulebook, readings, case.carried), case)
    except RulebookError as error:
        return [_placed(case, fault) for fault in error.diagnostics]
    for earlier in earlier_revisions(rules, readings) if faults else ():
        with suppress(RulebookError):  # a variant may need the corrected rules
            if not _case_faults(shelf.game(rulebook, readings | earlier, case.carried), case):
                ((name, number),) = earlier.items()
                hint = (
                    f"It passes under the reading {name}={number}, the rules before a correction."
                    f'\nTo keep to those, give it "revision": {number}.'
                )
                faults[0] = replace(faults[0], hint=f"{faults[0].hint}\n{hint}".lstrip())
                break
    if faults and has_changed(case, rules) and not run_case(shelf, as_played(case)):
        hint = (
            f"It passes under the rules that it carries: {case.game} has changed since."
            f'\nTo keep to those, take out "fallback" and give it "game": "{case.fallback}".'
        )
        faults[0] = replace(faults[0], hint=f"{faults[0].hint}\n{hint}".lstrip())
    return faults


class _MatchInPlay(Sitting):
    """Each example is the next deal of one match."""

    _match: Any = None

    def start(self, example: Example) -> Any:
        deck = list(example.deck or ())
        if self._match is None:
            self._match = self.game.module.Match(example.players, deck=deck)
        elif self._match.deal.over:
            self._match.next_deal(deck=deck)
        else:
            raise ValueError("the deal before this one is not over")
        return self._match.deal

    def match(self, deal: Any) -> Any:
        return self._match


def _case_faults(game: GameUnderTest, case: Case) -> list[Diagnostic]:
    sitting = _MatchInPlay(game) if case.deals else Sitting(game)
    try:
        examples = _deal_examples(game.rulebook, case) or [case_example(game.rulebook, case)]
    except RulebookError as error:
        return list(error.diagnostics)
    for example in examples:
        if failure := run_example(game, example, "case", sitting):
            return [replace(failure, source=case.line_at(failure.span))]
    return []


def _deal_examples(rulebook: Rulebook, case: Case) -> list[Example]:
    """One for each of the case's `deals`. Its other checks follow the last."""
    if not case.deals:
        return []
    closing = case_example(rulebook, case)
    examples = []
    for number, deal in enumerate(case.deals, start=1):
        name = f"{case.name}, deal {number}" if case.name else f"deal {number}"
        examples.append(case_example(rulebook, replace(deal, name=name, players=closing.players)))
    return [*examples[:-1], replace(examples[-1], steps=examples[-1].steps + closing.steps)]


def _placed(case: Case, fault: Diagnostic) -> Diagnostic:
    """A fault in naming a game or a reading belongs to the case that names it."""
    if fault.source or fault.span.file == case.file:
        return fault
    key = "readings" if case.readings and "reading" in fault.code else "game"
    return case.fault(fault.message, key, hint=fault.hint)


def case_example(rulebook: Rulebook, case: Case) -> Example:
    """The case as an example of its game. Raises `RulebookError` if its cards make no sense."""
    notation = Notation.of(rulebook)
    players = rulebook.usual_players if case.players is None else case.players
    copies = Counter({face.text: face.copies for face in rulebook.pack})
    faults: list[Diagnostic] = []

    def moves(key: str) -> Iterator[tuple[Span, str]]:
        for index, text in enumerate(getattr(case, key) or ()):
            try:
                move = notation.move(text)
            except NotationError as error:
                faults.append(case.fault(str(error), key, index))
                continue
            taken = move.split()[2 if move.startswith("call ") else 1 :]
            if repeated := [card for card in copies if taken.count(card) > copies[card]]:
                faults.append(case.fault(f"this move names {repeated[0]} too often", key, index))
            yield case.span(key, index), move

    steps = [ExampleStep(span, "play", move) for span, move in moves("play")]
    steps += [ExampleStep(span, "legal", move) for span, move in moves("legal")]
    steps += [ExampleStep(span, "illegal", move) for span, move in moves("illegal")]
    if case.moves is not None:
        steps.append(
            ExampleStep(case.span("moves"), "moves", tuple(move for _, move in moves("moves")))
        )
    for key in ("over", "scores", "totals", "winners"):
        if (wanted := getattr(case, key)) is not None:
            steps.append(ExampleStep(case.span(key), key, wanted))
    deck = None
    if case.position is None and players not in rulebook.players:
        message = f"{rulebook.title} is for {in_words(rulebook.players)} players"
        faults.append(case.fault(message, "players"))
    if case.deck is not None:
        pack = Counter(rulebook.copies(players))
        try:
            deck = notation.cards(case.deck)
            if surplus := Counter(deck) - pack:
                faults.append(case.fault(f"the deck holds {min(surplus)} too often", "deck"))
            elif missing := pack - Counter(deck):
                faults.append(case.fault(f"the deck lacks {' '.join(missing)}", "deck"))
        except NotationError as error:
            faults.append(case.fault(str(error), "deck"))
    if faults:
        raise RulebookError(faults)
    span = case.span("position" if deck is None else "deck")
    return Example(
        case.name or "", span, "", (), case.readings or {}, players, case.position, deck, (*steps,)
    )
