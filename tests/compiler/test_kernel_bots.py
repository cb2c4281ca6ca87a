"""The kernel's bots, through `fishbook.bot` and the files that `compile --bots` writes."""

import runpy
import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from click.testing import CliRunner
from made_up import MADE_UP
from odd_games import WITH_PARTS

import fishbook
from fishbook._cli import main

pytestmark = pytest.mark.slow

POINT = 960
PLAIN = "game Plain\nplayers 2\ndeal 2 each\na card takes one card of its rank\n"


def scratch(game, deal):
    """A bot's scratch deal, set up as this one."""
    fishbook.bot("greedy", game)
    table = game._bots._Table(deal.players)
    for name in deal.__slots__:
        setattr(table, name, getattr(deal.copy(), name))
    table._mind_chance = 12345
    return table


def guesses(game, deal, count):
    table = scratch(game, deal)
    table._survey()
    for _ in range(count):
        assert table._imagine()
        guess = deal.copy()
        for name in deal.__slots__:
            setattr(guess, name, getattr(table, name))
        yield guess.copy()


def choices(game, name, **position):
    deal = game.Deal.from_position(position)
    return {str(fishbook.bot(name, game, seed=seed).choose(deal)) for seed in range(6)}


@pytest.mark.parametrize("name", ["random", "greedy", "ismcts:5", "Expert:2000"])
def test_one_seed_gives_one_deal_and_leaves_it_as_it_was(name):
    game = fishbook.load("scopa")

    def played(seed):
        bot, deal, moves = fishbook.bot(name, game, seed=seed), game.Deal(seed=1), []
        while not deal.over:
            before = deal.position()
            moves.append(bot.choose(deal))
            assert deal.position() == before
            assert moves[-1] in deal.legal_moves()
            deal.play(moves[-1])
        return moves

    assert played(1) == played(1)
    assert name == "greedy" or played(1) != played(2)


def test_mistakes_are_explained():
    scopa = fishbook.load("scopa")
    for name, words in [
        ("clever", "no bot called"),
        ("expert:0", "from 1"),
        ("greedy:2", "no bud"),
    ]:
        with pytest.raises(ValueError, match=words):
            fishbook.bot(name, scopa)
    with pytest.raises(TypeError, match="module that fishbook"):
        fishbook.bot("greedy", "scopa")
    with pytest.raises(TypeError, match="a seed is"):
        fishbook.bot("greedy", scopa, seed=[1])
    bot = fishbook.bot("greedy", scopa)
    for other in (scopa.Match(), fishbook.load("scopa", {"capture": "fewest"}).Deal()):
        with pytest.raises(TypeError, match="needs a Deal of Scopa"):
            bot.choose(other)
    with pytest.raises(ValueError, match="the deal is over"):
        bot.choose(scopa.Deal.from_position({"hands": ["", ""]}))


def test_the_written_bots_refuse_a_deal_of_a_like_game(tmp_path):
    words = ["compile", "scopa", "--bots", "-o", str(tmp_path)]
    assert CliRunner().invoke(main, words).exit_code == 0
    bot = runpy.run_path(tmp_path / "scopa_bots.py")["bot"]("greedy")
    with pytest.raises(TypeError, match="needs a Deal of Scopa"):
        bot.choose(fishbook.load("scopa", {"capture": "fewest"}).Deal())


def test_the_written_bots_need_no_fishbook_and_choose_alike(tmp_path):
    for _ in range(2):  # the second time, over the first
        words = ["compile", "scopa", "--bots", "-o", str(tmp_path)]
        assert CliRunner().invoke(main, words).exit_code == 0
    code = "import scopa, scopa_bots\n"
    code += "print(scopa_bots.bot('expert:900', seed=2).choose(scopa.Deal(seed=4)))"
    said = subprocess.check_output([sys.executable, "-S", "-c", code], cwd=tmp_path, text=True)
    game = fishbook.load("scopa")
    assert said == f"{fishbook.bot('expert:900', game, seed=2).choose(game.Deal(seed=4))}\n"


