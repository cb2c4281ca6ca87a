"""How much of an event an "if" or an "otherwise" goes with."""

from itertools import pairwise

from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.model import rules as r
from fishbook.dsl.syntax import Edit, Node

_POINTS = ("score", "deduct")


def _if_then(said: Wording) -> None:
    """In `score 2 if ..., then play again`, the condition is part of the number."""
    effects = said.tree.find("effects") if isinstance(said.rule, r.Event) else None
    if not effects:
        return
    chosen = [(each, choice) for each in effects.children if (choice := each.find("choice"))]
    if len(chosen) != 1:
        return  # with several, each effect has a condition of its own
    ((effect, choice),) = chosen
    if effect.kind not in _POINTS or effect is effects.children[-1] or choice.children[2:]:
        return
    fixes = [said.same("on the points alone", Edit(choice.end, choice.end, ", otherwise 0"))]
    if not said.tree.find("branch", "while", "until"):
        fixes.insert(0, _on_what_follows(said, effects, effect, choice))
    said.warn("if-then", choice.children[1], fixes)


def _on_what_follows(said: Wording, effects: Node, effect: Node, choice: Node) -> Fix:
    """Any effects before this one stay as a rule of their own."""
    number, condition = choice.children
    title, proviso = "on what follows too", f"if {said.phrase(condition)}, "
    if effect is effects.children[0]:
        ahead = Edit(effects.start, effects.start, proviso)
        return said.other(title, ahead, Edit(said.end(number), choice.end, ""))
    text, before = said.source, effects.children[effects.children.index(effect) - 1]
    rest = text[effect.start : said.end(number)] + text[choice.end :]
    cut = Edit(said.end(before), len(text), "")
    return said.other(title, cut, below=[text[: effects.start] + proviso + rest])


def _otherwise_any(said: Wording) -> None:
    """In `if A, if B, ..., otherwise ...`, a reader pairs "otherwise" with B alone."""
    branch = said.tree.find("branch") if isinstance(said.rule, r.Event) else None
    provisos = [node for node in said.tree.children if node.kind in ("if", "unless")]
    if not branch or branch.find("if", "unless") or len(provisos) < 2:
        return
    if any(node.kind == "unless" or node.find("either") for node in provisos):
        return  # these cannot be joined by "and"
    start = branch.children[-1].start
    again = Edit(start, start, f"{said.source[provisos[0].start : provisos[-2].end]}, ")
    tests = pairwise(node.children[0] for node in provisos)
    ands = (Edit(one.end, said.start(other), " and ") for one, other in tests)
    fixes = [
        said.other("when just the last condition fails", again),
        said.same("when any of them fails", *ands),
    ]
    said.warn("otherwise-any", branch, fixes)


CHECKS = (_if_then, _otherwise_any)
