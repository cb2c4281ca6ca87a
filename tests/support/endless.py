"""Rules that never stop asking or repeating, each with words from the error that is due."""

_CALLS = "again is a call\nmore is a call\n"
_ASK = "when a card is played, ask the player to call again\n"
_STEPS = "the deal has not ended after 10,000 turns"
_RULES = {
    "a forced answer": (
        _ASK + "nagging: when the player calls again, ask the next player to call again",
        _STEPS,
    ),
    "a choice": (
        _ASK + "nagging: when the player calls again or more, ask the player to call again or more",
        _STEPS,
    ),
    "answers at once": (
        _ASK + "nagging: when the player calls again or more,\n"
        "  if the player is the leader, ask each player to call again or more at once",
        _STEPS,
    ),
    "more and more questions": (
        _ASK + "nagging: when the player calls again, ask each player to call again",
        "32",
    ),
    "a turn for an empty hand": (
        "nagging: the player may call again instead of playing a card, even with an empty hand",
        _STEPS,
    ),
    "while": ("nagging: when a card is played, while the round is at least 1, score 1", "10,000"),
}
ENDLESS = {name: (_CALLS + rules, words) for name, (rules, words) in _RULES.items()}
