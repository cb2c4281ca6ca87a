"""What a rule's words give away before play, so that searches can be kept small or skipped."""

from math import comb

from fishbook.compiler.draft import Draft
from fishbook.compiler.lower_captures import names_a_pile
from fishbook.compiler.lower_phrases import EMPTINESS, Scope
from fishbook.compiler.searches import SMALL_TOTAL, at_most, fours_alike
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Ban, Build, Take

VALUE_NAMED = p.Fact("value named")
VARYING = (VALUE_NAMED, p.Fact("that build's value"), p.Place("that build"), p.Place("taken"))


def is_steady(phrase: p.Phrase) -> bool:
    """Whether it surely comes out the same for every build that one card could make."""
    return not any(
        part in VARYING or isinstance(part, p.Flag | p.Bound) for part in p.parts(phrase)
    )


def looks_at_taken(condition: p.Condition | None) -> bool:
    return p.Place("taken") in p.parts(condition)


def takes_one_card(condition: p.Condition | None) -> bool:
    """Whether the condition holds only of a move that takes no more than one card."""
    match condition:
        case p.ConditionTerm(_, meaning):
            return takes_one_card(meaning)
        case p.Logic("and", left, right):
            return takes_one_card(left) or takes_one_card(right)
        case p.Compare(how, p.Count(p.Place("taken")), p.Constant(number)):
            return (how, number) in (("==", 1), ("<=", 1), ("<", 2))
    return False


def values_that_make(scope: Scope, condition: p.Condition | None, truth: bool) -> list[str] | None:
    """Lists that hold every value named for which the condition could come out so, if known."""
    match condition:
        case p.ConditionTerm(_, meaning):
            return values_that_make(scope, meaning, truth)
        case p.Not(inner):
            return values_that_make(scope, inner, not truth)
        case p.Logic(joint, left, right):
            first, second = (values_that_make(scope, side, truth) for side in (left, right))
            if (joint == "and") == truth:
                return first or second
            return first + second if first and second else None
        case p.Compare(
            how,
            p.Count(p.Combine("both", cards, p.Worth(p.PLAYING_VALUE, p.Fact("value named")))),
            p.Constant(number),
        ) if EMPTINESS.get((how, number)) == (not truth):
            if is_steady(cards):
                return [f"playing_values({scope.cards(cards)})"]
        case p.Compare("==", one, other) if truth and VALUE_NAMED in (one, other):
            equal = other if one == VALUE_NAMED else one
            if equal == p.Fact("that build's value"):
                return ["self.build_values"]
            if is_steady(equal):
                return [f"[{scope.number(equal)}]"]
        case p.Exists("build", inner) if truth:
            return values_that_make(scope, inner, truth)
    return None


def is_settled_by_card(draft: Draft, cards: p.Cards) -> bool:
    """Whether `Layout.bounds` gives exactly these cards."""
    match cards:
        case p.CardsTerm(_, meaning):
            return is_settled_by_card(draft, meaning)
        case p.Combine("both" | "either", left, right):
            return is_settled_by_card(draft, left) and is_settled_by_card(draft, right)
    return isinstance(cards, p.Alike) or draft.layout.fixed(cards) is not None


def decisive_cards(draft: Draft) -> list[int]:
    """For each card played, table cards which, if any is there, are all that it can take."""
    layout, rules = draft.layout, draft.rulebook.rules
    take = next((t for t in reversed(rules) if isinstance(t, Take) and t.instead), None)
    if (
        take is None
        or any(isinstance(rule, Build) for rule in rules)
        or any(isinstance(rule, Ban) and rule.kind in ("capture", "play") for rule in rules)
        or (take.condition or take.total or take.each)
        or (isinstance(take.quantity, tuple) and 1 not in take.quantity)
        or not is_settled_by_card(draft, take.pool)
    ):
        return [0 for _ in layout.cards]
    subject = layout.fixed(take.subject) or 0
    fours = [15 << start for start in fours_alike(draft)]
    return [
        pool if subject >> card & 1 and all(pool & four in (0, four) for four in fours) else 0
        for card, pool in enumerate(layout.bounds(take.pool))
    ]


def may_offer_too_many(draft: Draft) -> bool:
    """False if even the whole pack, held and on the table at once, would be within the limit."""
    layout = draft.layout
    if draft.rulebook.rules_of(Build):
        return True
    moves = len(layout.cards)
    for take in draft.rulebook.rules_of(Take):
        totals = layout.totals(take.total) if take.groups and take.total is not None else None
        if take.each or take.quantity == "any" or (take.groups and take.quantity == "every"):
            return True
        if take.groups:
            largest = max((max(row, default=0) for row in totals or ()), default=0)
            if totals is None or largest > SMALL_TOTAL:
                return True
            ways = [1] + [0] * largest
            for values in layout.values(p.VALUE):
                ways = [
                    n + sum(ways[at - v] for v in values if v <= at) for at, n in enumerate(ways)
                ]
            moves += sum(ways[total] for row in totals for total in row)
        else:
            counts = take.quantity if isinstance(take.quantity, tuple) else (0,)
            pools = layout.bounds(take.pool)
            moves += sum(comb(pool.bit_count(), count) for pool in pools for count in counts)
    return moves > limits.MOVES


def narrowed_table(draft: Draft) -> str:
    """The table less the cards that `card` has no use for, so that caches are hit more often."""
    layout = draft.layout
    outright = [0 for _ in layout.cards]
    totals: list[set[int]] = [set() for _ in layout.cards]
    for take in draft.rulebook.rules_of(Take):
        known = layout.totals(take.total) if take.groups and take.total is not None else None
        subjects, pools = layout.bounds(take.subject), layout.bounds(take.pool)
        for card in layout.cards:
            if not subjects[card] >> card & 1:
                continue
            if known is None or names_a_pile(take.pool):
                outright[card] |= pools[card]
            elif draft.rulebook.builds_in_sums:
                outright[card] |= pools[card] & at_most(draft, max(known[card], default=0))
            else:
                totals[card].update(known[card])
    if not any(totals):
        return f"narrow(table, {draft.constant('useful', 'sets', outright)}[card] | self.built)"
    decisive = decisive_cards(draft)
    needs = [(outright[c], tuple(sorted(totals[c])), decisive[c]) for c in layout.cards]
    kinds = list(dict.fromkeys(needs))
    draft.define(
        '''
        @cached
        def useful(kind: int, shape: Cards) -> Cards:
            """The cards that a card of this kind could take from a table of this shape."""
            if shape & $decisive[kind]:
                return $decisive[kind]
            cards = $outright[kind]
            for total in $totals[kind]:
                cards |= summands(shape, total)
            return cards
        ''',
        outright=draft.constant("useful", "sets", (need[0] for need in kinds)),
        totals=draft.constant("totals_sought", "rows", (need[1] for need in kinds)),
        decisive=draft.constant("decisive", "sets", (n[2] for n in kinds)) if any(decisive) else 0,
    )
    kind = draft.constant("kind", "ints", map(kinds.index, needs))
    reaches = (
        at_most(draft, max(totals[card], default=0)) | decisive[card] for card in layout.cards
    )
    reach = draft.constant("reach", "sets", reaches)
    quick = f"{draft.constant('decisive_for', 'sets', decisive)}[card]" if any(decisive) else 0
    narrowed = f"narrow(table, useful({kind}[card], shape & {reach}[card]) | self.built)"
    return f"guess(table & {quick}, {narrowed})"
