"""`simulate --rules`, `--skill` and `--html`."""

import re
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

# Each deal: two hands of two cards, all trailed. The leader gets 2 and 1, the dealer 2.
RIGGED = """\
game Rigged
players 2
deal 2 each, once
even: at the end, for each player, score 2
edge: at the end, for each player, unless the player is the dealer, score 1
twice: when a card trails, score 1, then score 1
idle: when a card captures, score 9
game is 2 deals
"""
PATIENCE = """\
grab is a call
wait is a call
at the opening, for each player, ask the player to call grab or wait
when the player calls grab, score 1
when a card trails, if the player has called wait, score 5
"""


def counts(summary):
    return {
        rule["name"]: {key: it and it["value"] for key, it in rule.items() if type(it) is not str}
        for rule in summary["rule_counts"]["rules"]
    }


@pytest.mark.parametrize("options", ["--deals 6", "--matches 3"])
def test_the_counts_of_a_game_worked_by_hand(options, write, figures):
    write("rigged.rules", RIGGED)
    summary = figures(f"simulate rigged.rules {options} --rules --jobs 1")
    found = {name: list(rule.values()) for name, rule in counts(summary).items()}
    assert summary["rule_counts"]["deals"] == 6
    assert found == {  # fires in, times, points, swing, changes who wins
        "trailing": [1, 4, None, None, None],
        "even": [1, 2, 4, 0, 0],
        "edge": [1, 1, 1, 1, 1],
        "twice": [1, 4, 8, 0, 0],
        "idle": [0, 0, None, None, None],
    }


@pytest.mark.slow
def test_rules_for_moves_and_throwing_in(write, figures):
    write("picky.rules", "game Picky extends scopa\nredeal: at the opening, "
          "if the table holds a King, deal again\n")  # fmt: skip
    found = counts(figures("simulate picky.rules --deals 30 --rules --seed 1 --jobs 1"))
    assert found["trailing"]["times"] + found["summing"]["times"] == pytest.approx(36)
    assert found["compulsion"]["times"] >= found["summing"]["times"]
    assert 0.1 < found["redeal"]["fires_in"] < 0.65  # 36% of tables have a King
    assert found["settebello"]["points"] == 1


def test_counting_is_only_on_request_and_changes_nothing_else(figures, monkeypatch):
    line = "simulate scopa --bots greedy,random --rotate --deals 9 --seed 1 --jobs 1"
    counted = figures(f"{line} --rules 5")
    assert counted.pop("rule_counts")["deals"] == 5
    monkeypatch.delattr("fishbook.playtest.simulate.tally.RuleTally.count_points")
    monkeypatch.delattr("fishbook.harness.audit.FiringCounter")
    assert figures(line) == counted


def test_a_seed_gives_one_count_on_any_jobs_and_back_end(figures):
    line = "simulate scopa --bots greedy --deals 8 --rules --skill expert:300 --skill-deals 4"
    here = figures(f"{line} --seed 1 --jobs 1")
    there = figures(f"{line} --seed 1 --jobs 2 --backend native")
    assert all(here[key] == there[key] for key in ("rule_counts", "skill"))


def test_card_sense_pays_only_where_choices_matter(write, figures, run):
    base = "game Choice\nplayers 2\ndeal 2 each, once\n"
    write("luck.rules", base + "when a red card trails, score 1\n")
    write("timing.rules", base + PATIENCE)
    options = "--deals 1 --skill expert:600 --skill-deals 40 --seed 1 --jobs 1"
    assert "Card sense was not shown to pay" in run(f"simulate luck.rules {options}").stdout
    skill = figures(f"simulate timing.rules {options}")["skill"]
    assert [rung["against"] for rung in skill["rungs"]] == ["random", "random", "greedy"]
    assert skill["pays"]


@pytest.mark.parametrize("players", [1, 3])
def test_the_page_stands_alone_and_keeps_text_as_text(players, write, run):
    title = "<script>alert(1)</script>"
    write("odd.rules", RIGGED.replace("Rigged", title).replace("players 2", f"players {players}"))
    line = "simulate odd.rules --matches 1 --skill greedy --skill-deals 1 --jobs 1 --html p.html"
    assert run(line).exit_code == run(f"{line} --csv p.csv").exit_code == 0
    page = Path("p.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "“idle”" in page and "Does card sense pay?" in page
    assert not re.search(r"<script|src=|href=|url\(|None|nan", page)
    assert ",changes_winner,even," in Path("p.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [("--skill random", "a bot that thinks"), ("--rules x", "--rules"), ("--html -", "a file")],
)
def test_wrong_usage(options, message, write, run):
    result = run(f"simulate scopa {options}")
    assert (result.exit_code, message in result.stderr) == (2, True)
