"""Lowers events and `score` rules, and the sketches that move cards about for them."""

from typing import assert_never

from fishbook.compiler.draft import Draft, cite, under
from fishbook.compiler.lower_phrases import MAYBE_NOBODY, Scope, nest
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

PLACES = '''
def all_hands() -> Cards:
    cards: Cards = 0
    for hand in self.hands:
        cards |= hand
    return cards

def all_piles() -> Cards:
    cards: Cards = 0
    for pile in self.piles:
        cards |= pile
    return cards

def stock_cards() -> Cards:
    cards: Cards = 0
    for card in self.stock:
        cards |= bit(card)
    return cards

def side_pile(seat: int) -> Cards:
    if self.sides < self.players:
        return self.piles[seat] | self.piles[seat ^ 2]
    return self.piles[seat]

def points_from(start: int) -> int:
    """One side's points, from this place in the ledger on."""
    total = 0
    for index in range(start, len(self.points), $most_sides):
        total += self.points[index]
    return total

def first_cards(wanted: int, cards: Cards) -> Cards:
    rest = cards
    for _ in range(min(wanted, count(cards))):
        rest &= rest - 1
    return cards ^ rest

def top_card(cards: Cards) -> Cards:
    top = -1
    for card in cards_of(cards):
        if top < 0 or self.laid[card] > self.laid[top]:
            top = card
    return bit(top) if top >= 0 else 0

def lay(cards: Cards) -> None:
    """Notes the order in which cards go onto a stack."""
    for card in cards_of(cards):
        self.clock += 1
        self.laid[card] = self.clock

def lift(cards: Cards) -> Cards:
    """Picks these cards up from wherever they are, and gives those that were in play."""
    break_builds(cards)
    found = cards & (self.table | self.aside | self.turned)
    self.table &= ~cards
    self.aside &= ~cards
    self.turned &= ~cards
    if found != cards:
        for seat in range(self.players):
            found |= cards & (self.hands[seat] | self.piles[seat])
            self.hands[seat] &= ~cards
            self.piles[seat] &= ~cards
    index = len(self.stock)
    while index and found != cards:
        index -= 1
        if cards & bit(self.stock[index]):
            found |= bit(self.stock[index])
            remove_at(self.stock, index)
    lay(found)
    return found

def to_table(cards: Cards) -> None:
    cards = lift(cards)
    self.table |= cards

def to_hand(seat: int, cards: Cards) -> None:
    cards = lift(cards)
    self.hands[seat] |= cards

def to_pile(seat: int, cards: Cards) -> None:
    cards = lift(cards)
    self.piles[$pile] |= cards

def to_aside(cards: Cards) -> None:
    cards = lift(cards)
    self.aside |= cards

def to_stock(cards: Cards) -> None:
    for card in cards_of(lift(cards)):
        prepend(self.stock, card)
    self.hidden &= ~cards
    self.shown &= ~cards

def capture_cards(seat: int, cards: Cards) -> None:
    cards = lift(cards)
    if cards:
        self.piles[$pile] |= cards
        self.last_taker = seat

def draw(wanted: int) -> Cards:
    """Takes cards off the stock, as far as it goes."""
    cards: Cards = 0
    for _ in range(min(wanted, len(self.stock))):
        card = pop(self.stock)
        cards |= bit(card)
        lay(bit(card))
    return cards

def unseen_by(seat: int) -> Cards:
    """The cards that this seat cannot see."""
    unseen = all_hands() & ~self.hands[seat] & ~self.shown
    if self.hidden:
        unseen |= self.hidden & ~(self.hands[seat] | self.piles[$pile])
    return unseen | stock_cards()

def show(cards: Cards) -> None:
    cards &= self.table | all_hands() | all_piles()
    self.shown |= cards
    self.hidden &= ~cards

def hide(cards: Cards) -> None:
    cards &= self.table | all_hands() | all_piles()
    self.hidden |= cards
    self.shown &= ~cards
'''

PARTIES: dict[str, p.Range] = {
    "each player": "player",
    "each opponent": "opponent",
    "each other side": "other side",
}


def pile_index(draft: Draft) -> str:
    """Whose pile takes `seat`'s cards. Partners share a stack, which can have only one top."""
    return draft.side_of("seat") if draft.rulebook.piles_are_stacks else "seat"


def define_places(draft: Draft) -> None:
    draft.define(PLACES, most_sides=draft.most_sides, pile=pile_index(draft))


def events_at(draft: Draft, moment: r.Moment, **roles: str) -> list[str]:
    """The steps for one moment, whose player is `seat`."""
    steps = []
    for event in draft.rulebook.rules_of(r.Event):
        if event.moment == moment:
            scope = Scope(draft, event.origin.name, {"seat": "seat", **roles})
            steps += [draft.note(event.origin), lower_event(scope, event)]
    return steps


