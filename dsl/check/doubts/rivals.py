"""Rules for moves that seem to limit others, which still stand beside them."""

from collections.abc import Iterator

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.check.reach import factors, may_hold, may_take, tests_of
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.english import quoted
from fishbook.dsl.model import Face, fixed_faces, is_any_card, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, ResolvedGame
from fishbook.dsl.syntax import Edit, Node

_TABLE, _TAKEN, _ITS_VALUE = p.Place("table"), p.Place("taken"), p.Its(p.PLAYING_VALUE)
_PAIRING = {p.Alike("rank"), p.OfItsValue()}


def _is_open(said: Wording) -> bool:
    """Whether the rule leaves unsaid how it stands to the others."""
    return not said.tree.find("sole") and not said.says(
        "another choice|this rule only|may also|can also"
    )


def _standing(said: Wording, words: str) -> Edit:
    """After what the rule takes, in the place of any `instead`."""
    end = max(n.end for n in said.tree.children if n.kind not in ("if", "unless", "instead"))
    instead, comma = said.tree.find("instead"), "," if said.tree.find("if", "unless") else ""
    if instead:
        return Edit(end, instead.end, words + comma)
    return Edit(end, end, words + ("" if said.source[end : end + 1] == "," else comma))


def _pool_is_within(game: ResolvedGame, new: p.Cards, old: p.Cards, face: Face) -> bool:
    if zones(new) <= {"pile", "zone"} and new != old:
        return False
    if any(isinstance(part, p.Combine) and part.how == "except" for part in p.parts(old)):
        return new == old or may_hold(game, new) <= (fixed_faces(old) or frozenset())
    own = set(factors(new))
    return all(
        each == _TABLE
        or each in own
        or (each in _PAIRING and may_hold(game, new, face) <= may_hold(game, each, face))
        or may_hold(game, new) <= (fixed_faces(each) or frozenset())
        for each in factors(old)
    )


def _takes_less(game: ResolvedGame, new: r.Take, old: r.Take, face: Face) -> bool:
    """Whether all that one rule lets this card take is part of what the other does."""
    if (new.each, new.together) != (old.each, old.together) or not may_take(game, old, face):
        return False
    if not _pool_is_within(game, new.pool, old.pool, face):
        return False
    if old.quantity == "every" and old.total is None:
        return new.quantity != "any" or not _pool_is_within(game, old.pool, new.pool, face)
    is_pairing = new.total is None and old.total == _ITS_VALUE
    if is_pairing and not _pool_is_within(game, new.pool, p.OfItsValue(), face):
        return False
    if not is_pairing and (old.total not in (None, new.total) or (new.groups and not old.groups)):
        return False
    if isinstance(old.quantity, str):
        return old.quantity == "any" or new.quantity != "any"
    return not isinstance(new.quantity, str) and set(new.quantity) <= set(old.quantity)


def _builds_less(new: r.Build, old: r.Build) -> bool:
    same = (new.how, new.by_call) == (old.how, old.by_call) and new.using in (None, old.using)
    return same and old.groups >= new.groups and old.joins >= new.joins and old.every <= new.every


def _covers(said: Wording, other: Entry, face: Face) -> bool:
    game, new, old = said.game, said.rule, said.game.rules[other]
    if not isinstance(old, r.Take | r.Build) or not isinstance(new, r.Take | r.Build):
        return False
    own, theirs = fixed_faces(new.subject) or frozenset(), fixed_faces(old.subject) or frozenset()
    tests, fewer = set(tests_of(new.condition)), set(tests_of(old.condition))
    is_special = own < theirs or (own == theirs and fewer < tests)
    if face.text not in theirs or not fewer <= tests:
        return False
    if other.source is said.entry.source and other.reading == said.entry.reading and not is_special:
        return False
    if isinstance(new, r.Take):
        return isinstance(old, r.Take) and _takes_less(game, new, old, face)
    return isinstance(old, r.Build) and _builds_less(new, old)


def _only_adds(said: Wording) -> None:
    game, new = said.game, said.rule
    if not isinstance(new, r.Take | r.Build) or not _is_open(said):
        return
    if getattr(new, "instead", False) or said.replaced or said.is_repeated:
        return
    texts, wider = fixed_faces(new.subject) or frozenset(), dict[Entry, None]()
    others = [e for e, old in game.rules.items() if type(old) is type(new) and old is not new]
    for face in (face for face in game.pack.faces if face.text in texts):
        if isinstance(new, r.Take) and not may_take(game, new, face):
            continue
        if not (covering := [other for other in others if _covers(said, other, face)]):
            return
        wider.update(dict.fromkeys(covering))
    if not wider:
        return
    first = next(iter(wider))
    fixes, old = [], game.rules[first]
    assert isinstance(old, r.Take | r.Build)
    if fixed_faces(old.subject) == texts:
        fixes.append(said.in_place_of(first))
    elif isinstance(new, r.Build) and first.source is not said.entry.source:
        fixes.append(_excepting(said, first))
    if isinstance(new, r.Take):
        fixes.append(said.other("their only capture", _standing(said, ", and in no other way")))
        fixes.append(said.other("where it gives a capture, no other", _standing(said, " instead")))
    fixes.append(said.same("one more choice", _standing(said, ", as another choice")))
    notes = [other.note("this rule still stands") for other in list(wider)[:3]]
    said.warn("only-adds", None, fixes, notes, name=quoted(first.name))


def _subject(said: Wording) -> Node:
    node = said.tree.children[1 if said.tree.find("each") else 0]
    return node.children[1] if node.kind == "together" else node


