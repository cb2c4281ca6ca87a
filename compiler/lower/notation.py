"""Declares how a game's cards and moves are written."""

import re

from fishbook.compiler.lower.calls import nameable
from fishbook.compiler.lower.draft import Draft
from fishbook.compiler.plan import MoveKind
from fishbook.dsl.model import Call, Face
from fishbook.dsl.model.rules import Build

KINDS = (
    MoveKind("trail", "{cards}", "7H"),
    MoveKind("capture", "{cards} takes {taken}", "8S takes 2D 6C"),
    MoveKind("build", "{cards} builds {value} on {taken}", "3D builds 8 on 5C"),
)
LONE_BUILD = MoveKind("build", "{cards} builds {value}", "KC builds 14")
NAMED = {None: "", "cards": " {taken}", "build": " {value} {taken}"}
SPELLINGS = {"rank": {"T": "10"}, "suit": {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}}


def move_kinds(draft: Draft) -> tuple[MoveKind, ...]:
    lone = any(rule.how == "alone" for rule in draft.rulebook.rules_of(Build))
    calls = (call_kind(draft, call) for call in draft.rulebook.calls)
    return (*KINDS, *[LONE_BUILD] * lone, *calls)


def call_kind(draft: Draft, call: Call) -> MoveKind:
    named = NAMED.get(call.names, " {value}")
    others = SPELLINGS.get(call.names or "", {})
    values = tuple(
        (code, name, others.get(code, code)) for name, code in nameable(draft, call).items()
    )
    example = named.format(
        value=values[0][0] if values else call.low or 8, taken=draft.layout.faces[0].text
    )
    words = f"call {call.name}"
    return MoveKind("call", words + named, words + example, call.name, values, call.secret)


def _in_words(face: Face, pack: tuple[Face, ...]) -> str:
    """Such as "Seven of diamonds", "Jan plain 1" or "Jan crane (bright)".

    A letter with as many digits as its fellows have is a code, and is spelt out: "D 6 4".
    """
    if not face.name:
        return f"{face.rank} of {face.suit}" if face.suit else face.rank
    words = re.findall(r"\d+|[^\d ]+", face.name)
    fellows = [it.name for it in pack if it.name[:1] == face.name[0] and it.name[1:].isdigit()]
    if face.name in fellows and len(set(map(len, fellows))) == 1:
        words = list(face.name)
    said = {word.lower() for word in (*words, *face.name.split(), face.text)}
    traits = dict.fromkeys((face.rank, face.suit, *(trait for _, trait in face.attributes)))
    unsaid = ", ".join(trait for trait in traits if trait and trait.lower() not in said)
    return " ".join(words) + (f" ({unsaid})" if unsaid else "")


def described(face: Face, pack: tuple[Face, ...]) -> tuple[tuple[str, str | None], ...]:
    own = {"name": _in_words(face, pack), "rank": face.rank, "suit": face.suit}
    return tuple((own | dict(face.attributes) | own).items())
