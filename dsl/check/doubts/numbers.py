"""Numbers that come out otherwise than a reader expects."""

import re

from fishbook.dsl.check.doubts import nouns
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.check.reach import names_no_value
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.syntax import Edit, Node

_NAMED = p.Fact("value named")
_NO_STOCK = p.Empty(p.Place("stock"))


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


def _asks_who_leads(part: object) -> bool:
    match part:
        case p.Leads(p.Points()) | p.SameSeat("winner", _) | p.SameSeat(_, "winner"):
            return True
    return False


def _lead_so_far(said: Wording) -> None:
    """Who is ahead on points, asked before every `score` rule has had its turn."""
    rule, tree = said.rule, said.tree
    if not isinstance(rule, r.Scoring) or not any(map(_asks_who_leads, p.parts(rule))):
        return
    scoring = [entry for entry, each in said.game.rules.items() if isinstance(each, r.Scoring)]
    later = scoring[scoring.index(said.entry) + 1 :]
    if not later or tree.find("simultaneous") or said.says("seat by seat"):
        return
    points, *rest = tree.children
    tests = "".join(re.sub("(?i)^for ", "if the player has ", said.text(n)) + ", " for n in rest)
    event = f"after scoring, for each side, all at once, {tests}score {said.phrase(points)}"
    fixes = [
        said.other("with those points", Edit(0, said.last("").start, event)),
        said.same("without them", said.last(", seat by seat")),
    ]
    said.warn("lead-so-far", None, fixes, [later[0].note("this rule comes later")])


def _round_when_scoring(said: Wording) -> None:
    """Unless a deal can end early, it is scored in its last round, with the stock used up."""
    rule = said.rule
    if not isinstance(rule, r.Scoring) or said.says("play is over|hands"):
        return
    if {_NO_STOCK, p.Fact("round")}.isdisjoint(p.parts(rule.condition)):
        return
    events = [each for each in said.game.rules.values() if isinstance(each, r.Event)]
    if any(r.Signal("end") in each.every_effect for each in events):
        return
    fixes = []
    points, *rest = said.tree.children
    if (reward := said.tree.find("for_each")) and not reward.children[1:]:
        tests = "".join(f"{said.text(each)}, " for each in rest if each.kind in ("if", "unless"))
        cards = reward.children[0]
        several = said.phrase(cards, nouns.in_the_plural(said, cards, "")[1:])
        won = f"the number of ({several}) in (it or the cards taken)"
        event = f"when a card captures, {tests}score {said.amount(points)} times {won}"
        fixes.append(said.other("for the cards captured then", Edit(0, said.last("").start, event)))
    fixes.append(said.same("as the deal is scored", Edit(0, 0, "once play is over, ")))
    said.warn("round-when-scoring", None, fixes)


CHECKS = (_value_named, _otherwise_nothing, _lead_so_far, _round_when_scoring)
