"""What a table tells its players."""

from fishbook.dsl.load import load_rulebook
from fishbook.dsl.tools.showing import named_sets

SETS = """game Sets extends Scopa
the royals means ♦K and ♦Q
an honour means ♦7 or ♠J
royals: score 5 if the pile holds all of the royals
score 4 if the pile holds all of the honours
score 3 if the pile holds all of the Aces
score 2 if the pile holds all of ♣2, ♣3 and ♣4
score 1 if the pile holds all of ♥2
"""


def test_sets_are_named_as_the_rules_write_them(tmp_path):
    (tmp_path / "sets.rules").write_text(SETS, encoding="utf-8")
    sets = named_sets(load_rulebook(tmp_path / "sets.rules"))
    assert {name: sorted(cards) for name, cards in sets.items()} == {
        "the royals": ["KD", "QD"],
        "the honours": ["7D", "JS"],
        "the Aces": ["AC", "AD", "AH", "AS"],
    }


def test_a_whole_month_is_a_set():
    assert named_sets(load_rulebook("mushi")).keys() == {"the spring", "all of Apr", "all of Dec"}
