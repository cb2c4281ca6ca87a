import csv
import gc
import io
import json
import os
import signal
import subprocess
import sys
import time
import tracemalloc
from pathlib import Path

import pytest

import fishbook
from fishbook.playtest.simulate import Results, Series, Task
from fishbook.playtest.simulate import run as run_tasks
from fishbook.playtest.simulate.runner import ThisProcess

pytestmark = pytest.mark.slow

# Nothing is ever taken, so every figure of this game can be worked out by hand.
FIXED = """\
game Fixed
players 2 or 3
deal 3 each, once
lead: at the opening, score 3 for the leader
fine: at the opening, deduct 1 from the dealer
game is 5
"""


def test_figures_of_a_game_with_one_outcome(write, figures):
    report = figures(f"simulate {write('fixed.rules', FIXED)} --deals 50 --jobs 1")
    assert (report["deals"], report["wins"], report["ties"]) == (50, [50, 0], 0)
    assert report["mean_scores"] == [3, -1]
    assert report["length"]["mean"]["value"] == 6
    assert report["branching"] == {"mean": 2, "most": 3}
    assert report["margin"]["most"] == 4
    assert report["seats"][0]["advantage"]["value"] == 0.5
    assert report["rules"] == [
        {"name": "lead", "points_per_deal": 3, "share": 0.75},
        {"name": "fine", "points_per_deal": 1, "share": 0.25},
    ]


def test_rotating_moves_the_bots_and_not_the_seats(write, figures):
    report = figures(f"simulate {write('fixed.rules', FIXED)} --deals 7 --players 3 --rotate")
    assert report["wins"] == [3, 2, 2]
    assert report["mean_scores"] == pytest.approx([(9 - 2) / 7, (6 - 2) / 7, (6 - 3) / 7])
    assert [seat["wins"] for seat in report["seats"]] == [7, 0, 0]


@pytest.mark.parametrize("how", ["--deals 9 --rotate", "--matches 4", "--matches 4 --rotate"])
def test_a_bot_is_credited_with_what_it_did_wherever_it_sat(write, figures, how):
    write("keen.rules", "game Keen extends Scopa\nplayers 3\ndrop compulsion\n")
    write("shy.py", "def bot(view, moves): return min(moves, key=len)")
    report = figures(f"simulate keen.rules --bots shy:bot,greedy,shy:bot {how} --jobs 1")
    assert report["wins"] == [0, report["deals"], 0]
    assert report.get("match_wins", [0, 4, 0]) == [0, 4, 0]


@pytest.mark.parametrize(
    ("options", "rule", "mixed"),
    [
        ("--bots greedy,random --deals 2", "", True),
        ("--bots greedy,random --matches 2", "", True),
        ("--bots greedy,random --matches 2 --rotate", "", False),
        ("--bots greedy,random --matches 2 --rotate", "at the end, the dealer deals next", True),
        ("--bots greedy,random --deals 2 --rotate", "at the end, the dealer deals next", False),
        ("--matches 2", "at the end, the dealer deals next", False),
    ],
)
def test_no_seat_is_credited_with_a_bots_skill(write, run, options, rule, mixed):
    line = f"simulate {write('fixed.rules', FIXED + rule)} {options} --jobs 1"
    result = run(f"{line} --rules 0 --html page.html")
    assert result.exit_code == 0, result.output
    for text in result.output, Path("page.html").read_text("utf-8"):
        assert ("mixes seat and skill" in text) == mixed


@pytest.mark.parametrize("how", ["--matches 6", "--deals 6 --matches"])
def test_matches(write, figures, how):
    # The totals go 3 and -1, then 2 and 2, then 5 and 1.
    report = figures(f"simulate {write('fixed.rules', FIXED)} {how} --jobs 1")
    assert (report["matches"], report["deals"], report["match_wins"]) == (6, 18, [6, 0])
    assert report["deals_per_match"]["mean"]["value"] == 3
    assert report["wins"] == [12, 6]


