"""The PettingZoo environment."""

from __future__ import annotations

import json
from collections.abc import Callable
from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from fishbook.dsl import limits
from fishbook.playtest.adapters.actions import Stage
from fishbook.playtest.adapters.episode import Episode
from fishbook.playtest.adapters.observations import Array
from fishbook.playtest.adapters.seating import Seating
from fishbook.playtest.engine import History, Snapshot

_RENDER_MODES = ("human", "ansi")


class Environment(AECEnv, Episode):  # type: ignore[misc]
    """An episode is one deal, and `player_N` is seat N. `show` is the "human" rendering."""

    def __init__(
        self, seating: Seating, render_mode: str | None, show: Callable[[Stage], None]
    ) -> None:
        super().__init__()
        if render_mode not in (None, *_RENDER_MODES):
            raise ValueError(f'render_mode must be "human", "ansi" or None, not {render_mode!r}')
        self.render_mode = render_mode
        self.metadata = {
            "name": f"fishbook_{seating.game.rulebook.name}",
            "render_modes": list(_RENDER_MODES),
            "is_parallelizable": False,
        }
        self._seating, self._show = seating, show
        self._rng: Random | None = None  # until seeded, so that copies do not deal alike
        self._stage: Stage | None = None
        self.action_names = seating.actions.names
        self.possible_agents = [f"player_{seat}" for seat in range(seating.players)]
        count = len(self.action_names)
        low, high = seating.layout.bounds(seating.game.rulebook, seating.actions)
        self.action_spaces = {agent: spaces.Discrete(count) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(low, high, dtype=np.float32),
                action_mask=spaces.Box(0, 1, (count,), np.int8),
            )
            for agent in self.possible_agents
        }

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._rng = Random(index(seed))
        self._stage = Stage(self._seating.actions, self._dealt((options or {}).get("deck")))
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._stage.history.deal.turn]
        self._skip_agent_selection = None
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> None:
        stage, agent = self._current(), self.agent_selection
        if not self.agents:
            raise ValueError("the deal is over: call reset()")
        if not self._plays_on(agent):
            if action is None:  # a deal cannot go on with a seat empty
                self.truncations.update(
                    {each: True for each in self.agents if self._plays_on(each)}
                )
            self._was_dead_step(action)
            return
        if not hasattr(action, "__index__"):
            raise ValueError(f"an action is a whole number, not {action!r}")
        self._stage = stage = stage.after(index(action))
        deal = stage.history.deal
        if deal.over:
            self.rewards = dict(zip(self.agents, stage.rewards(), strict=True))
            self.terminations = dict.fromkeys(self.agents, True)
            self.infos = {each: {"scores": deal.scores()} for each in self.agents}
            self._accumulate_rewards()
        else:
            self.agent_selection = self.agents[deal.turn]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        stage, seat = self._current(), self.possible_agents.index(agent)
        moment, mask = stage.history.moments[-1], np.zeros(len(self.action_names), np.int8)
        is_to_move = seat == moment.deal.turn
        observation = self._seating.layout.observe(moment, seat, stage.steps if is_to_move else ())
        if is_to_move and self._plays_on(agent):
            for action in stage.branches:
                mask[action] = 1
        return {"observation": observation, "action_mask": mask}

    def render(self) -> str | None:
        if self.render_mode == "human":
            self._show(self._current())
        return json.dumps(self.deal.position()) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release."""

    def observation_parts(self, observation: Array) -> dict[str, Array]:
        """The named parts of a flat observation."""
        return self._seating.layout.parts(observation)

    def _plays_on(self, agent: str) -> bool:
        """A wrapper may end an agent's episode at any time."""
        return agent in self.agents and not (self.terminations[agent] or self.truncations[agent])

    def _current(self) -> Stage:
        if self._stage is None:
            raise ValueError("there is no deal yet: call reset()")
        return self._stage

    def _dealt(self, deck: str | list[str] | None) -> History:
        """A deal with a move to make, for an episode cannot be over before it starts."""
        game, players = self._seating.game, self._seating.players
        if deck is not None:
            cards = deck if isinstance(deck, str) else " ".join(deck)
            history = History.of(game, players, self._seating.actions.notation.cards(cards))
            if history.deal.over:
                raise ValueError("this deck ends the deal before the first move")
            return history
        rng = self._rng or Random()
        for _ in range(limits.STEPS):
            deal, deck = game.deal(players, rng)
            if not deal.over:
                return History(game, deck, (Snapshot(deal),))
        raise ValueError(f"{limits.STEPS:,} deals in a row, the limit, ended before the first move")
