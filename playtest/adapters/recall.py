"""What one seat remembers of a deal, and the other deals of which it would remember the same."""

from __future__ import annotations

import json
from collections import Counter
from random import Random
from weakref import WeakKeyDictionary

from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Event, Reveal
from fishbook.playtest.adapters.actions import ActionPath, Actions, Stage
from fishbook.playtest.engine import UNSEEN, History, Move, Sight, Snapshot, View

SHUFFLES = 1000
"""How many decks are tried before a sample is sought by exchanging cards instead."""

_EXCHANGES_PER_CARD = 12

_asked: WeakKeyDictionary[Snapshot, list[str]] = WeakKeyDictionary()
"""The questions that led to each moment, which all later states share."""


def offers_tell(rulebook: Rulebook) -> bool:
    """Whether the moves on offer may depend on cards that the seat to move cannot see."""
    if any(isinstance(part, Reveal) and not part.shown for part in p.parts(rulebook.rules)):
        return True
    parts = list(p.parts(tuple(rule for rule in rulebook.rules if not isinstance(rule, Event))))
    sizes = [part.cards for part in parts if isinstance(part, p.Count)]  # which all can see
    return sum(map(_is_secret, parts)) > sum(map(_is_secret, sizes))


def _is_secret(part: object) -> bool:
    match part:
        case p.Place("stock" | "hands"):
            return True
        case p.Held("hand", seat):
            return seat != "player"
        case p.Leads() | p.Fold(range="player" | "side") | p.Exists(range="player" | "side"):
            return p.Held("hand", "player") in p.parts(part)  # each seat in turn is the player
    return False


def _questions(actions: Actions, history: History, steps: ActionPath) -> list[str]:
    """All that the seat to move is asked in taking these steps."""
    return [line for stage in Stage(actions, history).leading_to(steps) for line in stage.question]


def _questions_before(actions: Actions, history: History, number: int) -> list[str]:
    """All that the maker of a move was asked."""
    moment = history.moments[number]
    if moment not in _asked:
        steps = actions.steps(history.told(number, history.mover(number)))
        _asked[moment] = _questions(actions, history.until(number - 1), steps)
    return _asked[moment]


def memories(stage: Stage, seat: int, with_offers: bool) -> list[str]:
    """A line for the opening view, then one for each move with the parts of the view it changed.

    `with_offers`, each of the seat's own moves comes after all that it was asked on the way.
    """
    history, actions = stage.history, stage.actions
    lines = []
    before: View = {}
    for number, moment in enumerate(history.moments):
        if with_offers and number and history.mover(number) == seat:
            lines += _questions_before(actions, history, number)
        view = moment.view(seat)
        changes = json.dumps({key: part for key, part in view.items() if before.get(key) != part})
        lines.append(f"{history.told(number, seat)} {changes}" if number else changes)
        before = view
    if seat == history.deal.turn and not history.deal.over:
        lines += _questions(actions, history, stage.steps) if with_offers else stage.question
    return lines


class Guesser:
    """Finds decks on which a seat would have seen and been offered just what it has.

    Each is played through from the start, so it honours all that the rules let the seat infer:
    a builder holds the card to take the build, and one who had to capture could not.
    """

    def __init__(self, history: History, seat: int, steps: ActionPath = ()) -> None:
        """`steps` are those that the seat has taken of a move under way."""
        self.history, self.seat, self.steps = history, seat, steps
        rulebook = history.game.rulebook
        self.actions, self.with_offers = Actions(rulebook), offers_tell(rulebook)
        self.deck = list(history.start)
        self.moves = [history.told(number, seat) for number in range(1, len(history.moments))]
        self.places = self._unseen_places()

    def guess(self, rng: Random) -> History:
        deck = self.deck.copy()
        cards = sorted(deck[place] for place in self.places)
        for _ in range(SHUFFLES):
            rng.shuffle(cards)
            for place, card in zip(self.places, cards, strict=True):
                deck[place] = card
            if history := self._played(deck):
                return history
        history = self.history
        for _ in range(_EXCHANGES_PER_CARD * len(self.places)):
            first, second = rng.choices(self.places, k=2)
            history = self._played(_exchanged(list(history.start), first, second)) or history
        return history

    def _unseen_places(self) -> list[int]:
        """Where the deck has the cards that the seat has never seen."""
        module, pack = self.history.game.module, Counter(self.deck)
        unseen = pack.copy()
        for moment in self.history.moments:
            unseen &= Counter(Sight(module, moment.view(self.seat)).unseen)
        for move in self.moves:
            for card in move.split():
                if pack[card] and unseen[card] == pack[card]:
                    unseen[card] -= 1
        places = [place for place, card in enumerate(self.deck) if unseen[card] == pack[card]]
        # Of a card's copies, the unseen are those whose exchange matters and yet goes unnoticed.
        doubtful = [at for at, card in enumerate(self.deck) if 0 < unseen[card] < pack[card]][::-1]
        stock = self.history.deal.position()["stock"].split()
        for place in doubtful:
            card = self.deck[place]
            never_dealt = self.deck[place:] == stock[place - len(self.deck) :]
            if unseen[card] and (
                never_dealt or any(self._differs(place, at) for at in [*places, *doubtful])
            ):
                places.append(place)
                unseen[card] -= 1
        return sorted(places)

    def _differs(self, first: int, second: int) -> bool:
        """Whether exchanging two cards of the deck gives another deal that looks the same."""
        if self.deck[first] == self.deck[second]:
            return False
        other = self._played(_exchanged(self.deck, first, second))
        return other is not None and other.deal.position() != self.history.deal.position()

    def _played(self, deck: list[str]) -> History | None:
        """The same play from another deck, unless the seat could tell the difference."""
        real, seat = self.history, self.seat
        try:
            history = History.of(real.game, real.deal.players, deck)
            for number, text in enumerate([*self.moves, None]):
                if history.moments[-1].view(seat) != real.moments[number].view(seat):
                    return None
                if self.with_offers and not self._asks_the_same(history):
                    return None
                if text is not None:
                    history = history.after(self._unveiled(history, text))
            return history
        except ValueError:  # the deck is thrown in, or a move is illegal
            return None

    def _asks_the_same(self, history: History) -> bool:
        """Whether the seat, if it is to move, is asked what it was then in the real deal."""
        real, actions, made = self.history, self.actions, len(history.moments) - 1
        if history.deal.over or history.deal.turn != self.seat:
            return True
        if made < len(self.moves):
            steps = actions.steps(self.moves[made])
            asked = _questions_before(actions, real, made + 1)
        else:
            steps = self.steps
            asked = _questions(actions, real, steps)
        return _questions(actions, history, steps) == asked

    def _unveiled(self, history: History, text: str) -> Move:
        if UNSEEN not in text:
            return text
        sight = Sight(history.game.module, history.moments[-1].view(self.seat))
        return sight.offer(history.offer().values()).get(text, text)


def _exchanged(deck: list[str], first: int, second: int) -> list[str]:
    deck = deck.copy()
    deck[first], deck[second] = deck[second], deck[first]
    return deck
