"""Plays a game in Python, and has node play it again in JavaScript."""

import json
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from fishbook.compiler.loading import module_from_source
from fishbook.compiler.lower import lower
from fishbook.compiler.targets import js, python

REPLAY = Path(__file__).with_name("replay.mjs")
needs_node = pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")


def node(*words, given=""):
    done = subprocess.run(["node", *words], input=given, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr[:4000]
    return done.stdout.strip()


def refusal(game, deal, text):
    try:
        deal.copy().play(text)
    except game.IllegalMove as error:
        return str(error).partition(" is illegal: ")[2]
    return None


def record(game, players, seed, most):
    """What each step of a match shows. A move from earlier in it stands for an illegal try."""
    match, random, steps, texts = game.Match(players, seed=seed), Random(seed), [], [game.PACK[0]]
    while len(steps) < most:
        deal, seat = match.deal, random.randrange(players)
        moves, stale = deal.legal_moves(), random.choice(texts[-8:])
        resumed = game.Match.from_position(match.position())
        step = {
            **{"seat": seat, "stale": stale, "match": match.position()},
            **{"resumed": resumed.position(), "view": match.view(seat)},
            **{"moves": list(map(str, moves)), "visible": deal.visible_moves()},
            **{"scores": deal.scores(), "winners": deal.winners},
            "refusal": refusal(game, deal, stale),
        }
        steps.append(step)
        if match.over:
            break
        if deal.over:
            match.next_deal()
            continue
        step["choice"] = random.randrange(len(moves))
        move = moves[step["choice"]]
        step["parts"] = move.kind, move.cards, move.taken, move.value, move.call
        step["told"] = deal._told(move, seat)
        step["events"] = deal.events(move), resumed.deal.events(str(move), seat)
        resumed.deal.play(deal._told(move, deal.turn))
        step["after"] = resumed.deal.position()
        texts += map(str, random.sample(moves, min(2, len(moves))))
        deal.play(move)
    return {"players": players, "seed": seed, "steps": steps}


def agree(rulebook, folder, *, steps, seed=1, spoil=str):
    """Fails unless JavaScript agrees on so many steps for each number of players."""
    plan, module = lower(rulebook), folder / "game.mjs"
    game = module_from_source(python.module_text(plan))
    module.write_text(spoil(js.module_text(plan)), encoding="utf-8")
    matches = [record(game, players, seed, steps) for players in game.PLAYERS]
    constants = {name: getattr(game, name) for name in game.__all__ if name.isupper()}
    given = json.dumps({"module": str(module), "constants": constants, "matches": matches})
    assert int(node(REPLAY, given=given)) == sum(len(match["steps"]) for match in matches)
