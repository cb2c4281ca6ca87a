"""Examples that are known not to hold yet."""

import json

import pytest
from little import fishbook, save

EXAMPLE = """
example a sweep scores 6
  hands 3C 2H / 4D
  does not hold yet
  table 3D
  play 3C takes 3D
  scores are 6, 0
"""
MENDED = "bonus again: when a card captures, score 1\n"


def test_it_is_listed_and_is_no_failure(tmp_path):
    result = fishbook("verify", save(tmp_path, EXAMPLE), "--effort", 0)
    assert result.exit_code == 0
    assert result.stdout.endswith(
        "ok, 1 example, 1 known not to hold yet\n  does not hold yet: a sweep scores 6\n"
    )
    answer = json.loads(fishbook("verify", save(tmp_path, EXAMPLE), "--effort", 0, "--json").stdout)
    assert (answer["ok"], answer["results"][0]["pending"]) == (True, ["a sweep scores 6"])


@pytest.mark.slow
def test_it_is_a_failure_once_it_holds(tmp_path):
    result = fishbook("verify", save(tmp_path, MENDED + EXAMPLE), "--effort", 0)
    assert result.exit_code == 1
    assert "holds, though it is marked as not holding yet" in result.stderr
    unmarked = MENDED + EXAMPLE.replace("  does not hold yet\n", "")
    assert fishbook("verify", save(tmp_path, unmarked), "--effort", 0).exit_code == 0


def test_the_mark_alone_is_no_example(tmp_path):
    result = fishbook(
        "check", "--strict", save(tmp_path, "example idle\n  hands AC / -\n  does not hold yet\n")
    )
    assert result.exit_code == 1
