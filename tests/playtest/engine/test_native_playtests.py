"""What `--backend native` plays and counts, and how it reports a fault."""

import json
import os
import signal
import subprocess
import sys
import time
from random import Random

import pytest
from click.testing import CliRunner
from twins import Twins

from fishbook._cli import main
from fishbook.playtest.bots import make_bot
from fishbook.playtest.engine import PlaytestError, engine
from fishbook.playtest.simulate import Series
from fishbook.playtest.simulate.deals import play
from fishbook.playtest.simulate.tally import PlayTally

pytestmark = pytest.mark.usefixtures("c_compiler")


def figures(line):
    result = CliRunner().invoke(main, [*line.split(), "--json"], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) | {"seconds": 0}


def positions(game, players, deals):
    rng = Random(1)
    for _ in range(deals):
        deal = game.deal(players, rng)[0]
        while not deal.over:
            yield deal
            deal.play(rng.choice(deal.legal_moves()))


@pytest.mark.sampled(one_in=3)
@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "players"),
    [
        ("scopa", 4),
        ("chinese-ten", 3),
        ("mulle", 2),
        ("pisti", 4),
        ("game Low extends Scopa\nthe lowest score wins\n", 3),
        ("game Sudden extends Scopa\nwhen a Seven makes a sweep, win the match\n", 2),
    ],
)
def test_the_tally_is_what_python_would_count(native, rules, players):
    game = native(rules)
    sides = game.sides(players)
    series = Series(game, players, ("greedy", *["random"] * (sides - 1)), seed=3)
    expected = PlayTally(sides)
    for number in range(43):
        play(series, range(number, number + 1))
        _, deck, moves = engine(game, players, True).record()
        deal = game.module.Deal(players, deck=deck)
        for move in moves:
            expected.options += len(deal.legal_moves())
            expected.widest = max(expected.widest, len(deal.legal_moves()))
            deal.play(move)
        assert deal.over
        expected.lengths[len(moves)] += 1
        expected.count_sheet(deal.score_sheet())
        expected.count_result(deal.scores(), deal.winners, game.rulebook.lowest_wins)
    assert vars(play(series, range(43)).by_seat()) == vars(expected)


@pytest.mark.slow
def test_more_scores_than_one_tally_holds(native):
    game = native(
        "game Rich extends Scopa\n"
        "when a card is played, score its value times (the total value of the table)\n"
    )
    series = Series(game, 2, ("random", "random"), seed=1)
    whole, parts = play(series, range(4000)).by_seat(), PlayTally(2)
    for start in range(0, 4000, 100):
        parts.add(play(series, range(start, start + 100)).by_seat())
    assert sum(map(len, whole.scores)) > 2048
    assert whole.deals == 4000
    assert vars(whole) == vars(parts)


@pytest.mark.slow
def test_random_scopone_has_the_published_odds():
    """Di Palma and Lanzi, 2018: 41.7% to the leader's side, 45.7% to the dealer's."""
    report = figures("simulate scopone --backend native --deals 20000 --seed 1 --jobs 1")
    assert [wins / 20000 for wins in report["wins"]] == pytest.approx([0.417, 0.457], abs=0.015)


@pytest.mark.slow
@pytest.mark.parametrize("what", ["--deals 300 --bots greedy,random --rotate", "--matches 10"])
def test_a_seed_decides_the_result_whatever_the_jobs(what):
    line = f"simulate scopa --backend native {what}"
    one = figures(f"{line} --seed 5 --jobs 1")
    assert one["backend"] == "native"
    assert one == figures(f"{line} --seed 5 --jobs 2")
    assert one["mean_scores"] != figures(f"{line} --seed 6 --jobs 1")["mean_scores"]


@pytest.mark.slow
def test_two_games_are_played_on_the_same_decks(native):
    decks = []
    for game in (native("scopa"), native("scopa", {"capture": "fewest"})):
        play(Series(game, 2, ("random", "random"), seed=1), range(7, 8))
        decks.append(engine(game, 2).record()[1])
    assert decks[0] == decks[1] != list(game.module.PACK)


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules",
    [
        "game Spy extends Scopa\nwhen a card is played,\n"
        "  score 9 times the number of cards of its suit in the next player's hand\n",
        "game Lucky extends Scopa\nwhen a red card is played, draw 1\n"
        "when a red card is played, score (the total value of the hand) modulo 7 minus 3\n",
        "game Tell extends Scopa\nsay is a call\nthe player may call say once a deal\n"
        "when the player calls say, score the number of red cards in the next player's hand\n"
        "when a card trails, show the first 1 (the hand) to the next player\n"
        "when a card is played, score the number of cards of its suit in the next player's hand\n",
    ],
    ids=["hands", "stock", "calls and cards shown"],
)
def test_greedy_cannot_peek(native, rules):
    game = native(rules)
    bot, rng, would_differ = make_bot("greedy", game), Random(2), 0
    for deal in positions(game, 2, deals=3):
        twin = Twins(game, deal.view(deal.turn)).imagine(rng)
        assert bot.choose(deal, Random(7)) == bot.choose(twin, Random(7))
        peeks = [max(each.legal_moves(), key=each._gain) for each in (deal, twin)]
        would_differ += peeks[0] != peeks[1]
    assert would_differ > 5


