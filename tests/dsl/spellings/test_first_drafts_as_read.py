"""A newcomer's house rules, each with a position worked out from its English."""

import pytest
from as_read import SWEEP, check, holds, variant

pytestmark = pytest.mark.slow

LOW = "lowest score wins\n"
TRAIL = "hands {0} 2D / 4D|table 9H|play {0}|scores are {1}".format
TAKEN = [
    ("cassino", LOW + "trailing a King costs a 2 point penalty", TRAIL("KC", "2, 0")),
    ("cassino", LOW + "when you trail a King you are penalised 2", TRAIL("KC", "2, 0")),
    ("cassino", LOW + "when you trail a King, lose 2", TRAIL("KC", "-2, 0")),
    ("cassino", LOW + "Kings cost 2 points each", "hands - / -|piles KC / 3C|scores are 2, 0"),
    ("cassino", "when you trail a King, take a 2 point penalty", TRAIL("KC", "-2, 0")),
    ("cassino", "when you trail, lose 1 if it is a King, and gain 3", TRAIL("KC", "2, 0")),
    ("cassino", "when you trail, lose 1 if it is a King, and gain 3", TRAIL("QC", "3, 0")),
    ("scopa", "when a King makes a sweep, score double", SWEEP("KC", "KH", 2)),
    ("scopa", "if you sweep with a King, score double", SWEEP("5C", "5H", 1)),
    ("scopa", "we don't count sweeps", SWEEP("5C", "5H", 0)),
    ("scopa", "use a 52 card pack", "hands 9C / 4D|table 9H|9C takes 9H is legal"),
    ("scopone", "everyone plays for themselves",
     "hands 5C 2D / 4D / 3D / 6D|table 5H|play 5C takes 5H|scores are 1, 0, 0, 0"),
    ("basra", "basras don't count", SWEEP("7D", "7H", 0)),
    ("tablanette", "a tablanette scores a flat 10 points", SWEEP("JC", "5H 9S", 10)),
    ("pisti", "a pişti is worth 15", SWEEP("5C", "5H", 15)),
    ("escoba", "captures must add up to 13 instead of 15",
     "hands 7C / 4D|table 6H JS|7C takes 6H is legal|7C takes JS is illegal"),
    ("pisti", "Sevens take the pile too", "hands 7C / 4D|table 5H 9S|7C takes 5H 9S is legal"),
]  # fmt: skip
THREE_SWEEPS = (
    "hands 5C 4C 3C 2C / 4D 3D 7D 6D|table 5H|play 5C takes 5H|play 4D|play 4C takes 4D|play 3D"
    "|play 3C takes 3D|scores are 8, 0"
)
OFFERED = [
    ("cassino", "trailing a King scores 2 instead", 0, TRAIL("KC", "2, 0")),
    ("scopa", "when you make a sweep, score double", 0, SWEEP("5C", "5H", 2)),
    ("scopa", "when you make three sweeps, score 5", 1, THREE_SWEEPS),
    ("basra", "a basra is worth 15", 0, SWEEP("7D", "7H", 15)),
    ("basra", "Queens clear the table like Jacks", 0, SWEEP("QC", "5H 9S", 0)),
    ("basra", "the Seven of diamonds is an ordinary card", 0,
     "hands 7D JC / 4D|table 5H 9S|7D takes 5H 9S is illegal|JC takes 5H 9S is legal"),
    ("basra", "Jacks don't clear the table", 0,
     "hands 7D JC / 4D|table 5H 9S|7D takes 5H 9S is legal|JC takes 5H 9S is illegal"),
    ("pisti", "Sevens take the pile", 0, "hands 7C / 4D|table 5H 9S|7C takes 5H 9S is legal"),
    ("cassino", "stealing an opponent's build scores 2", 0,
     "hands 3C 8C 2D / 8D 4D|table 5H KH|play 3C builds 8 on 5H|play 8D takes 3C 5H"
     "|scores are 0, 2"),
    ("cassino", "stealing an opponent's build scores 2", 0,
     "hands 3C 8C 2D / 9D 4D|table 5H KH|play 3C builds 8 on 5H|play 9D|play 8C takes 3C 5H"
     "|scores are 0, 0"),
]  # fmt: skip


@pytest.mark.parametrize(("game", "rule", "example"), TAKEN)
def test_a_draft_with_one_meaning_is_taken(game, rule, example):
    assert check(variant(game, rule)) == ()
    assert holds(variant(game, rule), example)


@pytest.mark.parametrize(("game", "rule", "place", "example"), OFFERED)
def test_a_doubtful_draft_is_offered_its_meaning(game, rule, place, example):
    (found,) = check(text := variant(game, rule))
    assert holds(found.fixes[place].applied(text), example)
