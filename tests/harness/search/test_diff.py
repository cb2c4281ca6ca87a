"""`fishbook diff` finds planted differences, and says no more than it knows."""

import json
from dataclasses import fields
from pathlib import Path

import pytest
from little import fishbook, little, save
from made_up import MADE_UP

from fishbook import load
from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.model import Rulebook
from fishbook.harness.cases import Case
from fishbook.harness.search import Pair, find_difference, responsible
from fishbook.harness.search.rule_changes import SETTINGS
from fishbook.harness.verify import cards_in

pytestmark = pytest.mark.slow

READINGS = [
    (name, reading, choice)
    for name in bundled_names()
    for reading, choices in load_rulebook(name).readings.items()
    for choice in choices[1:]
    if (name, reading) != ("rubamazzo", "revision")  # its parent's, of a rule that it replaces
]


def outcome(module, case):
    """What a generated module makes of a case, through its public interface."""
    if "position" in case and len(case["position"]["hands"]) not in module.PLAYERS:
        return None
    if "position" in case:
        if not set(cards_in(case["position"])) <= set(module.PACK):
            return None
        deal = module.Deal.from_position(case["position"])
    else:
        try:
            deal = module.Deal(case["players"], deck=case["deck"])
        except ValueError as error:
            assert "thrown in" in str(error)
            return None
    for move in case["play"]:
        deal.play(move)
    match = module.Match(deal.players, seed=0)
    match.deal = deal
    views = [sorted(cards_in(deal.view(seat))) for seat in range(deal.players)]
    ending = deal.over, deal.winners, match.over, match.winners
    return deal.scores(), sorted(map(str, deal.legal_moves())), views, ending


def deals_in_a_match(module, _):
    match, deals = module.Match(seed=0), 1
    while True:
        while not match.deal.over:
            match.deal.play(match.deal.legal_moves()[0])
        if match.over:
            return deals
        match.next_deal()
        deals += 1


@pytest.mark.sampled(one_in=30)
@pytest.mark.parametrize(("name", "reading", "choice"), READINGS)
def test_every_reading_is_told_from_its_default(name, reading, choice):
    """Some matter only beside another reading, which one of their examples then chooses too."""
    using = [e.readings for e in load_rulebook(name).examples if e.readings.get(reading) == choice]
    for others in [{}, *using]:
        both = {k: v for k, v in others.items() if k != reading}, {**others, reading: choice}
        games = [load_rulebook(name, readings) for readings in both]
        if found := find_difference(*games, tries=1_000).difference:
            break
    case = found.case.as_json()
    told = deals_in_a_match if "deal number" in found.about else outcome
    assert told(load(name, both[0]), case) != told(load(name, both[1]), case)
    assert any(responsible(*games, found))


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize(
    ("more", "without", "instead", "about", "blamed"),
    [
        ("", "one group that totals", "any groups that total", "the moves", "summing"),
        ("", "score 5", "score 6", "the scores", "bonus"),
        ("", "game is 11", "game is 12", "the match", "target"),
        ("", "2 or 3", "2 to 4", "the number of players", "players"),
        ("", "no Sevens, ", "no ", "the pack", None),
        ("six: ♠6 counts 7", "", "", "the moves", "six"),
        ("rare: when ♦6 captures, if the cards taken hold 3 Twos, score 1", "", "", "", "rare"),
        ("again: at the opening, if the table is spades, deal again", "", "", "throw", "again"),
        ("peek: when a Two trails, show the hand", "", "", "who sees", "peek"),
        ("stuck: a Two may not be played", "", "", "the moves", "stuck"),
    ],
)
def test_a_planted_difference_is_found_and_blamed(more, without, instead, about, blamed):
    harmless = "\nnever: when a card captures, if the cards taken are empty, score 1"
    games = little().rulebook, little(more + harmless, without, instead).rulebook
    found = find_difference(
        *games, tries=60 if about in ("the pack", "the number of players") else None
    )
    assert about in found.difference.about
    one, other = found.difference.outcomes
    assert one != other
    if position := found.difference.case.position:
        assert len(cards_in(position)) <= 5
    if blamed:
        assert [origin.name for origin in responsible(*games, found.difference)[1]] == [blamed]


def test_a_term_is_blamed_and_not_the_rule_that_uses_it():
    games = [little(f"a prize means {n}\ngift: score the prize").rulebook for n in (1, 2)]
    _, theirs = responsible(*games, find_difference(*games).difference)
    assert [origin.name for origin in theirs] == ["prize"]


def test_among_many_differences_only_the_one_at_work_is_blamed():
    games = load_rulebook("scopa"), load_rulebook("cassino")
    found = Pair(*games).replay(Case(position={"hands": ["AH", ""], "table": "AC"}))
    assert [[o.name for o in each] for each in responsible(*games, found)] == [["compulsion"], []]


