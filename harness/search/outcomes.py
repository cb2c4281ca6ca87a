"""How two deals differ, as far as their players could tell."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from fishbook.harness.cases import in_words, list_moves, place_line
from fishbook.harness.reference import Card, NoMove, ReferenceDeal, State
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
        if one[key] != other[key]:
            yield "where the cards lie", place_line(key, "?"), _place(key)
    if not first.over and first.turn != second.turn:
        yield "whose turn it is", "turn is ?", _place("turn")
    if any(deal.state.hidden or deal.state.shown for deal in (first, second)):
        for seat in range(first.players):
            seen = [set(cards_in(deal.view(seat))) for deal in (first, second)]
            if cards := sorted((seen[0] ^ seen[1]) - {"??"}):
                yield "who sees a card", f"seat {seat} ? {cards[0]}", _sight(seat, cards[0])
    if not first.over:
        return
    for name in sorted(_kept(first).keys() | _kept(second).keys()):
        yield "what is carried over", f"counter {name} is ?", _carried(name)
    yield "the match", "winners are ?", _match(1)
    if len({(d.game.rulebook.target, d.game.rulebook.deals) for d in (first, second)}) > 1:
        for deals in range(2, _MATCH_LENGTHS):
            yield f"the match, were this its deal number {deals}", "", _match(deals)
    yield "who wins the deal", "", lambda deal: f"the deal goes to {in_words(deal.winners())}"


def _places(state: State) -> dict[str, object]:
    def faces(cards: Iterable[Card]) -> list[str]:
        return sorted([state.pack.texts[card] for card in cards])

    return {
        "hands": [faces(hand) for hand in state.hands],
        "table": faces(state.loose),
        "piles": [faces(pile) for pile in state.piles],
        "stock": state.pack.write(state.stock),
        "aside": faces(state.aside),
        "turned": faces([] if state.turned is None else [state.turned]),
    }


def _place(key: str) -> Callable[[ReferenceDeal], str]:
    return lambda deal: place_line(key, deal.position()[key])


def _sight(seat: int, card: str) -> Callable[[ReferenceDeal], str]:
    def line(deal: ReferenceDeal) -> str:
        sees = card in cards_in(deal.view(seat))
        return f"seat {seat} {'sees' if sees else 'does not see'} {card}"

    return line


def _kept(deal: ReferenceDeal) -> dict[str, list[int]]:
    counters = deal.state.counters
    kept = [each.name for each in deal.game.rulebook.counters if each.kept]
    return {name: counters[name] for name in kept if any(counters[name])}


def _carried(name: str) -> Callable[[ReferenceDeal], str]:
    def line(deal: ReferenceDeal) -> str:
        numbers = _kept(deal).get(name)
        return f"counter {name} is {in_words(numbers)}" if numbers else f"no {name} is carried over"

    return line


def _match(deals: int) -> Callable[[ReferenceDeal], str]:
    def line(deal: ReferenceDeal) -> str:
        winners = deal.match_winners(deals)
        return f"winners are {in_words(winners)}" if winners else "the match is not over"

    return line
