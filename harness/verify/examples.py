"""Running worked examples and cases against a generated module."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from fishbook.dsl.diagnostics import Diagnostic, RulebookError
from fishbook.dsl.model import Example, ExampleStep, Notation, NotationError, Rulebook
from fishbook.dsl.span import Span
from fishbook.harness.cases import (
    Case,
    describe,
    earlier_revisions,
    in_words,
    indented,
    line_name,
    list_moves,
    named_revision,
)
from fishbook.harness.verify.shelf import GameUnderTest, Shelf

_WHEN_LEFT_OUT = {"aside": "", "hidden": "", "shown": "", "turned": ""}


class Miss(NamedTuple):
    expected: str
    found: str


def run_example(game: GameUnderTest, example: Example, what: str = "example") -> Diagnostic | None:
    """The first line of the example that does not hold. `game` is under the example's readings."""
    module = game.module

    def failure(span: Span, miss: Miss, position: Mapping[str, Any] | None) -> Diagnostic:
        found = miss.found.replace("\n", "\n          ")
        lines = [f"expected: {miss.expected}", f"found:    {found}"]
        if position:
            lines += ["in this position:", *indented(describe(position))]
        title = f'the {what} "{example.name}"' if example.name else f"this {what}"
        return Diagnostic(span, f"{title} fails", "\n".join(lines), f"failed-{what}")

    try:
        if example.position is not None:
            deal = module.Deal.from_position(example.position)
        else:
            deal = module.Deal(example.players, deck=list(example.deck or ()))
    except module.RulesError as error:
        return failure(example.span, Miss("play can start", str(error)), error.position)
    except ValueError as error:
        if example.position is not None:
            message = f"this {what} cannot start: {error}"
            return Diagnostic(example.span, message, code=f"bad-{what}")
        others = [step for step in example.steps if (step.kind, step.value) != ("thrown in", True)]
        if others or not example.steps:
            span = others[0].span if others else example.span
            return failure(span, Miss("the deal stands", str(error)), None)
        return None
    for step in example.steps:
        before = deal.position()
        try:
            miss = _take_step(game, deal, step)
        except module.RulesError as error:
            miss = Miss("play can go on", str(error))
        if miss:
            return failure(step.span, miss, before)
    return None


def _take_step(game: GameUnderTest, deal: Any, step: ExampleStep) -> Miss | None:
    wanted = step.value
    match step.kind:
        case "play":
            return _try_move(game, deal, wanted, legal=True)
        case "legal" | "illegal":
            return _try_move(game, deal.copy(), wanted, legal=step.kind == "legal")
        case "moves":
            return _compare_moves(game, deal, wanted)
        case "scores":
            miss = _compare("scores are", list(wanted), list(deal.scores()))
            return miss and Miss(miss.expected, miss.found + _itemised(deal.score_sheet()))
        case "sheet":
            name, numbers = wanted
            given = [sheet.get(name, 0) for sheet in deal.score_sheet()]
            return _compare(f"{name} scores", list(numbers), given)
        case "over":
            return _compare_state("the deal is", "over", wanted, deal.over)
        case "cannot play":
            allowed = wanted in game.module.PLAYERS
            return Miss(f"{wanted} cannot play", f"{wanted} can play") if allowed else None
        case "thrown in":
            return _compare_state("the deal is", "thrown in", wanted, False)
        case "match over":
            return _compare_state("the match is", "over", wanted, bool(match_winners(game, deal)))
        case "winners":
            return _compare("winners are", sorted(wanted), match_winners(game, deal))
        case "position":
            return _compare_place(game.rulebook, deal.position(), *wanted)
        case "sees" | "does not see":
            seat, cards = wanted
            seen = cards_in(deal.view(seat))
            sees = step.kind == "sees"
            wrong = [card for card in _words(cards) if (card in seen) != sees]
            if not wrong:
                return None
            expected = f"seat {seat} {step.kind} {' '.join(_words(cards))}"
            return Miss(expected, f"it {'does not see' if sees else 'sees'} {' '.join(wrong)}")


def match_winners(game: GameUnderTest, deal: Any) -> list[int]:
    """The winners of a match whose first deal this is; none if it goes on."""
    if not deal.over:
        return []
    return list(deal._match_winners(deal._match_scores(), 1))


def _on_offer(game: GameUnderTest, deal: Any) -> list[str]:
    return [game.reference.pack.notation.move(str(move)) for move in deal.legal_moves()]


def _try_move(game: GameUnderTest, deal: Any, move: str, legal: bool) -> Miss | None:
    """Both the list of moves and `play` must give the verdict."""
    expected = f"{move} is {'legal' if legal else 'illegal'}"
    offered = None
    with suppress(game.module.RulesError):  # there may be too many to list, or none
        offered = _on_offer(game, deal)
    try:
        deal.play(move)
        refusal = None
    except game.module.IllegalMove as error:
        refusal = str(error)
    if offered is None:
        found = refusal or "it is legal"
        return None if legal == (refusal is None) else Miss(expected, found)
    if (move in offered) == (refusal is None) == legal:
        return None
    if move in offered and refusal is not None:
        return Miss(expected, f"it is among the legal moves, yet `play` refuses it: {refusal}")
    if move not in offered and refusal is None:
        return Miss(expected, "it is not among the legal moves, yet `play` accepts it")
    if legal:
        return Miss(expected, f"{refusal}\nthe moves are {list_moves(offered)}")
    return Miss(expected, "it is legal")


def _compare_moves(game: GameUnderTest, deal: Any, wanted: tuple[str, ...]) -> Miss | None:
    offered = _on_offer(game, deal)
    lines = [f"moves are {list_moves(offered)}"]
    if missing := sorted(set(wanted) - set(offered)):
        lines.append(f"missing: {list_moves(missing)}")
    if extra := sorted((Counter(offered) - Counter(set(wanted))).elements()):
        lines.append(f"extra: {list_moves(extra)}")
    if not missing and not extra:
        return None
    return Miss(f"moves are {list_moves(wanted)}", "\n".join(lines))


