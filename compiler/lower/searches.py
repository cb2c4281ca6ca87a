"""Gives the kernel's searches their tables, and tells them what each card could use."""

from collections.abc import Iterable
from math import comb
from operator import or_

from fishbook.compiler.lower.draft import Draft, cite
from fishbook.compiler.lower.foresight import names_a_pile, names_a_zone
from fishbook.compiler.lower.tallies import value_table
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Ban, Build, Take

SMALL_TOTAL = 40
"""Above this, a search can meet so many dead ends that they must count towards the limit."""
FEW_COUNTED = 56
"""Tables made from no more cards than this come in few enough shapes to remember."""
MOST_AS_BITS = 26
"""The largest value to be kept as a bit. Moved up by as much again, it still fits a double."""


def give_searches(draft: Draft) -> None:
    layout = draft.layout
    largest = largest_total(draft)
    large = largest is None or largest > SMALL_TOTAL
    top = max(layout.by_value(p.VALUE), default=0) if largest is None or large else largest
    ones = sum(1 << start for start in fours_alike(draft))
    worth = layout.by_value(p.VALUE)
    several = any(len(row) > 1 for row in layout.values(p.VALUE))
    in_pack_order = [value for row in layout.values(p.VALUE) for value in row]
    draft.give(
        "search",
        value=value_table(draft, p.VALUE),
        playing_value=value_table(draft, p.PLAYING_VALUE),
        several_values=bool(layout.wild) or several,
        large=large,
        top=top,
        at_most=draft.constant("at_most", "sets", map(layout.at_most, range(top + 1))),
        exactly=draft.constant("exactly", "sets", (worth.get(n, 0) for n in range(top + 1))),
        halves_first=not (large or layout.wild)
        and min(worth, default=0) > 0
        and (several or in_pack_order == sorted(in_pack_order)),
        ones=draft.constant("fourth_bits", "bits", ones),
        pairs=draft.constant("second_bits", "bits", ones * 5),
        halves=draft.constant("low_pairs", "bits", ones * 3),
        mixed=draft.cards("mixed", layout.pack & ~(ones * 15)),
    )
    give_prospects(draft, give_narrowing(draft))


def fours_alike(draft: Draft) -> list[int]:
    """Where each run of four cards with the same values starts, if on a multiple of four."""
    if draft.layout.wild:
        return []
    values = draft.layout.values(p.VALUE)
    return [at for at in draft.layout.cards[::4] if values[at : at + 4] == [values[at]] * 4]


def largest_total(draft: Draft) -> int | None:
    """The largest total that any search may be given, if that is known before play."""
    layout = draft.layout
    if not layout.settled or any(isinstance(part, p.Divides) for part in draft.parts):
        return None
    largest = max(layout.by_value(p.PLAYING_VALUE), default=0)
    for take in draft.rulebook.rules_of(Take):
        if take.groups and take.total is not None:
            totals = layout.totals(take.total)
            if totals is None:
                return None
            largest = max(largest, *(max(row, default=0) for row in totals))
    return largest


def too_many_moves(draft: Draft) -> str:
    rules: list[Take | Build] = [*draft.rulebook.rules_of(Take), *draft.rulebook.rules_of(Build)]
    lavish = [rule for rule in rules if rule.groups or getattr(rule, "quantity", "") == "any"]
    source = " and ".join(cite(rule.origin) for rule in (lavish or rules)[:2]) or "the rules"
    text = f"{limits.CROWDED}, follow from {source}"
    return draft.reason("too many", text)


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
    if draft.builds or not layout.settled or draft.given["capturing"].part("extras_branch"):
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


