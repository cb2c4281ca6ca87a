"""An event runs after its move: which card `it` is, and what the move has changed by then."""

import re
from collections.abc import Iterator
from itertools import takewhile

from fishbook.dsl.check.doubts.wording import IN_PLAIN_WORDS, Wording
from fishbook.dsl.check.reach import tests_of
from fishbook.dsl.english import plural
from fishbook.dsl.model import is_any_card
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.syntax import Edit, Node

_PLAYED, _TAKEN, _TABLE = p.Place("played"), p.Place("taken"), p.Place("table")
_PILE = p.Held("pile", "player")
_CAPTURES = p.Flag("captures")


def _move_of(said: Wording) -> p.When | None:
    when = said.rule.condition if isinstance(said.rule, r.Event) else None
    return when if isinstance(when, p.When) else None


def _is_place(node: Node, words: str) -> bool:
    return node.kind == "place" and node.words == words


def _its(node: Node) -> list[Node]:
    return [n for n in node.walk() if n.kind == "its" or _is_place(n, "it")]


def _in_its_place(said: Wording, node: Node, cards: str) -> Edit:
    """Several cards in place of "it" or "the table", with a verb that agrees."""
    verb = re.match(r"\s+(is|holds)\b", said.source[node.end :])
    if not verb or not cards.split()[1].endswith("s"):
        return said.put(node, cards)
    agreeing = "are" if verb[1] == "is" else "hold"
    return Edit(said.start(node), node.end + verb.end(), f"{cards} {agreeing}")


def _cards_named(said: Wording, node: Node) -> Iterator[str]:
    """Words for the cards that a condition says are somewhere."""
    if node.kind in ("if", "both", "brackets"):
        for child in node.children:
            yield from _cards_named(said, child)
    elif node.kind == "holds":
        test, (holder, *_, cards) = said.value(node), node.children
        is_there = isinstance(test, p.Holds) and (not test.amount or test.amount[0] in (">", ">="))
        if isinstance(test, p.Holds) and is_there and not is_any_card(test.cards):
            kind = said.text(cards)
            if cards.kind == "NAME":
                kind = kind if kind.endswith("s") else plural(kind)
            where = f"{'on' if test.holder == _TABLE else 'in'} {said.phrase(holder)}"
            yield f"the {kind} {'taken' if test.holder == _TAKEN else where}"
    elif node.kind == "is":
        match said.value(node):
            case p.Among(cards=p.Top() | p.End() | p.Place("previous")):
                yield said.phrase(node.children[0])


def _could_be_any_card(said: Wording, node: Node) -> bool:
    """Unlike the "it" of `it captures`, `except it` or `it is the last card`."""
    parent = said.parent(node)
    if said.text(node).lower() not in ("it", "its value"):
        return False
    if not any(each.kind == "effects" for each in said.around(node)):
        is_subject = parent.kind == "is" and node is parent.children[0]
        return is_subject and "last card" not in said.text(parent)
    return parent.kind not in ("except", "list", "does")


def _which_card(said: Wording) -> None:
    when = _move_of(said)
    if not (when and is_any_card(when.subject)):
        return
    provisos = list(takewhile(lambda node: not _its(node), said.tree.children))
    named = [cards for node in provisos for cards in _cards_named(said, node)]
    words = [node for node in _its(said.tree) if _could_be_any_card(said, node)]
    if not (named and words and said.wrote(r"it(?! is the last)|its(?! own)")):
        return
    total = f"the total value of {named[-1]}"
    others = (_in_its_place(said, n, total if n.kind == "its" else named[-1]) for n in words)
    own = (said.put(n, "its own value" if n.kind == "its" else "the card played") for n in words)
    fixes = [said.other(named[-1], *others), said.same("the card played", *own)]
    said.warn("which-card", words[0], fixes, cards=named[-1])


def _could_have(said: Wording) -> None:
    """`when a card trails, if the player can capture` asks of the cards that are left."""
    when = _move_of(said)
    if not when or said.wrote("still"):
        return
    if {p.Flag("trails"), p.Not(_CAPTURES)}.isdisjoint(tests_of(when)):
        return
    for node in said.nodes("able", "there_is"):
        is_able = node.kind == "able" and said.value(node.children[0]) == "player"
        if is_able or (node.kind == "there_is" and node.find("any_move")):
            above = [
                "the chance is a counter",
                f"before each turn, set the chance to (1 if {said.phrase(node)}, otherwise 0)",
            ]
            before = said.other("before the move", said.put(node, "the chance is 1"), above=above)
            verb = re.search(r"\b(?:can|cannot|is)\b", said.text(node), re.IGNORECASE)
            at = node.start + (verb.end() if verb else 0)
            after = said.same("with the cards that are left", Edit(at, at, " still"))
            said.warn("could-have", node, [before, after])
            return


def _swept_table(said: Wording, when: p.When) -> None:
    tests = tests_of(when.doing, terms=True)
    if p.Empty(_TABLE) not in tests or _follows_other_moves(said):
        return
    asking = [n for n in said.tree.children if n.kind in ("if", "unless")]
    asking += said.nodes("score", "deduct", "collect", "pay")
    tables = [n for each in asking for n in each.walk() if _is_place(n, "table")]
    if tables and not any(n.kind == "list" for table in tables for n in said.around(table)):
        edits = [_in_its_place(said, node, "the cards taken") for node in tables]
        edits = [
            Edit(edit.start - 3, edit.end, "taken")
            if said.source[: edit.start].lower().endswith(" on ")
            else edit
            for edit in edits
        ]
        fix = said.other("the cards that were swept", *edits)
        said.warn("already-moved", tables[0], [fix], what="the table is empty")


def _follows_other_moves(said: Wording) -> bool:
    """Whether an earlier event may have moved cards since the move."""
    for entry, event in said.game.rules.items():
        if entry is said.entry:
            break
        if not (isinstance(event, r.Event) and event.moment == "move"):
            continue
        if any(isinstance(each, r.MoveCards | r.Draw) for each in event.every_effect):
            return True
    return False


def _filled_pile(said: Wording, when: p.When) -> None:
    if _CAPTURES not in tests_of(when, terms=True) or _follows_other_moves(said):
        return
    for node in said.nodes("is_in_state", "holds"):
        match said.value(node):
            case p.Empty(pile):
                pass
            case p.Holds(pile, cards, ("==", 0)) if is_any_card(cards):
                pass
            case _:
                continue
        if pile in (_PILE, p.Place("piles")):
            before = said.behind(node.children[0], " except the cards taken except it")
            fix = said.other("before this capture", before)
            said.warn("already-moved", node, [fix], what="the cards taken are in the pile")


def _already_moved(said: Wording) -> None:
    if when := _move_of(said):
        _swept_table(said, when)
        _filled_pile(said, when)


def _score_so_far(said: Wording) -> None:
    """`when you sweep, double your score` comes before most of the deal's points."""
    effects = said.nodes("multiply")
    if not (effects and _move_of(said)) or said.wrote("multiply"):
        return
    fixes = [said.same("the points made so far", IN_PLAIN_WORDS)]
    if len(effects) == 1:
        later = f"after scoring, for each side, if the tally is at least 1, {said.text(effects[0])}"
        noting = Edit(effects[0].start, effects[0].end, "add 1 to the tally")
        above, title = ["the tally is a counter for each side"], "all the points of the deal"
        fixes.insert(0, said.other(title, noting, above=above, below=[later]))
    said.warn("score-so-far", effects[0], fixes)


CHECKS = (_which_card, _could_have, _already_moved, _score_so_far)
