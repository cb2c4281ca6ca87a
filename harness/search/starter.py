"""A first variant of any game: one house rule, and an example of it.

The interpreter is asked only for a position in which some card can be played. What the example
expects, a point to the player, is read off the house rule.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations, islice, product
from random import Random
from typing import NamedTuple

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.model import Face, Rulebook
from fishbook.dsl.syntax import rule_key
from fishbook.harness.cases import in_words, indented, start_lines
from fishbook.harness.reference import Reference, ReferenceDeal
from fishbook.harness.search.chance import faces_for
from fishbook.harness.verify import Interpreted, run_example

_FAVOURITE = "Seven"
_TABLES = 100
_DEALS = 20
_DRAFTS = 50
_CALLS = 20


class Advice(NamedTuple):
    """The comments above the house rule, and above its example."""

    on_rules: tuple[str, ...]
    on_examples: tuple[str, ...]


class _Play(NamedTuple):
    """The lines that start an example, and a move that the seat can then make."""

    start: list[str]
    seat: int
    face: Face
    move: str


def first_variant(file: str, heading: str, parent: Checked, advice: Advice) -> str | None:
    """The text for a file with this `game` line; None if no move of the parent can be found."""
    book = parent.rulebook()
    assert parent.layers
    ranks = dict.fromkeys(face.rank for face in faces_for(book, book.usual_players))
    free = [rank for rank in ranks if not parent.layers.named(rule_key(f"lucky {rank}"))]
    free.sort(key=lambda rank: rank != _FAVOURITE)
    for play in islice(_plays(book, free), _DRAFTS):
        text = _text(heading, book, play, advice)
        with suppress(RulebookError):
            variant = Checked(file, text).rulebook()
            if run_example(Interpreted(variant), variant.examples[0]) is None:
                return text
    return None


def _text(heading: str, parent: Rulebook, play: _Play, advice: Advice) -> str:
    rank, players = play.face.rank, parent.usual_players
    name = f"lucky {rank.lower()}"
    card = f"{'an' if rank[0] in 'AEIOU' else 'a'} {rank}"
    doing = "captures" if " takes " in play.move else "is played"
    sides = parent.sides(players)
    points = [int(side == parent.seating(players)[play.seat]) for side in range(sides)]
    lines = [
        heading,
        "",
        *(f"# {line}" for line in advice.on_rules),
        f"{name}: when {card} {doing}, score 1",
        "",
        *(f"# {line}" for line in advice.on_examples),
        f"example {card} scores a point when it {doing}",
        *indented([*play.start, f"play {play.move}", f"{name} scores {in_words(points)}"]),
    ]
    return "\n".join(lines) + "\n"


def _plays(book: Rulebook, ranks: list[str]) -> Iterator[_Play]:
    """Captures from small tables, then any moves there, then the first moves of whole deals."""
    reference = Reference(book)
    cards = faces_for(book, book.usual_players)
    for verb, rank in product((" takes ", ""), ranks):
        face = next(face for face in cards if face.rank == rank)
        rest = list(cards)
        rest.remove(face)
        rest.sort(key=lambda other: other.rank != rank)
        tables = [(other,) for other in rest] + list(islice(combinations(rest, 2), _TABLES))
        for table in tables:
            with suppress(ValueError):
                position = _position(book, face, table, rest)
                moves = _moves(reference.from_position(position), face)
                if wanted := [move for move in moves if verb in move]:
                    yield _Play(start_lines(book, position), 0, face, wanted[0])
                    break
    rng = Random(0)
    for _ in range(_DEALS):
        deck = [face.text for face in rng.sample(cards, len(cards))]
        with suppress(ValueError):
            deal = reference.deal(book.usual_players, deck)
            start = [f"players {deal.players}", f"deck {' '.join(deck)}"]
            while not deal.over and deal.state.asked and len(start) < _CALLS:
                start.append(f"play {deal.legal_moves()[0]}")
                deal.play(deal.legal_moves()[0])
            for face in book.pack:
                if face.rank in ranks and (moves := _moves(deal, face)):
                    yield _Play(start, deal.turn, face, moves[0])


def _position(
    book: Rulebook, face: Face, table: tuple[Face, ...], rest: list[Face]
) -> dict[str, object]:
    """The card, the table, and a card of some other rank for each other player."""
    ranks = {each.rank for each in (face, *table)}
    others = [each.text for each in reversed(rest) if each.rank not in ranks]
    hands = [face.text, *others, *[""] * book.usual_players][: book.usual_players]
    return {"hands": hands, "table": " ".join(each.text for each in table)}


def _moves(deal: ReferenceDeal, face: Face) -> list[str]:
    return [move for move in deal.legal_moves() if _played(move) == face.text]


def _played(move: str) -> str:
    return move.partition(" takes ")[0].partition(" builds ")[0]
