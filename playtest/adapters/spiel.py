"""The OpenSpiel game. Importing this registers it, under the name "fishbook"."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import index
from random import Random
from typing import Any
from urllib.parse import quote, unquote

import pyspiel  # type: ignore[import-not-found]

from fishbook.dsl import limits
from fishbook.dsl.model.rules import Signal
from fishbook.playtest.adapters.actions import Stage
from fishbook.playtest.adapters.chance import PartDeck
from fishbook.playtest.adapters.episode import Episode
from fishbook.playtest.adapters.extents import Extents
from fishbook.playtest.adapters.recall import Guesser, memories
from fishbook.playtest.adapters.seating import Seating, flag
from fishbook.playtest.adapters.standing import Standing
from fishbook.playtest.adapters.timeline import Timeline
from fishbook.playtest.engine import History

_OPTIONS: dict[str, Any] = {"match": False, "lazy_chance": False, "recall": 0}
_DEFAULTS: dict[str, Any] = {"rulebook": "", "readings": "default", "players": 0, **_OPTIONS}
_UTILITY = pyspiel.GameType.Utility
_LONGEST = 10**9
"""OpenSpiel adds the most moves to the most chance nodes, in 32 bits."""
_MOST_ROWS = limits.STEPS + 1


def _game_type(utility: Any, recalls: bool = False) -> Any:
    """OpenSpiel's learners prefer an information state tensor, so there is none unless asked."""
    return pyspiel.GameType(
        short_name="fishbook",
        long_name="A fishing card game from a Fishbook rulebook",
        dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
        chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
        information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
        utility=utility,
        reward_model=pyspiel.GameType.RewardModel.TERMINAL,
        max_num_players=limits.PLAYERS,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=recalls,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_DEFAULTS,
        default_loadable=False,
    )


def _utility(sides: tuple[int, ...]) -> Any:
    """Partners each get their side's reward, so only equal sides' rewards cancel out."""
    sizes = Counter(sides).values()
    if len(sizes) == 1:
        return _UTILITY.IDENTICAL if len(sides) > 1 else _UTILITY.GENERAL_SUM
    return _UTILITY.ZERO_SUM if len(set(sizes)) == 1 else _UTILITY.GENERAL_SUM


_guesser = lru_cache(maxsize=4)(Guesser)
"""A search samples one state many times."""


def _seating_of(parameters: Mapping[str, Any]) -> Seating:
    given = {**_DEFAULTS, **parameters}
    if not given["rulebook"]:
        raise ValueError("name the game, as in fishbook(rulebook=NAME)")
    pairs = [] if given["readings"] == _DEFAULTS["readings"] else given["readings"].split("+")
    if not all(":" in pair for pair in pairs):
        raise ValueError(f"write readings as NAME:CHOICE+NAME:CHOICE, not {given['readings']!r}")
    readings = {unquote(pair.split(":", 1)[0]): unquote(pair.split(":", 1)[1]) for pair in pairs}
    return Seating(unquote(given["rulebook"]), readings, given["players"] or None, given["match"])


def _parameters_of(seating: Seating) -> dict[str, Any]:
    """Escaped, because OpenSpiel saves a game as text in which , = ( and ) have meanings."""
    pairs = [f"{quote(name)}:{quote(choice)}" for name, choice in seating.game.readings.items()]
    return {
        "rulebook": quote(seating.game.reference),
        "readings": "+".join(pairs) or _DEFAULTS["readings"],
        "players": seating.players,
    }


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """One deal or one match. Chance names the cards of each deck, top first."""

    def __init__(
        self, source: Seating | Mapping[str, Any], lazy_chance: bool = False, recall: int = 0
    ) -> None:
        if isinstance(source, Seating):
            seating = source
        else:
            seating, given = _seating_of(source), {**_DEFAULTS, **source}
            lazy_chance, recall = given["lazy_chance"], given["recall"]
        rulebook, cards = seating.game.rulebook, len(seating.game.pack(seating.players))
        loops = rulebook.calls or Extents(rulebook, seating.players).cards_return
        deals = limits.MATCH_DEALS if seating.match else 1
        if recall is True:
            recall = cards * (2 if loops else 1) + 1
        if not isinstance(recall, int) or not 0 <= recall <= _MOST_ROWS:
            raise ValueError(
                f"recall must be True, or a number of rows up to {_MOST_ROWS:,}, not {recall!r}"
            )
        options = {
            "match": seating.match,
            "lazy_chance": flag("lazy_chance", lazy_chance),
            "recall": recall,
        }
        utility = _utility(rulebook.seating(seating.players))
        info = pyspiel.GameInfo(
            num_distinct_actions=len(seating.actions.names),
            max_chance_outcomes=len(rulebook.pack),
            num_players=seating.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if utility == _UTILITY.ZERO_SUM else None,
            max_game_length=min(deals * (limits.STEPS if loops else cards) * (cards + 2), _LONGEST),
        )
        parameters = _parameters_of(seating) | {name: x for name, x in options.items() if x}
        super().__init__(_game_type(utility, bool(recall)), info, parameters)
        self._seating, self._lazy_chance, self._rows = seating, lazy_chance, recall
        redeals = Signal("deal again") in seating.game.parts
        self._most_cards_dealt = min(deals * cards * (limits.STEPS if redeals else 1), _LONGEST)
        self.action_names = seating.actions.names

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._seating, self._lazy_chance)

    def max_chance_nodes_in_history(self) -> int:
        return self._most_cards_dealt

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> Observer | None:
        """None for a kind other than one seat's, as `make_observation` promises its callers."""
        if isinstance(kind, Mapping):  # with no kind, OpenSpiel passes the parameters first
            kind, parameters = None, kind
        if parameters:
            raise ValueError(f"an observer takes no parameters, but was given {parameters}")
        kind = kind or pyspiel.IIGObservationType(perfect_recall=False)
        if not kind.public_info or kind.private_info != pyspiel.PrivateInfoType.SINGLE_PLAYER:
            return None
        return Observer(self._seating, kind.perfect_recall, self._rows)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self._seating, self._lazy_chance, self._rows)


