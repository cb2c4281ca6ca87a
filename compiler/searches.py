"""Sketches that find sets of cards: groups with a total, several groups, so many cards."""

from fishbook.compiler.draft import Draft, cite
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Build, Take

SMALL_TOTAL = 40
"""Above this, a search can meet so many dead ends that they must count towards the limit."""

GROUPS = '''
def no_higher(total: int) -> Cards:
    return $at_most

def gather(found: Sets, pool: Cards, total: int, chosen: Cards) -> None:
    """Adds each way to bring what is chosen up by this total."""
    if $large:
        append(found, 0)
    if len(found) > MOST_MOVES:
        fail($too_many)
    pool &= $at_most
    while pool:
        card = lowest(pool)
        pool &= pool - 1
        if $several_values:
            for value in $values[card]:
                if value == total:
                    append(found, chosen | bit(card))
                elif value < total:
                    gather(found, pool, total - value, chosen | bit(card))
        elif $value[card] == total:
            append(found, chosen | bit(card))
        else:
            gather(found, pool, total - $value[card], chosen | bit(card))

@cached
def groups(pool: Cards, total: int) -> Sets:
    """The sets of these cards that have this total."""
    found: Sets = []
    if total > 0:
        gather(found, pool, total, 0)
    if $large or $several_values:
        found = distinct(found)
    if $large and found:
        remove_at(found, 0)
    return found

def unions(parts: Sets) -> Sets:
    """Every way to join one or more of these sets that share no card.

    The last are smallest, and show soonest that there are too many. Neighbours that all have one
    card `shared` need only be tried with the unions found `before` them.
    """
    if len(parts) < 2:
        return parts
    found: Sets = []
    sift_at = 64
    shared: Cards = 0
    before = 0
    for back in range(len(parts)):
        part = parts[len(parts) - 1 - back]
        if not shared & part:
            shared = part
            before = len(found)
        shared &= part
        for index in range(before):
            if not found[index] & part:
                append(found, found[index] | part)
        append(found, part)
        if len(found) > sift_at:
            found = distinct(found)
            if len(found) > MOST_MOVES:
                fail($too_many)
            sift_at = 2 * len(found)
            shared = 0
    return distinct(found)

@cached
def several_groups(pool: Cards, total: int) -> Sets:
    return unions(groups(pool, total))

def fullest_unions(parts: Sets) -> Sets:
    """The ways to join these sets that leave none of them behind."""
    found: Sets = []
    for cards in unions(parts):
        full = True
        for part in parts:
            if not part & cards:
                full = False
                break
        if full:
            append(found, cards)
    return found

@cached
def fullest_groups(pool: Cards, total: int) -> Sets:
    return fullest_unions(groups(pool, total))

def one_full_union(parts: Sets) -> Sets:
    """One way to join these sets that leaves none of them behind."""
    cards: Cards = 0
    for part in parts:
        if not part & cards:
            cards |= part
    return [cards] if cards else []

def adds_up(cards: Cards, total: int) -> bool:
    """Whether these cards are one group with this total."""
    if not cards or total <= 0:
        return not cards and total == 0
    for value in $values[lowest(cards)]:
        if adds_up(cards & cards - 1, total - value):
            return True
    return False
'''

CHOICES = '''
def pick(found: Sets, pool: Cards, wanted: int, chosen: Cards) -> None:
    """Adds each way to bring so many more cards to what is chosen."""
    if wanted == 0:
        append(found, chosen)
        if len(found) > MOST_MOVES:
            fail($too_many)
        return
    while count(pool) >= wanted:
        card = lowest(pool)
        pool &= pool - 1
        pick(found, pool, wanted - 1, chosen | bit(card))

@cached
def choices(pool: Cards, fewest: int, most: int) -> Sets:
    """The sets of these cards that have from `fewest` to `most` of them."""
    found: Sets = []
    for wanted in range(fewest, min(most, count(pool)) + 1, 1):
        pick(found, pool, wanted, 0)
    return found
'''

SHAPES = '''
@inline
def find_shape(loose: Cards) -> None:
    pairs = (loose & ~$mixed) - (loose >> 1 & $pairs)
    shape = (pairs & $halves) + (pairs >> 2 & $halves) | loose & $mixed

@cached
def summands(shape: Cards, total: int) -> Cards:
    """The cards that could be in a group with this total, on any table of this shape.

    A shape counts the cards in each four of like value, so that suits do not matter to a cache.
    """
    fours = shape >> 2 & $ones
    threes = shape & shape >> 1 & $ones | fours
    twos = shape >> 1 & $ones | fours
    table = shape & $ones | twos | twos << 1 | threes << 2 | fours << 3 | shape & $mixed
    used: Cards = 0
    for group in groups(table, total):
        used |= group
    return ((used | used >> 1 | used >> 2 | used >> 3) & $ones) * 15 | used & $mixed
'''


def define_searches(draft: Draft) -> None:
    layout = draft.layout
    by_value = layout.by_value(p.VALUE)
    largest = largest_total(draft)
    large = largest is None or largest > SMALL_TOTAL
    top = max(by_value, default=0) if largest is None or large else largest
    draft.constant("most_moves", "int", limits.MOVES)
    table = draft.constant("at_most", "sets", (at_most(draft, n) for n in range(top + 1)))
    too_many = too_many_moves(draft)
    draft.define(
        GROUPS,
        large=large,
        at_most=f"{table}[min(total, {top})]" if large else f"{table}[total]",
        too_many=too_many,
        several_values=any(len(values) > 1 for values in layout.values(p.VALUE)),
        values=draft.values(p.VALUE),
        value=draft.highest_value(p.VALUE),
    )
    draft.define(CHOICES, too_many=too_many)

    ones = sum(1 << start for start in fours_alike(draft))
    mixed = layout.pack & ~(ones * 15)
    draft.define(
        SHAPES,
        ones=draft.constant("fourth_bits", "bits", ones),
        pairs=draft.constant("second_bits", "bits", ones * 5),
        halves=draft.constant("low_pairs", "bits", ones * 3),
        mixed=draft.cards("mixed", mixed),
    )


def fours_alike(draft: Draft) -> list[int]:
    """Where each run of four cards with the same values starts, if on a multiple of four."""
    values = draft.layout.values(p.VALUE)
    return [at for at in draft.layout.cards[::4] if values[at : at + 4] == [values[at]] * 4]


def at_most(draft: Draft, total: int) -> int:
    """The cards that have a value no greater than this."""
    values = draft.layout.values(p.VALUE)
    return sum(1 << card for card, own in enumerate(values) if own and own[0] <= total)


def largest_total(draft: Draft) -> int | None:
    """The largest total that any search may be given, if that is known before play."""
    layout = draft.layout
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
