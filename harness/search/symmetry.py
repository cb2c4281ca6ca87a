"""Hunting for play that breaks a law that the game treats seats, or suits, alike.

A deal is played beside its mirror, in which two suits have changed places or everyone sits further
round. Each move is made in both, and all that follows must correspond.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations
from random import Random
from typing import Any, NamedTuple

from fishbook.dsl.diagnostics import Diagnostic
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Symmetry
from fishbook.harness.cases import (
    Case,
    as_start,
    case_steps,
    example_lines,
    in_words,
    indented,
    list_moves,
)
from fishbook.harness.reference import (
    Reference,
    ReferenceDeal,
    Reseated,
    ThrownIn,
    every_part,
    match_result,
    moved_on,
)
from fishbook.harness.search import chance
from fishbook.harness.search.laws import BROKEN_LAW
from fishbook.harness.search.outcomes import moves_of
from fishbook.harness.search.shrink import shrink

_WHOLE_DEALS = 20
"""One try in so many is a whole deal."""
_POSITION_MOVES = 8
_DEAL_MOVES = 300
_CROWDED = 400
_FEW_CARDS = 16


@dataclass(frozen=True)
class _Mirror:
    """`swap` pairs the cards, and the calls' words, of two suits."""

    game: Reference
    said: str
    places: int = 0
    swap: dict[str, str] = field(default_factory=dict)
    codes: dict[str, str] = field(default_factory=dict)

    def cards(self, value: Any) -> Any:
        """Some cards, or any part of a position."""
        if isinstance(value, dict):
            return {key: self.cards(each) for key, each in value.items()}
        if isinstance(value, list):
            return list(map(self.cards, value))
        if isinstance(value, str):
            return re.sub(r"[\w-]+", lambda word: self.swap.get(word[0], word[0]), value)
        return value

    def move(self, text: str) -> str:
        if not self.swap:
            return text
        words = text.split()
        if words[0] != "call":
            return self.game.pack.notation.move(self.cards(text))
        names = next(call.names for call in self.game.rulebook.calls if call.name == words[1])
        swap = {"suit": self.codes, "rank": {}}.get(names or "", self.swap)
        named = [swap.get(word, word) for word in words[2:]]
        return self.game.pack.notation.move(" ".join([*words[:2], *named]))

    def case(self, case: Case) -> Case:
        """With the suits exchanged. Seats are moved once it has been read."""
        position = None if case.position is None else self.cards(dict(case.position))
        if case.position and position:
            position |= {
                k: v for k, v in case.position.items() if k in ("asked", "stage", "first_move")
            }
            if "wild" in position:
                position["wild"] = {self.cards(card): as_ for card, as_ in position["wild"].items()}
            if "answers" in position:
                answers = case.position["answers"]
                position["answers"] = [each | {"call": self.move(each["call"])} for each in answers]
        play = tuple(map(self.move, case.play or ()))
        return replace(case, position=position, deck=self.cards(case.deck), play=play)


class _Breach(NamedTuple):
    """After the case's moves, a line of an example for the deal, and one for its mirror."""

    case: Case
    lines: tuple[str, str]
    mirrored: Case


