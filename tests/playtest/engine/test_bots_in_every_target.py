"""One seed chooses alike in Python, C and JavaScript."""

import json
from random import Random

import pytest
from click.testing import CliRunner
from made_up import MADE_UP
from under_node import needs_node, node

import fishbook
from fishbook._cli import main
from fishbook.dsl.load import bundled_names
from fishbook.playtest.bots import make_bot
from fishbook.playtest.engine import Game

BOTS = ["greedy", "ismcts:5", "expert:3000", "random"]
FEW = ["scopa", "cassino", "secrets"]
PLAY = """
import {{ Deal }} from "./{name}.js";
import {{ bot }} from "./{name}_bots.js";
const bots = {bots}.map((name) => bot(name, {{ seed: 5 }}));
const deal = new Deal({players}, {{ seed: 3 }});
for (let made = 0; !deal.over; made++) {{
  const move = bots[Math.floor(made / 6) % bots.length].choose(deal);
  console.log(String(move));
  deal.play(move);
}}
"""


def pytest_generate_tests(metafunc):
    names = [*bundled_names(), *MADE_UP] if metafunc.config.getoption("--exhaustive") else FEW
    metafunc.parametrize("rules", [MADE_UP.get(name, name) for name in names], ids=names)


@pytest.mark.slow
def test_c_chooses_as_python_does(rules, native):
    in_c = native(rules)
    in_python = Game(in_c.rulebook)
    deal, made = in_c.module.Deal(in_c.rulebook.players[-1], seed=3), 0
    memories = [[] for _ in range(deal.players)]
    while not deal.over:
        name, memory = BOTS[min(2, made // 4 % 4)], memories[deal.turn]
        copy = memory.copy()
        ours = make_bot(name, in_python).choose(deal, Random(made), memory)
        assert ours == make_bot(name, in_c).choose(deal, Random(made), copy)
        assert memory == copy
        deal.play(ours)
        made += 1


@needs_node
@pytest.mark.slow
def test_javascript_chooses_as_python_does(rules, tmp_path):
    words = ["compile", rules, "--target", "js", "--bots", "-o", str(tmp_path)]
    assert CliRunner().invoke(main, words).exit_code == 0
    game = fishbook.load(rules)
    bots = [fishbook.bot(name, game, seed=5) for name in BOTS]
    deal, played = game.Deal(game.PLAYERS[-1], seed=3), []
    while not deal.over:
        played.append(str(bots[len(played) // 6 % len(bots)].choose(deal)))
        deal.play(played[-1])
    name = next(tmp_path.glob("*_bots.js")).name.removesuffix("_bots.js")
    script = tmp_path / "play.js"
    script.write_text(PLAY.format(name=name, bots=json.dumps(BOTS), players=deal.players))
    (tmp_path / "package.json").write_text('{"type": "module"}')
    assert node(script).splitlines() == played
