"""Cards of the rulebook's own, and the attributes of cards."""

from __future__ import annotations

from dataclasses import replace

from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.model import Face
from fishbook.dsl.resolve.names import Names
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.syntax import key_of, split_words


def own_faces(names: Names) -> tuple[Face, ...]:
    """Those of `the pack is made of`. Each is its own rank, until an attribute gives it one."""
    entry = names.first("own_pack")
    cards = [card.text for card in entry.members] if entry else []
    return tuple(Face(text, text, None, name=text.replace("-", " ")) for text in cards)


def traits(names: Names) -> dict[str, list[str]]:
    """Each attribute's, in order."""
    return {
        entry.word.text: [trait.text for trait in entry.members]
        for entry, _ in names.of_kind("attribute")
        if entry.word
    }


def give_attributes(names: Names, faces: tuple[Face, ...]) -> tuple[Face, ...]:
    """Also gives `names` its aspects."""
    sources = _ranking(names)
    given: dict[str, dict[str, str]] = {attribute: {} for attribute in traits(names)}
    for face in faces:
        parts = face.text.split("-") if face.name else []
        keys = {key_of(split_words(w)) for part in parts for w in (part, part.rstrip("0123456789"))}
        for entry, _ in names.of_kind("attribute"):
            for trait in entry.members:
                if trait.key in keys:
                    given[trait.code].setdefault(face.text, trait.text)

    def described(face: Face) -> Face:
        has = {name: each[face.text] for name, each in given.items() if face.text in each}
        attributes = tuple(pair for pair in has.items() if pair[0] not in ("rank", "suit"))
        rank, suit = (has.get(sources.get(each, "")) for each in ("rank", "suit"))
        return replace(face, rank=rank or face.rank, suit=suit or face.suit, attributes=attributes)

    for entry, tree in names.of_kind("describing"):
        with names.faults:
            so_far = replace(names, faces=tuple(map(described, faces)), terms={}, sizes={})
            cards, word = tree.children
            name = names.look_up(word.value, entry.at(word))
            if name.sort != "trait":
                raise Fault("wrong-kind", entry.at(word), found=f"a {name.sort}", wanted="a trait")
            given[name.code].update(dict.fromkeys(Clauses(so_far, entry).fixed(cards), name.text))
    return tuple(map(described, faces)) if given else faces


def _ranking(names: Names) -> dict[str, str]:
    """The attributes that serve as "rank" and as "suit"."""
    sources: dict[str, str] = {}
    names.aspects.update({key_of(split_words(name)): name for name in traits(names)})
    plain = dict(names.aspects)
    for entry, tree in names.of_kind("attribute", "ranking"):
        aspect, word = entry.text(tree.children[0]).lower(), tree.children[-1]
        with names.faults:
            if aspect not in ("rank", "suit"):
                if tree.kind == "ranking":
                    fields = {"found": "an attribute", "wanted": '"rank" or "suit"'}
                    raise Fault("wrong-kind", entry.at(tree.children[0]), (), **fields)
                continue
            if not names.first("own_pack") and not names.incomplete:
                hint = 'First list the cards, after "the pack is made of".'
                why = f"the standard cards already have a {aspect}"
                raise Fault("mixed-packs", entry.spot, why=why, hint=hint)
            if aspect in sources:
                raise Fault("said-twice", entry.spot, what=f"a card's {aspect}")
            if tree.kind == "ranking":
                names.aspect(word.value, entry.at(word))
                names.aspects[word.value] = aspect
            sources[aspect] = plain[word.value] if tree.kind == "ranking" else aspect
    return sources
