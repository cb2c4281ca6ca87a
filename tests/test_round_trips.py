"""What is written out reads back as the same thing: a rulebook, a position, a move."""

import json
import re
from functools import cache
from itertools import groupby

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from recombine import load_variant, variants
from saved_forms import meaning

from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.tools.formatting import format_text
from fishbook.harness.verify import GameUnderTest

SUITS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SPACES = st.sampled_from([" ", "  ", "\t", "\u00a0"])
CASES = st.sampled_from([str, str.lower, str.upper, str.title])


@pytest.mark.slow
@given(variants(), st.data())
def test_formatting_keeps_the_meaning_and_undoes_any_retyping(text, data):
    heading, *rules = text.splitlines()
    retyped = [data.draw(CASES)(rule).replace(" ", data.draw(SPACES)) for rule in rules]
    formatted = format_text(data.draw(st.sampled_from(["\n", " \r\n"])).join([heading, *retyped]))
    assert meaning(load_variant(formatted).rules) == meaning(load_variant(text).rules)
    assert formatted == format_text(text) == format_text(formatted)


@cache
def bundled(name):
    return GameUnderTest(load_rulebook(name))


@st.composite
def deals(draw):
    """A bundled game, and a deal of it at any point up to its end."""
    game = bundled(draw(st.sampled_from(bundled_names())))
    players = draw(st.sampled_from(game.rulebook.players))
    deal = game.module.Deal(players, seed=draw(st.integers(0, 999)))
    for _ in range(draw(st.sampled_from(range(len(game.module.PACK))))):
        if not deal.over:
            deal.play(draw(st.sampled_from(deal.legal_moves())))
    return game, deal


def texts(deal):
    return [str(move) for move in deal.legal_moves()]


@pytest.mark.slow
@given(deals())
def test_a_position_resumes_the_deal_from_json_and_from_the_reference(played):
    game, deal = played
    stored = json.loads(json.dumps(deal.position()))
    resumed = game.module.Deal.from_position(stored)
    assert resumed.position() == stored
    assert (texts(resumed), resumed.scores()) == (texts(deal), deal.scores())
    reference = game.reference.from_position(stored)
    assert (texts(reference), reference.scores()) == (sorted(texts(deal)), list(deal.scores()))
    assert game.reference.from_position(reference.position()).position() == reference.position()


def spellings(card):
    if not re.fullmatch("[A2-9TJQK][CDHS]", card):
        return [card, card.lower()]
    ranks, suit = ["T", "10"] if card[0] == "T" else [card[0]], SUITS[card[1]]
    return [
        each for n in ranks for each in (n + card[1], (n + card[1]).lower(), suit + n, n + suit)
    ]


@pytest.mark.slow
@given(deals(), st.data())
def test_the_text_of_a_move_plays_that_move_however_it_is_typed(played, data):
    game, deal = played
    assume(not deal.over)
    longest_first = sorted(deal.legal_moves(), key=lambda move: -len(str(move)))
    move = data.draw(st.sampled_from(longest_first))
    words = []
    for are_cards, run in groupby(str(move).split(), game.module.PACK.__contains__):
        for word in data.draw(st.permutations(list(run))) if are_cards else run:
            words.append(data.draw(st.sampled_from(spellings(word))) if are_cards else word)
    typed = data.draw(SPACES).join(words)

    reference = game.reference.from_position(deal.position())
    assert reference.state.text(reference.move(typed)) == str(move)
    by_text, by_typing = deal.copy(), deal.copy()
    deal.play(move)
    by_text.play(str(move))
    by_typing.play(typed)
    assert by_text.position() == by_typing.position() == deal.position()
