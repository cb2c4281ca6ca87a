"""Small games with odd rules, saved in a working folder."""

from pathlib import Path

import pytest
from made_up import MADE_UP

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
        (tmp_path / f"{name}.rules").write_text(text, encoding="utf-8")
    return tmp_path


_PLAIN = """the pack has no Seven through King
pairing: a card takes one card of its rank
cards: score 1 for each card
"""

WITH_PARTS = {
    "bidding": f"""game Bidding
players 2 or 3
deal 3 each and 6 to the table
{_PLAIN}
the offer is a secret counter for each player
bid is a secret call that names a number from 1 to 3
asking: at the opening, ask each player to call bid at once
noting: when the player calls bid, set the offer to the number named
bonus: score the offer
""",
    "passing": f"""game Passing
players 4 in partnerships
deal 2 each and 8 to the table
{_PLAIN}
give is a call that names one card in the hand
asking: at the opening, ask each player to call give at once
giving: when the player calls give, move the cards named to the partner's hand
""",
    "stopping": f"""game Stopping
players 2
deal 3 each and 6 to the table
{_PLAIN}
stop is a call
go is a call
trump is a call that names a suit
asking: when a card captures, ask the player to call stop or go
stopping: when the player calls stop, end the deal
naming: the player may call trump before playing a card if the player has not called trump
trumps: when the player calls trump, score the number of cards of the suit named in the table
""",
    "missions": f"""game Missions
players 2 or 3
deal 2 each and 4 to the table
{_PLAIN}
the mission is a secret place for each player
the quarry is a secret list of cards for each player
the market is a stacked place
briefing: at the opening, for each player, deal 1 to the mission, then set the quarry to the mission
stocking: at the opening, deal 2 to the market
peeking: at the opening, show the top card of the stock to the dealer even in the stock
success: score 3 if the pile holds a card of the same rank as the mission
""",
    "doubles": f"""game Doubles
players 2
deal 3 each and 6 to the table
{_PLAIN}
twins: a play of 2 cards takes one card that totals its value
dumping: a play of 2 cards of one rank may trail
""",
    "masks": f"""game Masks
players 2
deal 3 each and 4 to the table
{_PLAIN}
the pack has 2 of each Ace or Two
Twos are wild
masking: a Three is played face down
hiding: at the opening, hide the Aces in the table
changing: when a Two trails, let it stand for the Sixes
slowing: when a Four trails, make the next player miss a turn
""",
    "flowers": """game Flowers
players 2 or 3
the pack is made of Jan-crane, Jan-pine, Feb-bird, Feb-plum, Mar-tent, Mar-cherry,
  Apr-cuckoo, Apr-vine
a card's month is Jan, Feb, Mar or Apr
Jan-crane and Jan-pine are Jan
Feb-bird and Feb-plum are Feb
Mar-tent and Mar-cherry are Mar
Apr-cuckoo and Apr-vine are Apr
the pack has 2 of each card
with 3 players the pack has no Apr-vine
deal 2 each and 2 to the table
pairing: a card takes one card of its month
cards: score 1 for each card
""",
    "giant": f"""game Giant
players 3
the teams are 0 against 1 and 2
the dealer plays first
deal 2 each and 6 to the table
{_PLAIN}""",
    "patience": f"""game Patience
players 1 or 2
with 2 players the players form 1 team
deal 3 each and 6 to the table
{_PLAIN}
failing: after scoring, if the score is less than 20, lose the deal
""",
}
"""Games with calls, secrets, several cards in a move, and packs and sides of their own."""
WITH_PARTS |= {name: Path(file).read_text(encoding="utf-8") for name, file in MADE_UP.items()}
RULEBOOKS |= WITH_PARTS
