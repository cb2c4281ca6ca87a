"""Small games with odd rules, saved in a working folder."""

import pytest

RULEBOOKS = {
    "little": """game Little Fish
players 2, 3 or 4 in partnerships
deal 2 each and 4 to the table
the pack has no courts
summing: a card takes any groups that total its value
sweep: when a card makes a sweep, score 5
cards: score 3 for most cards
aces: score 1 for each Ace
reading sums=yes
reading sums=no
  summing: a card takes one card of its rank
""",
    "blind": """game Blind
players 2
deal 2 each and 4 to the table
the pack has no courts
the table is a stack
face down: at the opening, hide the table, then show the top card
matching: a card takes the table if the top card is of its rank
cards: score 1 for each card
""",
    "stuck": """game Stuck
players 2
deal 2 each and 4 to the table
pairing: a card takes one card of its rank
kings: a King may not trail
cards: score 1 for each card
""",
    "strange": """game Strange
players 2 or 3
deal 3 each and 4 to the table
stars are a suit, written X
Joker is a card, written JK
the pack has no Six through King
the pack has 2 of each Two
the pot is a counter for each player
summing: a card takes one group that totals its value
wild: a Joker takes the table
building: a card may start a build
aim: a build is for a card in the rest of the hand
keen: the player must capture if it can
tally: when a card captures, add 1 to the pot
stars taken: score 1 for each card in the pile
the lowest score wins
""",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, but for the rulebooks above."""
    monkeypatch.chdir(tmp_path)
    for name, text in RULEBOOKS.items():
        (tmp_path / f"{name}.rules").write_text(text)
    return tmp_path
