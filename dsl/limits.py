"""Limits, set far above real use so that runaway rules are reported and never hang."""

RULEBOOK_BYTES = 1_000_000
CASE_FILE_BYTES = 100_000_000
DEPTH = 50
"""Of brackets, of terms defined by other terms, and of `extends`."""
PHRASE_PARTS = 2_000
"""In one rule, once its terms are written out."""
PACK_CARDS = 128
PLAYERS = 16
CARD_VALUE = 999
NUMBER = 1_000_000
AMOUNT = 1_000_000_000
"""Worked out from counters or scores by an effect, which could otherwise grow without end."""
MOVES = 100_000
"""On offer in one position."""
CROWDED = f"more than {MOVES:,} moves, the limit for one position"
"""How the error for that limit begins."""
STEPS = 10_000
"""Turns begun in one deal; also the times that one deal may be thrown in."""
ENDLESS = f"the deal has not ended after {STEPS:,} turns, the limit"
"""How the error for that limit begins."""
MATCH_DEALS = 10_000
QUESTIONS = 32
"""Waiting at one time; also the answers that may be held."""
QUEUE = 32
"""Entries in a variable that is a queue."""
WILD_CARDS = 8
TOGETHER = 8
"""Cards that one move plays, or that one call names."""
NESTING = 120
"""Of phrases inside phrases, with terms written out. Each `plus` or `except` adds a level."""
TIE_BREAKS = 3
RANGES = 6
"""One inside another, with terms written out. Each multiplies the work of a rule."""
RULE_WORDS = 4_000
CHOICES = 100
"""Of all a game's readings together. The game is checked under each."""
FAULTS = 100
"""Reported in one run."""
CALLS = 30
UNSPELT = 20
"""Rules of one file that no spelling fits, after which no more are tried."""
SPELT_WORDS = 60
"""In a rule that does not read as it stands, for everyday wordings to be tried on it."""
