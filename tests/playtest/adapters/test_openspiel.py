import pickle
from random import Random

import pytest

from fishbook.dsl.load import bundled_names

pytestmark = pytest.mark.slow

pyspiel = pytest.importorskip("pyspiel")
np = pytest.importorskip("numpy")
ismcts = pytest.importorskip("open_spiel.python.algorithms.ismcts")
mcts = pytest.importorskip("open_spiel.python.algorithms.mcts")
observation = pytest.importorskip("open_spiel.python.observation")
load_game = pytest.importorskip("fishbook.openspiel").load_game


def shuffled(game, rng):
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
    return state


def searcher(game, simulations, rng):
    chance = np.random.RandomState(1)
    evaluator = mcts.RandomRolloutEvaluator(1, chance)
    bot = ismcts.ISMCTSBot(game, evaluator, 1.0, simulations, random_state=chance)
    bot.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.random))
    return bot


@pytest.mark.sampled
@pytest.mark.parametrize("name", [*bundled_names(), "strange.rules", "blind.rules"])
def test_random_sim_resampling_and_search(name, folder, exhaustive):
    game, rng = load_game(name), Random(1)
    pyspiel.random_sim_test(game, num_sims=1, serialize=False, verbose=False)
    state, bot = shuffled(game, rng), searcher(game, 3, rng)
    searches = 100 if exhaustive else 2
    while not state.is_terminal():
        if rng.random() > 0.1 or not searches:
            state.apply_action(rng.choice(state.legal_actions()))
            continue
        searches -= 1
        seat = rng.randrange(game.num_players())
        sample = state.resample_from_infostate(seat, rng.random)
        assert sample.information_state_string(seat) == state.information_state_string(seat)
        assert sample.observation_tensor(seat) == state.observation_tensor(seat)
        assert sample.legal_actions(seat) == state.legal_actions(seat)
        state.apply_action(bot.step(state))
    assert sum(state.returns()) == pytest.approx(0)


def test_games_and_states_are_saved_as_text_and_pickled(folder):
    (folder / "odd (a=b, c).rules").write_text((folder / "little.rules").read_text())
    game = load_game("odd (a=b, c).rules", {"sums": "no"}, players=3)
    state = shuffled(game, Random(1))
    state.apply_action(state.legal_actions()[0])
    again, twin = pyspiel.deserialize_game_and_state(pyspiel.serialize_game_and_state(game, state))
    assert twin.record() == state.record()
    assert shuffled(again, Random(1)).record()["readings"] == {"sums": "no"}
    assert pickle.loads(pickle.dumps(game)).num_players() == 3
    assert pickle.loads(pickle.dumps(state)).record() == state.record()
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_a_game_is_loaded_by_name(folder):
    game = pyspiel.load_game("fishbook(rulebook=little.rules,readings=sums:no,players=4)")
    record = shuffled(game, Random(1)).record()
    assert (record["players"], record["readings"]) == (4, {"sums": "no"})
    with pytest.raises(ValueError, match="name the game"):
        pyspiel.load_game("fishbook")


def test_chance_deals_each_copy_alike_and_starts_again_after_a_throw_in(folder):
    with (folder / "strange.rules").open("a") as rules:
        rules.write("misdeal: at the opening, if the dealer's hand holds a Two, deal again\n")
    state = load_game("strange.rules").new_initial_state()
    odds = {state.action_to_string(face): chance for face, chance in state.chance_outcomes()}
    assert (odds["deal AX"], odds["deal 2X"]) == (1 / 31, 2 / 31)
    for _ in range(31):
        state.apply_action(state.legal_actions()[0])
    assert len(state.chance_outcomes()) == len(odds)
    for _ in range(31):
        state.apply_action(state.legal_actions()[-1])
    assert state.current_player() == 0


def test_a_sample_is_another_deal_with_a_true_history(folder):
    game, rng = load_game("blind.rules"), Random(2)
    state = shuffled(game, rng)
    for _ in range(9):
        state.apply_action(rng.choice(state.legal_actions()))
    sample = state.resample_from_infostate(0, rng.random)
    assert sample.information_state_string(1) != state.information_state_string(1)
    again = game.new_initial_state()
    for action in sample.history():
        again.apply_action(action)
    assert str(again) == str(sample)


def test_the_search_finds_a_sweep(folder):
    (folder / "short.rules").write_text(
        "game Short extends little.rules\ndeal 2 each and 2 to the table, once\n"
    )
    game = load_game("short.rules")
    state = game.new_initial_state()
    for card in ["2C", "8H", "4D", "9C", "3D", "5S"]:
        state.apply_action(state.string_to_action(f"deal {card}"))
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    bot = searcher(game, 60, Random(1))
    while state.current_player() == 0:
        state.apply_action(bot.step(state))
    assert state.record()["play"] == ["8H takes 3D 5S"]


@pytest.mark.parametrize("private", ["NONE", "SINGLE_PLAYER", "ALL_PLAYERS"])
@pytest.mark.parametrize("public", [True, False])
@pytest.mark.parametrize("recall", [True, False])
def test_an_observer_of_a_kind_that_is_lacking_is_none(private, public, recall):
    kind = pyspiel.IIGObservationType(public, recall, getattr(pyspiel.PrivateInfoType, private))
    observer = observation.make_observation(load_game("scopa"), kind)
    assert (observer is not None) == (public and private == "SINGLE_PLAYER")


TELLING = {
    "face down": "at the opening, hide the table",
    "hand": "a card may not capture if the next player's hand holds a Two",
    "stock": "a card may not capture if the stock holds a Two",
}


def telling(folder, rule):
    (folder / "telling.rules").write_text(f"game Telling extends little.rules\nodd: {rule}\n")
    return load_game("telling.rules", players=2)


def dealt(game, top):
    state = game.new_initial_state()
    for card in top.split():
        state.apply_action(state.string_to_action(f"deal {card}"))
    while state.is_chance_node():
        state.apply_action(state.legal_actions()[0])
    return state


@pytest.mark.parametrize(
    ("rule", "other"),
    [("face down", "8H 9C 4D 7C TS 9S 9H 9D"), ("hand", "8H 9C 2D 7C 8S 9S 9H 9D")],
)
def test_a_seat_remembers_what_it_was_offered(rule, other, folder):
    """The Eight is trailed in both deals, but only in one could it have captured."""
    game = telling(folder, TELLING[rule])
    states = [dealt(game, top) for top in ("8H 9C 4D 7C 8S 9S 9H 9D", other)]
    for state in states:
        for action in state.actions_for("8H"):
            state.apply_action(action)
    assert len({state.observation_string(0) for state in states}) == 1
    assert len({state.information_state_string(0) for state in states}) == 2


@pytest.mark.parametrize("rule", TELLING)
def test_information_states_only_grow_and_samples_share_them(rule, folder):
    game, rng = telling(folder, TELLING[rule]), Random(3)
    state, known = shuffled(game, rng), ["", ""]
    for _ in range(14):
        seat = state.current_player()
        now = state.information_state_string(seat)
        assert now.startswith(known[seat])
        known[seat] = now
        for each in 0, 1:
            sample = state.resample_from_infostate(each, rng.random)
            assert sample.information_state_string(each) == state.information_state_string(each)
        state.apply_action(rng.choice(state.legal_actions()))


def test_offers_that_follow_from_the_view_are_not_recalled(folder):
    game = telling(folder, "a card may not capture if the stock holds more than 99 cards")
    state = dealt(game, "8H 9C 4D 7C 8S 9S 9H 9D")
    for action in state.actions_for("8H"):
        state.apply_action(action)
    assert len(state.information_state_string(0).splitlines()) == 2
