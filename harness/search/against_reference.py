"""Playing a generated module against the reference interpreter, move by move."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from traceback import walk_tb
from typing import Any

from fishbook.dsl.diagnostics import Diagnostic
from fishbook.harness.cases import (
    OUR_FAULT,
    Case,
    case_lines,
    case_steps,
    departures,
    indented,
    is_usual,
)
from fishbook.harness.reference import (
    UNSEEN,
    Crowded,
    Position,
    ReferenceDeal,
    ReferenceMatch,
    RulesError,
)
from fishbook.harness.search import chance
from fishbook.harness.search.near_misses import near_miss
from fishbook.harness.search.shrink import shrink
from fishbook.harness.verify import GameUnderTest, cards_in, whole_piles

_KEPT_IF_NEEDED = ("round", "previous", "ready", "left", "steps")
_IN_PLAY_ONLY = ("turn", "next", "ready", "steps")
_JUDGING = "whether `play` takes a text"
_NEAR_MISSES = 4
_DESCRIBED = 4
_POSITION_MOVES = 5
_TRIED_PER_STEP = 25

Chooser = Callable[[Sequence[str]], str | None]


@dataclass
class Disagreement(Exception):
    about: str
    module: object
    reference: object


@dataclass
class Walk:
    """How far a case was played, and where the two programs parted, if they did."""

    case: Case
    work: int = 1
    disagreement: Disagreement | None = None


def lockstep(game: GameUnderTest, rng: Random, budget: int) -> Iterator[Walk]:
    """Walks a deal at each player count, then deals and built positions until the budget is spent.

    A move costs 1, and more when many are on offer. Ends with the first disagreement, shrunk.
    """
    rulebook = game.rulebook
    positions = chance.Positions([rulebook])
    due = list(rulebook.players)
    while due or budget > 0:
        if due or rng.random() < 0.03:
            players = due.pop() if due else rng.choice(rulebook.players)
            start = Case(players=players, deck=" ".join(chance.deck(rng, rulebook, players)))
        else:
            start = Case(position=positions.build(rng))
        length = 2 * len(game.reference.pack.cards) if start.deck else _POSITION_MOVES
        length *= 2 if rulebook.calls else 1
        walked = walk(game, start, _wanderer(rng, length), rng)
        budget -= walked.work
        if walked.disagreement:
            yield _shrunk(game, walked, positions)
            return
        if start.players and not walked.case.play and budget > 0:
            due.append(start.players)  # it was thrown in
        yield walked


def _wanderer(rng: Random, length: int) -> Chooser:
    eager = iter([rng.random() < 0.5 for _ in range(length)])
    return lambda moves: (
        None if (how := next(eager, None)) is None else chance.choose(rng, moves, how)
    )


def replay(game: GameUnderTest, case: Case, near_misses: int = _NEAR_MISSES) -> Walk:
    """Walks the case's own moves, as far as they are legal."""
    script = iter(case.play or ())

    def follow(moves: Sequence[str]) -> str | None:
        return move if (move := next(script, None)) in moves else None

    return walk(game, case, follow, Random(0), near_misses)


def _shrunk(game: GameUnderTest, found: Walk, positions: chance.Positions) -> Walk:
    assert found.disagreement
    about = found.disagreement.about
    near_misses = 150 if about == _JUDGING else 1

    def shows(case: Case) -> Case | None:
        again = replay(game, case, near_misses)
        return again.case if again.disagreement and again.disagreement.about == about else None

    def stages(case: Case) -> list[Position]:
        return [positions.shared(each) or each for each in game.reference.stages(case)]

    smallest = replay(game, shrink(found.case, shows, stages, attempts=200), near_misses)
    return smallest if smallest.disagreement else found


def walk(
    game: GameUnderTest, start: Case, chooser: Chooser, rng: Random, near_misses: int = _NEAR_MISSES
) -> Walk:
    """Compares the two programs at the start, and after each move that `chooser` gives."""
    walked, offers = Walk(replace(start, play=())), game.reference.offers
    tried_before = offers.tried
    try:
        deal, reference = both(
            "the start", game, lambda case: start_module(game, case), game.reference.start, start
        )
        cards = sorted(cards_in(deal.position()))
        while True:
            position = _compare_states(game, deal, reference)
            agree("the cards in play", sorted(cards_in(position)), cards)
            moves, texts = both("the moves", game, deal.legal_moves, reference.legal_moves)
            _compare_moves(game, moves, texts)
            _compare_tellings(deal, reference, moves)
            resumed = _resume(game, position, moves)
            _try_texts(
                game, deal, reference, {near_miss(reference, rng) for _ in range(near_misses)}
            )
            if not texts or (text := chooser(texts)) is None:
                break
            walked.case = replace(walked.case, play=(*(walked.case.play or ()), text))
            _play(game, deal, resumed, reference, text)
    except Disagreement as disagreement:
        walked.disagreement = disagreement
    except BothStop:
        pass
    except Exception as error:  # a crash is worth a small case too
        crash = f"{type(error).__name__}: {error}"
        outcomes = ("goes on", crash) if _raised_here(error) else (crash, "goes on")
        walked.disagreement = Disagreement("whether it can be played", *outcomes)
    walked.work += len(walked.case.play or ()) + (offers.tried - tried_before) // _TRIED_PER_STEP
    return walked


