"""The pack and its values in words, however many rules went to make them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from fishbook.dsl.english import listed, plural
from fishbook.dsl.model import SYMBOLS, Face
from fishbook.dsl.syntax import RANKS, SUITS

_PIPS = {rank: (pips,) for pips, rank in enumerate(list(RANKS)[:10], 1)}
_COLOURS = {"clubs": "black", "diamonds": "red", "hearts": "red", "spades": "black"}


def card_name(face: Face) -> str:
    if face.name:
        return face.text
    if face.suit is None:
        return f"the {face.rank}"
    if face.suit in SUITS and face.rank in RANKS:
        return SYMBOLS[SUITS[face.suit]] + ("10" if face.rank == "Ten" else RANKS[face.rank])
    return f"the {face.rank} of {face.suit}"


def _ranks(pack: Iterable[Face]) -> list[str]:
    return list(dict.fromkeys(face.rank for face in pack if face.suit and not face.name))


def _runs(ranks: Sequence[str], form: Mapping[str, str]) -> Iterator[str]:
    """The ranks, with four or more in a row given by their ends."""
    order = {rank: index for index, rank in enumerate(RANKS)}
    steps = [(order[r] - at if r in order else r, r) for at, r in enumerate(ranks)]
    for _, run in groupby(steps, key=lambda step: step[0]):
        names = [form[rank] for _, rank in run]
        yield from [f"{names[0]} to {names[-1]}"] if len(names) > 3 else names


def _by_rank_and_suit(pack: Sequence[Face]) -> str:
    ranks = _ranks(pack)
    suits = list(dict.fromkeys(face.suit for face in pack if face.suit and not face.name))
    suits.sort(key=lambda suit: [*SUITS, suit].index(suit))
    parts = []
    if ranks:
        parts.append(f"{listed(_runs(ranks, {r: r for r in ranks}), 'and')} in ")
        parts[0] += listed(suits, "and")
    if extras := [card_name(face) for face in pack if face.suit is None or face.name]:
        parts.append(listed(extras, "and"))
    held = {(face.rank, face.suit) for face in pack}
    if lacking := [card_name(Face("", r, s)) for r in ranks for s in suits if (r, s) not in held]:
        parts[0] += f", without {listed(lacking)}"
    return ", with ".join(parts)


def _one_by_one(pack: Sequence[Face]) -> str:
    """Cards with names of their own. A semicolon ends each rank, if some have several cards."""
    ranks = [list(map(card_name, faces)) for _, faces in groupby(pack, lambda face: face.rank)]
    if len(ranks) == len(pack):
        return listed(map(card_name, pack), "and")
    return "; ".join(map(", ".join, ranks))


def describe_pack(pack: Sequence[Face]) -> str:
    copies = [face.copies for face in pack]
    usual = max(sorted(set(copies)), key=copies.count)
    cards = _one_by_one(pack) if any(face.name for face in pack) else _by_rank_and_suit(pack)
    text = f"The pack has {sum(copies)} cards: {cards}."
    odd = [
        f"{count} each of {listed(names, 'and')}" if names[1:] else f"{count} of {names[0]}"
        for count in sorted(set(copies) - {usual})
        if (names := _named([face for face in pack if face.copies == count], pack, "the "))
    ]
    if odd:
        return f"{text} It has {'; '.join(odd)}; and {usual} of every other card."
    return text if usual == 1 else f"{text} It has {usual} of each."


def _named(faces: Sequence[Face], pack: Sequence[Face], before_ranks: str = "") -> list[str]:
    """Whole ranks by their names, then the other cards one by one."""
    if any(face.name for face in faces):
        return _by_suit(faces, pack)
    others = {face.rank for face in pack if face not in faces}
    whole = [rank for rank in _ranks(faces) if rank not in others]
    names = [before_ranks + run for run in _runs(whole, {rank: plural(rank) for rank in whole})]
    return names + [card_name(face) for face in faces if face.rank not in whole]


def _by_suit(faces: Sequence[Face], pack: Sequence[Face]) -> list[str]:
    """Cards with names of their own: each suit that is mostly among them, then the others."""
    names, rest = [], list(faces)
    for suit in dict.fromkeys(face.suit for face in faces if face.suit):
        whole = [face for face in pack if face.suit == suit]
        absent = [card_name(face) for face in whole if face not in faces]
        if len(absent) * 2 < len(whole) - 1:
            but = f" (except {listed(absent, 'and')})" if absent else ""
            names.append((suit if suit.endswith("s") else plural(suit)) + but)
            rest = [face for face in rest if face.suit != suit]
    return names + list(map(card_name, rest))


def _numbers(values: tuple[int, ...]) -> str:
    if len(values) > 3 and values[-1] - values[0] == len(values) - 1:
        return f"anything from {values[0]} to {values[-1]}"
    return listed(values) or "nothing"


def describe_values(
    faces: Sequence[Face], pack: Sequence[Face], values: Mapping[str, tuple[int, ...]]
) -> str:
    """As "Aces count 1 or 11; Twos to Tens their pips; Jacks nothing"."""
    pips = [face for face in faces if values.get(face.text, ()) == _PIPS.get(face.rank)]
    groups: dict[str, list[Face]] = {}
    for face in faces:
        said = _numbers(values.get(face.text, ()))
        by_pips = face in pips and len(_ranks(pips)) > 3
        groups.setdefault("their pips" if by_pips else said, []).append(face)
    parts: list[str] = []
    for said, group in groups.items():
        verb = "" if parts else "count " if group[1:] else "counts "
        parts.append(f"{listed(_group(group, pack), 'and')} {verb}{said}")
    return "; ".join(parts)


def _group(faces: Sequence[Face], pack: Sequence[Face]) -> list[str]:
    """As `_named`, with "Twos except ♠2" for a rank that lacks only one card."""
    ranks = _ranks(faces)
    absent = [face for face in pack if face.rank in ranks and face not in faces]
    if faces[0].name:
        return _named(faces, pack)
    if absent and len(absent) * 2 < len(faces) and len(absent) == len(_ranks(absent)):
        names = _named([face for face in pack if face in faces or face in absent], pack)
        return [f"{listed(names, 'and')} (except {listed(map(card_name, absent), 'and')})"]
    return _named(faces, pack)


class Kind(NamedTuple):
    """Some faces, as one card and as several. `but` names those left out."""

    one: str = "card"
    many: str = "cards"
    but: str = ""


def kind_of(texts: frozenset[str], pack: Sequence[Face]) -> Kind:
    """In the fewest words, whichever words the rulebook used."""
    faces = [face for face in pack if face.text in texts]
    others = [face for face in pack if face.text not in texts]
    if not others:
        return Kind()
    if not faces:
        return Kind("card that this pack lacks", "cards that this pack lacks")
    named, rest = _kinds(faces, pack), _kinds(others, pack)
    if len(named) > max(3, len(rest) + 1) or (
        len(rest) < len(named) and len(faces) > 4 * len(others)
    ):
        return Kind(but=listed((each.many for each in rest), "and"))
    if len(named) > 3 and (nearly := _nearly(faces, pack)):
        return nearly
    many = listed((each.many for each in named), "and")
    is_a_list = len(named) == len(faces) > 1
    return Kind(listed(each.one for each in named), "cards out of " * is_a_list + many)


def _nearly(faces: Sequence[Face], pack: Sequence[Face]) -> Kind | None:
    """All but one of a suit, a rank or a trait."""
    for kind in _kinds_of(faces[0]):
        group = [face for face in pack if kind in _kinds_of(face)]
        if {*faces} <= {*group} and len(rest := {*group} - {*faces}) == 1:
            return kind._replace(but=card_name(rest.pop()))
    return None


def _kinds(faces: Sequence[Face], pack: Sequence[Face]) -> list[Kind]:
    """Whole suits, traits and ranks, the largest first, then the other cards one by one."""
    groups: dict[Kind, set[Face]] = {}
    for face in pack:
        for kind in _kinds_of(face):
            groups.setdefault(kind, set()).add(face)
    whole, left = set(faces), set(faces)
    chosen: list[Kind] = []
    for kind, group in sorted(groups.items(), key=lambda each: -len(each[1])):
        if len(group) > 1 and group <= whole and group & left:
            chosen.append(kind)
            left -= group
    ranks = [rank for rank in _ranks(faces) if Kind(rank, plural(rank)) in chosen]
    found = []
    for run in _runs(ranks, {rank: rank for rank in ranks}):
        found.append(
            Kind(run, plural(run))
            if run in ranks
            else Kind(f"card from {run}", f"cards from {run}")
        )
    found += [kind for kind in groups if kind in chosen and kind.one not in ranks]
    singles = [face for face in faces if face in left]
    for face in singles:
        name = card_name(face).removeprefix("the ")
        found.append(Kind(name, name if face.suit or face.copies == 1 else plural(name)))
    return found


def _kinds_of(face: Face) -> Iterator[Kind]:
    for _, trait in face.attributes:
        yield Kind(f"{trait} card", f"{trait} cards")
    if face.suit and not face.name:
        yield Kind(face.rank, plural(face.rank))
        if colour := _COLOURS.get(face.suit):
            yield Kind(f"{colour} card", f"{colour} cards")
            yield Kind(face.suit.removesuffix("s"), face.suit)
            yield Kind(f"{colour} {face.rank}", f"{colour} {plural(face.rank)}")
        else:
            yield Kind(f"card of {face.suit}", f"cards of {face.suit}")


def describe_traits(pack: Sequence[Face]) -> Iterator[tuple[str, str]]:
    """Each attribute, with the cards that have each of its traits."""
    having: dict[str, dict[str, list[Face]]] = {}
    for face in pack:
        for attribute, trait in face.attributes:
            having.setdefault(attribute, {}).setdefault(trait, []).append(face)
    for attribute, traits in having.items():
        told = {t: faces for t, faces in traits.items() if not _is_in_names(t, faces, pack)}
        parts = [f"{trait} ({_having(faces, pack)})" for trait, faces in told.items()]
        if by_name := [trait for trait in traits if trait not in told]:
            parts.append(f"{listed(by_name)}, as its name says")
        yield attribute, f"A card's {attribute} is {listed(parts)}."


def _having(faces: Sequence[Face], pack: Sequence[Face]) -> str:
    return listed(map(card_name, faces) if faces[0].name else _named(faces, pack), "and")


def _is_in_names(trait: str, faces: Sequence[Face], pack: Sequence[Face]) -> bool:
    return faces == [f for f in pack if trait.lower() in re.split(r"[-\d]+", f.text.lower())]
