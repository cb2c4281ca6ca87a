"""One card, or all that fit: in what a rule takes, moves or shows."""

import re
from collections.abc import Iterator

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.places import likely_sources
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.check.reach import at_most, factors, is_placed
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.syntax import Edit, Node

_SAYS_EVERY = {"move_cards": "moves", "capture_cards": "captures", "show": "shows", "hide": "hides"}
_OTHERS = {
    "let_count": "changes", "let_stand": "changes", "let_be": "changes", "remove": "removes",
    "add": "adds", "set": "lists",
}  # fmt: skip
_CALL = "pick"
_SINGULAR_VERB = re.compile(r"\bthat\s+(?:totals|makes)\b", re.IGNORECASE)


def _reads_as_one(said: Wording, node: Node) -> bool:
    """Whether it is "a King", or "the King", where there may be several."""
    cards, article = said.cards(node), said.before(node).word
    if cards is None or article in ("every", "each", "all") or nouns.is_the_card(said, node):
        return False
    heads = nouns.nouns(node)
    if article != "a" and all(head.kind == "FACE" or said.definition(head) for head in heads):
        return False
    several = max(at_most(said.game, said.cards(item) or cards) for item in nouns.items(node)) > 1
    several = several or (article == "a" and not nouns.is_joined_by_and(said, node))
    return nouns.is_singular(said, node) and several and at_most(said.game, cards) > 1


def _every(said: Wording, node: Node) -> Iterator[Fix]:
    """A list reads better without its later articles, if it can do without them."""
    first = nouns.with_article(said, node, "every")
    later = [item for item in nouns.items(node)[1:] if said.before(item).word == "a"]
    if later:
        yield said.same("all of them", first, *(nouns.with_article(said, n, "") for n in later))
    yield said.same("all of them", first)
    yield said.same("all of them", *nouns.in_the_plural(said, node, "the"))


def _one_in_an_effect(said: Wording) -> None:
    for effect in said.nodes(*_SAYS_EVERY, *_OTHERS):
        node = effect.children[-1 if effect.kind == "set" else 0]
        if not _reads_as_one(said, node):
            continue
        fixes = list(_just_one(said, effect, node))
        if effect.kind in _SAYS_EVERY:
            fixes += _every(said, node)
        else:
            fixes.append(said.same("all of them", *nouns.in_the_plural(said, node, "the")))
        said.warn("every-card", node, fixes, does=(_SAYS_EVERY | _OTHERS)[effect.kind])


def _just_one(said: Wording, effect: Node, node: Node) -> Iterator[Fix]:
    cards = said.cards(node)
    assert cards
    if said.before(node).word == "the" and node.kind == "NAME":
        yield said.other("the card played", said.put(node, "it"))
    where = "" if is_placed(said.game, cards) else f" {likely_sources(said, effect)[0]}"
    several = said.phrase(node, nouns.in_the_plural(said, node, "")) + where
    if cards == p.Place("stock") or p.Place("stock") in factors(cards):
        top = "the stock" if cards == p.Place("stock") else f"({several})"
        yield said.other("just the one nearest the top", said.put(node, f"the top of {top}"))
    if nouns.is_joined_by_and(said, node):
        place = (
            said.source[nouns.items(node)[-1].end : node.end] if node.kind == "within" else where
        )
        each = (f"the first 1 ({nouns.bare(said, item)}{place})" for item in nouns.items(node))
        yield said.other("one of each, the first by suit", said.put(node, " and ".join(each)))
        return
    yield said.other("just one, the first by rank", said.put(node, f"the first 1 ({several})"))
    if effect is said.parent(effect).children[-1] and effect.kind in _SAYS_EVERY:
        declaring = f"{_CALL} is a call that names {said.phrase(node)}{where}"
        doing = said.phrase(effect, [said.put(node, "the cards named")])
        yield said.other(
            "just one, which the player chooses",
            Edit(effect.start, effect.end, f"ask the player to call {_CALL}"),
            above=[declaring],
            below=[f"when the player calls {_CALL}, {doing}"],
        )


def _one_in_a_capture(said: Wording) -> None:
    rule, tree = said.rule, said.tree
    if not isinstance(rule, r.Take | r.AlsoTake):
        return
    if isinstance(rule, r.Take):
        pool = tree.find("pool")
        node = tree.find("groups") or (pool.children[0] if pool else tree)
    else:
        node = [child for child in tree.children if child.kind not in ("if", "unless")][-1]
    quantity = tree.find("quantity")
    if rule.quantity in (None, "every") and not quantity and _reads_as_one(said, node):
        one = said.other(
            "just one, which the player chooses", nouns.with_article(said, node, "one")
        )
        said.warn("every-card", node, [one, *_every(said, node)], does="takes")
    elif rule.quantity == "any" and quantity and said.text(quantity).lower() == "any":
        if node.kind == "groups" and said.text(node).lower() == "group":
            plural = [Edit(node.end, node.end, "s")]
            if verb := _SINGULAR_VERB.search(said.source, node.end):
                plural.append(Edit(verb.end() - 1, verb.end(), ""))
        elif node.kind != "groups" and _reads_as_one(said, node):
            plural = nouns.in_the_plural(said, node, "")
        else:
            return
        one = said.other("just one", Edit(quantity.start, quantity.end, "one"))
        said.warn("any-number", quantity, [one, said.same("as many as the player likes", *plural)])


def _the_card(said: Wording) -> None:
    for node in said.nodes("any_card"):
        parent = said.parent(node)
        is_first = node is parent.children[0]
        if parent.kind in ("kind", "list", "move", "pool", "for_each", "names_cards"):
            continue
        if parent is said.tree or (is_first and parent.kind in ("within", "except")):
            continue
        if nouns.is_the_card(said, node):
            played = said.other("the card played", said.put(node, "it"))
            every = said.same("every card", said.put(node, "the whole pack"))
            said.warn("the-card", node, [played, every])


CHECKS = (_one_in_an_effect, _one_in_a_capture, _the_card)
