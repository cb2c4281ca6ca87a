"""Bots and playtests in games with calls, secrets, and packs and sides of their own."""

from random import Random

import pytest
from made_up import MADE_UP
from odd_games import WITH_PARTS
from twins import Twins

from fishbook.dsl.load import load_rulebook
from fishbook.playtest.bots import make_bot
from fishbook.playtest.engine import Game, History

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("folder")]


def opened(name, **options):
    return Game(load_rulebook(f"{name}.rules"), **options)


@pytest.mark.sampled(one_in=5)
@pytest.mark.parametrize("name", WITH_PARTS)
@pytest.mark.parametrize("bot", ["greedy", "ismcts:4", "expert:600"])
def test_a_choice_does_not_depend_on_any_secret(name, bot, exhaustive):
    game, rng = opened(name), Random(1)
    bots, differed = [make_bot(bot, game) for _ in range(2)], 0  # an expert remembers its turns
    for _ in range(3 if exhaustive else 1):
        deal, _ = game.deal(game.rulebook.players[-1], rng)
        while not deal.over:
            other, seed = Twins(game, deal.view(deal.turn)).imagine(rng), rng.random()
            ours, theirs = bots[0].choose(deal, Random(seed)), bots[1].choose(other, Random(seed))
            is_told = other.visible_moves() != deal.visible_moves()  # by the rules
            names_a_copy = "#" in f"{deal.position()}{other.position()}"  # a view cannot say which
            if not (is_told or names_a_copy):
                differed += other.position() != deal.position()
                assert deal._told(ours, deal.turn) == other._told(theirs, other.turn)
            deal.play(ours)
    assert differed


def test_answers_given_at_once_are_told_when_all_are_in_and_only_as_far_as_they_show():
    game = opened("passing")
    history = History.of(game, 4, game.pack(4))
    for card in "AC", "AH", "2C", "2H":
        history = history.after(f"call give {card}")
    assert "AC" not in history.told(1, 1)
    assert [history.disclosed(number, 1) for number in range(4)] == [{}] * 4
    assert history.disclosed(4, 1) == {
        1: "call give ??",
        2: "call give AH",
        3: "call give ??",
        4: "call give ??",
    }


def test_search_chooses_among_many_moves_that_may_name_unseen_cards(write):
    call = "give is a call that names 1 to 4 cards in the hand"
    write("many.rules", f"game Many extends Cassino\n{call}\nthe player may call give once a deal")
    game = opened("many")
    deal = game.module.Deal.from_position({"hands": ["2C 4C 6C 8C KC TD", "3D"], "table": "TS"})
    assert len(deal.legal_moves()) > 56
    assert str(make_bot("ismcts:80", game).choose(deal, Random(0))) in deal.visible_moves()


def test_search_bids_the_most_where_a_bid_is_free_and_decides_the_deal(write):
    write(
        "rich.rules", WITH_PARTS["bidding"].replace("score the offer", "score the offer times 50")
    )
    game = opened("rich")
    bot = make_bot("ismcts:60", game)
    bids = [str(bot.choose(game.module.Deal(2, seed=n), Random(n))) for n in range(5)]
    assert bids == ["call bid 3"] * 5


@pytest.mark.sampled(one_in=4)
@pytest.mark.slow
@pytest.mark.parametrize("name", WITH_PARTS)
def test_every_game_is_simulated_in_matches(name, figures):
    report = figures(f"simulate {name}.rules --matches 2 --bots greedy --seed 1 --jobs 1")
    assert sum(report["match_wins"]) + report["match_ties"] == 2


@pytest.mark.sampled(one_in=4)
@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(WITH_PARTS.keys() - MADE_UP.keys() | {"rounds", "secrets"}))
def test_c_plays_the_same_game_as_python(name, figures):
    players = opened(name).rulebook.players[-1]
    line = f"simulate {name}.rules --players {players} --seed 1 --jobs 1"
    python, native = (figures(f"{line} --deals 600 --backend {b}") for b in ("python", "native"))
    for ours, theirs in zip(python["seats"], native["seats"], strict=True):
        assert ours["win_rate"]["value"] == pytest.approx(theirs["win_rate"]["value"], abs=0.1)
    assert figures(f"{line} --matches 2 --backend native")["deals"]


def test_each_side_has_its_bot_whatever_its_size(write, run, figures):
    bot = "def choose(view, moves):\n    assert view['seat'] in (1, 2)\n    return moves[0]\n"
    write("pair.py", bot)
    report = figures("simulate giant.rules --bots random,pair:choose --deals 5 --jobs 1")
    assert [seat["name"] for seat in report["seats"]] == [
        "seat 0 (leads and deals)",
        "seats 1 and 2",
    ]
    assert (
        "has 1 side, so name one bot" in run("simulate patience.rules --bots random,random").output
    )


@pytest.mark.slow
def test_a_side_that_plays_alone_wins_or_loses(write, run, figures):
    line = "--players 2 --deals 40 --seed 1 --jobs 1"
    write("hard.rules", WITH_PARTS["patience"].replace("than 20", "than 99"))
    write("easy.rules", WITH_PARTS["patience"].replace("than 20", "than 0"))
    assert figures(f"simulate hard.rules {line}")["wins"] == [0]
    output = run(f"simulate easy.rules {line}").output
    assert "Deals won         100.0%" in output
    assert "ties" not in output
    measures = figures(f"compare hard.rules easy.rules {line}")["measures"]
    changes = {each["name"]: each["change"]["value"] for each in measures}
    assert (changes["seats 0 and 1 win"], changes["greedy wins"]) == (1, 1)
    assert "Skill pays" not in run(f"compare hard.rules easy.rules {line}").output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("other", "said"), [("patience", "not compared"), ("three", "The sides differ")]
)
def test_games_with_other_sides_are_compared_on_what_they_share(other, said, write, run):
    write("three.rules", WITH_PARTS["giant"].replace("0 against 1 and 2", "0 and 2 against 1"))
    first = "doubles" if other == "patience" else "giant"
    result = run(f"compare {first}.rules {other}.rules --deals 20 --jobs 1")
    assert result.exit_code == 0, result.output
    assert said in result.output
    assert ("edge" in result.output) == (other == "three")