class SpielState(pyspiel.State, Episode):  # type: ignore[misc]
    """OpenSpiel clones a state by copying its attributes deeply, so each is cheap to copy."""

    def __init__(self, game: SpielGame, seating: Seating, lazy_chance: bool) -> None:
        super().__init__(game)
        self._seating, self._lazy_chance = seating, lazy_chance
        self._standing = Standing(tuple(range(seating.players)))
        self._stage: Stage | None = None
        self._is_opening = True
        self._waiting: int | None = None  # an action whose move needs cards not yet named
        self._deck = ""  # as far as it is named
        self._decks_thrown_in = 0
        self._began = 0  # the actions that belong to earlier deals

    def current_player(self) -> Any:
        if self._is_opening or self._waiting is not None:
            return pyspiel.PlayerId.CHANCE
        deal = self._current().history.deal
        return pyspiel.PlayerId.TERMINAL if deal.over else self._standing.seats[deal.turn]

    def is_terminal(self) -> bool:
        return not self._is_opening and self._current().history.deal.over

    def returns(self) -> list[float]:
        if not self.is_terminal():
            return [0.0] * self._seating.players
        stage = self._current()
        return self._standing.rewards(stage.history) if self._seating.match else stage.rewards()

    def chance_outcomes(self) -> list[tuple[int, float]]:
        dealt = Counter(self._deck.split())
        left = [copies - dealt.get(face, 0) for face, copies in self._seating.copies.items()]
        total = sum(left)
        return [(face, copies / total) for face, copies in enumerate(left) if copies]

    def _legal_actions(self, player: int) -> list[int]:
        return self._current().legal

    def _apply_action(self, action: int) -> None:
        action = index(action)
        if self._is_opening:
            self._open(self._deck_with(action))
        elif self._waiting is None:
            self._act(self._current(), action, self._deck.split())
        else:
            named, stage = self._deck_with(action), self._current()
            history = self._part_deck(named).under(stage.history)
            self._act(Stage(stage.actions, history, stage.steps), self._waiting, named)
        if self._seating.match and self.is_terminal() and not self.match.over:
            self._is_opening, self._deck, self._decks_thrown_in = True, "", 0
            self._began = len(self.history()) + 1

    def _deck_with(self, face: int) -> list[str]:
        deck, pack, copies = (
            self._deck.split(),
            self._seating.game.rulebook.pack,
            self._seating.copies,
        )
        if not 0 <= face < len(pack) or deck.count(pack[face].text) == copies[pack[face].text]:
            raise ValueError(f"chance outcome {face} is not a card left in the pack")
        return [*deck, pack[face].text]

    def _part_deck(self, named: list[str]) -> PartDeck:
        return PartDeck(self._seating.game, self._seating.players, named)

    def _open(self, named: list[str]) -> None:
        game, players, ended = self._seating.game, self._seating.players, self._stage
        if len(named) == len(game.pack(players)) or (
            self._lazy_chance
            and self._part_deck(named).is_enough_to_open(ended.history.deal if ended else None)
        ):
            deck = self._part_deck(named).cards
            try:
                if ended:
                    self._standing, self._stage = self._standing.next_deal(ended, deck)
                else:
                    self._stage = Stage(self._seating.actions, History.of(game, players, deck))
                self._is_opening = False
            except game.module.RulesError:
                raise
            except ValueError as error:
                self._decks_thrown_in += 1
                if self._decks_thrown_in >= limits.STEPS:
                    raise ValueError(f"{error}, as were {limits.STEPS:,}, the limit") from None
                named = []
        self._deck = " ".join(named)

    def _act(self, stage: Stage, action: int, named: list[str]) -> None:
        move = stage.move_made_by(action) if self._lazy_chance else None
        if move is None or self._part_deck(named).is_enough_for(stage.history.deal, move):
            self._stage, self._waiting = stage.after(action), None
        else:
            self._stage, self._waiting = stage, action
        self._deck = " ".join(named)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"deal {self._seating.game.rulebook.pack[action].text}"
        return self._seating.actions.names[action]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """A state that this seat cannot tell from the real one, with a history of its own."""
        state: SpielState = self.get_game().new_initial_state()
        if self._stage is None:
            return state
        if self.is_chance_node():
            raise ValueError("a state cannot be resampled while chance is to name a card")
        real, actions, seat = self._stage, self._seating.actions, self._standing.seats.index(player)
        steps = real.steps_seen_by(seat)
        history = _guesser(real.history, seat, steps).guess(Random(sampler()))
        for action in self.history()[: self._began]:
            state.apply_action(action)
        deck = list(history.start)
        state._name(deck)
        for number in range(1, len(history.moments)):
            state._take(actions.steps(history.told(number, history.mover(number))))
            state._name(deck)
        state._take(steps)
        return state

    def _name(self, deck: Sequence[str]) -> None:
        """As many more of these cards as chance asks for."""
        while self.is_chance_node():
            self.apply_action(self._seating.layout.columns[deck[len(self._deck.split())]])

    def _take(self, steps: tuple[int, ...]) -> None:
        history = self._current().history
        while (stage := self._current()).history is history and len(stage.steps) < len(steps):
            self.apply_action(steps[len(stage.steps)])
            if self._waiting is not None:
                return

    def _current(self) -> Stage:
        if self._stage is None:
            raise ValueError("the deck is still being shuffled")
        return self._stage

    def __str__(self) -> str:
        if self._stage is None:
            return f"deck: {self._deck}"
        waiting = () if self._waiting is None else (self._waiting,)
        lines = [self._seating.actions.names[step] for step in (*self._stage.steps, *waiting)]
        if self._seating.match:
            lines.append(_heading(self._standing))
        if self.is_chance_node():
            lines.append(f"deck: {self._deck}")
        return "\n".join([json.dumps(self._stage.history.deal.position()), *lines])