def test_random_scopone_gives_the_published_rates(figures):
    # Di Palma and Lanzi, 2018: the leader's side 41.7%, the dealer's 45.7%, ties 12.6%.
    report = figures("simulate scopone --deals 4000 --seed 1")
    rates = [count / 4000 for count in (*report["wins"], report["ties"])]
    assert rates == pytest.approx([0.417, 0.457, 0.126], abs=0.025)


@pytest.mark.parametrize(
    "line",
    [
        "scopa --deals 300",
        "scopa --deals 20 --players 3 --bots greedy,ismcts:2,loose:bot --rotate",
        "papillon --matches 6",
    ],
)
def test_a_seed_gives_one_result_whatever_the_jobs(write, figures, line):
    write(
        "loose.py", "import random\ndef bot(view, moves):\n print(0)\n return random.choice(moves)"
    )
    one = figures(f"simulate {line} --seed 3 --jobs 1")
    assert figures(f"simulate {line} --seed 3 --jobs 3") == one
    assert figures(f"simulate {line} --seed -3 --jobs 1") | {"seed": 3} != one


def test_a_users_bot_may_ask_for_the_game_and_for_random_numbers(write, figures):
    write(
        "asks.py",
        """
        def bot(view, moves, rng, game):
            assert len(game.PACK) == 40
            return rng.choice(moves)
        """,
    )
    assert figures("simulate scopa --deals 3 --bots asks:bot --jobs 1")["deals"] == 3


@pytest.mark.parametrize("how", ["--deals 99 --rotate", "--matches 9"])
@pytest.mark.parametrize(
    ("slip", "message"),
    [
        ("raise KeyError('oops')", "the bot faulty:bot raised KeyError: 'oops'"),
        ("raise SystemExit", "the bot faulty:bot raised SystemExit"),
        ("return 'KS takes KS'", "the bot faulty:bot returned 'KS takes KS', which is not a legal"),
        ("return None", "the bot faulty:bot returned None"),
    ],
)
def test_a_faulty_bot_is_named_with_its_record(write, run, how, slip, message):
    write(
        "faulty.py", f"def bot(view, moves):\n if view['table'] == 'KD': {slip}\n return moves[0]"
    )
    line = f"simulate scopa --reading capture=fewest --bots random,faulty:bot {how} --seed 2"
    result = run(f"{line} --jobs 2")
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert result.stderr == run(f"{line} --jobs 1").stderr
    record = json.loads(result.stderr.splitlines()[-1])
    assert record["readings"] == {"capture": "fewest"}
    module = fishbook.load(record["game"], record["readings"])
    if "deck" in record:
        deal = module.Deal(record["players"], deck=record["deck"])
    else:
        deal = module.Deal.from_position(record["position"])
    for move in record["play"]:
        deal.play(move)
    assert deal.position()["table"] == "KD"


def test_a_bot_that_takes_its_process_down_is_reported(write, run):
    write("crash.py", "import os\ndef bot(view, moves): os._exit(9)")
    result = run("simulate scopa --bots crash:bot --jobs 2")
    assert result.exit_code == 1
    assert "a worker process died" in result.stderr


def test_rules_that_break_down_are_reported_with_a_record(write, run):
    write("stuck.rules", "game Stuck extends Scopa\nstrict: a card may not trail\n")
    result = run("simulate stuck.rules --jobs 2")
    assert result.exit_code == 1
    assert "has no move" in result.stderr
    assert json.loads(result.stderr.splitlines()[-1])["game"] == str(Path("stuck.rules").resolve())


def test_a_records_deck_is_the_one_dealt_after_any_thrown_in(write, game):
    fussy = "game Fussy extends Scopa\nat the opening, if the table holds a court, deal again"
    fussy = game(str(Path(write("fussy.rules", fussy)).resolve()))
    for seed in range(10):
        dealt = fussy.module.Deal(2, deck=fussy.deck_of(2, seed))
        assert dealt.position() == fussy.module.Deal(2, seed=seed).position()


