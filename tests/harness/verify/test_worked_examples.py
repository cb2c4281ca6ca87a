"""Each kind of line in an example passes when it is right, and fails when it is wrong."""

import pytest
from little import fishbook, little, save

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import RulebookError
from fishbook.harness.verify import Interpreted, run_example

MORE = """\
tally is a counter
counting: when a card captures, add 1 to tally
again: at the opening, if the table holds 4 Fours, deal again
"""
IN_PLAY = "hands 2C 5C / 6H\n  table 2D 3H"
SWEPT = f"{IN_PLAY}\n  play 5C takes 2D 3H"
ENDED = "hands - / -\n  piles AC 2C / 3C\n  match scores 7, 0"
LINES = [
    (IN_PLAY, "5C takes 2D 3H is legal", "5C takes 2D is legal"),
    (IN_PLAY, "5C takes 2D is illegal", "2C takes 2D is illegal"),
    (IN_PLAY, "play 2C", "play 6H"),
    (IN_PLAY, "moves are 2C; 5C; 2C takes 2D; 5C takes 2D 3H", "moves are 2C; 5C; 2C takes 2D"),
    (IN_PLAY, "moves are 5C; 2C; 5C takes 3H 2D; 2C takes 2D", "moves are 2C; 5C; 6H"),
    (IN_PLAY, "seat 0 sees 2C", "seat 0 sees 6H"),
    (IN_PLAY, "seat 1 does not see 2C", "seat 1 does not see 2D"),
    (SWEPT, "scores are 5, 0", "scores are 0, 5"),
    (SWEPT, "bonus scores 5, 0", "cards scores 3, 0"),
    (SWEPT, "table is -", "table is 2D"),
    (SWEPT, "hands are 2C / 6H", "hands are 2C 5C / 6H"),
    (SWEPT, "piles are 5C 3H 2D / -", "piles are - / 2D 3H 5C"),
    (SWEPT, "turn is 1", "turn is 0"),
    (SWEPT, "last taker is 0", "last taker is 1"),
    (SWEPT, "counter tally is 1", "counter tally is 0"),
    (SWEPT, "the deal is not over", "the deal is over"),
    (ENDED, "the deal is over", "the deal is not over"),
    (ENDED, "the match is over", "the match is not over"),
    (ENDED, "winners are 0", "winners are 1"),
    ("deck AC AD AH AS 4C 4D 4H 4S", "the deal is thrown in", "the deal is not thrown in"),
    ("deck AC AD AH AS 4C 4D 4H 5S", "the deal is not thrown in", "the deal is thrown in"),
]


@pytest.fixture(scope="module")
def game():
    examples = [
        f"example {number} {kind}\n  {start}\n  {line}\n"
        for number, (start, *lines) in enumerate(LINES)
        for kind, line in zip(("right", "wrong"), lines, strict=True)
    ]
    return little(MORE + "".join(examples))


@pytest.mark.parametrize("number", range(len(LINES)), ids=[wrong for *_, wrong in LINES])
def test_a_wrong_line_is_caught_where_it_stands(game, number):
    right, wrong = game.rulebook.examples[2 * number : 2 * number + 2]
    for player in (game, Interpreted(game.rulebook)):
        assert run_example(player, right) is None
        assert run_example(player, wrong).span == wrong.steps[-1].span


def test_a_failure_shows_the_place_the_position_and_both_outcomes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path, f"example a sweep\n  {SWEPT}\n  scores are 1, 0\n")
    result = fishbook("verify", "little.rules", "--effort", "0")
    assert result.exit_code == 1
    assert result.stdout == "little.rules: FAILED, 1 failing of 1 example\n"
    assert result.stderr == (
        'little.rules:14:3: error: the example "a sweep" fails\n'
        "   14 │   scores are 1, 0\n"
        "      │   ^^^^^^^^^^^^^^^\n"
        "  expected: scores are 1, 0\n"
        "  found:    scores are 5, 0\n"
        "            bonus scores 5, 0\n"
        "  in this position:\n"
        "    hands 2C / 6H\n"
        "    turn 1\n"
        "    piles 2D 3H 5C / -\n"
        "    last taker 0\n"
        "    # points so far: bonus 5 / -\n\n"
    )


@pytest.mark.slow
def test_an_example_runs_under_its_own_reading(tmp_path):
    readings = "reading sweep=five\nreading sweep=none\n  drop bonus\n"
    examples = (
        f"example five\n  {SWEPT}\n  scores are 5, 0\n"
        f"example none\n  reading sweep=none\n  {SWEPT}\n  scores are 0, 0\n"
    )
    path = save(tmp_path, readings + examples)
    for chosen in ("five", "none"):
        result = fishbook("verify", path, "--effort", "0", "--reading", f"sweep={chosen}")
        assert (result.exit_code, result.stdout) == (0, f"{path}: ok, 2 examples\n")


@pytest.mark.slow
def test_a_move_is_judged_on_a_table_too_crowded_to_list():
    table = " ".join(rank + suit for rank in "A2345" for suit in "CDHS")
    example = f"example crowded\n  hands 6C / 6D\n  table {table}\n  6C takes AC 5D is legal\n"
    game = little(f"any: a card takes any numerals\n{example}")
    assert run_example(game, game.rulebook.examples[0]) is None


def test_an_example_is_read_apart_from_its_rulebook():
    game = Checked("mine.rules", "game Mine extends scopa\n")
    example = game.example("example mine\n  hands 7c / -\n  table 7H\n  7C is illegal")
    assert (example.position["hands"], example.steps[0].value) == (["7C", ""], "7C")
    with pytest.raises(RulebookError, match="8C"):
        game.example("example mine\n  hands 8C / -\n  8C is legal")
    assert game.rulebook().examples == ()