def test_a_seed_gives_one_answer():
    games = load_rulebook("scopa"), load_rulebook("cassino")
    assert find_difference(*games, seed=3) == find_difference(*games, seed=3)


def test_the_command_shows_both_outcomes_and_the_rules():
    result = fishbook("diff", "scopa", "scopa:capture=fewest")
    assert result.exit_code == 1
    assert result.stdout.count("moves are") == 2
    assert "by fewest: a card must choose" in result.stdout
    answer = json.loads(fishbook("diff", "scopa", "scopa:capture=fewest", "--json").stdout)
    assert answer["differ"] is True
    fewest = load("scopa", {"capture": "fewest"})
    assert outcome(load("scopa"), answer["case"]) != outcome(fewest, answer["case"])


def test_finding_nothing_is_not_called_proof(tmp_path):
    same = "drop aces\nrenamed: score the number of Aces in the pile\n"
    (tmp_path / "same.rules").write_text(f"game Same extends little.rules\n{same}")
    result = fishbook("diff", save(tmp_path), tmp_path / "same.rules", "--seconds", "1")
    assert result.exit_code == 0
    assert result.stdout.startswith("No difference found in ")
    assert "may still differ" in result.stdout


def test_ctrl_c_keeps_what_was_searched():
    def interrupt(done):
        if done > 0.01:
            raise KeyboardInterrupt

    rulebook = little().rulebook
    search = find_difference(rulebook, rulebook, tries=1_000, progress=interrupt)
    assert (search.interrupted, search.positions + search.deals) == (True, 11)


@pytest.mark.parametrize("side", ["scopa:capture=most", "scoppa", "gone.rules:a=b"])
def test_a_faulty_side_is_an_error_and_not_a_difference(side):
    result = fishbook("diff", "scopa", side)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "error" in result.stderr


NO_RULE_OF_PLAY = {
    "background", "reworded", "texts",
    "name", "title", "span", "source", "source_file", "ancestors", "readings", "chosen",
    "revisions", "revision_reading", "usual_players", "origins", "laws", "symmetries", "examples",
    "passages", "omissions", "rank_codes", "suit_codes",
}  # fmt: skip


def test_a_name_may_be_a_counter_in_one_game_and_a_queue_in_the_other():
    games = load_rulebook("zwicker"), load_rulebook("zwicker", {"remembering": "every-value"})
    found = find_difference(*games, tries=1_000).difference
    assert {"claim", "claiming", "spending"} & {rule.name for rule in responsible(*games, found)[1]}


def test_every_field_of_a_rulebook_is_compared():
    compared = {*SETTINGS, "rules", "dealing"}
    assert {field.name for field in fields(Rulebook)} - compared == NO_RULE_OF_PLAY


@pytest.mark.sampled(one_in=4)
@pytest.mark.parametrize(
    ("game", "old", "new", "blamed"),
    [
        ("auction", "from 1 to 3", "from 1 to 4", "bid"),
        ("auction", "1 to 2 cards in", "1 card in", "swap"),
        ("auction", "declarer is a seat", "declarer is a seat, kept between deals", "declarer"),
        ("auction", "trumps are a list", "trumps are a secret list", "trumps"),
        ("secrets", "market is a stacked", "market is a secret stacked", "market"),
        ("secrets", "foretell is a secret", "foretell is a", "foretell"),
        ("secrets", "give at once", "give", "passing"),
        ("rounds", "refill with 1", "refill with 2", "refill"),
        ("rounds", "the match has no set length", "game is 1 deal", "target"),
        ("rounds", "the next player miss", "the player miss", "skipping"),
        ("teams", "otherwise 9)", "otherwise 3)", "target"),
        ("teams", "6 players, the players form 2", "6 players, the players form 3", "with 6"),
        ("handfuls", "play of 1 or 2 cards", "play of 1 to 3 cards", "summing"),
        ("houses", "sum if that build is single", "sum", "a build may be part"),
        ("jokers", "count the number named", "count 2", "rating"),
        ("seasons", "lamb, bee or owl is beast", "lamb, bee or owl is plant", "lamb, bee"),
    ],
)
def test_a_change_in_a_newer_part_is_found_and_blamed(game, old, new, blamed):
    text = Path(MADE_UP[game]).read_text(encoding="utf-8").partition("\nexample ")[0]
    assert old in text
    games = [load_rulebook("mine.rules", text=each) for each in (text, text.replace(old, new))]
    found = find_difference(*games, tries=1500).difference
    assert found
    (origin,) = responsible(*games, found)[1]
    assert origin.name.startswith(blamed)
