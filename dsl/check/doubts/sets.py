"""Any or all of a set of cards: in conditions, and in what points are given for."""

import re
from functools import reduce

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.check.reach import at_most, is_placed
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.model import both, fixed_faces, is_any_card, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.syntax import Edit, Node, split_words

_FOR_EVERY = re.compile(
    r"\b(?:for\s+(?:each|every)|per)\s+((?:(?!\b(?:or|if|unless)\b).)+?)\sand\s", re.IGNORECASE
)
_SOME = "any|some|one|either|least"


def _couple(said: Wording, node: Node, most: int = 99) -> tuple[Wording, list[Node]] | None:
    """The items of "King and Queen", here or in the term that is named."""
    if term := said.definition(nouns.core(node)):
        return _couple(term, term.tree.children[1], most if nouns.is_plural(said, node) else 2)
    parts = nouns.items(node)
    is_couple = nouns.is_joined_by_and(said, node) and not nouns.is_plural(said, node)
    return (said, parts) if is_couple and len(parts) <= most else None


def _one_of_each(holder: str, said: Wording, parts: list[Node]) -> str:
    names = [nouns.bare(said, part) for part in parts]
    articles = (
        "" if part.kind == "FACE" else "an " if name[0] in "AEIOUaeiou" else "a "
        for part, name in zip(parts, names, strict=True)
    )
    return " and ".join(f"{holder} {a}{name}" for a, name in zip(articles, names, strict=True))


def _is_a_named_set(said: Wording, node: Node) -> bool:
    """As "the Sevens", "Ace through Three", or "the" and a term for several cards."""
    article, heads = said.before(node).word, nouns.nouns(node)
    if article != "a" and any(head.kind == "through" for head in heads):
        return True
    term = said.cards(node) if said.definition(node) else None
    is_several = bool(term and len(fixed_faces(term) or ()) > 1)
    return article == "the" and (nouns.is_plural(said, node) or is_several)


def _holds_the_set(said: Wording) -> None:
    for test in said.nodes("holds"):
        holder, node = test.children[0], test.children[-1]
        cards, couple = said.cards(node), _couple(said, node)
        if test.find("amount") or not cards or said.says(_SOME, holder.end, node.start):
            continue
        if isinstance(said.value(test), p.HoldsAll):
            continue
        is_definite = _is_a_named_set(said, node)
        is_list = nouns.is_joined_by_and(said, node)
        if (is_definite or is_list or couple or node.kind == "held") and at_most(
            said.game, cards
        ) > 1:
            fixes = [said.other("all of them", said.ahead(node, "all of "))]
            if couple and any(
                at_most(said.game, couple[0].cards(n) or cards) > 1 for n in couple[1]
            ):
                each = _one_of_each(f"{said.phrase(holder)} holds", *couple)
                fixes.insert(0, said.other("one of each", said.put(test, f"({each})")))
            fixes.append(said.same("any of them", said.ahead(node, "at least one of ")))
            said.warn("any-of-them", node, fixes)


def _exact_count(said: Wording) -> None:
    for test in said.nodes("holds") if said.tree.kind != "law" else ():
        amount, meaning = test.find("amount"), said.value(test)
        if not (amount and isinstance(meaning, p.Holds) and meaning.amount):
            continue
        how, number = meaning.amount
        is_a_size = is_any_card(meaning.cards) and zones(meaning.holder) != {"pile"}
        is_said = said.says("exactly|just|only", test.children[0].end, test.end)
        most = at_most(said.game, both(meaning.holder, meaning.cards))
        if how != "==" or not 1 < number < most or is_a_size or is_said:
            continue
        if not _is_a_rung(said, meaning):
            more = said.other(f"{number} or more", said.ahead(amount, "at least "))
            exact = said.same(f"{number} and no more", said.ahead(amount, "exactly "))
            said.warn("exact-count", amount, [more, exact], number=number)


def _is_a_rung(said: Wording, test: p.Holds) -> bool:
    """Whether the rule also says what follows if there are more."""
    others = (said.value(node) for node in said.nodes("holds"))
    return any(
        isinstance(other, p.Holds)
        and (other.holder, other.cards) == (test.holder, test.cards)
        and bool(other.amount and test.amount and other.amount[1] > test.amount[1])
        for other in others
    )


