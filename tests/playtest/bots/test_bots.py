from random import Random

import pytest
from twins import Twins

from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.playtest.bots import UnknownBot, make_bot
from fishbook.playtest.engine import Game, History

SEEING = ["greedy", "ismcts:30", "expert:5000"]


def chosen(game, bot, seed=0, **position):
    deal = game.module.Deal.from_position(position)
    return str(make_bot(bot, game).choose(deal, Random(seed)))


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled_names())
def test_bots_play_every_game(game, name):
    game, rng = game(name), Random(name)
    players = game.rulebook.players[-1]
    bots = [make_bot(bot, game) for bot in ("greedy", "ismcts:2", "expert:1000", "random")]
    deal, _ = game.deal(players, rng)
    while not deal.over:
        before = deal.position()
        move = rng.choice(bots).choose(deal, rng)
        assert move in deal.legal_moves()
        assert deal.position() == before
        deal.play(move)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["scopa", "pisti", "chinese-ten"])
@pytest.mark.parametrize("bot", ["random", "greedy", "ismcts:6", "expert:3000"])
def test_a_choice_does_not_depend_on_unseen_cards(game, name, bot):
    game, rng = game(name), Random(1)
    bot = make_bot(bot, game)
    deal, _ = game.deal(2, rng)
    differed = 0
    while not deal.over:
        other = Twins(game, deal.view(deal.turn)).imagine(rng)
        differed += other.position() != deal.position()
        seed = rng.random()
        places = [
            each.legal_moves().index(bot.choose(each, Random(seed))) for each in (deal, other)
        ]
        assert places[0] == places[1]
        deal.play(deal.legal_moves()[places[0]])
    assert differed > 20


@pytest.mark.slow
def test_greedy_does_not_know_what_a_move_would_draw():
    text = """game Lucky Dip extends Scopa
dip: when a Two trails, deal 1 to the table, then score 5 times the number of Kings on the table
toll: when a Two trails, deduct 1
"""
    game = Game(load_rulebook("dip.rules", text=text))
    choices = [
        [chosen(game, "greedy", seed, hands=["2C 3C", "4C"], stock=stock) for seed in range(40)]
        for stock in ("KC 5C", "5C KC")
    ]
    assert choices[0] == choices[1]
    assert set(choices[0]) == {"2C", "3C"}


def test_the_experts_memory_can_be_had_again_from_a_history(game):
    scopa, rng, memory = game("scopa"), Random(1), []
    expert, greedy = make_bot("expert:3000", scopa), make_bot("greedy", scopa)
    history = History.of(scopa, 2, scopa.deck_of(2, 1))
    for _ in range(8):
        history = history.after(expert.choose(history.deal, rng, memory))
        history = history.after(greedy.choose(history.deal, rng))
        assert expert.memory_of(history) == memory != []


def test_a_users_bot_sees_no_card_that_its_seat_cannot(game, write):
    write(
        "spy.py", "told = []\ndef bot(view, moves):\n told.append((view, moves))\n return moves[-1]"
    )
    pisti = game("pisti")
    top = ["9C", "2C", "3C", "4C", "5C", "6C", "7C", "8C", "AD", "2D", "3D", "9D"]
    deal = pisti.module.Deal(2, deck=top + [c for c in pisti.module.PACK if c not in top])
    move = make_bot("spy:bot", pisti).choose(deal, Random(0))
    import spy

    assert spy.told == [(deal.view(0), ["2C", "3C", "4C", "9C takes 9D ?? ?? ??"])]
    assert not any(card in str(spy.told) for card in ("AD", "2D", "3D", "5C"))
    assert str(move) == "9C takes AD 2D 3D 9D"


def test_greedy_counts_what_a_card_is_worth_at_the_end(game):
    position = {"hands": ["7C 5C", "KH"], "table": "7D 7H 2S 3S", "piles": ["AC AD AH AS", "4C"]}
    assert {chosen(game("scopa"), "greedy", s, **position) for s in range(8)} == {"7C takes 7D"}


def test_greedy_trails_its_cheapest_card(game):
    position = {"hands": ["7D 6H 2C", "KH"], "table": "KS"}
    assert {chosen(game("scopa"), "greedy", s, **position) for s in range(8)} == {"2C"}


@pytest.mark.slow
@pytest.mark.parametrize("bot", SEEING)
def test_bots_shun_points_where_the_lowest_score_wins(bot):
    text = """game Hot Queen
players 2
deal 2 each
a card takes one card of its rank
score 13 for ♠Q
the lowest score wins
"""
    game = Game(load_rulebook("hot.rules", text=text))
    position = {"hands": ["QC", "2C"], "table": "QS", "last_taker": 1}
    assert {chosen(game, bot, seed, **position) for seed in range(5)} == {"QC"}


@pytest.mark.parametrize("bot", ["ismcts:100", "expert:5000"])
def test_a_search_looks_past_the_move_in_hand(game, bot):
    # Taking the Three leaves a lone Four for the only card that the other seat can hold.
    scopa = game("scopa")
    named = ["3C", "KC", "3H", "4H", "4C", "5C"]
    rest = [card for card in scopa.module.PACK if card not in named]
    position = {"hands": ["3C KC", "4C 5C"], "table": "3H 4H", "piles": [" ".join(rest), ""]}
    assert chosen(scopa, "greedy", **position) == "3C takes 3H"
    assert {chosen(scopa, bot, seed, **position) for seed in range(5)} == {"KC"}


@pytest.mark.slow
def test_greedy_wins_over_seven_in_ten_against_random(figures):
    report = figures("simulate scopa --bots greedy,random --rotate --deals 3000 --seed 1")
    assert report["sides"][0]["share_of_decided"]["low"] > 0.7


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["ismcts:40", "expert:5000"])
def test_a_search_beats_greedy(figures, c_compiler, bot):
    line = f"simulate scopa --bots {bot},greedy --rotate --deals 400 --seed 1"
    report = figures(f"{line} --backend native --jobs 1")
    assert report["sides"][0]["share_of_decided"]["low"] > 0.5


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gredy", "did you mean greedy"),
        ("", "no bot called ''"),
        ("ismcts:0", "a number from 1"),
        ("ismcts:lots", "a number from 1"),
        ("expert:0", "a number from 1"),
        ("expert:lots", "a number from 1"),
        ("greedy:5", "takes no budget"),
        ("absent:bot", "No module named 'absent'"),
        ("mine:absent", "has no attribute 'absent'"),
        ("mine:number", "not a function"),
        ("mine.py:bot", "not a file"),
        ("broken:bot", r"ZeroDivisionError.*broken.py:2"),
    ],
)
def test_a_bad_name_is_explained(game, write, name, message):
    write("mine.py", "number = 3")
    write("broken.py", "\n1 / 0")
    with pytest.raises(UnknownBot, match=message):
        make_bot(name, game("scopa"))


def test_a_users_module_may_be_called_expert(game, write):
    write("expert.py", "def last(view, moves):\n    return moves[-1]")
    assert make_bot("expert:last", game("scopa")).is_users
    assert not make_bot("expert:10", game("scopa")).is_users
