"""Trees to calls, and to the rules that allow and bar them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import Fault
from fishbook.dsl.model import Call
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve.entries import Entry
from fishbook.dsl.resolve.names import Names, Need
from fishbook.dsl.resolve.rule_reader import Clauses
from fishbook.dsl.resolve.terms import check_size
from fishbook.dsl.syntax import Node

_SUPPLIED: dict[str | None, list[Need]] = {
    None: [], "number": ["value"], "rank": ["named"], "suit": ["named"], "cards": ["named"],
    "build": ["named", "card", "move"],
}  # fmt: skip


def declare_calls(names: Names) -> None:
    """Names them all, since a term may ask after a call, and a call name a term."""
    for entry, tree in names.of_kind("call"):
        assert entry.word
        secret, spoken = tree.find("secret") is not None, tree.find("spoken") is not None
        call = Call(names.origins[entry], entry.word.text, secret=secret, spoken=spoken)
        names.calls[entry.word.key] = call
        if len(names.calls) == limits.CALLS + 1:
            names.faults.add("too-many-calls", entry.spot, limit=limits.CALLS)


def complete_calls(names: Names) -> None:
    """Reads what each call names. One with a fault is left out."""
    for entry, tree in names.of_kind("call"):
        assert entry.word
        key, errors = entry.word.key, names.faults.errors
        if naming := tree.find("names_number", "names_aspect", "names_build", "names_cards"):
            with names.faults:
                names.calls[key] = _naming(Clauses(names, entry), names.calls[key], naming)
        if names.faults.errors != errors:
            del names.calls[key]


def _naming(rule: Clauses, call: Call, node: Node) -> Call:
    if node.kind == "names_build":
        if any(other.names == "build" for other in rule.names.calls.values()):
            raise Fault("said-twice", rule.entry.at(node), what="a call that builds")
        return replace(call, names="build")
    if node.kind == "names_aspect":
        return replace(call, names=rule.rank_or_suit(node.children[0]))
    if node.kind == "names_number":
        low = rule.within(node.children[0], 0, limits.CARD_VALUE, "a number named")
        high = rule.within(node.children[1], low, limits.CARD_VALUE, "the highest number named")
        return replace(call, names="number", low=low, high=high)
    count, what = node.find("count"), node.children[-1]
    if not count and rule.entry.article_before(what) != "a":
        raise Fault("how-many-named", rule.entry.at(what))
    sizes = rule.counts(count, limits.TOGETHER, "the number of cards named") if count else (1,)
    with rule.having():
        cards = rule.cards(what)
    check_size(rule.names, rule.entry, cards)
    return replace(call, names="cards", low=sizes[0], high=sizes[-1], cards=cards)


def supplied_by_calls(calls: Iterable[Call]) -> list[Need]:
    return [need for call in calls for need in _SUPPLIED[call.names]]


def _calls_and_proviso(rule: Clauses, tree: Node) -> tuple[tuple[str, ...], p.Condition | None]:
    calls = rule.calls(tree.children[0])
    built: list[Need] = ["build"] if any(call.names == "build" for call in calls) else []
    with rule.having("free hands", *supplied_by_calls(calls), *built):
        return tuple(call.name for call in calls), rule.provisos(tree)


def may_call(rule: Clauses, tree: Node) -> r.MayCall:
    (calls, condition), instead = _calls_and_proviso(rule, tree), tree.find("in_place")
    empty_handed = bool(instead and instead.children)
    if ration := tree.find("rationed"):
        most = 1
        if ration.children:
            most = rule.within(ration.children[0], 1, limits.STEPS, "the number of times")
        made: p.Number = p.Called(calls[0], "player")
        for call in calls[1:]:
            made = p.Arithmetic("plus", made, p.Called(call, "player"))
        unspent = p.Compare("<", made, p.Constant(most))
        condition = p.Logic("and", unspent, condition) if condition else unspent
    return r.MayCall(rule.origin, calls, instead is not None, condition, empty_handed)


def call_ban(rule: Clauses, tree: Node) -> r.CallBan:
    return r.CallBan(rule.origin, *_calls_and_proviso(rule, tree))


def check_calls(names: Names, rules: Mapping[Entry, r.Rule]) -> None:
    """What no one rule shows. Every rule must have been read."""
    events = {entry: rule for entry, rule in rules.items() if isinstance(rule, r.Event)}
    early = [
        entry.note("it asks here")
        for entry, event in events.items()
        if event.moment in ("before deal", "before hands")
        and any(isinstance(effect, r.Ask) for effect in event.every_effect)
    ]
    for entry, event in events.items():
        if early and r.Signal("deal again") in event.every_effect:
            names.faults.add("asked-before-redeal", entry.spot, early[:1])
    by_call = [entry for entry, rule in rules.items() if isinstance(rule, r.Build) and rule.by_call]
    building = [entry for entry, tree in names.of_kind("call") if tree.find("names_build")]
    if by_call and not building:
        like = '"build is a call that names a build"'
        names.faults.add("missing-rule", by_call[0].spot, what="which call builds", like=like)
    elif building and not by_call:
        like = '"a call may start a build"'
        names.faults.add("missing-rule", building[0].spot, what="how a call builds", like=like)