@pytest.mark.sampled(one_in=4)
@pytest.mark.parametrize("name", ["pisti", "cassino", *MADE_UP])
def test_every_guess_looks_like_the_deal(name):
    game, rng = fishbook.load(MADE_UP.get(name, name)), Random(name)
    deal, differed = game.Deal(game.PLAYERS[-1], seed=1), 0
    while not deal.over:
        for guess in guesses(game, deal, 2):
            assert guess.view(deal.turn) == deal.view(deal.turn)
            differed += guess.position() != deal.position()
        deal.play(rng.choice(deal.legal_moves()))
    assert differed


def test_held_answers_and_secret_counters_are_guessed_at(variant):
    game = variant(WITH_PARTS["bidding"])
    deal = game.Deal(2, seed=1)
    deal.play("call bid 3")
    held = {guess.position()["answers"][0]["call"] for guess in guesses(game, deal, 30)}
    assert held == {"call bid 1", "call bid 2", "call bid 3"}
    deal.play("call bid 1")
    offers = {tuple(guess.position()["counters"]["offer"]) for guess in guesses(game, deal, 30)}
    assert offers == {(3, 1), (3, 2), (3, 3)}


def test_a_card_shown_to_one_seat_stays_put_in_its_guesses_alone(variant):
    game = variant(WITH_PARTS["missions"])
    deal = game.Deal(2, seed=1)

    def tops(seat):
        deal.turn = seat
        return {guess.position()["stock"].split()[0] for guess in guesses(game, deal, 12)}

    assert tops(1) == {deal.position()["stock"].split()[0]}
    assert len(tops(0)) > 3


def test_a_trail_is_taken_as_a_sign_that_nothing_could_be_taken():
    game = fishbook.load("scopa")

    def courts_guessed(reply, *, remembers=True):
        position = {"hands": ["2C 3C 4C", "5C 6C KD"], "table": "JS QS KS", "stock": "AH 2H 3H"}
        deal, memory = game.Deal.from_position(position), []
        fishbook.bot("expert", game)
        game._bots._choose(deal, deal.legal_moves()[:1], 3, 9000, 1, memory)
        deal.play("2C")
        deal.play(reply)
        table, found = scratch(game, deal), 0
        table._mind_worth = [POINT] * len(game.PACK)
        table._mind_memory = memory if remembers else []
        table._survey()
        table._recall(9000)
        for _ in range(300):
            assert table._imagine()
            found += any(
                table._hands[1] >> at & 1 for at, card in enumerate(game.PACK) if card[0] in "JQK"
            )
        return found

    # Of 33 unseen cards 9 are courts, so 48% of hands have one. With a tenth of the odds for
    # those and the three Twos, 9% do. No card could have won more than the King did, which
    # leaves 8 courts of 33, in 43% of hands.
    assert courts_guessed("5C", remembers=False) == pytest.approx(143, abs=25)
    assert courts_guessed("5C") == pytest.approx(26, abs=18)
    assert courts_guessed("KD takes KS") == pytest.approx(130, abs=25)


@pytest.mark.parametrize("name", ["pisti", "chinese-ten", "secrets"])
def test_the_expert_remembers_nothing_that_it_did_not_see(name):
    game, rng = fishbook.load(MADE_UP.get(name, name)), Random(name)
    deal, memories = game.Deal(2, seed=1), [[], []]
    for _ in range(12):
        twin, memory = next(guesses(game, deal, 1)), memories[deal.turn]
        twins = memory.copy()
        game._bots._choose(twin, twin.legal_moves(), 3, 1000, 7, twins)
        at, _ = game._bots._choose(deal, deal.legal_moves(), 3, 1000, 7, memory)
        assert memory == twins != []
        deal.play(deal.legal_moves()[at] if rng.random() < 0.8 else rng.choice(deal.legal_moves()))


def test_a_builder_is_guessed_to_hold_the_card_for_the_build():
    game = fishbook.load("cassino")
    deal = game.Deal.from_position({"hands": ["3C 8D KC", "2C 4C 9H"], "table": "5S"})
    deal.play(next(move for move in deal.legal_moves() if move.kind == "build"))
    hands = [guess.position()["hands"][0] for guess in guesses(game, deal, 40)]
    assert all("8" in hand for hand in hands)
    assert len(Counter(hands)) > 20