def _raised_here(error: Exception) -> bool:
    """Whether the harness raised it, and not the module."""
    *_, (frame, _) = walk_tb(error.__traceback__)
    return frame.f_globals.get("__package__") == __package__


class BothStop(Exception):
    """Neither program can go on. If the rules are at fault, the hunt for broken laws says so."""


def start_module(game: GameUnderTest, case: Case) -> Any:
    if case.position is not None:
        return game.module.Deal.from_position(case.position)
    return game.module.Deal(case.players, deck=case.deck)


def both(
    about: str,
    game: GameUnderTest,
    module: Callable[..., Any],
    reference: Callable[..., Any],
    *given: Any,
) -> tuple[Any, Any]:
    """The two answers. If either program refuses, both must."""
    answers: list[Any] = []
    for ask in (module, reference):
        try:
            answers.append(ask(*given))
        except Crowded:
            raise BothStop from None
        except ValueError as error:
            answers.append(error)
    ours, theirs = answers
    if isinstance(ours, game.module.RulesError) and not isinstance(theirs, ValueError):
        deal = theirs if isinstance(theirs, ReferenceDeal) else None
        try:  # a module may report a seat with no move as soon as its turn comes
            theirs = deal.legal_moves() and theirs if deal else theirs
        except RulesError as error:
            theirs = error
    if not isinstance(ours, ValueError) and not isinstance(theirs, ValueError):
        return ours, theirs
    outcomes = [f"refuses: {a}" if isinstance(a, ValueError) else "goes on" for a in (ours, theirs)]
    if "goes on" in outcomes or (
        isinstance(ours, game.module.RulesError) != isinstance(theirs, RulesError)
    ):
        raise Disagreement(about, *outcomes)
    raise BothStop


def agree(about: str, module: object, reference: object) -> None:
    if module != reference:
        raise Disagreement(about, module, reference)


def _compare_states(game: GameUnderTest, deal: Any, reference: ReferenceDeal) -> Position:
    position: Position = deal.position()
    agree("whether the deal is over", deal.over, reference.over)
    agree("the score sheet", list(deal.score_sheet()), reference.score_sheet())
    agree("the scores", list(deal.scores()), reference.scores())
    compare_positions(game, "the position", position, reference.position())
    agree("the sides", tuple(map(deal.side_of, range(deal.players))), reference.state.seating)
    agree("the deal's winners", list(deal.winners), reference.winners)
    if deal.over:
        with suppress(game.module.RulesError):  # no match can start, which the hunt reports
            account = ReferenceMatch(game.reference, reference)
            compare_results("the match's", game.as_match(deal), account)
    else:
        agree("the turn", deal.turn, reference.turn)
    for seat in range(reference.players):
        compare_positions(game, f"seat {seat}'s view", deal.view(seat), reference.view(seat))
    return position


def compare_results(whose: str, match: Any, account: ReferenceMatch, when: str = "") -> None:
    agree(f"{whose} totals{when}", list(match.totals), account.totals)
    agree(f"{whose} winners{when}", list(match.winners), account.winners)
    agree(f"{whose} end{when}", match.over, account.over)


def compare_positions(game: GameUnderTest, about: str, given: Position, due: Position) -> None:
    for key in due | given:
        ours, theirs = given.get(key), due.get(key)
        if ours == theirs or (due["over"] and key in _IN_PLAY_ONLY):
            continue
        if key == "ready" and (due["turned"] or "asked" in due):  # in the midst of a turn
            continue
        if key == "mover" and due.get("stage") == "end":
            continue
        if key not in given and (key in _KEPT_IF_NEEDED or is_usual(key, theirs)):
            continue
        if key not in due and is_usual(key, ours):
            continue
        if key == "piles":
            players = len(due["hands"])
            ours, theirs = (whole_piles(game.rulebook, each[key], players) for each in (given, due))
        if key != "table" or not game.rulebook.table_is_stack:
            ours, theirs = _unseen_last(ours), _unseen_last(theirs)
        agree(f'"{key}" in {about}', ours, theirs)


