"""Lowers the course of a deal: dealing, making a move, passing the turn and finishing."""

from fishbook.compiler.draft import Draft, cite
from fishbook.compiler.lower_events import define_places, events_at, final_payments, pile_index
from fishbook.compiler.lower_moves import robs_piles
from fishbook.compiler.lower_phrases import Scope
from fishbook.dsl import limits
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

UNROLLED = 4
"""Hands no larger than this are dealt so often that it pays to deal them without a loop."""

COURSE = '''
def deal_hands(share: int) -> None:
    stock = self.stock
    for holder in range(self.players):
        hand: Cards = 0
        for _ in range(share):
            hand |= bit(pop(stock))
        self.hands[holder] = hand

def deal_table(wanted: int) -> None:
    if $burials:
        $burial_notes
        for _ in range(len(self.stock)):
            if count(self.table) >= wanted:
                return
            if bit(self.stock[len(self.stock) - 1]) & ($buried):
                prepend(self.stock, pop(self.stock))
            else:
                self.table |= draw(1)
        if count(self.table) < wanted and self.stock:
            fail($all_buried)
    else:
        self.table = draw(wanted)

@inline
def hand_over() -> None:
    """Passes the turn to the seat that was given it, if any."""
    if self.given:
        self.turn = self.given - 1
        self.given = 0

def after_dealing() -> None:
    seat = self.players - 1
    $dealt
    hand_over()

def open_deal() -> bool:
    """Deals, and gives False if the deal is thrown in."""
    seat = self.players - 1
    self.round = 1
    $dealing_note
    wanted = $table
    deal_hands(min($hand, len(self.stock) // self.players))
    deal_table(wanted)
    $opening
    if not self.ending:
        after_dealing()
    settle()
    return True

def refill() -> bool:
    """Deals more hands, and gives False if there are none to deal."""
    if $once or not self.stock:
        return False
    seat = self.players - 1
    self.round += 1
    share = $hand
    stock = self.stock
    self.turn = 0
    if share * self.players > len(stock):
        share = len(stock) // self.players
        deal_hands(share)
        self.table |= draw(self.players)
    elif $unrolled:
        for holder in range(self.players):
            hand: Cards = bit(pop(stock))
            $further_cards
            self.hands[holder] = hand
    else:
        deal_hands(share)
    if share <= 0:
        self.round -= 1
        return False
    after_dealing()
    return True

@inline
def count_step() -> None:
    self.steps += 1
    if $loops and self.steps > $most_steps:
        fail($endless)

def before_turn(seat: int) -> None:
    $turn

def settle() -> None:
    """Takes forced steps until a seat has a choice to make or the deal is over."""
    while not self.ending:
        if self.hands[self.turn]:
            count_step()
            if not $turn_events:
                return
            seat = self.turn
            before_turn(seat)
            hand_over()
            if self.turn == seat and self.hands[seat] and not self.ending:
                return
        elif all_hands():
            self.turn = (self.turn + 1) % self.players
        elif not refill():
            break
        elif $loops and not all_hands():
            count_step()
    finish()

def score_piles() -> None:
    seat = self.players - 1
    $closing

def finish() -> None:
    seat = self.players - 1
    self.table |= self.turned
    lay(self.turned)
    self.turned = 0
    self.given = 0
    self.left = self.table
    $end
    score_piles()
    self.over = True

@inline
def apply(seat: int, card: int, taken: Cards, value: int) -> None:
    """Makes a legal move, and runs its events."""
    if $copies:
        card = lowest(playable() & $copies_of[card])
        taken = locate(seat, card, taken, value)
    played = bit(card)
    turned = self.turned
    if self.turned:
        self.turned = 0
    else:
        self.hands[seat] ^= played
    self.hidden &= ~played
    if $builds and value:
        make_build(seat, card, taken, value)
    elif taken:
        if $builds and taken & self.built:
            break_builds(taken)
        if $robs:
            self.table &= ~taken
            for other in range(self.players):
                self.piles[other] &= ~taken
        else:
            self.table ^= taken
        self.piles[$pile] |= taken | played
        self.last_taker = seat
        if $pile_stacks:
            lay(taken)
    else:
        self.table |= played
    lay(played)
    $move
    self.previous = $copies_of[card] if $copies else played

def make(card: int, taken: Cards, value: int) -> None:
    seat = self.turn
    apply(seat, card, taken, value)
    if self.turned and not self.ending:
        count_step()
    else:
        self.turn = (seat + 1) % self.players
        hand_over()
        if $turn_events or $loops or self.ending or not self.hands[self.turn]:
            settle()

def pay_early() -> None:
    """Runs those events of the end that only give points."""
    seat = self.players - 1
    $payments

def appraise(card: int, taken: Cards, value: int) -> int:
    """The mover's lead were the deal scored after this move, cards taken breaking ties."""
    seat = self.turn
    side = $side
    apply(seat, card, taken, value)
    for other in range(self.players):
        self.piles[other] &= ~self.hidden
    pay_early()
    score_piles()
    lead = self.sides * points_from(side)
    for other in range(self.sides):
        lead -= points_from(other)
    gain = 256 * lead + (0 if value else count(taken))
    if $wins and self.winner == side:
        return 1 << 40
    return -gain if $lowest_wins else gain
'''