def test_names_stay_text_in_a_spreadsheet(write, run):
    write("sums.rules", FIXED.replace("game Fixed", 'game =SUM(1,"2")'))
    assert run("simulate sums.rules --deals 4 --jobs 1 --seed 1 --csv out.csv").exit_code == 0
    text = Path("out.csv").read_text()
    assert run("simulate sums.rules --deals 4 --jobs 1 --seed 1 --csv").stdout == text
    rows = list(csv.DictReader(io.StringIO(text)))
    assert {row["game"] for row in rows} == {'\'=SUM(1,"2")'}
    means = [row["value"] for row in rows if row["measure"] == "score_mean"]
    assert means == ["3.0", "-1.0"] * 2


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--deals 0", 2, "--deals"),
        ("--matches none", 2, "--matches"),
        ("--deals 5 --matches 5", 2, "not both"),
        ("--players 7", 2, "Scopa is for 2 or 3 or 4, not 7"),
        ("--players 4 --bots random,random,random,random", 2, "has 2 sides"),
        ("--bots clever", 2, "no bot called 'clever'"),
        ("--json --csv", 2, "give --csv a file"),
        ("--csv mine.rules", 2, "a rulebook's name"),
        ("--csv mine.rules/out.csv", 1, "cannot write"),
        ("--jobs 2 --scheduler=", 2, "--jobs is for this machine"),
    ],
)
def test_wrong_usage(write, run, options, status, message):
    write("mine.rules", FIXED)
    result = run(f"simulate scopa {options}")
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


def test_a_rulebook_after_an_option_that_may_take_a_number_is_explained(run):
    result = run("simulate --rules scopa")
    assert result.exit_code == 2
    assert "a RULEBOOK goes before this option" in result.output


def test_the_report_copes_with_one_deal_and_no_winner(write, run):
    write("dull.rules", "game Dull\nplayers 2\ndeal 1 each, once\n")
    result = run("simulate dull.rules --deals 1 --bots greedy,ismcts:3")
    assert result.exit_code == 0
    assert "1 deal in" in result.stdout
    assert "ties 100.0%" in " ".join(result.stdout.split())


def test_memory_does_not_grow_with_the_deals(write, game):
    write("tiny.rules", FIXED + "the pack has no Four through King\n")  # so its caches soon fill
    series = Series(game(str(Path("tiny.rules").resolve())), 2, ("random",) * 2, 0)

    def peak(deals):
        gc.collect()
        tracemalloc.start()
        try:
            assert sum(run_tasks(ThisProcess(), [Task(series, range(deals), Results(2))])) == deals
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    peak(1000)
    assert peak(4000) < peak(400) + 8 * 3600  # less than one pointer for each further deal


@pytest.mark.skipif(os.name != "posix", reason="sends a signal to a process group")
def test_ctrl_c_reports_what_was_played(write):
    write(
        "ticking.py",
        """
        from pathlib import Path
        calls = 0
        def bot(view, moves):
            global calls
            calls += 1
            if calls == 5000:
                Path("going").touch()
            return moves[0]
        """,
    )
    start = (
        "import signal, fishbook._cli as c; signal.signal(2, signal.default_int_handler); c.main()"
    )
    line = "simulate scopa --deals 100000000 --bots ticking:bot --jobs 2 --json"
    with subprocess.Popen(
        [sys.executable, "-c", start, *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            while not Path("going").exists() and process.poll() is None:
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            out, errors = process.communicate(timeout=30)
        finally:
            process.kill()
    report = json.loads(out)
    assert (process.returncode, report["interrupted"]) == (130, True)
    assert 0 < report["deals"] == sum(report["wins"]) + report["ties"]
    assert "Traceback" not in errors
