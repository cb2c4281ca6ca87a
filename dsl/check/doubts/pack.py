"""Changes to the pack that do more, or less, than they seem to."""

import re

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.sets import copy_meanings, needs_copies
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.check.reach import may_hold, may_take
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.english import listed, plural, quoted
from fishbook.dsl.model import Face, fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import ResolvedGame
from fishbook.dsl.syntax import RANKS, Edit, Node

_LIKE_POINTS = 5
"""The highest value that is more often a card's worth in points."""
_ORDER = re.compile(r"(?i)\b(?:(?:high|low|bigg|larg|small)e(?:r|st)|best|above|below|beat)\b")
_LOWER = re.compile(r"(?i)^(?!.*higher).*\b(?:lower|smaller|below)\b")
_MEASURE = re.compile(r"(?i)\b(?:valued?|worth|total|sum)\b")


def _faces(said: Wording, node: Node) -> frozenset[str]:
    return (fixed_faces(cards) if (cards := said.cards(node)) else None) or frozenset()


def _in_words(game: ResolvedGame, texts: frozenset[str]) -> str:
    """As a rule would list them: whole ranks, and then single cards."""
    faces = [face for face in game.pack.faces if face.text in texts]
    whole = {f.rank for f in faces if f.suit}
    whole -= {f.rank for f in game.pack.possible if f.text not in texts}
    names = (plural(f.rank) if f.rank in whole else f.text if f.suit else f.rank for f in faces)
    return listed(dict.fromkeys(names))


def _is_valueless(game: ResolvedGame, face: Face) -> bool:
    """Whether no rule gives it a value, or says that it has none."""
    tables = (p.VALUE, p.PLAYING_VALUE)
    is_settled = any((table, face.text) in game.pack.settled for table in tables)
    return not is_settled and face.text not in game.names.wild


def _needs_its_value(part: object) -> bool:
    return any(
        each == p.Its(p.PLAYING_VALUE) or isinstance(each, p.WithIt | p.OfItsValue)
        for each in p.parts(part)
    )


def _with_values(said: Wording, cards: str) -> tuple[Fix, Fix]:
    values = said.game.pack.values[p.VALUE].values()
    higher = max((each[-1] for each in values), default=0) + 1
    return (
        said.other("give them a value", below=[f"{cards} count {higher}"]),
        said.same("no value", below=[f"{cards} count nothing"]),
    )


def _new_without_value(said: Wording) -> None:
    game, word = said.game, said.entry.word
    if said.tree.kind not in ("rank", "card") or word is None:
        return
    faces = [face for face in game.pack.faces if face.rank == word.text]
    takes = [rule for rule in game.rules.values() if isinstance(rule, r.Take)]
    if not (faces and takes) or not all(_is_valueless(game, face) for face in faces):
        return
    usable = [rule for rule in takes if not _needs_its_value((rule.pool, rule.total))]
    if any(may_take(game, rule, face) for rule in usable for face in faces):
        return
    bans = [rule for rule in game.rules.values() if isinstance(rule, r.Ban) and not rule.condition]
    if any(
        b.kind in ("capture", "play") and faces[0].text in may_hold(game, b.subject) for b in bans
    ):
        return
    valued, valueless = _with_values(said, plural(word.text))
    pairing = f"{'an' if word.text[0] in 'AEIOU' else 'a'} {word.text} takes one card of its rank"
    paired = (
        [said.other("let them pair", below=[pairing])] if faces[1:] or faces[0].copies > 1 else []
    )
    what = f"{plural(word.text)} have no value, and no rule lets them capture"
    said.warn("no-value", None, [*paired, valued, valueless], what=what)


def _its_value_is_nothing(said: Wording) -> None:
    rule, game = said.rule, said.game
    if isinstance(rule, r.Take):
        subject, uses = rule.subject, _needs_its_value((rule.pool, rule.total))
    elif isinstance(rule, r.Event) and isinstance(rule.condition, p.When):
        subject, uses = rule.condition.subject, _needs_its_value(rule.effects)
    else:
        return
    texts = fixed_faces(subject) or frozenset()
    faces = [face for face in game.pack.faces if face.text in texts]
    if uses and faces and all(_is_valueless(game, face) for face in faces):
        cards = _in_words(game, texts)
        what = f"this uses the value of {cards}, which have none"
        said.warn("no-value", None, _with_values(said, cards), what=what)