def loop_rule(draft: Draft) -> r.Event | None:
    """A rule that can send cards back, or pass a turn on unplayed. Without one, deals end."""
    for event in reversed(draft.rulebook.rules_of(r.Event)):
        if event.moment not in ("opening", "end", "closing") and any(
            (isinstance(effect, r.MoveCards) and effect.place in ("hand", "stock"))
            or (isinstance(effect, r.GiveTurn) and event.moment == "turn")
            for effect in event.effects
        ):
            return event
    return None


def has_turn_events(draft: Draft) -> bool:
    return any(event.moment == "turn" for event in draft.rulebook.rules_of(r.Event))


def define_course(draft: Draft, *, builds: bool) -> None:
    rulebook, dealing = draft.rulebook, draft.rulebook.dealing
    define_places(draft)
    scope = Scope(draft, "deal", {"seat": "seat"})
    burials = rulebook.rules_of(r.Burial)
    share = dealing.hand.number if isinstance(dealing.hand, p.Constant) else 0
    looping = loop_rule(draft)
    move = {"card": "card", "taken": "taken", "value": "value" if builds else "0"}
    effects = [effect for event in rulebook.rules_of(r.Event) for effect in event.effects]
    turns_up = r.Signal("turn up") in effects
    events = {
        moment: events_at(draft, moment, **move, turned="turned" if turns_up else "0")
        if moment == "move"
        else events_at(draft, moment)
        for moment in ("opening", "dealt", "turn", "move", "end")
    }
    draft.constant("first_closing", "int", len(draft.ledger) * draft.most_sides)
    draft.define(
        COURSE,
        **events,
        payments=final_payments(draft),
        closing=events_at(draft, "closing"),
        dealing_note=draft.note(dealing.origin),
        hand=scope.number(dealing.hand),
        table=scope.number(dealing.table),
        unrolled=0 < share <= UNROLLED,
        further_cards=["hand |= bit(pop(stock))"] * min(share - 1, UNROLLED),
        once=dealing.once,
        burials=bool(burials),
        burial_notes=[draft.note(rule.origin) for rule in burials],
        buried=" | ".join(scope.cards(rule.cards) for rule in burials) or 0,
        all_buried=draft.reason(
            "all buried",
            "the table cannot be dealt, since every card left in the stock is buried by "
            + " or ".join(cite(rule.origin) for rule in burials),
        ),
        loops=looping is not None,
        most_steps=limits.STEPS,
        endless=draft.reason(
            "endless",
            f"{limits.ENDLESS}; play is kept going by "
            f"{cite(looping.origin) if looping else 'no rule'}",
        ),
        turn_events=has_turn_events(draft),
        builds=builds,
        copies=draft.layout.copies,
        copies_of=draft.constant("copies", "sets", draft.layout.alike("text")),
        robs=robs_piles(draft),
        pile=pile_index(draft),
        pile_stacks=rulebook.piles_are_stacks,
        side=draft.side_of("seat"),
        lowest_wins=rulebook.lowest_wins,
        wins=r.Signal("win") in effects,
    )
