"""Gives the kernel the rules for capturing, and the bans on every kind of move."""

from dataclasses import replace

from fishbook.compiler.lower.bounds import bound_on
from fishbook.compiler.lower.draft import Draft, Given, under
from fishbook.compiler.lower.foresight import looks_at_taken, names_a_pile
from fishbook.compiler.lower.layout import uses_its_value
from fishbook.compiler.lower.phrases import move_scope
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import AlsoTake, Ban, Preference, Take


def give_captures(draft: Draft) -> None:
    rulebook = draft.rulebook
    takes, bans = rulebook.rules_of(Take), bans_on(draft, "capture")
    draft.give(
        "capturing",
        outranking=tuple(take_rule(draft, take) for take in reversed(takes) if take.instead),
        others=tuple(take_rule(draft, take) for take in takes if not take.instead),
        extras=tuple(extra_rule(draft, rule) for rule in rulebook.rules_of(AlsoTake)),
        preferences=tuple(
            choice_rule(draft, rule) for rule in rulebook.rules_of(Preference) if rule.subject
        ),
        builds_in_sums=rulebook.builds_in_sums,
        may_mislead=any(
            (take.quantity == "any" or (take.groups and take.quantity == "every"))
            and (bool(bans) or looks_at_taken(take.condition))
            for take in takes
        ),
        not_allowed=draft.not_allowed("no capture", "that capture", (t.origin for t in takes)),
        capture_ban=refusals(draft, bans, taken="taken"),
    )


def bans_on(draft: Draft, kind: str) -> list[Ban]:
    return [ban for ban in draft.rulebook.rules_of(Ban) if ban.kind in (kind, "play")]


def refusals(draft: Draft, bans: list[Ban], *, taken: str, value: str = "0") -> list[str]:
    """Steps that return the reason why one of these bans refuses a move, if one does."""
    steps = []
    for ban in bans:
        scope = move_scope(draft, ban.origin, taken, value)
        refusal = scope.when(ban.condition, f"return {draft.forbidden_by(ban.origin)}")
        steps += [draft.note(ban.origin), under(f"if {scope.is_played(ban.subject)}", refusal)]
    return [*steps, "return ALLOWED"]


def take_rule(draft: Draft, take: Take) -> Given:
    scope, layout = move_scope(draft, take.origin), draft.layout
    applies = [scope.is_played(take.subject)]
    if take.each:
        scope = scope.given(opponent="opponent")
        applies = ["side_of(opponent) != side_of(seat)", scope.is_played(take.subject)]
    picky = looks_at_taken(take.condition)
    if not picky:
        applies.append(scope.given(taken="1").condition(take.condition))
    by_value = take.total is not None and uses_its_value(take.total)
    robs = names_a_pile(take.pool)
    pool = take.pool if robs else on_the_table(draft, take.pool)
    seats = "deal.players" if take.each == "opponent" else "deal.sides"
    return draft.rule(
        "TakeRule",
        take.origin,
        groups=take.groups,
        has_total=take.total is not None,
        any_number=take.quantity == "any",
        every=take.quantity == "every",
        counts=tuple(sorted(set(take.quantity))) if isinstance(take.quantity, tuple) else (0,),
        robs=robs,
        repeats=bool(take.each or draft.rulebook.rules_of(AlsoTake))
        or (by_value and any(len(values) > 1 for values in layout.values(p.PLAYING_VALUE))),
        bound=bound_on(draft, take, bans_on(draft, "capture")),
        opponents=f"range({seats})" if take.each else "[0]",
        own_values=f"{draft.values(p.PLAYING_VALUE)}[card]" if by_value else "[0]",
        applies=" and ".join(applies),
        total=0 if take.total is None else scope.given(own="own").number(take.total),
        among="cards" if layout.fixed(pool) == layout.pack else f"cards & {scope.cards(pool)}",
        allows=scope.condition(take.condition) if picky else True,
    )


def extra_rule(draft: Draft, rule: AlsoTake) -> Given:
    scope = move_scope(draft, rule.origin)
    return draft.rule(
        "ExtraRule",
        rule.origin,
        robs=names_a_pile(rule.cards),
        applies=f"{scope.is_played(rule.subject)} and {scope.condition(rule.condition)}",
        cards=scope.cards(rule.cards),
    )


def choice_rule(draft: Draft, rule: Preference) -> Given:
    scope = move_scope(draft, rule.origin)
    return draft.rule(
        "ChoiceRule",
        rule.origin,
        greatest=rule.greatest,
        applies=scope.is_played(rule.subject) if rule.subject else True,
        measure=scope.number(rule.measure),
    )


def on_the_table(draft: Draft, cards: p.Cards) -> p.Cards:
    """The same cards, as far as those on the table go, without a needless look at the table."""
    match cards:
        case p.Place("table"):
            return p.Fixed(frozenset(face.text for face in draft.rulebook.pack), "all")
        case p.Combine(how, left, right):
            return p.Combine(how, on_the_table(draft, left), on_the_table(draft, right))
        case p.CardsTerm(_, meaning):
            return replace(cards, meaning=on_the_table(draft, meaning))
    return cards