def test_a_cards_worth_comes_from_the_scoring(variant):
    game = variant(f"{PLAIN}score 3 for each Ace\nscore -2 for ♠Q\n")
    table = scratch(game, game.Deal())
    table._learn_worth()
    worth = dict(zip(game.PACK, table._mind_worth, strict=True))
    assert (worth["AH"], worth["QS"], worth["QH"]) == (3 * POINT, -2 * POINT, 0)


@pytest.mark.parametrize(("name", "most"), [("ismcts:3", 9_000), ("expert:9000", 9_000)])
def test_a_crowded_table_is_searched_within_bounds(name, most):
    game = fishbook.load("tablanette")
    crowd = [rank + suit for rank in "23456" for suit in "CDH"]
    deal = game.Deal.from_position({"hands": ["KC QD", "KD QS"], "table": crowd})
    bot, table, moves = fishbook.bot(name, game), scratch(game, deal), deal.legal_moves()
    table._mind_worth = [POINT] * len(game.PACK)
    assert len(moves) > 2000
    assert moves[table._choose_move(moves, bot._kind, bot._budget, 1)].kind == "capture"
    assert table._mind_work < most + 4 * len(moves)


def best_margin(deal, side):
    """By plain minimax."""
    if deal.over:
        return deal.scores()[side] - deal.scores()[1 - side]
    margins = [best_margin(after(deal, move), side) for move in deal.legal_moves()]
    return max(margins) if deal.turn == side else min(margins)


def after(deal, move):
    twin = deal.copy()
    twin.play(move)
    return twin


def test_the_expert_is_exact_once_nothing_is_hidden():
    game, rng, mattered = fishbook.load("scopa"), Random(0), 0
    for seed in range(40):
        deal = game.Deal(seed=seed)
        for _ in range(30 + seed % 2):
            deal.play(rng.choice(deal.legal_moves()))
        margins = {move: best_margin(after(deal, move), deal.turn) for move in deal.legal_moves()}
        chosen = fishbook.bot("expert:20000", game, seed=seed).choose(deal)
        assert margins[chosen] == max(margins.values())
        mattered += len(set(margins.values())) > 1
    assert mattered > 10


def test_of_equal_moves_the_expert_takes_the_one_that_greedy_answers_worst():
    game, rng, mattered = fishbook.load("scopa"), Random(0), 0
    greedy, gained = fishbook.bot("greedy", game, seed=0), 0

    def against_greedy(deal, side):
        if deal.over:
            return deal.scores()[side] - deal.scores()[1 - side]
        moves = deal.legal_moves() if deal.turn == side else [greedy.choose(deal)]
        return max(against_greedy(after(deal, move), side) for move in moves)

    for seed in range(60):
        deal = game.Deal(seed=seed)
        for _ in range(30):
            deal.play(rng.choice(deal.legal_moves()))
        margins = {move: best_margin(after(deal, move), 0) for move in deal.legal_moves()}
        best = [move for move in margins if margins[move] == max(margins.values())]
        hopes = {move: against_greedy(after(deal, move), 0) for move in best}
        if len(set(hopes.values())) > 1:
            mattered += 1
            chosen = fishbook.bot("expert:20000", game, seed=seed).choose(deal)
            gained += hopes[chosen] == max(hopes.values())
    assert mattered >= 8
    assert gained >= 0.8 * mattered  # its picture of plain play is not quite greedy


def test_the_expert_plays_for_the_match(variant):
    game = variant(
        f"{PLAIN}score 3 for ♠A\nwhen a card is played, end the deal\n"
        "when an Ace takes, the next player scores 2\nthe target is 20\n"
    )
    position = {"hands": ["AC KC", "2D"], "table": "AS"}
    # The Ace scores 3 to 2, and a trail nothing for either.
    assert choices(game, "expert:3000", **position, totals=[1, 1]) == {"AC takes AS"}
    assert choices(game, "expert:3000", **position, totals=[1, 18]) <= {"AC", "KC"}