def _excepting(said: Wording, other: Entry) -> Fix:
    old = said.of(other)
    text = old.phrase(
        old.tree, [old.behind(_subject(old), f" except {nouns.as_one(said, _subject(said))}")]
    )
    title = f"take these cards out of {quoted(other.name)}"
    return said.other(title, above=[f"{other.name}: {text}"])


def _spared(said: Wording) -> Iterator[tuple[Node, p.Cards]]:
    """The cards that the rule says it does not take."""
    pool = said.tree.find("pool")
    for node in pool.walk() if pool else ():
        if node.kind == "except" and (cards := said.cards(node.children[1])):
            yield node.children[1], cards
    for proviso in said.nodes("if", "unless"):
        match said.value(test := proviso.children[0]), proviso.kind:
            case (p.Holds(holder, cards, None), "unless") | (
                p.Holds(holder, cards, ("==", 0)),
                "if",
            ):
                yield from [(test.children[-1], cards)] if holder == _TAKEN else []


def _is_banned(game: ResolvedGame, face: Face, spared: frozenset[str] | None = None) -> bool:
    """Whether some ban is about this card's captures in particular, or its taking those cards."""
    for ban in game.rules.values():
        if isinstance(ban, r.Ban) and ban.kind in ("capture", "play"):
            held = [part.cards for part in p.parts(ban.condition) if isinstance(part, p.Holds)]
            kinds = (may_hold(game, each, face) for each in held)
            is_about = (
                any(spared <= kind < game.all_faces for kind in kinds)
                if spared
                else not is_any_card(ban.subject)
            )
            if face.text in may_hold(game, ban.subject) and (is_about or not ban.condition):
                return True
    return False


def _leak(said: Wording, take: r.Take, cards: p.Cards) -> Entry | None:
    """Another rule by which the same cards can still take these."""
    game, own = said.game, may_hold(said.game, take.subject)
    if fixed_faces(cards) is None and _PAIRING.isdisjoint(factors(cards)):
        return None
    takes_the_rest = take.instead and take.quantity == "every" and take.total is None
    for face in (face for face in game.pack.faces if face.text in own):
        spared = may_hold(game, cards, face)
        for entry, other in game.rules.items() if not _is_banned(game, face, spared) else ():
            if entry is said.entry or not isinstance(other, r.Take | r.AlsoTake):
                continue
            theirs = may_hold(game, other.subject)
            if entry.source is said.entry.source and theirs < own:
                continue
            if isinstance(other, r.AlsoTake):
                reach = may_hold(game, other.cards, face) if face.text in theirs else frozenset()
            elif takes_the_rest and other.condition:
                continue
            else:
                reach = may_take(game, other, face, alone=takes_the_rest)
            if reach & spared:
                return entry
    return None


def _exception_leaks(said: Wording) -> None:
    take = said.rule
    if not isinstance(take, r.Take) or not _is_open(said):
        return
    for node, cards in _spared(said):
        if other := _leak(said, take, cards):
            is_one = node.kind == "FACE" or said.before(node).word == "a"
            some = f"at least one of {'' if said.before(node).word == 'the' else 'the '}"
            test = f"the cards taken hold {'' if is_one else some}{said.phrase(node)}"
            ban = f"{said.phrase(_subject(said))} may not capture if {test}"
            _warn_of_leak(said, node, other, ban, "can still take these")
            return
    if said.replaced and said.replaced.tree:
        _narrowed_in_vain(said, take, said.of(said.replaced))


def _narrowed_in_vain(said: Wording, take: r.Take, old: Wording) -> None:
    """For a rule that replaces another in order to leave out some cards, or some occasions."""
    game, subject, unless = said.game, _subject(said), said.tree.find("unless")
    others = {e: o for e, o in game.rules.items() if isinstance(o, r.Take) and e is not said.entry}
    if subject.kind == "except" and old.tree.kind == "take":
        node, before = subject.children[1], old.cards(_subject(old))
        texts = fixed_faces(said.cards(node) or _TABLE) or frozenset()
        texts &= may_hold(game, before) if before else frozenset()
        faces = [f for f in game.pack.faces if f.text in texts and not _is_banned(game, f)]
        able = {e: o for e, o in others.items() if any(may_take(game, o, face) for face in faces)}
        if able and all(is_any_card(other.subject) for other in able.values()):
            ban = f"{said.phrase(node)} may not capture"
            _warn_of_leak(said, node, next(iter(able)), ban, "still lets these capture", sole=False)
            return
    if unless and not old.tree.find("if", "unless") and _TAKEN not in p.parts(take.condition):
        own = may_hold(game, take.subject)
        faces = [
            face for face in game.pack.faces if face.text in own and not _is_banned(game, face)
        ]
        for entry, other in others.items():
            is_rival = not set(tests_of(take.condition)) <= set(tests_of(other.condition))
            if is_rival and any(
                may_take(game, other, face) and _takes_less(game, other, take, face)
                for face in faces
            ):
                ban = f"{said.phrase(subject)} may not capture if {said.phrase(unless.children[0])}"
                _warn_of_leak(said, unless, entry, ban, "can still make such a capture")
                return


def _warn_of_leak(
    said: Wording, node: Node, other: Entry, ban: str, what: str, sole: bool = True
) -> None:
    fixes = [said.other("never, by any rule", below=[ban])]
    if sole and _subject(said).kind != "any_card":
        fixes.append(said.other("their only capture", _standing(said, ", and in no other way")))
    fixes.append(said.same("only by this rule", said.last(", in this rule only")))
    note = other.note("the exception does not bind this rule")
    said.warn("exception-leaks", node, fixes, [note], name=quoted(other.name), what=what)


CHECKS = (_only_adds, _exception_leaks)
