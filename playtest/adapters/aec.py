"""The PettingZoo environment."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable, Mapping
from copy import deepcopy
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
from fishbook.playtest.adapters.standing import Standing
from fishbook.playtest.engine import History, Snapshot

_RENDER_MODES = ("human", "ansi")
_OPTIONS = {"deck", "position", "options"}
"""The last means nothing: PettingZoo's `api_test` passes it to see that options are accepted."""


class Environment(AECEnv, Episode):  # type: ignore[misc]
    """`player_N` has seat N in the first deal. `show` is the "human" rendering."""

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
        self._standing = Standing(tuple(range(seating.players)))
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
        rng = self._rng if seed is None else Random(index(seed))
        self._standing, self._stage = self._opening(options or {}, rng or Random())
        self._rng = rng
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection = self.agents[self._standing.seats[self._stage.history.deal.turn]]
        self._skip_agent_selection = None
        if self.render_mode == "human":
            self.render()

    def step(self, action: Any) -> None:
        stage, agent = self._current(), self.agent_selection
        if not self.agents:
            raise ValueError(
                f"the {'match' if self._seating.match else 'deal'} is over: call reset()"
            )
        if not self._plays_on(agent):
            if action is None:  # a deal cannot go on with a seat empty
                self.truncations.update(
                    {each: True for each in self.agents if self._plays_on(each)}
                )
            self._was_dead_step(action)
            return
        if not hasattr(action, "__index__"):
            raise ValueError(f"an action is a whole number, not {action!r}")
        stage = stage.after(index(action))
        deal = stage.history.deal
        if deal.over and self._seating.match:
            ended = stage
            self._standing, stage = self._played_on(self._standing, stage, self._rng or Random())
            deal = stage.history.deal
            if self.render_mode == "human" and stage is not ended:
                self._show(ended)
        self._stage = stage
        if deal.over:
            self._finish(stage)
        else:
            self.agent_selection = self.possible_agents[self._standing.seats[deal.turn]]
        if self.render_mode == "human":
            self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        stage, standing = self._current(), self._standing
        seat = standing.seats.index(self.possible_agents.index(agent))
        moment, mask = stage.history.moments[-1], np.zeros(len(self.action_names), np.int8)
        is_to_move = seat == moment.deal.turn
        steps = stage.steps if is_to_move else ()
        observation = self._seating.layout.observe(moment, seat, steps, standing.number)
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

    def _finish(self, stage: Stage) -> None:
        rewards, info = stage.rewards(), {"scores": stage.history.deal.scores()}
        if self._seating.match:
            rewards, info["totals"] = self._standing.rewards(stage.history), self.match.totals
        self.rewards = dict(zip(self.agents, rewards, strict=True))
        self.terminations = dict.fromkeys(self.agents, True)
        self.infos = {each: deepcopy(info) for each in self.agents}
        self._accumulate_rewards()

    def _opening(self, options: Mapping[str, Any], rng: Random) -> tuple[Standing, Stage]:
        """A deal with a move to make, for an episode cannot be over before it starts."""
        if not isinstance(options, Mapping):
            raise ValueError(f'options must be a dict, as in {{"deck": cards}}, not {options!r}')
        for name in options.keys() - _OPTIONS:
            warnings.warn(f'reset has "deck" and "position", and ignores {name!r}', stacklevel=3)
        deck, position = options.get("deck"), options.get("position")
        if deck is not None and position is not None:
            raise ValueError("give a deck or a position, not both")
        game, players, actions = self._seating.game, self._seating.players, self._seating.actions
        for _ in range(limits.STEPS):
            standing = Standing(tuple(range(players)))
            if position is not None:
                standing, history = self._placed(position)
            elif deck is not None:
                history = History.of(game, players, self._seating.deck(deck))
            else:
                deal, shuffled = game.deal(players, rng)
                history = History(game, shuffled, (Snapshot(deal),))
            standing, stage = self._played_on(standing, Stage(actions, history), rng)
            if not stage.history.deal.over:
                return standing, stage
            if deck is not None or position is not None:
                given = "position" if deck is None else "deck"
                episode = "match" if self._seating.match else "deal"
                raise ValueError(f"this {given} ends the {episode} before the first move")
        raise ValueError(f"{limits.STEPS:,} deals in a row, the limit, ended before the first move")

    def _placed(self, position: object) -> tuple[Standing, History]:
        """From the position of a deal or, where an episode is a match, of either."""
        game, players = self._seating.game, self._seating.players
        if not isinstance(position, Mapping):
            raise ValueError(f"a position is a dict, as from deal.position(), not {position!r}")
        if "deal" in position and not self._seating.match:
            raise ValueError('this is the position of a match: give its "deal", or use match=True')
        whole = position if "deal" in position else {"deal": position}
        match = game.module.Match.from_position(whole)
        if match.deal.players != players:
            raise ValueError(
                f"this position is for {match.deal.players} players, "
                f"and the environment for {players}"
            )
        match.deal.legal_moves()  # so that rules which break down do so now
        standing = Standing(tuple(match.seats), match.position()["number"])
        if not self._seating.match:
            standing = Standing(tuple(range(players)))
        history = History(game, deepcopy(dict(whole["deal"])), (Snapshot(match.deal),))
        self._check_bounds(history.moments[0], standing.number)
        return standing, history

    def _check_bounds(self, moment: Snapshot, number: int) -> None:
        layout = self._seating.layout
        space: Any = self.observation_spaces[self.possible_agents[0]]["observation"]
        for seat in range(self._seating.players):
            seen = layout.observe(moment, seat, (), number)
            for name, part in layout.parts(seen - seen.clip(space.low, space.high)).items():
                if part.any():
                    raise ValueError(
                        f"this position does not fit the observation space: "
                        f"no deal of this game could have its {name!r}"
                    )

    def _played_on(self, standing: Standing, stage: Stage, rng: Random) -> tuple[Standing, Stage]:
        """In a match, deals until there is a move to make or the match is over."""
        game, thrown_in = self._seating.game, 0
        while (
            self._seating.match
            and stage.history.deal.over
            and not standing.match(stage.history).over
        ):
            try:
                deck = game.shuffle(self._seating.players, rng)
                standing, stage = standing.next_deal(stage, deck)
                thrown_in = 0
            except game.module.RulesError:
                raise
            except ValueError as error:
                thrown_in += 1
                if thrown_in >= limits.STEPS:
                    raise ValueError(f"{error}, as were {limits.STEPS:,}, the limit") from None
        return standing, stage
