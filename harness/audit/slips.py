"""The slips that a transcriber might make in a rule, as small changes to its words.

They are made without regard to sense: the checker refuses those that have none.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from fishbook.dsl.diagnostics import Spot
from fishbook.dsl.english import plural, quoted
from fishbook.dsl.model import SYMBOLS, Face
from fishbook.dsl.resolve import Entry
from fishbook.dsl.syntax import Node, Statement, Vocabulary, key_of, split_words, tidy_spaces

_MISTAKEN_FOR = {
    "is not": ["is"], "at least": ["more than", "at most"], "at most": ["less than", "at least"],
    "more than": ["at least", "at most"], "less than": ["at most", "at least"],
    "cannot capture": ["can capture"], "can capture": ["cannot capture"],
    "plus": ["minus"], "minus": ["plus"], "times": ["plus"], "divided by": ["times"],
    "most": ["fewest"], "fewest": ["most"], "greatest": ["least"], "least": ["greatest"],
    "highest": ["lowest", "total"], "lowest": ["highest"], "total": ["highest"],
    "sum by": ["best by"], "best by": ["sum by"], "match score": ["score"],
    "any": ["one", "every"], "every": ["any", "one"], "one": ["any"],
    "its rank": ["its suit"], "its suit": ["its rank"],
    "dealer": ["leader"], "leader": ["dealer"], "last taker": ["dealer"],
    "next player": ["previous player"], "previous player": ["next player"],
    "each opponent": ["the next player"], "each other side": ["each opponent"],
    "captures": ["is played"], "trails": ["is played"], "builds": ["is played"],
    "is played": ["captures"], "raise": ["lower"], "lower": ["raise"],
    "hand": ["hands"], "hands": ["hand"], "pile": ["piles"], "piles": ["pile"],
    "red": ["black"], "black": ["red"], "numeral": ["card"], "numerals": ["cards"],
    "court": ["card"], "courts": ["cards"], "show": ["hide"], "hide": ["show"],
    "lesser": ["greater"], "greater": ["lesser"], "past": ["minus"], "best": ["lowest"],
    "top of": ["bottom of"], "bottom of": ["top of"], "top": ["bottom"], "bottom": ["top"],
    "player after": ["player before"], "player before": ["player after"],
    "each partner": ["each other player"], "other player": ["opponent"], "winner": ["dealer"],
    "holds all of": ["holds"], "has called": ["has not called"], "has not": ["has"],
    "instead of playing": ["before playing"], "before playing": ["instead of playing"],
    "after each": ["before each"], "before each": ["after each"], "while": ["if"],
    "until": ["unless"], "win": ["lose"], "lose": ["win"], "the deal number": ["the round"],
    "move of the deal": ["move of the round"], "move of the round": ["move of the deal"],
    "end the deal without scoring": ["end the deal"], "shared if tied": ["even if tied"],
    "player in turn": ["player"], "opponent in turn": ["opponent"], "or shares": [""],
    "same rank": ["same suit"], "same suit": ["same rank"], "number named": ["round"],
    "be lowered by": ["lower"], "add to loose": ["raise a loose"],
    "playable for": ["worth"], "give deal": ["give the turn"],
    "ask each player": ["ask the player"],
}  # fmt: skip
"""Words, with those that might be written in their place."""

_OPTIONAL = {
    "partnerships", "usually", "opening_table", "once", "deals", "when_played", "owner", "kept",
    "instead", "with_groups", "ties", "if", "unless", "secret", "stacked", "spoken", "seated",
    "fills", "going_out", "alike", "using", "joining", "empty_handed", "branch", "order",
    "in_stock", "at_once", "shared", "if_tied", "chosen", "wrapping", "past", "simultaneous",
    "sole", "among",
}  # fmt: skip
"""Parts of a rule that can be forgotten."""
_LISTS = {"list", "numbers", "counts", "rivals", "effects", "both", "either", "calls"}
_NAMES = ("NAME", "NEW", "SCALE", "SEAT", "CALL", "ATTRIBUTE", "TRAIT", "WORD")


class Slip(NamedTuple):
    """The statement with `text` for its own, or left out if that is None."""

    statement: Statement
    text: str | None
    spot: Spot
    said: str


class _Edit(NamedTuple):
    """Words in place of others. So many characters `before` and `after` join those to the rest."""

    start: int
    end: int
    words: str
    before: int = 0
    after: int = 0


def slips_in_rule(entry: Entry, pack: Sequence[Face], vocabulary: Vocabulary) -> Iterator[Slip]:
    statement = entry.statement
    yield Slip(statement, None, statement.whole, "this rule left out")
    assert entry.tree
    edits = [edit for node in entry.tree.walk() for edit in _edits(entry, node, pack)]
    yield from _slips(
        statement, [*edits, *_mistaken_words(entry), *_mistaken_names(entry, vocabulary)]
    )


def slips_in_drop(statement: Statement) -> Iterator[Slip]:
    """Each name of a `drop` line forgotten."""
    names = list(re.finditer(r"[^,\s](?:[^,]*[^,\s])?", statement.text))
    for name in names:
        rest = ", ".join(other[0] for other in names if other is not name)
        yield Slip(
            statement, rest or None, statement.at(*name.span()), f"{quoted(name[0])} not dropped"
        )


def _slips(statement: Statement, edits: list[_Edit]) -> Iterator[Slip]:
    text = statement.text
    for start, end, words, before, after in sorted(set(edits)):
        old = tidy_spaces(text[start:end])
        if start == end:
            said, spot = f"{quoted(words)} added", statement.at(max(start - 1, 0), start)
        else:
            said = f"{quoted(words)} for {quoted(old)}" if words else f"{quoted(old)} left out"
            spot = statement.at(start, end)
        changed = tidy_spaces(f"{text[: start - before]} {words} {text[end + after :]}")
        yield Slip(statement, changed.rstrip(", "), spot, said)


def _edits(entry: Entry, node: Node, pack: Sequence[Face]) -> Iterator[_Edit]:
    def written_as(*others: str, at: Node = node) -> list[_Edit]:
        return [_Edit(at.start, at.end, words) for words in others]

    def added(words: str, after: Node = node) -> _Edit:
        return _Edit(after.end, after.end, words)

    parts, text = node.children, entry.statement.text
    if node.kind in _OPTIONAL:
        yield from written_as("")
    if node.kind in _LISTS and len(parts) > 1:
        yield _Edit(parts[0].start, parts[0].end, "", after=parts[1].start - parts[0].end)
        for left, right in pairwise(parts):
            yield _Edit(right.start, right.end, "", before=right.start - left.end)
    match node.kind:
        case "NUMBER":
            yield from written_as(str(node.value - 1), str(node.value + 1))
        case "FACE":
            yield from written_as(*_other_faces(node.value, pack))
        case "TRAIT":
            yield from written_as(*_other_traits(entry.text(node), pack))
        case "NAME":
            yield from written_as(*_other_traits(entry.text(node), pack))
            yield from written_as(*_other_names(entry.text(node), node, pack))
        case "if" | "unless":
            other = "unless" if node.kind == "if" else "if"
            yield _Edit(node.start, node.start + len(node.kind), other)
        case "both" | "either":
            joint, other = ("and", "or if") if node.kind == "both" else (r"or\s+if", "and")
            for left, right in pairwise(parts):
                if found := re.compile(joint, re.IGNORECASE).search(text, left.end, right.start):
                    yield _Edit(*found.span(), other)
        case "verb" if len(parts) == 1:
            yield from written_as(f"{entry.text(node)} not")
        case "is" if len(parts) == 3 and parts[2].kind == "numbers":
            number = entry.text(parts[2])
            yield from written_as(f"at least {number}", f"at most {number}", at=parts[2])
        case "amount" if parts[0].kind == "NUMBER":
            yield from written_as(f"at least {entry.text(node)}")
        case "amount" if parts[0].kind == "comparison":
            yield from written_as("", at=parts[0])
        case "none":
            yield from written_as("a")
        case "holds" if not node.find("amount"):
            yield from written_as(f"no {entry.text(parts[1])}", at=parts[1])
        case "there_is" if not node.find("none"):
            yield from written_as(f"no {entry.text(parts[0])}", at=parts[0])
        case "except" | "within" | "arithmetic":
            yield _Edit(parts[0].end, node.end, "")
        case "kind" if parts[0].kind == "NAME":
            yield from written_as("", at=parts[0])
        case "compulsion" | "preference":
            whole_hand = parts[0].kind == "whole_hand"
            yield from written_as("card" if whole_hand else "player", at=parts[0])
        case "doing" if parts[-1].kind == "NAME":
            yield from written_as("captures")
        case "score" | "deduct" if len(parts) == 1:
            other = "deduct" if node.kind == "score" else "score"
            yield _Edit(node.start, node.start + len(node.kind), other)
        case "for_most" | "for_fewest" | "for_best" | "for_lowest" if not node.find("ties"):
            yield added("even if tied")
        case "rationed":
            yield from written_as("", *([] if parts else ["2 times a deal"]))
        case "ask" if not node.find("at_once"):
            yield added("at once")
        case "dealing" if not node.find("once"):
            yield added("once")
        case "players" if not node.find("partnerships"):
            yield added("in partnerships", parts[0])


def _mistaken_words(entry: Entry) -> Iterator[_Edit]:
    """Longer phrases go first, so that the "most" of "at most" is not taken for a word."""
    words = split_words(entry.statement.text)
    names = [token for token in entry.tokens if token.kind in _NAMES]
    index = 0
    while index < len(words):
        for length in (5, 4, 3, 2, 1):
            phrase = words[index : index + length]
            start, end = phrase[0].start, phrase[-1].end
            if others := _MISTAKEN_FOR.get(" ".join(word.plain for word in phrase)):
                if not any(n.start <= start < n.end and len(n.value) > 1 for n in names):
                    yield from (_Edit(start, end, other) for other in others)
                break
        index += length


def _mistaken_names(entry: Entry, vocabulary: Vocabulary) -> Iterator[_Edit]:
    """The next call for a call, the player for a seat, and the next list, queue or place."""
    for token in entry.tokens:
        known = vocabulary.calls if token.kind == "CALL_NAME" else vocabulary.names
        name = known.get(token.value) if token.kind in ("CALL_NAME", "SEAT_NAME", "NAME") else None
        if name and name.sort == "seat":
            yield _Edit(token.start, token.end, "player")
        elif name and name.sort in ("call", "list", "queue", "place"):
            fellows = [each.text for each in known.values() if each.sort == name.sort]
            for other in _neighbours(name.text, fellows)[-1:]:
                yield _Edit(token.start, token.end, other)


def _neighbours(item: str, row: list[str]) -> list[str]:
    place = row.index(item)
    return row[max(place - 1, 0) : place] + row[place + 1 : place + 2]


def _other_suit(suit: str, pack: Sequence[Face]) -> list[str]:
    """In the usual pack, the other of its colour."""
    suits = list(dict.fromkeys(face.suit for face in pack if face.suit))
    opposite = suits[-1 - suits.index(suit)]
    return [opposite] if opposite != suit else _neighbours(suit, suits)[:1]


def _other_faces(text: str, pack: Sequence[Face]) -> list[str]:
    face = next((each for each in pack if each.text == text), None)
    if face and face.name:
        return _neighbours(text, [each.text for each in pack])[:1]
    if face is None or face.suit is None:
        return []
    suits = _other_suit(face.suit, pack)
    others = [each.text for each in pack if each.rank == face.rank and each.suit in suits]
    others += _neighbours(text, [each.text for each in pack if each.suit == face.suit])[:1]
    return [
        SYMBOLS[card[-1]] + re.sub("^T$", "10", card[:-1]) if card[-1] in SYMBOLS else card
        for card in others
    ]


def _other_traits(written: str, pack: Sequence[Face]) -> list[str]:
    """The next value of the same attribute, as February for January."""
    traits = list(dict.fromkeys(pair for face in pack for pair in face.attributes))
    for attribute, trait in traits:
        if key_of(split_words(trait)) == key_of(split_words(written)):
            return _neighbours(trait, [each for kind, each in traits if kind == attribute])[-1:]
    return []


def _other_names(written: str, node: Node, pack: Sequence[Face]) -> list[str]:
    """The ranks on either side of a rank, or another suit."""
    ranks = list(dict.fromkeys(face.rank for face in pack if face.suit))
    for rank in ranks:
        if key_of(split_words(rank)) == node.value:
            single = written.casefold() == rank.casefold()
            return [each if single else plural(each) for each in _neighbours(rank, ranks)]
    for suit in dict.fromkeys(face.suit for face in pack if face.suit):
        if key_of(split_words(suit)) == node.value:
            return _other_suit(suit, pack)
    return []
