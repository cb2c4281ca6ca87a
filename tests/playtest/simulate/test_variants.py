"""`compare` over more than two games, a range of one number, or a reading."""

import csv
import re
from pathlib import Path

import pytest

from fishbook.dsl.load import load_rulebook
from fishbook.dsl.tools.varying import variation_of

pytestmark = pytest.mark.slow

QUICK = "--deals 10 --seed 1 --jobs 1 --skill-deals 0"
TOSS = """\
game Toss
players 2
deal 2 each, once
at the end, score 3 for the dealer  > rule 7
lead 1: at the end, for each player,  # since 1920
  unless the player is the dealer, score 2
"""


def column(report, topic, name):
    (measure,) = (m for m in report["measures"] if (m["topic"], m["name"]) == (topic, name))
    return [each["value"] for each in measure["values"]]


def test_a_range_holds_the_game_as_it_stands(write, figures):
    write("toss.rules", TOSS)
    report = figures(f"compare toss.rules --vary unless=0..6:3 {QUICK}")
    assert [variant["label"] for variant in report["variants"]] == ["0", "2", "3", "6"]
    assert (report["baseline"], report["varied"]["name"]) == (1, "lead 1")
    assert report["varied"]["text"].endswith("player, unless the player is the dealer, score N")
    assert column(report, "seats", "seat 0 (leads) wins") == [0, 0, 0, 1]
    assert column(report, "seats", "ties") == [0, 0, 1, 0]
    assert column(report, "upsets", "lead 1") == [0, 0, 1, 1]
    assert Path("toss.rules").read_text(encoding="utf-8") == TOSS


def test_a_rule_with_no_name_keeps_one_row(write, run, figures):
    write(
        "toss.rules", TOSS.replace("score 3 for the dealer", "if the stock holds a King, score 3")
    )
    report = figures(f"compare toss.rules --vary stock=1,5 {QUICK}")
    assert column(report, "rules", report["varied"]["name"]) == [1, 3, 5]


def test_an_inherited_number_is_varied_and_a_fault_has_a_record_that_opens(write, run, figures):
    write("mine.rules", "game Mine extends scopone\n")
    variant = variation_of(load_rulebook("mine.rules"), "settebello=4").variants[1]
    assert list(dict(variant.rulebook.texts)) == ["mine.rules", "scopone.rules", "scopa.rules"]
    write("clumsy.py", "def bot(view, moves):\n    return 1 / 0\n")
    result = run(f"compare mine.rules --vary settebello=0 --bots clumsy:bot {QUICK}")
    write("fault.jsonl", result.stderr.splitlines()[-1])
    assert "score 0 for" in result.stderr and run("replay fault.jsonl").exit_code == 0


def test_many_games_agree_with_a_pair(figures):
    pair = figures(f"compare scopa scopa:capture=fewest {QUICK}")
    many = figures(f"compare scopa scopa scopa:capture=fewest {QUICK}")
    reading = figures(f"compare scopa --vary capture=fewest {QUICK}")
    for measure in pair["measures"]:
        a, b, key = (
            measure["a"]["value"],
            measure["b"]["value"],
            (measure["topic"], measure["name"]),
        )
        assert (column(many, *key), column(reading, *key)) == ([a, a, b], [a, b])
    assert not any(m["changes"][0] or m["changes"][1]["beyond_noise"] for m in many["measures"])


def test_a_seed_gives_one_result_on_any_jobs_and_back_end(write, figures):
    write("toss.rules", TOSS.replace("at the end, for each player,", "when a red card trails,"))
    line = "compare toss.rules --vary unless=3 --deals 20 --matches 10 --seed 1"
    line += " --skill ismcts:3 --against greedy"
    here, there = figures(f"{line} --jobs 1"), figures(f"{line} --jobs 2 --backend native")
    assert here["measures"] == there["measures"]
    assert column(here, "skill", "ismcts:3 beats greedy")


@pytest.mark.parametrize("games", ["odd.rules --vary unless=0..3", "odd.rules odd.rules scopa"])
def test_the_page_and_the_table_keep_text_as_text(games, write, run):
    title = "=<script>alert(1)</script>"
    write("odd.rules", TOSS.replace("Toss", title))
    for _ in range(2):  # the second replaces the first
        assert run(f"compare {games} {QUICK} --html p.html --csv p.csv").exit_code == 0
    page = Path("p.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;" in page and "<circle" in page
    assert not re.search(r"<script|src=|href=|url\(|None|nan", page)
    with open("p.csv", newline="", encoding="utf-8") as file:
        assert next(csv.DictReader(file))["game"] == f"'{title}"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("scopa", "name another game"),
        ("scopa scopa --vary scopa=2", "name only that"),
        ("scopa --vary scopa", "as in scopa=0..4"),
        ("scopa --vary scopa=1", "as it stands"),
        ("scopa --vary scopa=0.5", "whole numbers"),
        ("scopa --vary scopa=0..9:0", "whole numbers"),
        ("scopa --vary scopa=0..999999999", "larger steps"),
        ("scopa --vary setebello=2", "settebello"),
        ("scopa --vary score=2", "more than one rule"),
        ("scopa --vary compulsion=2", "has no number"),
        ("scopa --vary deal=2", "deal 3 (#1) each and 4 (#2) to the table"),
        ("scopa --vary deal#1=30", '30 will not do in "deal"'),
        ("scopa --vary deal#3=2", "say which number"),
        ("scopa --vary capture=most", "the reading capture is"),
    ],
)
def test_wrong_usage(line, message, write, run):
    result = run(f"compare {line}")
    assert (result.exit_code, message in result.stderr) == (2, True), result.stderr
