"""Gives the kernel a rulebook's calls."""

from dataclasses import replace

from fishbook.compiler.lower.draft import Draft, Given, cite, identifier, under
from fishbook.compiler.lower.events import lower_events
from fishbook.compiler.lower.phrases import Scope, seat_scope
from fishbook.dsl.model import Call
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import CallBan, Event, MayCall

OF_THE_CALL = (p.Place("named"), p.Place("taken"), p.Fact("value named"), p.Place("that build"))


def give_calls(draft: Draft) -> None:
    draft.give(
        "calling",
        calls=tuple(call_rule(draft, call) for call in draft.rulebook.calls),
        not_asked=draft.reason("not asked", "that call is no answer to the question asked"),
        must_answer=draft.reason("must answer", "a question must be answered first, by a call"),
        not_turned=draft.reason("not turned", "the card turned up must be played first"),
    )


def nameable(draft: Draft, call: Call) -> dict[str, str]:
    """The ranks or suits that a call can name, each with its text."""
    rulebook = draft.rulebook
    return dict(
        {"rank": rulebook.rank_codes, "suit": rulebook.suit_codes}.get(call.names or "", {})
    )


def call_scope(draft: Draft, call: Call) -> Scope:
    """With the call's cards as `taken`, and its `value`."""
    scope = seat_scope(draft, call.name).given(taken="taken", value="value", turned="0")
    if call.names == "build":
        return replace(scope.given(named="taken", build="build_under(taken)"), no_build=True)
    named = "taken" if call.names == "cards" else "0"
    if kinds := nameable(draft, call):
        faces, by = draft.layout.faces, str(call.names)
        masks = (sum(1 << n for n, it in enumerate(faces) if getattr(it, by) == k) for k in kinds)
        named = scope.in_play(f"as_they_stand({draft.constant(f'{by}s', 'sets', masks)}[value])")
    number = "value" if call.names == "number" else "0"
    scope = scope.given(named=named, number=number, taken="0", value="0", build="-1")
    return replace(scope, no_build=True)


def call_rule(draft: Draft, call: Call) -> Given:
    rulebook, scope = draft.rulebook, call_scope(draft, call)
    index = [each.name for each in rulebook.calls].index(call.name)
    leaves = [rule for rule in rulebook.rules_of(MayCall) if call.name in rule.calls]
    low, high = (call.low, call.high) if call.names in ("number", "cards") else (0, 0)
    if call.names == "cards":
        low = max(1, low)
    elif kinds := nameable(draft, call):
        high = len(kinds) - 1
    bans = []
    for ban in rulebook.rules_of(CallBan):
        if call.name in ban.calls:
            refusal = f"return {draft.forbidden_by(ban.origin)}"
            bans += [
                draft.note(ban.origin),
                scope.given(answering="True").when(ban.condition, refusal),
            ]
    leave = []
    for rule in leaves:
        how = f"return {'INSTEAD_OF_A_CARD' if rule.instead else 'BEFORE_A_CARD'}"
        leave += [draft.note(rule.origin), under(f"if {scope.condition(rule.condition)}", how)]
    empty_handed = [scope.condition(rule.condition) for rule in leaves if rule.empty_handed]
    record = draft.rule(
        "CallRule",
        call.origin,
        lead=draft.constant(
            f"call_{identifier(call.name)}", "int", len(draft.layout.cards) + index
        ),
        flag=1 << index,
        names_cards=call.names == "cards",
        builds=call.names == "build",
        low=low,
        high=high,
        spoken=call.spoken,
        empty_handed=bool(empty_handed),
        misnamed=draft.reason(
            f"misnamed {call.name}", f"that is not what may be named, by {cite(call.origin)}"
        ),
        not_now=draft.not_allowed(f"no {call.name}", "that call", (it.origin for it in leaves))
        if leaves
        else draft.reason("only asked", "that call is only made in answer to a question"),
        cards=seat_scope(draft, call.name).cards(call.cards) if call.cards else 0,
        named=scope.cards(p.Place("named")),
        number=scope.number(p.Fact("value named")),
        ban=[*bans, "return ALLOWED"],
        might=" or ".join(might(scope, rule) for rule in leaves) or False,
        leave=[*leave, "return 0"],
        needs_no_card=" or ".join(empty_handed) or False,
    )
    record.name = identifier(call.name)
    return record


def might(scope: Scope, rule: MayCall) -> str:
    """The rule's condition, unless that depends on what is named."""
    parts = list(p.parts(rule.condition))
    depends = any(
        part in (*OF_THE_CALL, p.Fact("that build's value"), p.Flag("builds"), p.Flag("single"))
        or isinstance(part, p.Bound | p.Offered)
        for part in parts
    )
    return "True" if depends else scope.given(taken="0", value="0").condition(rule.condition)


def give_sequels(draft: Draft) -> None:
    """What follows each call."""
    records = draft.given["calling"].part("calls")
    assert isinstance(records, tuple)
    for call, record in zip(draft.rulebook.calls, records, strict=True):
        assert isinstance(record, Given)
        events = [event for event in draft.rulebook.rules_of(Event) if call.name in event.calls]
        count = f"deal.{draft.fields['calls', call.name]}[seat] += 1"
        record.give(follow=[count, *lower_events(call_scope(draft, call), events)])