def _higher_by_value(said: Wording) -> None:
    """To a player a King is the highest card, even in a game where it has no value."""
    game, written = said.game, said.entry.statement.original
    if not written or not _ORDER.search(written.text) or _MEASURE.search(written.text):
        return
    values = game.pack.values[p.VALUE]
    lacking = frozenset(f.text for f in game.pack.faces if f.rank in RANKS and f.text not in values)
    parts = list(p.parts(said.rule))
    ends = [each.cards for each in parts if isinstance(each, p.Tally) and each.table == p.VALUE]
    if not ends and isinstance(said.rule, r.Take) and _needs_its_value(said.rule.pool):
        ends = [said.rule.subject if _LOWER.search(written.text) else said.rule.pool]
    if not (left_out := lacking & frozenset().union(*(may_hold(game, each) for each in ends))):
        return
    ranks = [rank for rank in RANKS if any(face.rank == rank for face in game.pack.faces)]
    first, *rest = (f"{plural(rank)} {at}" for at, rank in enumerate(ranks, 1))
    scale = f"{', '.join([first.replace(' ', ' count '), *rest])} towards height"
    edits = [
        Edit(*word.span(), "height" if word[0] == "value" else "with height")
        for word in re.finditer(r"\b(?:value|worth)\b", said.source)
    ]
    by_rank = said.other("by rank", *edits, above=[scale] * ("height" not in game.pack.values))
    fixes = [by_rank, said.same("by value", said.last(""))]
    said.warn("higher-by-value", None, fixes, cards=_in_words(game, left_out))


def _value_or_points(said: Wording) -> None:
    tree, game = said.tree, said.game
    if tree.kind != "counting" or tree.find("when_played", "towards") or said.says("in sums"):
        return
    pairs = list(zip(tree.children[0::2], tree.children[1::2], strict=False))
    given = frozenset().union(*(_faces(said, cards) for cards, _ in pairs))
    ranks = {face.rank for face in game.pack.faces if face.text in given and not face.name}
    numbers = [each for _, values in pairs for each in values.children]
    is_low = len(numbers) == len(pairs) and all(each.value <= _LIKE_POINTS for each in numbers)
    if is_low and ranks and not any(game.names.faces_where("rank", n) <= given for n in ranks):
        first, *rest = (f"score {said.text(n)} for each {nouns.bare(said, c)}" for c, n in pairs)
        points = said.other("points", Edit(0, said.last("").start, first), below=rest)
        value = said.same("a value for capturing", Edit(tree.end, said.end(tree), " in sums"))
        said.warn("value-or-points", None, [points, value])


def _cards_restored(said: Wording) -> None:
    """`2 of each card` also brings back those that an earlier rule left out."""
    tree, game = said.tree, said.game
    if tree.kind != "pack_has" or tree.find("seated") or not tree.children[0].value:
        return
    node = tree.children[-1]
    named = frozenset().union(
        *(
            _faces(said, noun)
            for noun in node.walk()
            if noun.kind in ("FACE", "through", "whole_pack") or _is_a_rank(said, noun)
        )
    )
    for entry, later in game.pack.overruled.items():
        if entry.kind != "pack_lacks" or entry.tree is None or later is not said.entry:
            continue
        gone = _faces(said.of(entry), entry.tree.children[-1]) - named
        if back := frozenset(f for f in gone if game.pack.remover(f) is said.entry):
            cards = _in_words(game, back)
            without = said.other("leave them out", said.behind(node, f" except {cards}"))
            again = f"the pack has {tree.children[0].value} of each of the {cards}"
            fixes = [without, said.same("bring them back", below=[again])]
            said.warn(
                "cards-restored", node, fixes, [entry.note("they are left out here")], cards=cards
            )
            return


def _is_a_rank(said: Wording, node: Node) -> bool:
    names = said.game.names.layers.vocabulary.names
    return node.kind == "NAME" and names[node.value].sort in ("rank", "card", "trait", "own card")


def _copies_in_inherited_rules(said: Wording) -> None:
    if said.tree.kind != "pack_has" or said.tree.children[-2].value < 2:
        return
    doubled, found = _faces(said, said.tree.children[-1]), []
    for entry in said.game.rules:
        old = said.of(entry)
        node = needs_copies(old) if entry.source is not said.entry.source else None
        if node and _faces(old, node) & doubled:
            found.append((old, copy_meanings(old, node)))
    if not found:
        return

    def restating(index: int) -> list[str]:
        edits = ((old, meanings[min(index, len(meanings) - 1)][1]) for old, meanings in found)
        return said.restated((old.entry, old.phrase(old.tree, each)) for old, each in edits)

    titles = [title for title, _ in max((meanings for _, meanings in found), key=len)]
    fixes = [said.other(title, below=restating(index)) for index, title in enumerate(titles[:-1])]
    fixes.append(said.same(titles[-1], below=restating(-1)))
    names = listed((quoted(old.entry.name) for old, _ in found), "and")
    what = f"the rules {names} now need" if found[1:] else f"the rule {names} now needs"
    notes = [old.entry.note("one copy earns nothing here") for old, _ in found[:4]]
    said.warn("every-copy", None, fixes, notes, what=what)


CHECKS = (
    _new_without_value, _its_value_is_nothing, _higher_by_value, _value_or_points,
    _cards_restored, _copies_in_inherited_rules,
)  # fmt: skip