def final_payments(draft: Draft) -> list[str]:
    """The steps for those events at the end that do nothing but give points."""
    return [
        lower_event(Scope(draft, event.origin.name, {"seat": "seat"}), event)
        for event in draft.rulebook.rules_of(r.Event)
        if event.moment == "end" and all(isinstance(e, r.Score | r.Collect) for e in event.effects)
    ]


def lower_event(scope: Scope, event: r.Event) -> str:
    heads: list[str] = []
    match event:
        case r.Event(_, "closing", ("side",), p.Leads(measure, False)) if not any(
            isinstance(part, p.Points) for part in p.parts(measure)
        ):
            first = f"side = {scope.leader(measure)}\n"
            scope, heads = scope.given(seat="side"), ["if side >= 0"]
        case _:
            first = ""
            for over in event.ranges:
                scope, more = scope.enter(over)
                heads += more
            heads.append(f"if {scope.condition(event.condition)}")
    return first + nest(heads, *(lower_effect(scope, event, effect) for effect in event.effects))


def for_somebody(scope: Scope, who: p.Seat, *steps: str) -> str:
    return under(f"if {scope.seat(who) + ' >= 0' if who in MAYBE_NOBODY else True}", *steps)


def lower_effect(scope: Scope, event: r.Event, effect: r.Effect) -> str:
    seat = scope.seat("player")
    match effect:
        case r.Score() | r.Collect():
            return lower_payment(scope, event, effect)
        case r.SetCounter(name, who, number, add):
            counter, owned = scope.counter(name, who)
            first, amount = worked_out(scope, event, number, once=False)
            step = f"{first}{counter} {'+=' if add else '='} {amount}"
            return for_somebody(scope, who, step) if owned else step
        case r.MoveCards(cards, "hand" | "pile" as place, who):
            return for_somebody(scope, who, f"to_{place}({scope.seat(who)}, {scope.cards(cards)})")
        case r.MoveCards(cards, place):
            return f"to_{place}({scope.cards(cards)})"
        case r.CaptureCards(cards):
            return f"capture_cards({seat}, {scope.cards(cards)})"
        case r.Draw(count, destination):
            place_of = "self.table" if destination == "table" else f"self.hands[{seat}]"
            return f"{place_of} |= draw({scope.number(count)})"
        case r.Reveal(cards, shown):
            return f"{'show' if shown else 'hide'}({scope.cards(cards)})"
        case r.GiveTurn(who):
            return for_somebody(scope, who, f"self.given = {scope.seat(who)} + 1")
        case r.Signal(signal):
            return {
                "turn up": "if not self.turned:\n    self.turned = draw(1)",
                "deal again": "return False",
                "end": "self.ending = True",
                "win": f"if self.winner < 0:\n    self.winner = {scope.side('player')}",
            }[signal]
    assert_never(effect)


def worked_out(scope: Scope, event: r.Event, number: p.Number, *, once: bool) -> tuple[str, str]:
    """Steps to take first, and then an effect's number, kept in a local if needed just `once`."""
    first = f"amount = {scope.number(number)}\n"
    if any(isinstance(part, p.Counted | p.Points) for part in p.parts(number)):
        most = scope.draft.constant("most_amount", "int", limits.AMOUNT)
        text = f"a number past {limits.AMOUNT:,}, the limit, is given by {cite(event.origin)}"
        failure = f"fail({scope.draft.reason(f'overflow {event.origin.name}', text)})"
        return f"{first}{under(f'if amount > {most} or amount < -{most}', failure)}\n", "amount"
    if once and not isinstance(number, p.Constant):
        return first, "amount"
    return "", scope.number(number)


def lower_payment(scope: Scope, event: r.Event, effect: r.Score | r.Collect) -> str:
    line = scope.draft.ledger_line(event.origin)
    collects = isinstance(effect, r.Collect)
    first, points = worked_out(
        scope, event, effect.points, once=collects or effect.party in PARTIES
    )
    who: p.Seat
    match effect.party:
        case "each player" | "each opponent" | "each other side":
            inner, heads = scope.enter(PARTIES[effect.party])
            who = "player" if effect.party == "each player" else "that opponent"
        case who:
            inner, heads = scope, []
    steps = [f"self.points[{line} + {inner.side(who)}] {'-=' if collects else '+='} {points}"]
    if collects:
        steps.append(f"self.points[{line} + {scope.side('player')}] += {points}")
    return first + nest(heads, for_somebody(inner, who, *steps))
