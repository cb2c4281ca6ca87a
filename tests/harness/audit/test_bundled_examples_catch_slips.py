"""The games of the two source texts, and those they lean on, are well covered by their examples."""

import pytest

from fishbook.harness.audit import survey

GAMES = """basra callabra cassino chinese-ten dry-game konchinka ladies-game laugh-and-lie-down
papillon pastra scopa tablanette tenteret zing"""


@pytest.mark.parametrize("game", GAMES.split())
def test_the_examples_catch_nineteen_slips_in_twenty(game):
    found = survey(game, effort=0.08)  # a short search, which can pass over a rare difference
    assert found.share >= 0.95, [trial.slip.said for trial in found.with_fate("missed")]
    assert (found.unexercised, found.unfired) == ([], [])
