"""The OpenSpiel game. Importing this registers it, under the name "fishbook"."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import index
from random import Random
from typing import Any
from urllib.parse import quote, unquote

import pyspiel  # type: ignore[import-not-found]

from fishbook.dsl import limits
from fishbook.dsl.model.rules import Signal
from fishbook.playtest.adapters.actions import Stage
from fishbook.playtest.adapters.episode import Episode
from fishbook.playtest.adapters.extents import Extents
from fishbook.playtest.adapters.recall import Guesser, memories
from fishbook.playtest.adapters.seating import Seating
from fishbook.playtest.engine import History

_DEFAULTS: dict[str, Any] = {"rulebook": "", "readings": "default", "players": 0}
_UTILITY = pyspiel.GameType.Utility


def _game_type(utility: Any) -> Any:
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
        provides_information_state_tensor=False,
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
    return Seating(unquote(given["rulebook"]), readings, given["players"] or None)


def _parameters_of(seating: Seating) -> dict[str, Any]:
    """Escaped, because OpenSpiel saves a game as text in which , = ( and ) have meanings."""
    pairs = [f"{quote(name)}:{quote(choice)}" for name, choice in seating.game.readings.items()]
    return {
        "rulebook": quote(seating.game.reference),
        "readings": "+".join(pairs) or _DEFAULTS["readings"],
        "players": seating.players,
    }


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """One deal. Chance names the cards of the deck, top first, and then the seats play."""

    def __init__(self, source: Seating | Mapping[str, Any]) -> None:
        seating = source if isinstance(source, Seating) else _seating_of(source)
        rulebook, cards = seating.game.rulebook, len(seating.game.pack(seating.players))
        loops = rulebook.calls or Extents(rulebook, seating.players).cards_return
        utility = _utility(rulebook.seating(seating.players))
        info = pyspiel.GameInfo(
            num_distinct_actions=len(seating.actions.names),
            max_chance_outcomes=len(rulebook.pack),
            num_players=seating.players,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0 if utility == _UTILITY.ZERO_SUM else None,
            max_game_length=(limits.STEPS if loops else cards) * (cards + 2),
        )
        super().__init__(_game_type(utility), info, _parameters_of(seating))
        self._seating = seating
        redeals = Signal("deal again") in seating.game.parts
        self._most_cards_dealt = cards * (limits.STEPS if redeals else 1)
        self.action_names = seating.actions.names

    def new_initial_state(self) -> SpielState:
        return SpielState(self, self._seating)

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
        return Observer(self._seating, kind.perfect_recall)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielGame, (self._seating,)


class SpielState(pyspiel.State, Episode):  # type: ignore[misc]
    """OpenSpiel clones a state by copying its attributes deeply, so each is cheap to copy."""

    def __init__(self, game: SpielGame, seating: Seating) -> None:
        super().__init__(game)
        self._seating = seating
        self._deck = ""
        self._decks_thrown_in = 0
        self._stage: Stage | None = None

    def current_player(self) -> Any:
        if self._stage is None:
            return pyspiel.PlayerId.CHANCE
        deal = self._stage.history.deal
        return pyspiel.PlayerId.TERMINAL if deal.over else deal.turn

    def is_terminal(self) -> bool:
        return self._stage is not None and self._stage.history.deal.over

    def returns(self) -> list[float]:
        return self._stage.rewards() if self._stage else [0.0] * self._seating.players

    def chance_outcomes(self) -> list[tuple[int, float]]:
        dealt = Counter(self._deck.split())
        left = [copies - dealt.get(face, 0) for face, copies in self._seating.copies.items()]
        total = sum(left)
        return [(face, copies / total) for face, copies in enumerate(left) if copies]

    def _legal_actions(self, player: int) -> list[int]:
        return self._current().legal

    def _apply_action(self, action: int) -> None:
        if self._stage is None:
            self._deal_card(index(action))
        else:
            self._stage = self._stage.after(index(action))

    def _deal_card(self, face: int) -> None:
        game, deck = self._seating.game, self._deck.split()
        pack, copies = game.rulebook.pack, self._seating.copies
        if not 0 <= face < len(pack) or deck.count(pack[face].text) == copies[pack[face].text]:
            raise ValueError(f"chance outcome {face} is not a card left in the pack")
        deck.append(pack[face].text)
        if len(deck) == sum(copies.values()):
            try:
                history = History.of(game, self._seating.players, deck)
                self._stage = Stage(self._seating.actions, history)
            except game.module.RulesError:
                raise
            except ValueError as error:
                self._decks_thrown_in += 1
                if self._decks_thrown_in >= limits.STEPS:
                    raise ValueError(f"{error}, as were {limits.STEPS:,}, the limit") from None
            deck = []
        self._deck = " ".join(deck)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"deal {self._seating.game.rulebook.pack[action].text}"
        return self._seating.actions.names[action]

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> SpielState:
        """A state that this seat cannot tell from the real one, with a history of its own."""
        state: SpielState = self.get_game().new_initial_state()
        if self._stage is None:
            return state
        real, actions = self._stage, self._seating.actions
        steps = real.steps_seen_by(player)
        history = _guesser(real.history, player, steps).guess(Random(sampler()))
        for card in history.start:
            state.apply_action(self._seating.layout.columns[card])
        for number in range(1, len(history.moments)):
            state._take(actions.steps(history.told(number, history.mover(number))))
        state._take(steps)
        return state

    def _take(self, steps: tuple[int, ...]) -> None:
        history = self._current().history
        while (stage := self._current()).history is history and len(stage.steps) < len(steps):
            self.apply_action(steps[len(stage.steps)])

    def _current(self) -> Stage:
        if self._stage is None:
            raise ValueError("the deck is still being shuffled")
        return self._stage

    def __str__(self) -> str:
        if self._stage is None:
            return f"deck: {self._deck}"
        names = [self._seating.actions.names[step] for step in self._stage.steps]
        return "\n".join([json.dumps(self._stage.history.deal.position()), *names])


class Observer:
    """One seat's present view; or with perfect recall, as text only, all that it has seen."""

    def __init__(self, seating: Seating, recalls: bool) -> None:
        self._seating, self._recalls = seating, recalls
        self.tensor = None if recalls else seating.layout.blank()
        self.dict = {} if self.tensor is None else seating.layout.parts(self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        if self.tensor is not None:
            self.tensor.fill(0)
            if stage := state._stage:
                moment, steps = stage.history.moments[-1], stage.steps_seen_by(player)
                self.tensor[:] = self._seating.layout.observe(moment, player, steps)

    def string_from(self, state: SpielState, player: int) -> str:
        stage = state._stage
        if stage is None:
            return json.dumps({"seat": player})
        if self._recalls:
            return "\n".join(memories(stage, player, self._seating.offers_tell))
        lines = [json.dumps(stage.history.moments[-1].view(player))]
        if player == state.current_player():
            # What is legal can depend on cards unseen, and a seat knows what it is offered.
            lines += stage.question
        return "\n".join(lines)


pyspiel.register_game(_game_type(_UTILITY.ZERO_SUM), SpielGame)