def _all_are(said: Wording) -> None:
    """`a King is on the table` asks about every King, and `are not` denies only that all are."""
    for test in said.nodes("is", "is_in"):
        left, verb, right = *test.children[:2], test.children[-1]
        cards = said.cards(left)
        if not cards or cards == p.Place("played") or at_most(said.game, cards) <= 1:
            continue
        if said.says("all|every|each|only", said.before(left).start, right.start):
            continue
        if nouns.is_the_card(said, left) or left.kind == "whole" or said.cards(right) is None:
            continue
        denied, is_one = verb.words != "is", nouns.is_singular(said, left)
        is_some = said.before(left).word != "the" and not is_placed(said.game, cards)
        all_of_them = Edit(verb.start, verb.end, "are not all" if denied else "are all")
        if (is_one and not _is_a_list_of_single_cards(said, left)) or (
            is_some and nouns.is_plural(said, left)
        ):
            fixes = [said.other("none" if denied else "any one", _as_holding(said, test, denied))]
            plural = nouns.in_the_plural(said, left, "the")
            if all(noun.kind == "FACE" for noun in nouns.nouns(left)):
                plural = _all_copies(said, left)
            fixes.append(said.same("every one", *plural, all_of_them))
            said.warn("every-one", left, fixes, count=int(at_most(said.game, cards)))
        elif denied:
            none = said.other("none of them is", _as_holding(said, test, denied))
            said.warn("not-all", verb, [none, said.same("at least one is not", all_of_them)])


def _is_a_list_of_single_cards(said: Wording, node: Node) -> bool:
    each = [said.cards(item) for item in nouns.items(node)]
    is_single = all(cards and at_most(said.game, cards) <= 1 for cards in each)
    return is_single and nouns.is_joined_by_and(said, node)


def _as_holding(said: Wording, test: Node, denied: bool) -> Edit:
    left, right = test.children[0], test.children[-1]
    place = said.cards(right)
    if place and is_placed(said.game, place):
        holder, held = said.phrase(right), left
    else:
        holder, held = said.phrase(left, nouns.in_the_plural(said, left, "the")), right
    what = nouns.bare(said, held)
    what = f"card {what}" if what.lower().startswith(("of ", "worth ")) else what
    verb = "hold" if holder.endswith("s") or "cards " in holder else "holds"
    some = "at least one of the" if nouns.is_plural(said, held) else "at least one"
    words = said.phrase(held) if said.before(held).word == "a" else f"{some} {what}"
    return Edit(said.start(left), test.end, f"{holder} {verb} {f'no {what}' if denied else words}")


def _all_copies(said: Wording, node: Node) -> list[Edit]:
    if node.kind in ("FACE", "NAME"):
        return [said.ahead(node, "all copies of ")]
    return [said.ahead(node, "all copies of ("), said.behind(node, ")")]


def needs_copies(said: Wording) -> Node | None:
    """The cards of `score 3 for ♦10`, if each is named singly and the pack has several of it."""
    reward = said.tree.find("for_all")
    if reward is None or said.says("all|both", reward.start, reward.end):
        return None
    node = reward.children[0]
    each = [fixed_faces(c) if (c := said.cards(item)) else None for item in nouns.items(node)]
    faces = {face for one in each for face in one or ()}
    has_copies = any(face.copies > 1 for face in said.game.pack.faces if face.text in faces)
    is_named = all(one and len(one) == 1 for one in each) and not nouns.is_plural(said, node)
    return node if has_copies and is_named else None


def copy_meanings(said: Wording, node: Node) -> list[tuple[str, list[Edit]]]:
    """What such a rule may mean, with today's meaning last."""
    reward, parts = said.parent(node), nouns.items(node)
    meanings = [] if parts[1:] else [("for each copy", [said.put(node, f"each {said.text(node)}")])]
    if not said.tree.find("if", "unless"):
        holding = f"if {_one_of_each('the pile holds', said, parts)}"
        meanings.append(("once, for any copy", [Edit(reward.start, reward.end, holding)]))
    return [*meanings, ("only for all the copies", _all_copies(said, node))]


def _points_for_a_set(said: Wording) -> None:
    if node := needs_copies(said):
        *others, (title, edits) = copy_meanings(said, node)
        fixes = [*(said.other(each, *change) for each, change in others), said.same(title, *edits)]
        said.warn("every-copy", node, fixes, what="this needs")
        return
    reward = said.tree.find("for_all")
    if reward is None or said.says("all|both", reward.start, reward.end):
        return
    node = reward.children[0]
    cards, couple = said.cards(node), _couple(said, node)
    is_definite = said.before(node).word == "the"
    if cards is None or fixed_faces(cards) is None or at_most(said.game, cards) <= 1:
        return
    if couple and _is_a_list_of_single_cards(couple[0], couple[0].parent(couple[1][0])):
        return
    if not couple and is_definite and (nouns.is_plural(said, node) or said.definition(node)):
        return
    fixes = [said.other("for each one", said.put(node, f"each {_either(said, node)}"))]
    if couple:
        holding = f"if {_one_of_each('the pile holds', *couple)}"
        fixes.insert(0, said.other("for one of each", Edit(reward.start, reward.end, holding)))
    fixes.append(said.same("only for them all", *nouns.in_the_plural(said, node, "all of the")))
    said.warn("whole-set", node, fixes, count=int(at_most(said.game, cards)))