def _heading(standing: Standing) -> str:
    return json.dumps({"number": standing.number, "seats": standing.seats})


class Observer:
    """One player's present view; or with perfect recall, all that they have seen."""

    def __init__(self, seating: Seating, recalls: bool, rows: int) -> None:
        self._seating, self._recalls = seating, recalls
        self._timeline = Timeline(seating, rows) if recalls and rows else None
        self.tensor = None if recalls else seating.layout.blank()
        self.dict = {} if self.tensor is None else seating.layout.parts(self.tensor)
        if self._timeline:
            self.tensor, self.dict = self._timeline.tensor, self._timeline.parts

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is None:
            return
        self.tensor.fill(0)
        stage, standing = state._stage, state._standing
        if stage and self._timeline:
            self._timeline.fill(standing, stage, player, player == state.current_player())
        elif stage:
            seat = standing.seats.index(player)
            moment, steps = stage.history.moments[-1], stage.steps_seen_by(seat)
            self.tensor[:] = self._seating.layout.observe(moment, seat, steps, standing.number)

    def string_from(self, state: SpielState, player: int) -> str:
        if state._stage is None:
            return json.dumps({"seat": player})
        lines, is_asked = [], player == state.current_player()
        deals = list(state._standing.deals(state._stage))
        for standing, stage in deals if self._recalls else deals[-1:]:
            seat = standing.seats.index(player)
            if self._seating.match:
                lines.append(_heading(standing))
            if self._recalls:
                lines += memories(stage, seat, self._seating.offers_tell, is_asked)
            else:
                lines.append(json.dumps(stage.history.moments[-1].view(seat)))
                # What is legal can depend on cards unseen, and a seat knows what it is offered.
                lines += stage.question if is_asked else []
        return "\n".join(lines)


pyspiel.register_game(_game_type(_UTILITY.ZERO_SUM), SpielGame)
