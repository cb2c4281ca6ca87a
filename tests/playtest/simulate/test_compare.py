import csv
import re
import sys
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fishbook.playtest.simulate import GameComparison, Series
from fishbook.playtest.simulate import run as run_tasks
from fishbook.playtest.simulate.runner import ThisProcess

pytestmark = pytest.mark.slow

QUICK = "--seed 1 --jobs 1 --skill-deals 0"


def measures(report):
    return {measure["name"]: measure for measure in report["measures"]}


def changed(report):
    return {name for name, measure in measures(report).items() if measure["beyond_noise"]}


def test_a_game_does_not_differ_from_itself(figures):
    report = figures("compare scopa scopa --deals 20 --matches 10 --jobs 1")
    assert report["same_decks"]
    assert {"greedy beats random", "deals in a match"} < measures(report).keys()
    assert all(m["change"] == {"value": 0, "low": 0, "high": 0} for m in report["measures"])


def test_shared_decks_show_a_change_exactly(write, figures):
    write(
        "rich.rules",
        "game Rich extends Scopa\nsettebello: score 3 for ♦7\nkings: score 1 for each King",
    )
    found = measures(figures(f"compare scopa rich.rules --deals 100 {QUICK}"))
    assert list(found["settebello"]["change"].values()) == pytest.approx([2, 2, 2])
    assert (found["kings"]["a"]["value"], found["kings"]["b"]["value"]) == (0, 4)
    assert found["mean score"]["change"]["value"] == pytest.approx(3)
    assert found["mean score"]["beyond_noise"]
    assert found["scopa"]["change"] == {"value": 0, "low": 0, "high": 0}


def test_luck_is_seldom_called_a_change(write, game):
    text = "game Toss\nplayers 2\ndeal 2 each, once\nwhen a red card trails, score 1"
    toss = game(str(Path(write("toss.rules", text)).resolve()))
    alarms = 0
    for seed in range(20):
        pair = (Series(toss, 2, ("random", "random"), each) for each in (seed, seed + 100))
        comparison = GameComparison(*pair, deals=120, skill="greedy", skill_deals=0, matches=0)
        sum(run_tasks(ThisProcess(), comparison.tasks()))
        alarms += bool(changed(comparison.report(0)))
    assert alarms <= 3  # 1 is expected


def test_skill_pays_less_in_a_game_of_luck(write, run):
    luck = "at the opening, for each player, score 1000 times the total value of the hand"
    write("luck.rules", f"game Luck extends Scopa\n{luck}")
    result = run("compare scopa luck.rules --deals 10 --skill-deals 200 --seed 1")
    assert "Skill pays less in B." in result.stdout


def test_readings_follow_a_colon_and_jobs_change_nothing(figures):
    line = "compare tablanette tablanette:account=phillips --deals 100 --skill-deals 10 --seed 1"
    report = figures(f"{line} --jobs 1")
    assert report["b"]["readings"] == {"account": "phillips"}
    assert "tablanette" in changed(report)
    assert figures(f"{line} --jobs 2") == report


def test_games_with_other_packs_and_sides(write, figures):
    write("alone.rules", "game Alone extends Scopa\nplayers 4\ndrop short pack")
    report = figures(f"compare scopa alone.rules --deals 10 {QUICK}")
    assert (report["players"], report["same_decks"]) == (4, False)
    assert measures(report)["moves in a deal"]["change"]["value"] == 12


def test_the_number_of_sides_alone_changes_no_measure(write, figures):
    """Each card scores for whoever is dealt it, so partners only pool their luck."""
    toss = "game Toss\nplayers 4{}\ndeal 3 each, once\nwhen a red card trails, score 1"
    write("pairs.rules", toss.format(" in partnerships"))
    write("alone.rules", toss.format(""))
    report = figures("compare pairs.rules alone.rules --skill random --deals 400 --seed 1 --jobs 1")
    assert not report["same_sides"]
    assert changed(report) == set()
    assert measures(report)["all sides' scores"]["change"]["value"] == 0
    edge = measures(report)["random's edge over random"]
    assert all(edge[game]["low"] < 0 < edge[game]["high"] for game in "ab")


def test_an_edge_runs_from_an_even_share_to_every_deal(write, figures):
    rigged = "game Rigged\nplayers 4{}\ndeal 1 each, once\nat the end, score 1 for the dealer"
    write("pairs.rules", rigged.format(" in partnerships"))
    write("alone.rules", rigged.format(""))
    found = measures(figures(f"compare pairs.rules alone.rules --deals 10 {QUICK}"))
    edges = [found[f"the {s}'s edge"][g]["value"] for s in ("dealer", "leader") for g in "ab"]
    assert edges == pytest.approx([1, 1, -1, -1 / 3])


def test_no_skill_pays_alike_for_any_number_of_sides(write, run):
    pytest.importorskip("matplotlib")
    write("alone.rules", "game Alone extends Scopa\nplayers 4")
    options = "--players 4 --skill random --deals 200 --seed 1 --jobs 1 --html page.html"
    said = run(f"compare scopa alone.rules {options}").stdout
    assert "A has 2 sides and B has 4" in said
    assert "Skill was not shown to pay more in either." in said
    assert "winning margin" not in Path("page.html").read_text(encoding="utf-8")


def test_the_page_stands_alone_and_keeps_text_as_text(write, run):
    pytest.importorskip("matplotlib")
    title = r"=<script>alert(1)</script> $\bad$"
    write("odd.rules", f"game {title} extends Scopa\n")
    options = "--deals 10 --matches 10 --jobs 1 --html out/page.html --csv page.csv"
    assert run(f"compare scopa odd.rules {options}").exit_code == 0
    page = Path("out/page.html").read_text(encoding="utf-8")
    assert "<script" not in page
    assert "&lt;script&gt;" in page
    addresses = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert len(addresses) == 6
    plots = [b64decode(each.removeprefix("data:image/svg+xml;base64,")) for each in addresses]
    assert "settebello" in "".join(ElementTree.fromstring(plots[4]).itertext())
    with open("page.csv", newline="", encoding="utf-8") as file:
        assert {row["game_b"] for row in csv.DictReader(file)} == {f"'{title}"}


@pytest.mark.parametrize(
    ("module", "option", "extra"),
    [("matplotlib", "--html x.html", "plots"), ("distributed", "--scheduler=", "cluster")],
)
def test_a_missing_extra_gets_one_line(write, run, monkeypatch, module, option, extra):
    monkeypatch.setitem(sys.modules, module, None)
    result = run(f"compare scopa scopa {option}")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.endswith(f"pip install 'fishbook[{extra}]'\n")
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("scopa scopa --deals 3", "at least 10"),
        ("scopone tablanette", "no number of players suits both"),
        ("scopa scopa --skill greedy,random", "name one bot"),
        ("scopa scopa --csv out --html out", "a file of its own"),
    ],
)
def test_wrong_usage(write, run, line, message):
    result = run(f"compare {line}")
    assert result.exit_code == 2
    assert message in result.stderr
