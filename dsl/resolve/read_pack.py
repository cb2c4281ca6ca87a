"""The pack and its values."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault, Spot
from fishbook.dsl.english import listed, plural, quoted
from fishbook.dsl.model import Face, spellings
from fishbook.dsl.model.parts import PLAYING_VALUE, VALUE
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Names
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.syntax import RANKS, STANDARD, SUITS, Node, split_words

_CODES = {
    "suit": ("[A-Z]", "A suit is written with one letter."),
    "rank": ("[A-Z0-9]{1,2}", "A rank is written with one or two letters or digits."),
    "card": ("[A-Z][A-Z0-9]{0,7}", "It takes a letter, then up to seven letters or digits."),
}  # fmt: skip
_PIPS = {rank: pips for pips, rank in enumerate(list(RANKS)[:10], 1)}
_STANDARD = tuple(Face(r + s, rank, suit) for rank, r in RANKS.items() for suit, s in SUITS.items())


@dataclass
class DeclaredPack:
    """`possible` has every face that can be named. `settled` gives the rule with the last word on
    a face, for its "copies" or in a table of values, and `overruled` one that overrode a rule."""

    possible: tuple[Face, ...]
    faces: tuple[Face, ...] = ()
    values: dict[str, dict[str, tuple[int, ...]]] = field(default_factory=dict)
    settled: dict[tuple[str, str], Entry] = field(default_factory=dict)
    overruled: dict[Entry, Entry] = field(default_factory=dict)
    sound: bool = True

    @property
    def size(self) -> int:
        return sum(face.copies for face in self.faces)

    def settle(self, what: str, faces: Iterable[str], entry: Entry) -> None:
        for face in faces:
            if earlier := self.settled.get((what, face)):
                self.overruled[earlier] = entry
            self.settled[what, face] = entry

    def remover(self, face: str) -> Entry | None:
        return self.settled.get(("", face))

    def lacks(self, face: str, spot: Spot) -> Fault:
        """The fault of naming a card that is not in the pack."""
        remover = self.remover(face)
        if remover is None:
            return Fault("not-in-pack", spot, hint="The rule that declares it is not in force.")
        have = {each.text for each in self.faces}
        gone = [f for f in self.possible if f.text not in have and self.remover(f.text) is remover]
        place = f"{remover.source.name}.rules:{remover.spot.span.line}"
        hint = f"The pack comes from {remover.source.title} ({place}), which leaves out "
        hint += f"{in_words(gone, self.possible)}."
        return Fault("not-in-pack", spot, [remover.note("it is left out here")], hint=hint)


def in_words(faces: list[Face], pack: tuple[Face, ...]) -> str:
    """As "Eights, Nines and 2D"."""
    left, words = {face.text for face in faces}, []
    if len(left) == len(pack):
        return "any card"
    suits = {f.suit: [g.text for g in pack if g.suit == f.suit] for f in faces if f.suit}
    ranks = {f.rank: [g.text for g in pack if g.rank == f.rank] for f in faces if f.suit}
    whole = set(left)
    for name, texts in [*((plural(r), t) for r, t in ranks.items()), *suits.items()]:
        if whole.issuperset(texts) and left.intersection(texts):
            words.append(name)
            left.difference_update(texts)
    words += [face.text if face.suit else face.rank for face in faces if face.text in left]
    return listed(words if len(words) <= 10 else [*words[:9], "others"], "and")


def make_pack(names: Names) -> DeclaredPack:
    """Also gives `names` its faces, ranks and values."""
    errors = names.faults.errors
    pack = DeclaredPack(_possible(names))
    names.ranks = tuple(dict.fromkeys(face.rank for face in pack.possible if face.suit))
    scales = names.layers.vocabulary.scales
    pack.values = {VALUE: {}, PLAYING_VALUE: {}}
    for _, tree in names.of_kind("counting"):
        if towards := tree.find("towards"):
            pack.values.setdefault(scales[towards.children[0].value].text, {})
    names.values = pack.values
    before = replace(names, faces=pack.possible, terms={}, sizes={})
    copies = {face.text: 1 for face in pack.possible}
    for entry, tree in names.of_kind("pack_lacks", "pack_has"):
        with names.faults:
            rule = Clauses(before, entry)
            count, what = 0, "the number of copies"
            if tree.kind == "pack_has":
                count = rule.within(tree.children[0], 0, limits.PACK_CARDS, what)
            faces = rule.fixed(tree.children[-1])
            copies.update(dict.fromkeys(faces, count))
            pack.settle("", faces, entry)
    pack.faces = tuple(
        face if copies[face.text] == 1 else replace(face, copies=copies[face.text])
        for face in pack.possible
        if copies[face.text]
    )
    if not 1 <= pack.size <= limits.PACK_CARDS:
        makers = names.of_kind("pack_lacks", "pack_has", "suit", "rank", "card")
        last = max((entry for entry, _ in makers), key=lambda entry: entry.recency)
        names.faults.add("bad-pack", last.spot, count=pack.size, limit=limits.PACK_CARDS)
        pack.faces = pack.possible[: limits.PACK_CARDS]
    pack.sound = names.faults.errors == errors
    names.faces = pack.faces
    _give_values(before, pack)
    return pack


def _possible(names: Names) -> tuple[Face, ...]:
    codes: dict[str, dict[str, str]] = {"rank": dict(RANKS), "suit": dict(SUITS), "card": {}}
    faces = _STANDARD
    for entry, tree in names.of_kind("suit", "rank", "card"):
        assert entry.word
        sort, written = tree.kind, tree.children[1]
        pattern, why = _CODES[sort]
        if re.fullmatch(pattern, written.value):
            trial = {**codes, sort: {**codes[sort], entry.word.text: written.value}}
            more = tuple(
                Face(r + s, rank, suit)
                for rank, r in trial["rank"].items()
                for suit, s in trial["suit"].items()
            ) + tuple(Face(code, name, None) for name, code in trial["card"].items())
            if len(more) > limits.PACK_CARDS + len(_STANDARD) * 4:
                names.faults.add("bad-pack", entry.spot, count=len(more), limit=limits.PACK_CARDS)
                break
            if not (why := _clash(more)):
                codes, faces = trial, more
                continue
        fields = {"code_word": quoted(entry.text(written)), "what": sort, "why": why}
        names.faults.add("bad-code", entry.at(written), (), **fields)
    return faces


def _clash(faces: tuple[Face, ...]) -> str:
    seen: dict[str, Face] = {}
    for face in faces:
        for text in spellings(face):
            if (other := seen.setdefault(text, face)) is not face:
                name = f"the {other.rank} of {other.suit}" if other.suit else other.rank
                return f"{text} is already {name}."
        words = split_words(face.text)
        if [word.plain for word in words] != [face.text.lower()] or words[0].is_only_a_number:
            return f"The card {face.text} would be read as a word."
    return ""


def _give_values(names: Names, pack: DeclaredPack) -> None:
    ranks = {face.text: face.rank for face in pack.faces}
    for entry, tree in names.of_kind("counting"):
        with names.faults:
            rule, parts, table = Clauses(names, entry), list(tree.children), VALUE
            if parts[-1].kind == "when_played":
                table = PLAYING_VALUE
            elif parts[-1].kind == "towards":
                table = names.layers.vocabulary.scales[parts[-1].children[0].value].text
            for cards, values in zip(parts[0::2], parts[1::2], strict=False):
                faces = [face for face in rule.fixed(cards) if face in ranks]
                numbers = _numbers(rule, values, table)
                for face in faces:
                    pips = (_PIPS[ranks[face]],) if ranks[face] in _PIPS else ()
                    pack.values[table][face] = pips if values.kind == "pips" else numbers
                pack.settle(table, faces, entry)
    pack.values[PLAYING_VALUE] = pack.values[VALUE] | pack.values[PLAYING_VALUE]
    for table, given in pack.values.items():
        pack.values[table] = {face: given[face] for face in ranks if given.get(face)}


def _numbers(rule: Clauses, node: Node, table: str) -> tuple[int, ...]:
    if table in (VALUE, PLAYING_VALUE):
        for number in node.children:
            if number.value == 0:
                hint = 'For a card with no value, write "count nothing".'
                fields = {"what": "a card's value", "low": 1, "high": limits.CARD_VALUE}
                raise Fault("out-of-range", rule.entry.at(number), (), hint=hint, **fields)
            rule.within(number, 1, limits.CARD_VALUE, "a card's value")
    return tuple(sorted({number.value for number in node.children}))


def check_cards_named(names: Names, pack: DeclaredPack) -> None:
    """Finds the cards, ranks and suits that rules name and the pack lacks."""
    have = {face.text for face in pack.faces}
    if not pack.sound:
        return
    present = {face.rank for face in pack.faces} | {face.suit for face in pack.faces}
    for entry in names.rules.entries:
        if entry.tree is None or entry.kind in ("pack_lacks", "pack_has"):
            continue
        for node in entry.tokens:
            if node.kind == "FACE" and node.value not in have:
                remover = pack.remover(node.value)
                if remover is None and names.incomplete:
                    continue
                if entry.kind != "counting" or not remover or remover.level <= entry.level:
                    names.faults.record(pack.lacks(node.value, entry.at(node)).diagnostic)
            elif node.kind == "NAME" and entry.source is names.layers.sources[-1]:
                name = STANDARD.get(node.value)
                if name and name.text not in present and not _ends_a_run(entry.tree, node):
                    face = next(f for f in pack.possible if name.text in (f.rank, f.suit))
                    remover = pack.remover(face.text)
                    if remover and remover.reading in (None, entry.reading):
                        cards = name.text if name.sort == "suit" else plural(name.text)
                        note = remover.note("they are left out here")
                        names.faults.add("none-in-pack", entry.at(node), [note], cards=cards)


def _ends_a_run(tree: Node, name: Node) -> bool:
    return any(node.kind == "through" and name in node.children for node in tree.walk())