def _compare(words: str, wanted: Any, given: Any) -> Miss | None:
    if wanted == given:
        return None
    return Miss(f"{words} {in_words(wanted)}", f"{words} {in_words(given)}")


def _compare_state(words: str, state: str, wanted: bool, given: bool) -> Miss | None:
    return _compare(words, "not " * (not wanted) + state, "not " * (not given) + state)


def _itemised(sheets: list[dict[str, int]]) -> str:
    names = dict.fromkeys(name for sheet in sheets for name in sheet)
    return "".join(
        f"\n{name} scores {in_words([sheet.get(name, 0) for sheet in sheets])}" for name in names
    )


def _compare_place(
    rulebook: Rulebook, position: Mapping[str, Any], key: Any, wanted: Any
) -> Miss | None:
    if isinstance(key, tuple):
        return _compare(f"counter {key[1]} is", _listed(wanted), position["counters"][key[1]])
    words = f"{line_name(key)} {'are' if key in ('hands', 'piles', 'totals') else 'is'}"
    sides = len(position["points"])
    given = {**_WHEN_LEFT_OUT, "totals": [0] * sides, **position}
    if key not in given:
        return Miss(
            f"{words} {in_words(wanted)}", "no rule of this game needs it, so it is not kept"
        )
    wanted, found = _listed(wanted), given[key]
    if key == "piles":
        wanted, found = (piles_by_side(rulebook, piles, sides) for piles in (wanted, found))
    return _compare(words, *("" if each is None else each for each in (wanted, found)))


def piles_by_side(rulebook: Rulebook, piles: list[str], sides: int) -> list[str]:
    order = {face.text: index for index, face in enumerate(rulebook.pack)}
    joined = [" ".join(piles[side::sides]).split() for side in range(sides)]
    if not rulebook.piles_are_stacks:
        joined = [sorted(pile, key=lambda card: order.get(card, len(order))) for pile in joined]
    return [" ".join(pile) for pile in joined]


def _listed(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value


def _words(cards: Any) -> list[str]:
    return cards.split() if isinstance(cards, str) else list(cards)


def cards_in(position: Mapping[str, Any]) -> list[str]:
    """Every card that has a place in a position or a view."""
    places = [*position["hands"], *position.get("piles", ())]
    places += [build["cards"] for build in position.get("builds", ())]
    places += [position.get(key) or "" for key in ("table", "stock", "aside", "turned")]
    return " ".join(places).split()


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
        rules = shelf.game(rulebook, readings).rulebook
        readings |= named_revision(case, rules)
        faults = _case_faults(shelf.game(rulebook, readings), case)
    except RulebookError as error:
        return [_placed(case, fault) for fault in error.diagnostics]
    for earlier in earlier_revisions(rules, readings) if faults else ():
        with suppress(RulebookError):  # a variant may need the corrected rules
            if not _case_faults(shelf.game(rulebook, readings | earlier), case):
                ((name, number),) = earlier.items()
                hint = (
                    f"It passes under the reading {name}={number}, the rules before a correction."
                    f'\nTo keep to those, give it "revision": {number}.'
                )
                faults[0] = replace(faults[0], hint=f"{faults[0].hint}\n{hint}".lstrip())
                break
    return faults


def _case_faults(game: GameUnderTest, case: Case) -> list[Diagnostic]:
    try:
        failure = run_example(game, case_example(game.rulebook, case), "case")
    except RulebookError as error:
        return list(error.diagnostics)
    return [replace(failure, source=case.line_at(failure.span))] if failure else []


def _placed(case: Case, fault: Diagnostic) -> Diagnostic:
    """A fault in naming a game or a reading belongs to the case that names it."""
    if fault.source or fault.span.file == case.file:
        return fault
    key = "readings" if case.readings and "reading" in fault.code else "game"
    return case.fault(fault.message, key, hint=fault.hint)


def case_example(rulebook: Rulebook, case: Case) -> Example:
    """The case as an example of its game. Raises `RulebookError` if its cards make no sense."""
    notation = Notation(rulebook.pack)
    pack = Counter({face.text: face.copies for face in rulebook.pack})
    faults: list[Diagnostic] = []

    def moves(key: str) -> Iterator[tuple[Span, str]]:
        for index, text in enumerate(getattr(case, key) or ()):
            try:
                move = notation.move(text)
            except NotationError as error:
                faults.append(case.fault(str(error), key, index))
                continue
            taken = move.split()[1:]
            if repeated := [card for card in pack if taken.count(card) > pack[card]]:
                faults.append(case.fault(f"this move names {repeated[0]} too often", key, index))
            yield case.span(key, index), move

    steps = [ExampleStep(span, "play", move) for span, move in moves("play")]
    steps += [ExampleStep(span, "legal", move) for span, move in moves("legal")]
    steps += [ExampleStep(span, "illegal", move) for span, move in moves("illegal")]
    if case.moves is not None:
        steps.append(
            ExampleStep(case.span("moves"), "moves", tuple(move for _, move in moves("moves")))
        )
    if case.over is not None:
        steps.append(ExampleStep(case.span("over"), "over", case.over))
    if case.scores is not None:
        steps.append(ExampleStep(case.span("scores"), "scores", case.scores))
    players = rulebook.usual_players if case.players is None else case.players
    deck = None
    if case.deck is not None:
        if players not in rulebook.players:
            message = f"{rulebook.title} is for {in_words(rulebook.players)} players"
            faults.append(case.fault(message, "players"))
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