def breach_of(law: Symmetry, game: Reference, rng: Random, tries: int) -> Diagnostic | None:
    rulebook = game.rulebook
    if reason := _plainly_false(law, rulebook):
        return Diagnostic(
            law.origin.span, f'the law "{law.origin.name}" is false', reason, BROKEN_LAW
        )
    favoured = _singled_out(rulebook)
    positions = chance.Positions([rulebook], favoured)
    mirrors = {players: list(_mirrors(law, game, players)) for players in rulebook.players}
    for tried in range(tries):
        if tried % _WHOLE_DEALS == 0:
            players = rulebook.players[tried // _WHOLE_DEALS % len(rulebook.players)]
            deck = " ".join(chance.deck(rng, rulebook, players, favoured))
            start, length = Case(players=players, deck=deck), _DEAL_MOVES
        else:
            position = positions.build(rng, ending=tried % 3 == 0)
            start, players, length = (
                Case(position=position),
                len(position["hands"]),
                _POSITION_MOVES,
            )

        def wander(moves: Sequence[str], made: int, length: int = length) -> str | None:
            if made >= length or len(moves) > _CROWDED:
                return None
            return chance.choose(rng, moves, eager=rng.random() < 0.5)

        if mirrors[players] and (
            found := _walk(mirror := rng.choice(mirrors[players]), start, wander)
        ):
            return _report(law, mirror, _shrunk(mirror, found, positions))
    return None


def _twins(rulebook: Rulebook, one: str, other: str) -> dict[str, str]:
    """Each card of the two suits, with the other's of the same rank, as far as they pair off."""
    swap: dict[str, str] = {}
    for rank in dict.fromkeys(face.rank for face in rulebook.pack):
        ours, theirs = (
            [face.text for face in rulebook.pack if (face.rank, face.suit) == (rank, suit)]
            for suit in (one, other)
        )
        swap |= dict(zip(ours, theirs, strict=False)) | dict(zip(theirs, ours, strict=False))
    return swap


def _plainly_false(law: Symmetry, rulebook: Rulebook) -> str:
    for players in rulebook.players:
        if not law.suits and not rulebook.rotates(players):
            return f"With {players} players, the teams are unequal or do not sit alternately."
        copies = rulebook.copies(players)
        for one, other in combinations(law.suits, 2):
            swap = _twins(rulebook, one, other)
            for face in (each for each in rulebook.pack if each.suit in (one, other)):
                if copies[face.text] != (theirs := copies.get(swap.get(face.text, ""), 0)):
                    suit = other if face.suit == one else one
                    ours = f"{copies[face.text]} of {face.text}"
                    return f"The pack has {ours}, and {theirs} of its like in {suit}."
    return ""


def _singled_out(rulebook: Rulebook) -> set[str]:
    sets = [part.faces for part in every_part(rulebook) if isinstance(part, p.Fixed)]
    return {face for faces in sets if len(faces) <= _FEW_CARDS for face in faces}


def _mirrors(law: Symmetry, game: Reference, players: int) -> Iterator[_Mirror]:
    codes = game.rulebook.suit_codes
    for one, other in combinations(law.suits, 2):
        words = {codes[one]: codes[other], codes[other]: codes[one]}
        yield _Mirror(
            game, f"{one} and {other} exchanged", 0, _twins(game.rulebook, one, other), words
        )
    for places in range(1, players) if not law.suits else ():
        yield _Mirror(game, f"everyone moved round, seat 0 to seat {places}", places)


def _walk(
    mirror: _Mirror, start: Case, choose: Callable[[Sequence[str], int], str | None]
) -> _Breach | None:
    game, played = mirror.game, list[str]()
    try:
        deal = _read(game, start)
        twin = _read(game, seen := mirror.case(replace(start, play=())))
        if mirror.places:
            twin = Reseated(twin, mirror.places)
            seen = replace(seen, position=as_start(twin.position())) if seen.position else seen
        thrown = [_is_thrown_in(each, start) for each in (deal, twin)]
        lines = None
        if thrown[0] != thrown[1]:
            one, other = (f"the deal is {'' if each else 'not '}thrown in" for each in thrown)
            lines = one, other
        while not any(thrown) and not (lines := _parting(mirror, deal, twin)):
            moves = moves_of(deal)
            if not moves or (move := choose(moves, len(played))) is None:
                return None
            played.append(move)
            deal.play(move)
            twin.play(mirror.move(move))
    except ValueError:  # the rules cannot go on from here, which another search reports
        return None
    case = replace(start, play=tuple(played))
    return lines and _Breach(case, lines, replace(seen, play=tuple(map(mirror.move, played))))


def _read(game: Reference, start: Case) -> ReferenceDeal:
    if start.position is not None:
        return game.read(start.position)
    return game.undealt(start.players or game.rulebook.usual_players, start.deck or "")


def _is_thrown_in(deal: ReferenceDeal, start: Case) -> bool:
    try:
        deal.open() if start.position is None else deal.resume()
    except ThrownIn:
        return True
    return False


def _parting(mirror: _Mirror, deal: ReferenceDeal, twin: ReferenceDeal) -> tuple[str, str] | None:
    """The first thing that does not correspond, as each deal has it."""
    deals, places = (deal, twin), mirror.places

    def lines(line: Callable[[ReferenceDeal], str]) -> tuple[str, str]:
        return line(deal), line(twin)

    def sides(numbers: list[int]) -> list[int]:
        return sorted((side + places) % deal.state.sides for side in numbers)

    if deal.over != twin.over:
        return lines(lambda each: f"the deal is {'over' if each.over else 'not over'}")
    if moved_on(deal.scores(), places) != twin.scores():
        return lines(lambda each: f"scores are {in_words(each.scores())}")
    if deal.over and sides(deal.winners) != twin.winners:
        return lines(lambda each: f"deal winners are {in_words(each.winners)}")
    if deal.over and sides(match_result(deal).winners) != match_result(twin).winners:
        return lines(lambda each: f"winners are {in_words(match_result(each).winners)}")
    if not deal.over and (deal.turn + places) % deal.players != twin.turn:
        return lines(lambda each: f"turn is {each.turn}")
    if {*map(mirror.move, moves_of(deal))} != {*moves_of(twin)}:
        return lines(lambda each: f"moves are {list_moves(moves_of(each))}")
    for what in ("hands", "table", "piles"):
        ours, theirs = (_cards(each, what) for each in deals)
        if [sorted(mirror.cards(each)) for each in moved_on(ours, places)] != list(
            map(sorted, theirs)
        ):
            one, other = (" / ".join(" ".join(c) or "-" for c in each) for each in (ours, theirs))
            verb = "is" if what == "table" else "are"
            return f"{what} {verb} {one}", f"{what} {verb} {other}"
    for seat in range(deal.players):
        moved = (seat + places) % deal.players
        hidden = {mirror.cards(card): card for card in _unseen(deal, seat)}
        if odd := sorted(hidden.keys() ^ _unseen(twin, moved)):
            verbs = ("does not see", "sees") if odd[0] in hidden else ("sees", "does not see")
            return (
                f"seat {seat} {verbs[0]} {mirror.cards(odd[0])}",
                f"seat {moved} {verbs[1]} {odd[0]}",
            )
    return None


def _cards(deal: ReferenceDeal, what: str) -> list[list[str]]:
    state = deal.state
    piles = [state.won_by(side) for side in range(state.sides)]
    heaps: Any = {"hands": state.hands, "table": [state.loose], "piles": piles}[what]
    return [[state.pack.texts[card] for card in sorted(heap)] for heap in heaps]


def _unseen(deal: ReferenceDeal, seat: int) -> set[str]:
    return {deal.state.pack.texts[card] for card in deal.state.unseen_by(seat)}


def _shrunk(mirror: _Mirror, found: _Breach, positions: chance.Positions) -> _Breach:
    def replay(case: Case) -> _Breach | None:
        play = case.play or ()

        def follow(moves: Sequence[str], made: int) -> str | None:
            return play[made] if made < len(play) and play[made] in moves else None

        return _walk(mirror, case, follow)

    def shows(case: Case) -> Case | None:
        again = replay(case)
        return again.case if again else None

    def stages(case: Case) -> list[dict[str, Any]]:
        every = map(as_start, mirror.game.stages(case))
        return [positions.shared(position) or position for position in every]

    return replay(shrink(found.case, shows, stages)) or found


def _report(law: Symmetry, mirror: _Mirror, found: _Breach) -> Diagnostic:
    rulebook, name = mirror.game.rulebook, law.origin.name
    is_dealt = found.case.position is None or found.case.position.get("stock")
    dealt = ", and dealt the same cards" * bool(mirror.places and is_dealt)
    steps = case_steps(rulebook, found.mirrored) if found.case.position or mirror.swap else []
    lines = [
        *example_lines(f"{name} is broken", rulebook, found.case, found.lines[:1]),
        "",
        f"But with {mirror.said}{dealt}:",
        *indented([*steps, found.lines[1]]),
    ]
    hint = "\n".join(["As an example:", "", *lines])
    return Diagnostic(law.origin.span, f'play breaks the law "{name}"', hint, BROKEN_LAW)
