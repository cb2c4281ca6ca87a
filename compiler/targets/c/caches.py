"""Which of a plan's functions C keeps the answers of, and by what key.

Most searches cannot tell a card from the others of its rank. Their answers are kept by the table's
shape, which counts the cards of each rank, and so one answer serves for every choice of suits.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from fishbook.compiler.plan import (
    ITEM,
    Assign,
    Call,
    Constant,
    Function,
    Kinds,
    Lit,
    Name,
    Op,
    Plan,
    Value,
    reach,
    walk,
    walk_all,
)

KEY_BITS = 63
FEWEST_KEY_BITS = 6
PLAYING = ("open_deal", "list_moves", "make")
CARD = Name("card", "local")


@dataclass(frozen=True)
class Cache:
    widths: Sequence[int]
    """The bits that each argument gets in a key of one word; none, if they are too few."""
    fitting: frozenset[str]
    """The arguments that are sure to fit in theirs."""
    fours: int = 0
    """The first card of each four that it cannot tell apart, if it goes by shape."""
    by_rank: bool = False
    """Whether cards of one four share an answer when played."""


def choose_caches(plan: Plan) -> dict[str, Cache]:
    """A small search takes less time than a wait for memory, unless the cache is mostly hit."""
    functions = {function.name: function for function in plan.functions}
    caches: dict[str, Cache] = {}
    waiting, seen = [name for name in PLAYING if name in functions], set(PLAYING)
    while waiting:
        function = functions[waiting.pop()]
        called = {it.name for it in walk(*function.body) if isinstance(it, Call)} & {*functions}
        is_search = function.returns in ITEM or called
        if function.costly and is_search and (cache := cache_for(plan, function)):
            caches[function.name] = cache
        else:
            waiting += sorted(called - seen)
            seen |= called
    return caches


def cache_for(plan: Plan, function: Function) -> Cache | None:
    size = len(plan.cards)
    tables = [name for name, kind in function.parameters if kind != "int"]
    widths, given = key_widths(plan, function), frozenset(cards_given(plan, function))
    has_few_keys = len(function.parameters) <= 2 or not plan.many_tables
    if len(tables) == 1 and function.returns in ("sets", "moves") and widths and has_few_keys:
        fours = fours_alike(plan, function)
        if 8 * fours.bit_count() > size:
            by_rank = 4 * fours.bit_count() == size and "card" in given
            return Cache(widths, given, fours, by_rank)
    if tables and plan.many_tables:
        return None
    return Cache(widths, given)


def cards_given(plan: Plan, function: Function) -> list[str]:
    """The parameters that are less than the pack's size."""
    names = ("kind", "card") if plan.several == 1 and not plan.calls else ("kind",)
    return [name for name, _ in function.parameters if name in names]


def key_widths(plan: Plan, function: Function) -> list[int]:
    known = dict.fromkeys(cards_given(plan, function), (len(plan.cards) - 1).bit_length())
    known |= {name: len(plan.cards) for name, kind in function.parameters if kind != "int"}
    spare, numbers = KEY_BITS - sum(known.values()), len(function.parameters) - len(known)
    if spare < FEWEST_KEY_BITS * numbers:
        return []
    return [known.get(name) or spare // numbers for name, _ in function.parameters]


def fours_alike(plan: Plan, function: Function) -> int:
    """The first of each four cards that nothing it calls can tell apart."""
    functions = {each.name: each for each in plan.functions}
    reached = [functions[name] for name in reach(functions, [function.name])]
    if any(looks_at_places(plan, each) for each in reached):
        return 0
    used = {node.name for node in walk_all(reached) if isinstance(node, Name)}
    size, edges = len(plan.cards), 0
    for constant in plan.constants:
        for found in edges_in(constant, size) if constant.name in used else ():
            edges |= found
    return sum(1 << at for at in range(0, size - 3, 4) if not edges >> at & 7)


def edges_in(constant: Constant, size: int) -> Iterator[int]:
    """As bits, the cards that it tells from the next."""
    items = constant.value if isinstance(constant.value, tuple) else (constant.value,)
    if len(items) >= size:
        yield sum(1 << card for card, (one, other) in enumerate(pairwise(items)) if one != other)
    if constant.kind in ("cards", "bits", "sets"):
        yield from (mask ^ mask >> 1 for mask in items if isinstance(mask, int))


def looks_at_places(plan: Plan, function: Function) -> bool:
    """Whether it may ask more of where cards are in the pack than the order of those on the table.

    Of the card played, it may only ask which constants hold it.
    """
    kind, doubts = Kinds(plan, function), 0
    played = Call("bit", (CARD,)) if ("card", "int") in function.parameters else None
    for node in walk(*function.body):
        match node:
            case Op("&", (cards, Op("-", (same, Lit(1))))) if cards == same:
                doubts -= kind(cards) == "cards"
            case Assign(cards, "&", Op("-", (same, Lit(1)))) if cards == same:
                doubts -= kind(cards) == "cards"
            case Op("&", (one, other)) if played in (one, other):
                doubts -= is_constant(one) or is_constant(other)
            case Op("+" | "-" | "*" | "//" | "%" | "<<" | ">>"):
                doubts += kind(node) == "cards"
            case Assign(target, "+" | "-" | "*" | "//" | "%" | "<<" | ">>"):
                doubts += kind(target) == "cards"
            case Call():
                doubts += node == played
    return doubts > 0


def is_constant(value: Value) -> bool:
    return all(it.of == "constant" for it in walk(value) if isinstance(it, Name))
