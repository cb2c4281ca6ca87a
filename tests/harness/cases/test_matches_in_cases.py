"""Cases that give a whole match, or ask what becomes of one."""

import json

import pytest

from fishbook.harness.cases import case_lines, read_cases
from fishbook.harness.verdict import verify_cases

RULES = """\
game Snap
players 2
the pack has no Three through King
the pack has no red cards
deal 1 each and 2 to the table
pairing: a card takes one card of its rank
drop remainder
aces: score 3 for each Ace
twos: score 1 for each Two
game is 2 deals
"""
FIRST = {"deck": "AC 2C AS 2S", "play": ["AC takes AS", "2C takes 2S"], "scores": [6, 2]}
SECOND = {"deck": "AC 2C AS 2S", "play": ["AC takes AS", "2C"], "scores": [6, 0]}
MATCH = {"name": "m", "deals": [FIRST, SECOND], "totals": [6, 8], "winners": [1]}
ENDED = {"hands": ["", ""], "piles": ["AC", "2C"], "totals": [1, 9]}


@pytest.fixture
def faults(tmp_path):
    def faults(case, indent=None, rules=RULES):
        (tmp_path / "snap.rules").write_text(rules, encoding="utf-8")
        text = json.dumps({"game": "snap.rules", **case}, indent=indent)
        (tmp_path / "cases.jsonl").write_text(text, encoding="utf-8")
        verdict = verify_cases(tmp_path / "cases.jsonl")
        assert verdict.cases == 1
        return verdict.faults

    return faults


def pointed_at(fault):
    return fault.source[fault.span.column - 1 :]


def test_a_match_passes_with_the_seats_changed_for_its_second_deal(faults):
    assert faults(MATCH) == []
    assert faults({"deals": [FIRST], "totals": [6, 2], "winners": [], "over": True}) == []


def test_a_match_is_written_as_it_was_read(faults, tmp_path):
    faults(MATCH)
    assert json.loads(case_lines(read_cases(tmp_path / "cases.jsonl"))) == {
        "game": "snap.rules",
        **MATCH,
    }


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    ("changes", "message", "place"),
    [
        ({"totals": [8, 6]}, "totals are 6, 8", '"totals"'),
        ({"winners": [0]}, "winners are 1", '"winners"'),
        ({"scores": [6, 2]}, "scores are 6, 0", '"scores": ['),
        ({"deals": [FIRST, SECOND | {"scores": [0, 6]}]}, 'm, deal 2" fails', '"scores": ['),
        ({"deals": [FIRST, SECOND | {"play": ["2S"]}]}, "2S is legal", '"2S"'),
        ({"deals": [FIRST, SECOND | {"play": ["9S"]}]}, "not a card", '"9S"'),
        ({"deals": [FIRST, SECOND | {"deck": "AC"}]}, "the deck lacks", '"deck": "AC"'),
        ({"deals": [{"deck": FIRST["deck"]}, SECOND]}, "before this one is not over", '"AC takes'),
        ({"deals": [FIRST, SECOND, SECOND]}, "the match is over", '"AC takes'),
        ({"deals": [FIRST, {"play": []}]}, 'needs a "deck"', "{"),
        ({"deals": [FIRST | {"legal": []}]}, 'a deal has no key "legal"', '"legal"'),
        ({"deals": [FIRST | {"scores": 6}]}, '"scores" must be', '"scores": 6'),
        ({"deals": []}, '"deals" must be a list of deals', '"deals"'),
        ({"play": ["AC"]}, 'has no "play" of its own', '"play": ['),
        ({"players": 3}, "is for 2 players", '"players"'),
    ],
)
def test_a_fault_is_told_at_its_place(faults, changes, message, place, indent):
    (fault,) = faults(MATCH | changes, indent)
    assert message in fault.message + fault.hint
    assert pointed_at(fault).startswith(place)


def test_each_deal_has_its_own_place(faults):
    (first,), (second,), (last,) = (
        faults(MATCH | changes)
        for changes in (
            {"deals": [FIRST | {"scores": [7, 2]}, SECOND]},
            {"deals": [FIRST, SECOND | {"scores": [8, 0]}]},
            {"scores": [9, 0]},
        )
    )
    shown = [pointed_at(fault)[:12] for fault in (first, second, last)]
    assert shown == ['"scores": [7', '"scores": [8', '"scores": [9']


def test_a_lone_deal_is_the_first_of_its_match(faults):
    assert faults({"position": ENDED, "totals": [4, 10], "winners": []}) == []
    to_ten = RULES.replace("2 deals", "10")
    assert faults({"position": ENDED, "winners": [1]}, rules=to_ten) == []
    assert len(faults({"position": ENDED, "winners": []}, rules=to_ten)) == 1


def test_a_match_with_only_decks_checks_nothing(faults):
    (fault,) = faults({"deals": [{"deck": FIRST["deck"]}]})
    assert "checks nothing" in fault.message
