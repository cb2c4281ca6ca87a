import json
import shlex

import pytest
from click.testing import CliRunner

from fishbook._cli import main


def moves(line):
    return CliRunner().invoke(main, ["moves", *shlex.split(line)], catch_exceptions=False)


def test_the_moves_are_listed():
    result = moves("scopa --hand '5d, 7♣' --table '2C 3H 5S'")
    assert result.stdout.splitlines() == ["5D takes 5S", "7C takes 2C 5S"]


def test_a_build_can_be_given():
    result = moves("cassino --hand 8D --table '2C 6H' --build '3H 5S for 8 bound to 1' --json")
    assert "8D takes 2C 3H 5S 6H" in json.loads(result.stdout)


def test_an_illegal_move_is_traced_to_its_rule():
    result = moves("scopa --hand 5D --table '2C 3H 5S' --why '5D takes 2C 3H' --why '5D takes 5S'")
    first, second = result.stdout.splitlines()
    assert (result.exit_code, second) == (1, "5D takes 5S is legal")
    assert 'the rule "single first" (scopa.rules:' in first


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("scopa --hand 9D", "'9D' is not a card of this pack"),
        ("scopa --hand 5D --table 5D", "5D is named twice"),
        ("scopa --hand ''", "the hand is empty"),
        ("scopa --hand 5D --players 7", "not 7"),
        ("scopa --hand 5D --build '2C 3C for 5'", "cannot have 'builds'"),
        ("cassino --hand 5D --build '2C 3C'", "write a build like"),
    ],
)
def test_a_faulty_position_is_wrong_usage(line, complaint):
    result = moves(line)
    assert result.exit_code == 2
    assert complaint in result.stderr