def _either(said: Wording, node: Node) -> str:
    """A list with "or" for its "and", and no first article."""
    return said.phrase(node, [nouns.with_article(said, node, ""), *nouns.with_or(said, node)])


def _couple_as_written(said: Wording, node: Node) -> tuple[Wording, list[Node]] | None:
    """The items of "for every King and Queen", whose plain words have "or"."""
    parts = nouns.items(node)
    found = _FOR_EVERY.search(said.entry.written.text) if said.entry.statement.original else None
    if not (found and parts[1:]):
        return None
    is_plural = any(word.stem != word.plain for word in split_words(found[1]))
    return None if is_plural else (said, parts)


def _each_couple(said: Wording) -> None:
    reward = said.tree.find("for_each")
    if reward is None:
        return
    couple = _couple(said, reward.children[0]) or _couple_as_written(said, reward.children[0])
    if couple is None:
        return
    node, points, (where, parts) = reward.children[0], said.tree.children[0], couple
    names = [nouns.bare(where, part) for part in parts]
    counts = [
        f"(the number of {where.phrase(part, nouns.in_the_plural(where, part, ''))} in the pile)"
        for part in parts
    ]
    fewest = reduce(lambda one, other: f"(the lesser of {one} and {other})", counts)
    amount = said.amount(points)
    whole = Edit(said.start(points), reward.end, f"{amount} times {fewest}")
    either = nouns.with_or(said, node) or [said.put(node, " or ".join(names))]
    fixes = [said.other("for each set of one of each", whole), said.same("for each card", *either)]
    said.warn("and-for-or", node, fixes, what="scores for each single card of these")


def _takes_a_couple(said: Wording) -> None:
    pool, rule = said.tree.find("pool"), said.rule
    if not (pool and isinstance(rule, r.Take) and rule.quantity == (1,) and rule.total is None):
        return
    node, fixes = pool.children[0], list[Fix]()
    if not (nouns.is_joined_by_and(said, node) and nouns.is_singular(said, node)):
        return
    parts, start = nouns.items(node), (said.tree.find("quantity") or node)
    if rule.condition is None:
        several = Edit(said.start(start), node.end, f"{len(parts)} ({_either(said, node)})")
        each = said.last(f" if {_one_of_each('the cards taken hold', said, parts)}")
        fixes.append(said.other("one of each, together", several, each))
    fixes.append(said.same("either one", *nouns.with_or(said, node)))
    said.warn("and-for-or", node, fixes, what="takes just one card, of any of these")


def _calls_joined_by_and(said: Wording) -> None:
    for node in said.nodes("calls"):
        use, names = said.parent(node), [said.text(each) for each in node.children]
        if (
            use.kind not in ("ask", "called")
            or not names[1:]
            or said.says("or", node.start, node.end)
        ):
            continue
        if not said.says("and", node.start, node.end):
            continue
        if use.kind == "ask":
            asks = (said.phrase(use, [Edit(node.start, node.end, name)]) for name in names)
            every = Edit(use.start, use.end, ", then ".join(asks))
        else:
            made = " and ".join(f"the player has called {name}" for name in names)
            every = said.behind(node, f", if {made}")
        edits = [every, *nouns.with_or(said, node)] if use.kind == "called" else [every]
        fixes = [
            said.other("all of them", *edits),
            said.same("any one", *nouns.with_or(said, node)),
        ]
        said.warn("and-for-or", node, fixes, what="is about any one of these calls")


def _holds_all_copies(said: Wording) -> None:
    for test in said.nodes("holds_all"):
        holder, node = test.children
        parts, cards = nouns.items(node), said.cards(node)
        is_named = all(part.kind == "FACE" for part in parts) and parts[1:]
        is_whole = said.parent(test).kind != "both"
        if said.says("copies", holder.end, node.end):
            continue
        if cards and is_named and is_whole and at_most(said.game, cards) > len(parts):
            each = _one_of_each(f"{said.phrase(holder)} holds", said, parts)
            one = said.other("one of each", said.put(test, f"({each})"))
            every = said.same(
                "all the copies",
                Edit(holder.end, node.end, f" holds all copies of {nouns.as_one(said, node)}"),
            )
            said.warn("every-copy", node, [one, every], what="this needs")


CHECKS = (
    _holds_the_set, _exact_count, _all_are, _points_for_a_set, _each_couple, _takes_a_couple,
    _holds_all_copies, _calls_joined_by_and,
)  # fmt: skip