@pytest.mark.slow
def test_greedy_cannot_see_cards_that_lie_face_down(native):
    game = native(
        "game Blind extends Scopa\nat the opening, hide the table\n"
        "when a card is played, score 9 times the number of cards of its suit on the table\n"
    )
    bot, times = make_bot("greedy", game), {}
    for table in ("JH QH KH", "JS QS KS"):
        position = {"hands": ["AH AS", "2C 2D"], "table": table, "hidden": table}
        position["stock"] = "JS QS KS" if "H" in table else "JH QH KH"
        deal = game.module.Deal.from_position(position)
        times[table] = 0
        for seed in range(400):
            times[table] += str(bot.choose(deal, Random(seed))) == "AH"
    # A bot that peeked would play the Ace of the suit on the table every time.
    assert times["JH QH KH"] == pytest.approx(times["JS QS KS"], abs=50)


@pytest.mark.slow
def test_whole_deals_between_searches_are_played_in_c(native):
    game = native("scopa")
    play(Series(game, 2, ("expert:2000", "ismcts:10"), seed=1), range(1))
    _, deck, moves = engine(game, 2, True).record()
    deal = game.module.Deal(2, deck=deck)
    for move in moves:
        deal.play(move)
    assert deal.over


@pytest.mark.slow
@pytest.mark.parametrize("matches", [False, True])
@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("a King may not trail", "has no move"),
        ("when a card is played, move the card played to the hand", "10,000 turns"),
    ],
)
def test_a_fault_is_pythons_error_with_a_record(native, rule, words, matches):
    game = native(f"game Broken extends Scopa\nbroken: {rule}\n")
    with pytest.raises(PlaytestError, match=f"(?s){words}.*mine.rules:2.*The position") as fault:
        play(Series(game, 2, ("random", "random"), 1, matches=matches), range(40))
    record, deals = fault.value.record, game.module.Deal
    deal = deals.from_position(record["position"]) if matches else deals(2, deck=record["deck"])
    with pytest.raises(game.module.RulesError) as again:
        for move in record["play"]:
            deal.play(move)
        deal.legal_moves()
    assert fault.value.message.startswith(str(again.value))


@pytest.mark.slow
def test_an_endless_rollout_shows_a_position(native):
    game = native(
        "game Loop extends Scopa\nwhen a card is played, move the card played to the hand\n"
    )
    with pytest.raises(game.module.RulesError, match=r"(?s)10,000 turns.*The position"):
        make_bot("ismcts", game).choose(game.module.Deal(seed=1), Random(0))


@pytest.mark.slow
def test_a_deal_that_is_always_thrown_in(native):
    game = native("game Never extends Scopa\nnever: at the opening, deal again\n")
    with pytest.raises(PlaytestError, match=r'10,000.*"never"'):
        play(Series(game, 2, ("random", "random"), 1), range(10))


def test_overflow_is_an_error(native):
    huge = " times ".join(["(its value plus 999999)"] * 4)
    game = native(f"game Huge extends Scopa\nwhen a card is played, score ({huge}) modulo 7\n")
    with pytest.raises(PlaytestError, match=r"64 bits; --backend python"):
        play(Series(game, 2, ("random", "random"), 1), range(10))


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_stops_a_long_call(native):
    script = (
        "from fishbook.dsl.load import load_rulebook\n"
        "from fishbook.playtest.engine import game, native\n"
        "from fishbook.playtest.simulate import deals\n"
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "scopa = game.Game(load_rulebook('scopa'), native=True)\n"
        "native.engine(scopa, 2)\n"
        "print(flush=True)\n"
        "deals.play(deals.Series(scopa, 2, ('random', 'random'), 1), range(10**12))\n"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as child:
        try:
            child.stdout.readline()
            time.sleep(0.3)
            child.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in child.communicate(timeout=60)[1]
        finally:
            child.kill()
