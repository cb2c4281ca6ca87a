"""How two deals differ, as far as their players could tell."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from fishbook.dsl.model import Rulebook
from fishbook.harness.cases import Key, in_words, is_usual, list_moves, place_line
from fishbook.harness.reference import UNSEEN, Card, NoMove, ReferenceDeal, State, match_result
from fishbook.harness.verify import cards_in

_MATCH_LENGTHS = 40


class Parting(NamedTuple):
    """`outcomes` holds lines of an example for each game, and `question` one with no answer.

    It is `plain` if the moves, the scores or the end of the deal show it, and no seat is stuck.
    """

    about: str
    outcomes: tuple[tuple[str, ...], tuple[str, ...]]
    question: str
    plain: bool


def parting(about: str, question: str, first: list[str], second: list[str], plain: bool) -> Parting:
    return Parting(about, (tuple(first), tuple(second)), question, plain)


def moves_of(deal: ReferenceDeal) -> tuple[str, ...]:
    try:
        return deal.legal_moves()
    except NoMove:
        return ()


def plain_parting(first: ReferenceDeal, second: ReferenceDeal) -> Parting | None:
    """A difference in whether the deal is over, in the scores, or in the moves."""
    deals = (first, second)
    if first.over != second.over:
        lines = [[f"the deal is {'over' if deal.over else 'not over'}"] for deal in deals]
        return parting("the end of the deal", "the deal is ?", lines[0], lines[1], True)
    if first.scores() != second.scores():
        lines = [_scores(first, second), _scores(second, first)]
        return parting("the scores", "scores are ?", lines[0], lines[1], True)
    if moves_of(first) != moves_of(second):
        lines = [[f"moves are {_telling_first(a, b)}"] for a, b in (deals, deals[::-1])]
        playable = all(map(moves_of, deals))
        return parting("the moves", "moves are ?", lines[0], lines[1], playable)
    return None


def _scores(deal: ReferenceDeal, other: ReferenceDeal) -> list[str]:
    def by_rule(each: ReferenceDeal) -> dict[str, list[int]]:
        sheets = each.score_sheet()
        return {name: [s.get(name, 0) for s in sheets] for sheet in sheets for name in sheet}

    others = by_rule(other)
    own = [(name, points) for name, points in by_rule(deal).items() if points != others.get(name)]
    return [f"scores are {in_words(deal.scores())}", *(f"{n} scores {in_words(p)}" for n, p in own)]


def _telling_first(deal: ReferenceDeal, other: ReferenceDeal) -> str:
    """The deal's moves, with any that the other lacks at the front."""
    shared = set(moves_of(other))
    return list_moves(sorted(moves_of(deal), key=lambda move: move in shared))


def subtle_parting(first: ReferenceDeal, second: ReferenceDeal) -> Parting | None:
    """A difference in where cards lie, who sees them, or what becomes of the match."""
    for about, question, answer in _questions(first, second):
        if (one := answer(first)) != (other := answer(second)):
            return parting(about, question, [one], [other], False)
    return None


def _questions(
    first: ReferenceDeal, second: ReferenceDeal
) -> Iterator[tuple[str, str, Callable[[ReferenceDeal], str]]]:
    one, other = _places(first.state), _places(second.state)
    for key in one:
        if key in other and one[key] != other[key]:
            yield "where the cards lie", place_line(first.game.rulebook, key, "?"), _place(key)
    if not first.over and first.turn != second.turn:
        yield "whose turn it is", "turn is ?", _place("turn")
    if any(_has_secrets(deal.state) for deal in (first, second)):
        for seat in range(first.players):
            seen = [set(cards_in(deal.view(seat))) for deal in (first, second)]
            if cards := sorted((seen[0] ^ seen[1]) - {UNSEEN}):
                yield "who sees a card", f"seat {seat} ? {cards[0]}", _sight(seat, cards[0])
    one, other = _secrecy(first.state), _secrecy(second.state)
    for key in one:
        if key in other and one[key] != other[key]:
            yield "what is secret", "", _secret(key)
    if not first.over:
        return
    for name in sorted(_kept(first).keys() | _kept(second).keys()):
        yield "what is carried over", place_line(*_owner(name, first, second), "?"), _carried(name)
    yield "the match", "winners are ?", _match(1)
    lengths = {(r.target, r.deals, r.endless) for r in (first.game.rulebook, second.game.rulebook)}
    if len(lengths) > 1:
        for deals in range(2, _MATCH_LENGTHS):
            yield f"the match, were this its deal number {deals}", "", _match(deals)
    yield "who wins the deal", "deal winners are ?", _deal_winners
    if not match_result(first).over:
        yield "who deals next", "next dealer is ?", _place("next_dealer")


