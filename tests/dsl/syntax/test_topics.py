"""Advice for a rule that no spelling fits."""

from fishbook.dsl.syntax import topic_hint


def test_points_for_a_move_are_not_taken_for_a_change_to_a_rule():
    assert "when a red card captures" in topic_hint("capturing a card of its colour scores 1 point")
    assert "write it out anew" in topic_hint("the big cassino is worth 3")
