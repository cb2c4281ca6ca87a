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
from fishbook.dsl.resolve.read_attributes import give_attributes, own_faces, traits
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
    a face, for its "copies" or in a table of values, and `overruled` one that overrode a rule.
    `packs` and the codes are as in a `Rulebook`."""

    possible: tuple[Face, ...]
    faces: tuple[Face, ...] = ()
    values: dict[str, dict[str, tuple[int, ...]]] = field(default_factory=dict)
    settled: dict[tuple[str, str], Entry] = field(default_factory=dict)
    overruled: dict[Entry, Entry] = field(default_factory=dict)
    sound: bool = True
    packs: dict[int, dict[str, int]] = field(default_factory=dict)
    rank_codes: dict[str, str] = field(default_factory=dict)
    suit_codes: dict[str, str] = field(default_factory=dict)

    def copies(self, players: int) -> dict[str, int]:
        return self.packs.get(players) or {face.text: face.copies for face in self.faces}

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
        if remover.kind == "own_pack":
            return Fault("not-in-pack", spot, [remover.note("the pack has only these")])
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


def make_pack(names: Names, counts: tuple[int, ...]) -> DeclaredPack:
    """For these numbers of players. Also gives `names` its faces, ranks, values and wild cards."""
    errors = names.faults.errors
    possible, codes = _possible(names)
    maybe = [each for row in traits(names).values() for each in row]  # until ranks are settled
    names.ranks = (*codes["rank"], *maybe)
    pack = DeclaredPack(give_attributes(names, possible))
    own = names.first("own_pack")
    ranks = [face.rank for face in pack.possible if face.suit or face.name]
    names.ranks = tuple(dict.fromkeys([*codes["rank"], *ranks]))
    if own:
        pack.settle("", [face.text for face in _STANDARD], own)
    scales = names.layers.vocabulary.scales
    pack.values = {VALUE: {}, PLAYING_VALUE: {}}
    for _, tree in names.of_kind("counting"):
        if towards := tree.find("towards"):
            pack.values.setdefault(scales[towards.children[0].value].text, {})
    for attribute, row in traits(names).items():
        if attribute in names.aspects.values() and attribute not in ("rank", "suit"):
            has = {face.text: dict(face.attributes).get(attribute) for face in pack.possible}
            pack.values[attribute] = {f: (row.index(it) + 1,) for f, it in has.items() if it}
    names.values = pack.values
    before = replace(names, faces=pack.possible, terms={}, sizes={})
    _count_copies(before, pack, counts or (0,))
    sizes = [pack.size, *(sum(each.values()) for each in pack.packs.values())]
    if not all(1 <= size <= limits.PACK_CARDS for size in sizes):
        makers = names.of_kind("pack_lacks", "pack_has", "suit", "rank", "card", "own_pack")
        last = max((entry for entry, _ in makers), key=lambda entry: entry.recency)
        names.faults.add(
            "bad-pack", last.spot, count=min(sizes) and pack.size, limit=limits.PACK_CARDS
        )
        pack.faces, pack.packs = pack.possible[: limits.PACK_CARDS], {}
    pack.sound = names.faults.errors == errors
    names.faces = pack.faces
    _give_values(before, pack)
    suits = dict.fromkeys([*codes["suit"], *(face.suit for face in pack.faces if face.suit)])
    in_use, written = {face.suit for face in pack.faces}, codes["rank"] | codes["card"]
    pack.rank_codes = {face.rank: written.get(face.rank, face.rank) for face in pack.faces}
    pack.suit_codes = {suit: codes["suit"].get(suit, suit) for suit in suits if suit in in_use}
    _mark_wild(names)
    return pack


def _count_copies(names: Names, pack: DeclaredPack, counts: tuple[int, ...]) -> None:
    copies = {players: {face.text: 1 for face in pack.possible} for players in counts}
    for entry, tree in names.of_kind("pack_lacks", "pack_has"):
        with names.faults:
            rule = Clauses(names, entry)
            count, what = 0, "the number of copies"
            if tree.kind == "pack_has":
                count = rule.within(tree.children[-2], 0, limits.PACK_CARDS, what)
            faces = rule.fixed(tree.children[-1])
            for players in rule.seated(tree, counts):
                copies[players].update(dict.fromkeys(faces, count))
            if not tree.find("seated"):
                pack.settle("", faces, entry)
    most = {face.text: max(each[face.text] for each in copies.values()) for face in pack.possible}
    pack.faces = tuple(
        face if most[face.text] == 1 else replace(face, copies=most[face.text])
        for face in pack.possible
        if most[face.text]
    )
    for players, each in copies.items():
        if each != most:
            pack.packs[players] = {face.text: each[face.text] for face in pack.faces}


def _mark_wild(names: Names) -> None:
    for entry, tree in names.of_kind("wild"):
        with names.faults:
            names.wild |= Clauses(names, entry).fixed(tree.children[0])
            count = sum(face.copies for face in names.faces if face.text in names.wild)
            if count > limits.WILD_CARDS:
                raise Fault("too-many-wild", entry.spot, count=count, limit=limits.WILD_CARDS)


def _possible(names: Names) -> tuple[tuple[Face, ...], dict[str, dict[str, str]]]:
    """Every face that can be named, and how each rank, suit and lone card is written."""
    codes: dict[str, dict[str, str]] = {"rank": dict(RANKS), "suit": dict(SUITS), "card": {}}
    own = own_faces(names)
    faces = own or _STANDARD
    for entry, tree in names.of_kind("suit", "rank", "card"):
        if own and tree.kind != "card":
            why = f"this {tree.kind} would be added to the standard cards, which are not in use"
            hint = f'Give cards of your own their {tree.kind}s with "a card\'s {tree.kind} is ...".'
            names.faults.add("mixed-packs", entry.spot, why=why, hint=hint)
            continue
        assert entry.word
        sort, written = tree.kind, tree.children[1]
        pattern, why = _CODES[sort]
        if re.fullmatch(pattern, written.value):
            trial = {**codes, sort: {**codes[sort], entry.word.text: written.value}}
            more = own or tuple(
                Face(r + s, rank, suit)
                for rank, r in trial["rank"].items()
                for suit, s in trial["suit"].items()
            )
            more += tuple(Face(code, name, None) for name, code in trial["card"].items())
            if len(more) > limits.PACK_CARDS + len(_STANDARD) * 4:
                names.faults.add("bad-pack", entry.spot, count=len(more), limit=limits.PACK_CARDS)
                break
            if not (why := _clash(more)):
                codes, faces = trial, more
                continue
        fields = {"code_word": quoted(entry.text(written)), "what": sort, "why": why}
        names.faults.add("bad-code", entry.at(written), (), **fields)
    return faces, codes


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
    if node.kind == "value_range":
        low, last = node.children[0].value, node.children[1]
        high = rule.within(last, low, low + limits.CARD_VALUE, "the end of a range of values")
        return tuple(range(low, high + 1))
    return tuple(sorted({number.value for number in node.children}))


def check_cards_named(names: Names, pack: DeclaredPack) -> None:
    """Finds the cards, ranks and suits that rules name and the pack lacks.

    A variant may take out a card that it inherits only as a value, a trait or an unused term.
    """
    have = {face.text for face in pack.faces}
    if not pack.sound:
        return
    present = {face.rank for face in pack.faces} | {face.suit for face in pack.faces}
    used = {node.value for e in names.rules.entries for node in e.tokens if node.kind == "NAME"}
    for entry in names.rules.entries:
        if entry.tree is None or entry.kind in ("pack_lacks", "pack_has"):
            continue
        idle = entry.kind == "term" and entry.word is not None and entry.word.key not in used
        harmless = idle or entry.kind in ("counting", "describing")
        for node in entry.tokens:
            if node.kind == "FACE" and node.value not in have:
                remover = pack.remover(node.value)
                if remover is None and names.incomplete:
                    continue
                if not harmless or not remover or remover.level <= entry.level:
                    names.faults.record(pack.lacks(node.value, entry.at(node)).diagnostic)
            elif node.kind == "NAME" and entry.source is names.layers.sources[-1]:
                name = STANDARD.get(node.value)
                if name and name.text not in present and not _ends_a_run(entry.tree, node):
                    every = (*pack.possible, *_STANDARD)
                    face = next(f for f in every if name.text in (f.rank, f.suit))
                    remover = pack.remover(face.text)
                    if remover and remover.reading in (None, entry.reading):
                        cards = name.text if name.sort == "suit" else plural(name.text)
                        note = remover.note("they are left out here")
                        names.faults.add("none-in-pack", entry.at(node), [note], cards=cards)


def _ends_a_run(tree: Node, name: Node) -> bool:
    return any(node.kind == "through" and name in node.children for node in tree.walk())
