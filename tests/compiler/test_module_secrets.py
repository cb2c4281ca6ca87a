"""What a module tells a seat of cards and calls that it may not know."""

import pytest
from made_up import MADE_UP

import fishbook


def refusal(deal, move):
    with pytest.raises(ValueError, match="illegal") as caught:
        deal.play(move)
    return str(caught.value).removeprefix(move)


def stack_over(hidden):
    position = {"hands": ["5S 9D", "2C 3C"], "table": f"{hidden} 5H", "hidden": hidden}
    return fishbook.load("pisti").Deal.from_position({**position, "stock": "KD KH"})


def test_a_refusal_is_the_same_wherever_an_unseen_card_lies():
    deal = stack_over("AD 7C 8C")
    under, in_a_hand, in_the_stock = (refusal(deal, f"9D takes {c}") for c in ("AD", "2C", "KD"))
    assert under == in_a_hand == in_the_stock


def test_visible_moves_mask_what_the_mover_cannot_see():
    assert stack_over("AD 7C 8C").visible_moves() == ["5S takes 5H ?? ?? ??", "9D"]
    assert stack_over("4D QC TS").visible_moves() == ["5S takes 5H ?? ?? ??", "9D"]


def test_a_masked_move_can_be_played():
    deal = stack_over("AD 7C 8C")
    assert "no such move" in refusal(deal, "5S takes 5H ?? ??")
    deal.play("5s takes ?? ?? ?? 5h")
    assert sorted(deal.position()["piles"][0].split()) == ["5H", "5S", "7C", "8C", "AD"]


def test_an_answer_given_at_once_is_kept_from_the_others():
    game = fishbook.load(MADE_UP["secrets"])
    views = set()
    for answer in range(2):
        deal = game.Deal(2, seed=1)
        deal.play(deal.legal_moves()[answer])
        assert deal.view(1)["answers"] == [{"seat": 0, "call": "??"}]
        views.add(str(deal.view(1)))
    assert len(views) == 1