def give_narrowing(draft: Draft) -> list[set[int]]:
    """Gives back the totals that each card looks for, unless there is no use in a `sieve`."""
    layout = draft.layout
    outright = [0 for _ in layout.cards]
    totals: list[set[int]] = [set() for _ in layout.cards]
    for take in draft.rulebook.rules_of(Take):
        known = layout.totals(take.total) if take.groups and take.total is not None else None
        subjects, pools = layout.bounds(take.subject), layout.bounds(take.pool)
        for card in layout.cards:
            if not subjects[card] >> card & 1:
                continue
            if known is None or names_a_pile(take.pool) or names_a_zone(take.pool):
                outright[card] |= pools[card]
            else:
                totals[card].update(known[card])
    if not any(totals):
        draft.give("narrowing", sums=False, outright=draft.constant("useful", "sets", outright))
        return []
    decisive = decisive_cards(draft)
    needs = [(outright[c], tuple(sorted(totals[c])), decisive[c]) for c in layout.cards]
    kinds = list(dict.fromkeys(needs))
    reach = [layout.at_most(max(totals[c], default=0)) | decisive[c] for c in layout.cards]
    draft.give(
        "narrowing",
        sums=True,
        kind=draft.constant("kind", "ints", map(kinds.index, needs)),
        outright=draft.constant("useful", "sets", (need[0] for need in kinds)),
        totals=draft.constant("totals_sought", "rows", (need[1] for need in kinds)),
        decisive=draft.constant("decisive", "sets", (n[2] for n in kinds)) if any(decisive) else 0,
        decisive_for=draft.constant("decisive_for", "sets", decisive) if any(decisive) else 0,
        reach=draft.constant("reach", "sets", reach),
        usable=draft.constant("reach", "sets", map(or_, reach, outright)),
        with_builds=draft.constant("reach", "sets", reach) if draft.rulebook.builds_in_sums else 0,
    )
    return [] if any(decisive) else totals


def give_prospects(draft: Draft, sums: list[set[int]]) -> None:
    layout = draft.layout
    largest = [max(row, default=0) for row in sums]
    values, playing = layout.values(p.VALUE), layout.values(p.PLAYING_VALUE)
    numbers = [value for row in (*values, *playing) for value in row]
    top = max([*numbers, *largest], default=0)
    fixed = not layout.wild and min(numbers, default=0) > 0
    if not fixed or top > min(MOST_AS_BITS, len(layout.cards) - 1):
        draft.give("prospecting", usable=False, sieves=False)
        return
    sought = [0 for _ in layout.cards]
    for take in draft.rulebook.rules_of(Take):
        if take.groups or (take.quantity == "every" and take.total is None):
            totals = layout.totals(take.total) if take.total is not None else None
            if totals is None or not layout.settled:
                totals = [(0,) for _ in layout.cards]
            for card, row in enumerate(totals):
                sought[card] |= as_bits(row) if all(0 < total <= top for total in row) else -1
    ones = sum(1 << at for at in fours_alike(draft) if len(set(playing[at : at + 4])) == 1)
    draft.give(
        "prospecting",
        usable=draft.builds,
        sieves=bool(largest)
        and (draft.builds or layout.at_most(max(largest)).bit_count() > FEW_COUNTED),
        reach=draft.constant("bits_in_reach", "ints", ((2 << total) - 1 for total in largest)),
        top=top,
        every=draft.constant("every_value", "int", as_bits(range(top + 1))),
        values=draft.constant("value_as_bits", "ints", map(as_bits, values)),
        playing_values=draft.constant("value_as_bits", "ints", map(as_bits, playing)),
        two_values=max(map(len, values)) == 2,
        lesser=draft.constant("lesser_value", "ints", (min(row, default=0) for row in values)),
        sought=draft.constant("bits_sought", "ints", sought),
        totals=draft.constant("totals_as_bits", "ints", map(as_bits, sums)),
        counted=draft.cards("counted", layout.at_most(top)),
        sevens=draft.constant("low_threes", "bits", ones * 7),
        eights=draft.constant("high_bits", "bits", ones * 8),
        mixed=draft.cards("mixed", layout.pack & ~(ones * 15)),
    )


def as_bits(values: Iterable[int]) -> int:
    return sum(1 << value for value in set(values))
