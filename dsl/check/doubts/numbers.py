"""Numbers that come out as 0 where a reader expects something else."""

from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.check.reach import names_no_value
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.syntax import Edit, Node

_NAMED = p.Fact("value named")


def _value_named(said: Wording) -> None:
    terms = said.game.names.terms
    asking = [
        node for node in said.nodes("NAME") if (t := terms.get(node.value)) and "value" in t.needs
    ]
    nodes = [*said.nodes("fact"), *asking]
    for node in nodes if nodes and names_no_value(said.game, said.rule) else ():
        term, meaning = said.definition(node), said.value(node)
        if _NAMED not in p.parts(meaning) or (term and _serves_elsewhere(said, meaning)):
            continue
        fixes = []
        for title, words in (
            ("the value of the card played", "its value"),
            ("the total of the cards taken", "(the total value of the cards taken)"),
            ("nothing", "0"),
        ):
            if term:
                facts = [term.put(n, words) for n in term.nodes("fact") if term.value(n) == _NAMED]
                edit = said.put(node, f"({term.phrase(term.tree.children[1], facts)})")
            else:
                edit = said.put(node, words)
            fixes.append(said.same(title, edit) if words == "0" else said.other(title, edit))
        said.warn("no-value-named", node, fixes)


def _serves_elsewhere(said: Wording, term: object) -> bool:
    """Whether a condition is also asked where a value can be named, and so is meant for both."""
    others = (rule for rule in said.game.rules.values() if not names_no_value(said.game, rule))
    return isinstance(term, p.Condition) and any(term in p.parts(rule) for rule in others)


def _open_choice(node: Node) -> Node | None:
    """The `NUMBER if CONDITION` that a phrase ends in, with no `otherwise`."""
    while node.kind == "choice" and len(node.children) == 3:
        node = node.children[-1]
    return node if node.kind == "choice" else None


def _otherwise_nothing(said: Wording) -> None:
    """In `set the pool to 5 if ...`, the condition only chooses which number is set."""
    for effect in said.nodes("set", "multiply") if isinstance(said.rule, r.Event) else ():
        choice = _open_choice(effect.children[-1])
        if choice is None or not isinstance(said.value(choice), p.Number):
            continue
        is_set = effect.kind == "set"
        unchanged = said.phrase(effect.children[0]) if is_set else "1"
        fixes = [
            said.other(
                "leave it as it is", Edit(choice.end, choice.end, f", otherwise {unchanged}")
            ),
            said.same("make it 0", Edit(choice.end, choice.end, ", otherwise 0")),
        ]
        what = unchanged if is_set else "the score"
        said.warn("otherwise-nothing", choice, fixes, what=what)


CHECKS = (_value_named, _otherwise_nothing)
