"""What one seat remembers of a deal, and the other deals of which it would remember the same."""

from __future__ import annotations

import json
from collections import Counter
from random import Random
from weakref import WeakKeyDictionary

from fishbook.dsl.model import Rulebook, fixed_faces
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import AlsoTake, Event, FaceDown, Reveal, Scoring, Take
from fishbook.playtest.adapters.actions import ActionPath, Actions, Stage
from fishbook.playtest.engine import UNSEEN, History, Move, Sight, Snapshot, View, has_secrets

SHUFFLES = 1000
"""How many decks are tried before a sample is sought by exchanging cards instead."""

_EXCHANGES_PER_CARD = 12
_AS_THE_PLAYER = ("player", "side", "player in turn")
"""The ranges in which each seat in turn is the player."""

_asked: WeakKeyDictionary[Snapshot, list[str]] = WeakKeyDictionary()
"""The questions that led to each moment, which all later states share."""


def offers_tell(rulebook: Rulebook) -> bool:
    """Whether the moves on offer may depend on cards that the seat to move cannot see."""
    for part in p.parts(rulebook.rules):
        if isinstance(part, FaceDown) or (isinstance(part, Reveal) and not part.shown):
            return True
    if has_secrets(rulebook):
        return True
    rules = [rule for rule in rulebook.rules if not isinstance(rule, Event | Scoring)]
    parts = list(p.parts((*rules, *rulebook.calls, rulebook.sums_condition)))
    whole = frozenset(face.text for face in rulebook.pack)
    sizes = [part.cards for part in parts if isinstance(part, p.Count | p.Empty)] + [
        part.holder
        for part in parts
        if isinstance(part, p.Holds) and fixed_faces(part.cards) == whole
    ]  # which all can see
    return sum(map(_is_secret, parts)) > sum(map(_is_secret, sizes))


def _is_secret(part: object) -> bool:
    match part:
        case p.Place("stock" | "hands"):
            return True
        case p.Held("hand", seat):
            return seat != "player"
        case p.Leads() | p.CardsFor() | p.NumberFor():
            is_for_others = True
        case p.Fold(range=each) | p.Exists(range=each) | p.HowMany(range=each):
            is_for_others = each in _AS_THE_PLAYER
        case Take() | AlsoTake():
            is_for_others = part.each in _AS_THE_PLAYER
        case _:
            return False
    return is_for_others and p.Held("hand", "player") in p.parts(part)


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


def memories(stage: Stage, seat: int, with_offers: bool, asking: bool = True) -> list[str]:
    """A line for the opening view, then one for each move with the parts of the view it changed.

    `with_offers`, each of the seat's own moves comes after all that it was asked on the way.
    Unless `asking`, the seat to move has chosen, and waits on chance.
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
        lines += history.disclosed(number, seat).values()
        before = view
    if asking and seat == history.deal.turn and not history.deal.over:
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
        self.disclosed = [history.disclosed(n, seat) for n in range(len(history.moments))]
        self.answers = {n: text for each in self.disclosed for n, text in each.items()}
        self.places = self._unseen_places()

    def guess(self, rng: Random) -> History:
        deck = self.deck.copy()
        cards = sorted(deck[place] for place in self.places)
        for _ in range(SHUFFLES):
            rng.shuffle(cards)
            for place, card in zip(self.places, cards, strict=True):
                deck[place] = card
            if history := self._played(deck, rng):
                return history
        history = self.history
        for _ in range(_EXCHANGES_PER_CARD * len(self.places)):
            first, second = rng.choices(self.places, k=2)
            history = self._played(_exchanged(list(history.start), first, second)) or history
        return history

    def _unseen_places(self) -> list[int]:
        """Where the deck has the cards that the seat has never seen."""
        game, pack = self.history.game, Counter(self.deck)
        unseen = pack.copy()
        for moment in self.history.moments:
            unseen &= Counter(Sight(game, moment.view(self.seat)).unseen)
        for move in [*self.moves, *self.answers.values()]:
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

    def _played(self, deck: list[str], rng: Random | None = None) -> History | None:
        """The same play from another deck, unless the seat could tell the difference.

        With `rng`, the choices that the seat did not see are made anew.
        """
        real = self.history
        try:
            history: History | None = History.of(
                real.game, real.deal.players, deck, (), real.follows
            )
            if not (history and self._looks_the_same(history)):
                return None
            while history and len(history.moments) < len(self.history.moments):
                sequels = map(history.after, self._candidates(history, rng))
                history = next(filter(self._looks_the_same, sequels), None)
            return history
        except ValueError:  # the deck is thrown in, or a move is illegal
            return None

    def _looks_the_same(self, history: History) -> bool:
        number, seat = len(history.moments) - 1, self.seat
        return (
            history.moments[-1].view(seat) == self.history.moments[number].view(seat)
            and history.disclosed(number, seat) == self.disclosed[number]
            and (not self.with_offers or self._asks_the_same(history))
        )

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

    def _candidates(self, history: History, rng: Random | None) -> list[Move | str]:
        """The moves that the next one may have been, for all that the seat knows."""
        number, deal = len(history.moments), history.deal
        text = self.answers.get(number, self.moves[number - 1])
        if UNSEEN not in text:
            return [text]
        known = Counter(text.split()) - Counter({UNSEEN: len(text)})
        moves: list[Move | str] = [
            move
            for move in history.offer().values()
            if known <= Counter(str(move).split())
            and deal._told(move, self.seat) == self.moves[number - 1]
        ]
        if rng is None:
            return sorted(moves, key=lambda move: move != self.history.move(number))
        rng.shuffle(moves)
        return moves


def _exchanged(deck: list[str], first: int, second: int) -> list[str]:
    deck = deck.copy()
    deck[first], deck[second] = deck[second], deck[first]
    return deck