def _places(state: State) -> dict[Key, object]:
    def faces(cards: Iterable[Card]) -> list[str]:
        return sorted([state.pack.texts[card] for card in cards])

    return {
        "hands": [faces(hand) for hand in state.hands],
        "table": faces(state.loose),
        "piles": [faces(state.won_by(side)) for side in range(state.sides)],
        "stock": state.pack.write(state.stock),
        "aside": faces(state.aside),
        "turned": faces(state.turned_up()),
        **{("places", name): list(map(faces, each)) for name, each in state.places.items()},
    }


def _place(key: Key) -> Callable[[ReferenceDeal], str]:
    def line(deal: ReferenceDeal) -> str:
        position = deal.position()
        value = position.get(key) if isinstance(key, str) else position[key[0]][key[1]]
        return place_line(deal.game.rulebook, key, value)

    return line


def _has_secrets(state: State) -> bool:
    return bool(state.hidden or state.shown or any(state.seen) or state.in_places())


def _secrecy(state: State) -> dict[Key, object]:
    """For each call, counter and variable, whether it is secret."""
    found: dict[Key, object] = {("call", name): call.secret for name, call in state.calls.items()}
    return found | {("variable", name): each.secret for name, each in state.declared.items()}


def _secret(key: Key) -> Callable[[ReferenceDeal], str]:
    return lambda deal: f"{key[1]} is {'secret' if _secrecy(deal.state)[key] else 'open to all'}"


def _sight(seat: int, card: str) -> Callable[[ReferenceDeal], str]:
    def line(deal: ReferenceDeal) -> str:
        sees = card in cards_in(deal.view(seat))
        return f"seat {seat} {'sees' if sees else 'does not see'} {card}"

    return line


def _kept(deal: ReferenceDeal) -> dict[tuple[str, str], Any]:
    """The counters and variables that carry something over."""
    kept = [name for name, each in deal.state.declared.items() if each.kept]
    position = deal.position() if kept else {}
    return {
        (key, name): value
        for key in ("counters", "variables")
        for name, value in position.get(key, {}).items()
        if name in kept and not is_usual(key, value)
    }


def _owner(key: tuple[str, str], *deals: ReferenceDeal) -> tuple[Rulebook, Key]:
    return next(deal.game.rulebook for deal in deals if key in _kept(deal)), key


def _carried(key: tuple[str, str]) -> Callable[[ReferenceDeal], str]:
    def line(deal: ReferenceDeal) -> str:
        if key not in (kept := _kept(deal)):
            return f"no {key[1]} is carried over"
        return place_line(deal.game.rulebook, key, kept[key])

    return line


def _match(deals: int) -> Callable[[ReferenceDeal], str]:
    def line(deal: ReferenceDeal) -> str:
        if deals > 1:
            deal = deal.copy()
            deal.state.deal = deals
        over, winners = match_result(deal, deals)
        return f"winners are {in_words(winners)}" if over else "the match is not over"

    return line


def _deal_winners(deal: ReferenceDeal) -> str:
    return f"deal winners are {in_words(deal.winners)}"