def _unseen_last(value: Any) -> Any:
    if isinstance(value, list):
        return [_unseen_last(each) for each in value]
    if isinstance(value, str):
        return " ".join(sorted(value.split(), key=lambda card: card == UNSEEN)) or None
    return value


def _compare_moves(game: GameUnderTest, moves: Sequence[object], texts: Sequence[str]) -> None:
    listed = sorted(map(str, moves))
    if listed != list(texts):
        ours = [text for text in listed if text not in texts or listed.count(text) > 1]
        theirs = [text for text in texts if text not in listed]
        raise Disagreement("the moves", *(f"alone offers {each[:12]}" for each in (ours, theirs)))


def _compare_tellings(deal: Any, reference: ReferenceDeal, moves: Sequence[Any]) -> None:
    """The moves as the mover sees them, and what some of them say of themselves."""
    state, texts = reference.state, reference.state.pack.texts
    unseen, due = state.unseen_by(state.turn), [reference.move(str(move)) for move in moves]
    visible = {state.text(move, unseen) for move in due}
    agree("the visible moves", sorted(set(deal.visible_moves())), sorted(visible))
    for move, meant in list(zip(moves, due, strict=True))[:: 1 + len(moves) // _DESCRIBED]:
        names = state.calls[meant.call].names if meant.call else None
        value: object = meant.value if meant.kind == "build" or names == "number" else None
        taken = meant.named if names == "cards" else meant.taken
        cards = [tuple(texts[card] for card in sorted(each)) for each in (meant.cards, taken)]
        agree(
            "what a move says of itself",
            (move.kind, move.call, move.value, move.cards, move.taken),
            (
                "call" if meant.call else meant.kind,
                meant.call or None,
                str(move).split()[-1] if meant.word else value,
                *cards,
            ),
        )


def _resume(game: GameUnderTest, position: Position, moves: Sequence[object]) -> Any:
    """The module's own deal again, from its position."""
    try:
        resumed = game.module.Deal.from_position(json.loads(json.dumps(position)))
        again = [str(move) for move in resumed.legal_moves()]
    except ValueError as error:
        raise Disagreement("resuming", f"refuses its own position: {error}", "resumes") from None
    agree("the position once resumed", resumed.position(), position)
    agree("the order of moves once resumed", again, [str(move) for move in moves])
    return resumed


def _play(
    game: GameUnderTest, deal: Any, resumed: Any, reference: ReferenceDeal, text: str
) -> None:
    """One deal is given the move, and its resumed twin the text."""

    def play_reference() -> ReferenceDeal:
        reference.play(text)
        return reference

    move = next(move for move in deal.legal_moves() if str(move) == text)
    both("playing a move", game, lambda: deal.play(move), play_reference)
    try:
        resumed.play(text)
    except ValueError as error:
        raise Disagreement("playing a text", f"refuses {text}: {error}", "accepts it") from None
    after, due = resumed.position(), deal.position()
    # A position does not keep which of two copies will count as the earlier once they meet.
    if _unnumbered(after) != _unnumbered(due):
        agree("the position after resuming and playing", after, due)


def _unnumbered(position: Mapping[str, Any]) -> str:
    wild = sorted(f"{card.partition('#')[0]} {it}" for card, it in position.get("wild", {}).items())
    return re.sub("#[0-9]+", "", json.dumps({**position, "wild": wild}))


def _try_texts(game: GameUnderTest, deal: Any, reference: ReferenceDeal, texts: set[str]) -> None:
    """`play` judges a text by itself, and must agree with the list of moves."""
    legal = reference.legal_moves()
    before = deal.position()
    for text in sorted(texts):
        trial = deal.copy()
        try:
            trial.play(text)
            verdict = "accepts"
        except game.module.IllegalMove:
            verdict = "refuses"
            agree("the position after a refused move", trial.position(), before)
        except game.module.RulesError:
            verdict = "accepts"
        due = "accepts" if text in legal else "refuses"
        agree(_JUDGING, f"{verdict} {text}", f"{due} {text}")
    agree("the position after its copy was played on", deal.position(), before)


def diagnose(game: GameUnderTest, found: Disagreement, case: Case | None, name: str) -> Diagnostic:
    """A disagreement as a fault. `name` is how a case would name the game."""
    lines = [f"module:    {found.module}", f"reference: {found.reference}"]
    if case and case.position:
        lines += ["from this position:", *indented(case_steps(game.rulebook, case))]
    lines.append(OUR_FAULT)
    if case:
        named = replace(case, game=name, readings=departures(game.rulebook) or None)
        lines.append(case_lines([named]))
    message = f"the generated module and the reference interpreter disagree on {found.about}"
    return Diagnostic(game.rulebook.span, message, "\n".join(lines), "disagreement")
