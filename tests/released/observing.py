"""What a program can see of a game. The release and today's code are both asked through this."""

import hashlib
import json
import zlib
from itertools import count
from pathlib import Path

from click.testing import CliRunner

from fishbook._cli import main

HERE = Path(__file__).parent
STORED = HERE / "stored"
POSITION_KEYS = (
    "hands", "turn", "table", "builds", "stock", "piles", "last_taker", "points", "over", "left",
    "totals", "winner", "round", "counters", "turned", "previous", "next", "aside", "hidden",
    "shown", "ready", "steps", "seat",
)  # fmt: skip
LONGEST_MATCH = 12


def run(*arguments, typed=None):
    result = CliRunner().invoke(main, list(map(str, arguments)), input=typed)
    assert result.exit_code == 0, result.output
    return result.output


def located(game):
    return str(HERE / "rulebooks" / game) if game.endswith(".rules") else game


def digest(thing):
    return hashlib.sha256(json.dumps(thing, sort_keys=True).encode()).hexdigest()[:12]


def known(position):
    """A position or view, without any key that has been added since."""
    return {key: position[key] for key in POSITION_KEYS if key in position}


def pick(options, step):
    return options[zlib.crc32(str(step).encode()) % len(options)]


def turns(deal):
    """Plays a deal out in a fixed way, and gives the moves on offer before each is made."""
    for step in count():
        if deal.over:
            return
        moves = deal.legal_moves()
        yield list(map(str, moves))
        deal.play(pick(moves, step))


def played_out(deal):
    return {
        "moves": digest(list(turns(deal))),
        "scores": deal.scores(),
        "sheet": digest(deal.score_sheet()),
        "end": digest(known(deal.position())),
    }


def watched(deal):
    """As `played_out`, with every position and view on the way, and one of each in full."""
    offers, positions, views = [], [], []
    for offer in turns(deal):
        offers.append(offer)
        positions.append(known(deal.position()))
        views.append([known(deal.view(seat)) for seat in range(deal.players)])
    middle = len(offers) // 2
    return {
        "position": positions[middle],
        "view": views[middle][0],
        "first offer": offers[0][:20],
        "moves": digest(offers),
        "positions": digest(positions),
        "views": digest(views),
        "scores": deal.scores(),
        "sheet": deal.score_sheet(),
        "end": digest(known(deal.position())),
    }


def match_played_out(match):
    deals = []
    while True:
        deals.append([list(match.seats), played_out(match.deal)])
        if match.over or len(deals) == LONGEST_MATCH:
            break
        match.next_deal()
    return {
        "scores": [deal["scores"] for _, deal in deals],
        "deals": digest(deals),
        "totals": list(match.totals),
        "winners": list(match.winners),
    }


def seeded(module, players):
    return {
        "deal": watched(module.Deal(players, seed=1)),
        "text seed": played_out(module.Deal(players, seed="fish")),
        "match": match_played_out(module.Match(players, seed=2)),
    }


def names(game, readings):
    from fishbook.dsl.load import load_rulebook

    rulebook = load_rulebook(located(game), readings)
    return {
        "rules and terms": sorted({origin.name for origin in rulebook.origins}),
        "counters": [counter.name for counter in rulebook.counters],
    }


def in_pettingzoo(game, readings, players):
    import fishbook.pettingzoo

    env = fishbook.pettingzoo.env(located(game), readings, players=players)
    env.reset(seed=3)
    parts = env.observation_parts(env.last()[0]["observation"])
    steps, rewards = [], {}
    for step, agent in enumerate(env.agent_iter()):
        seen, rewards[agent], over, _, _ = env.last()
        legal = seen["action_mask"].nonzero()[0].tolist()
        steps.append([agent, legal, zlib.crc32(seen["observation"].astype("<f4").tobytes())])
        env.step(None if over else pick(legal, step))
    return {
        "actions": [len(env.action_names), digest(list(env.action_names))],
        "layout": layout(parts),
        "episode": digest(steps),
        "rewards": [round(rewards[agent], 6) for agent in sorted(rewards)],
    }


def in_openspiel(game, readings, players):
    from open_spiel.python.observation import make_observation

    import fishbook.openspiel

    spiel = fishbook.openspiel.load_game(located(game), readings, players=players)
    state, observer, steps = spiel.new_initial_state(), make_observation(spiel), []
    while not state.is_terminal():
        legal, seat = state.legal_actions(), state.current_player()
        if seat >= 0:
            observer.set_from(state, seat)
        steps.append([seat, legal, zlib.crc32(observer.tensor.astype("<f4").tobytes())])
        state.apply_action(pick(legal, len(steps)))
    return {
        "actions": [spiel.num_distinct_actions(), digest(list(spiel.action_names))],
        "layout": digest(layout(observer.dict)),
        "episode": digest(steps),
        "rewards": [round(reward, 6) for reward in state.returns()],
    }


def layout(parts):
    return " ".join(f"{name}:{'x'.join(map(str, part.shape))}" for name, part in parts.items())


def carried_on(things):
    """What a stored deal, move and match show when they are opened, and how they go on."""
    deal, move, match = things["deal"], things["move"], things["match"]
    shown = {
        "position": known(deal.position()),
        "views": digest([known(deal.view(seat)) for seat in range(deal.players)]),
        "move": str(move),
        "move's place": deal.legal_moves().index(move),
        "copy": played_out(deal.copy()),
        "finished": digest(known(things["finished"].position())),
        "totals": list(match.totals),
    }
    deal.play(move)
    return shown | {"deal": played_out(deal), "match": match_played_out(match)}
