"""What the adapters share and that needs no extra: numbered steps, and a seat's memory."""

import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.playtest.adapters import recall
from fishbook.playtest.adapters.actions import Actions, Stage
from fishbook.playtest.adapters.recall import Guesser, memories
from fishbook.playtest.engine import Game, History


def staged(name, position):
    game = Game(load_rulebook(name))
    return Stage(Actions(game.rulebook), History.of(game, None, position))


def dealt(name, top, *moves):
    game = Game(load_rulebook(name))
    rest = Counter(game.module.PACK) - Counter(top.split())
    return History.of(game, 2, [*top.split(), *rest.elements()], moves)


def ends(stage, actions=()):
    """Every way to finish the move, as its actions and the move made."""
    for action in stage.legal:
        after = stage.after(action)
        if after.history is stage.history:
            yield from ends(after, (*actions, action))
        else:
            yield [*actions, action], after.history.moves[-1]


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled_names())
def test_steps_reach_each_legal_move_once_and_mean_what_they_are_called(name):
    game, rng = Game(load_rulebook(name)), Random(3)
    actions, players = Actions(game.rulebook), game.rulebook.usual_players
    history = History.of(game, players, game.deal(players, rng)[1])
    while moves := history.deal.legal_moves():
        stage = Stage(actions, history)
        ways = list(ends(stage))
        assert sorted(move for _, move in ways) == sorted(map(str, moves))
        way, move = rng.choice(ways)
        assert stage.actions_for(move) == way
        card, *rest = move.split()
        meant = {f"play {card}", "done", "with ??", *(f"with {word}" for word in rest)}
        meant |= {f"build {rest[1]}"} if "builds" in rest else set()
        meant |= {f"play {word}" for word in move.partition(" takes ")[0].split()}
        if card == "call":
            named = [
                f"{sort} {word}"
                for sort in ("number", "rank", "suit", "build")
                for word in rest[1:]
            ]
            meant |= {f"call {rest[0]}", *named}
        assert {actions.names[action] for action in way} <= meant
        history = history.after(move)


def test_steps_that_leave_no_choice_are_taken_at_once(folder):
    stage = staged("little.rules", {"hands": ["2C 8H", "4D"], "table": "3D 5S 8S"})
    names = stage.actions.names
    assert {move: [names[n] for n in way] for way, move in ends(stage)} == {
        "2C": ["play 2C"],
        "8H": ["play 8H", "done"],
        "8H takes 8S": ["play 8H", "with 8S"],
        "8H takes 3D 5S": ["play 8H", "with 3D", "done"],
        "8H takes 3D 5S 8S": ["play 8H", "with 3D", "with 8S"],
    }
    with pytest.raises(ValueError, match="summing"):
        stage.actions_for("8H takes 3D")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "piles", "rewards"),
    [
        ("little.rules", ["AC", ""], [1, -1]),
        ("little.rules", ["2C", "3C"], [0, 0]),
        ("little.rules", ["AC", "AD", ""], [0.25, 0.25, -0.5]),
        ("little.rules", ["", "", "", "AC"], [-1, 1, -1, 1]),
        ("strange.rules", ["AC", "", "AD"], [-0.5, 1, -0.5]),
    ],
)
def test_rewards_go_to_the_winning_sides(name, piles, rewards, folder):
    assert staged(name, {"hands": [""] * len(piles), "piles": piles}).rewards() == rewards


@pytest.mark.slow
def test_a_guess_does_not_depend_on_the_real_unseen_cards(folder):
    first = dealt("blind.rules", "2C 9C 4D 7C AD 3H 5S 9D", "2C", "4D")
    second = dealt("blind.rules", "2C 9C 4D TS 8H 8S 6C 9D", "2C", "4D")
    one, other = (Stage(Actions(real.game.rulebook), real) for real in (first, second))
    assert memories(one, 0, with_offers=True) == memories(other, 0, with_offers=True)
    assert memories(one, 1, with_offers=True) != memories(other, 1, with_offers=True)
    guesses = [Guesser(real, 0).guess(Random(1)) for real in (first, second)]
    assert guesses[0].start == guesses[1].start != first.start


@pytest.mark.slow
@pytest.mark.parametrize("shuffles", [recall.SHUFFLES, 0])
def test_guesses_honour_what_the_rules_imply(shuffles, folder, monkeypatch):
    """Seat 0 built 5, so holds a Five; and could not capture, so holds no Ace, Four or Joker."""
    monkeypatch.setattr(recall, "SHUFFLES", shuffles)
    real = dealt("strange.rules", "AC 5C 3D 2H 2S 2X 4C 4D 4H 4S", "AC builds 5 on 4C")
    guesser, rng = Guesser(real, 1), Random(2)
    hands = {guesser.guess(rng).deal.position()["hands"][0] for _ in range(12)}
    assert len(hands) > 6
    assert all("5" in hand and "4" not in hand and "JK" not in hand for hand in hands)


def test_the_unseen_copy_of_a_card_is_guessed_wherever_it_lies(folder):
    real = dealt("strange.rules", "2C 2D 2H 2C 2D 2H 4C 4D 4H 4S")
    guesser, rng = Guesser(real, 1), Random(2)
    hands = [guesser.guess(rng).deal.position()["hands"][0] for _ in range(30)]
    assert all(sum(card in hand for hand in hands) < 12 for card in ("2C", "2D", "2H"))


@pytest.mark.parametrize(("module", "extra"), [("pettingzoo",) * 2, ("pyspiel", "openspiel")])
def test_a_missing_extra_gets_a_hint(module, extra):
    program = f"import sys; sys.modules['{module}'] = None; import fishbook.{extra}"
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stderr.splitlines()[-1].endswith(f"pip install 'fishbook[{extra}]'")
