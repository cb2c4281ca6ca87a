"""What one `takes` or `also takes` rule lets a move take, in the reference interpreter."""

from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import AlsoTake, Take
from fishbook.harness.reference.builds import in_sums
from fishbook.harness.reference.groups import choices, groups, items_of, unions
from fishbook.harness.reference.pack import NO_CARDS, CardSet
from fishbook.harness.reference.parts import Scope
from fishbook.harness.reference.state import Heap


def uses_its_value(rule: Take) -> bool:
    return isinstance(rule.total, p.WithIt) or p.Its(p.PLAYING_VALUE) in p.parts(rule.total)


def takings(scope: Scope, rule: Take, by_its_value: bool) -> set[CardSet]:
    pack = scope.state.pack
    cards, builds = _within_reach(scope, rule.pool, scope.cards(rule.pool))
    if rule.total is None:
        if rule.quantity == "every":
            cards = cards.union(*[build.cards for build in builds])
        return _singles(rule, cards)
    if by_its_value:
        values = pack.totals(scope.played, p.PLAYING_VALUE)
        totals = {scope.but(played_as=value).number(rule.total) for value in values}
    else:
        totals = {scope.number(rule.total)}
    found: set[CardSet] = set()
    for total in totals:
        if rule.groups:
            found |= _grouped(scope, rule, cards, builds, total)
        else:
            found |= _singles(rule, frozenset(c for c in cards if total in pack.values(c)))
    return found


def extras(scope: Scope, rule: AlsoTake, taken: CardSet) -> set[CardSet]:
    """Each set of cards that the rule may add to those taken."""
    found: set[CardSet] = set()
    for named in scope.alternatives(rule.cards):
        cards, builds = _within_reach(scope, rule.cards, named)
        cards -= taken
        if rule.quantity is None:
            found.add(cards.union(*[build.cards for build in builds]))
        elif rule.quantity == "any":
            found.update(choices(cards, range(len(cards) + 1)))
        else:
            found.update(choices(cards, rule.quantity) or [cards])
    return found


def _within_reach(scope: Scope, phrase: p.Cards, cards: CardSet) -> tuple[CardSet, list[Heap]]:
    """Those of the phrase's cards that can be taken singly, and the builds made wholly of them."""
    state, named = scope.state, _places_named(phrase)
    reach = frozenset(state.loose).union(*(state.piles if "pile" in named else ()))
    if "place" in named:
        reach |= state.in_places()
    return cards & reach, [build for build in state.builds if build.cards <= cards]


def _places_named(phrase: p.Cards) -> set[str]:
    match phrase:
        case p.Held(place="pile") | p.Place(name="piles"):
            return {"pile"}
        case p.InZone():
            return {"place"}
        case p.Combine(how="except"):
            return _places_named(phrase.left) | (_places_named(phrase.right) - {"place"})
        case p.Combine():
            return _places_named(phrase.left) | _places_named(phrase.right)
        case p.CardsChoice():
            return _places_named(phrase.then) | _places_named(phrase.otherwise)
        case p.CardsTerm():
            return _places_named(phrase.meaning)
        case p.Top() | p.First() | p.Run() | p.End() | p.Streak() | p.Gathered() | p.CardsFor():
            return _places_named(phrase.cards)
    return set()


def _singles(rule: Take, cards: CardSet) -> set[CardSet]:
    if rule.quantity == "every":
        return {cards} - {NO_CARDS}
    sizes = range(1, len(cards) + 1) if rule.quantity == "any" else rule.quantity
    return set(choices(cards, sizes)) - {NO_CARDS}


def _grouped(
    scope: Scope, rule: Take, cards: CardSet, builds: list[Heap], total: int
) -> set[CardSet]:
    items = items_of(scope.state.pack, cards) + in_sums(scope, builds)
    each = groups(items, total) | {build.cards for build in builds if build.value == total}
    if not isinstance(rule.quantity, str):
        return each
    several = unions([NO_CARDS], each) - {NO_CARDS}
    if rule.quantity == "any":
        return several
    return {taken for taken in several if not any(taken.isdisjoint(group) for group in each)}
