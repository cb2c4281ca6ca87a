"""Advice for a rule that no spelling fits, from what it seems to be about."""

import re

from fishbook.dsl.syntax.tokens import stem
from fishbook.dsl.syntax.vocabulary import Vocabulary

SIGNS = {
    "+": "plus", "-": "minus", "*": "times", "x": "times", "×": "times", "/": "divided by",
    "%": "modulo", "=": "is", "==": "is", "!=": "is not", "<": "is less than", "<=": "is at most",
    "≤": "is at most", "≥": "is at least", "&": "and", "all": "every", "can": "may",
    "cannot": "may not", "captures": "takes", "capture": "takes", "gain": "score", "win": "score",
    "get": "score", "lose": "deduct", "subtract": "deduct", "contains": "holds", "has": "holds",
    "contain": "holds", "deck": "pack", "else": "otherwise", "but": "except", "whenever": "when",
    "after": "when", "if": "when", "fewer": "less than", "greater": "more than", "equals": "is",
    "hand": "hands", "remove": "drop", "sum": "total", "every": "each", "per": "for each",
    "worth": "count", "highest": "greatest", "lowest": "least", "most": "greatest",
    "by": "bound to",
}  # fmt: skip
"""What people write, and the word for it here. It is offered only where it would fit."""

SMALL_WORDS = frozenset((
    "you", "your", "they", "their", "them", "he", "his", "she", "her", "we", "our", "this", "these",
    "those", "who", "whoever", "which", "whose", "all", "both", "only", "some", "someone", "anyone",
    "everyone", "another", "but", "because", "also", "just", "never", "always", "whenever", "too",
    "own", "should", "would", "will", "do", "does", "was", "were", "than", "so", "very", "either",
))  # fmt: skip
"""Nobody means these as a name, so nobody is advised to define them."""

_TOPICS = (
    (r"^(?:no|without|remove|there (?:is|are) no) |\b(?:don't|do not|doesn't|does not) count",
     'To remove a rule, write "drop" and its name, as "fishbook explain" shows it.\n'
     'To remove cards, write as in "the pack has no Tens".'),
    (r"^(?!.*\b(?:when|whenever|after|time)\b)(?:you )?(?:lose|gain|get|draw) .*\bif it is\b",
     'Say first when this happens, as in "when you trail a card, lose 1 if it is a King".'),
    (r"^(?:you )?score double\W*$",
     'Say what is doubled, or when, as in "sweeps count double", or\n'
     '"if you have all four Aces, score double".'),
    (r"\bjokers?\b",
     'Declare it first, with "Joker is a card, written JK". For two of them, add\n'
     '"the pack has 2 of each Joker".'),
    (r"^(?:use|add|play with) .*\b(?:pack|deck)s?\b",
     'Say how many of each card there are, as in "the pack has 2 of each card", or\n'
     '"the pack has no Tens".'),
    (r"\b(?:choose|chooses|choice|may pass|announce|declare|bid|bids)\b",
     'A choice that plays no card is a call. Declare it, as in "pass is a call", and offer it,\n'
     'as in "the player may call pass instead of playing a card".'),
    (r"\b(?:in a row|consecutive|twice running|first (?:sweep|capture|time))\b",
     'Keep count in a counter, as in "the streak is a counter for each player", and\n'
     '"when a card captures, add 1 to the streak".'),
    (r"\b(?:is|are) (?:high|low)\b",
     'Give the values that the cards may have, as in "Aces count 1 or 14".'),
    (r"\bmay not (?:start|raise|lower|add to)\b",
     'A ban is on all building. To limit one kind, replace the rule that allows it,\n'
     'as in "a card may raise a build unless the player is bound to that build".'),
    (r"^(?:an?|the|each) player (?:may|can|cannot)\b(?! (?:not )?call\b)",
     'A rule for moves starts with the cards played, as in\n'
     '"a card may not build if there is a build where the player is bound to that build".'),
    (r"\btakes (?:at most|up to|no more than|only) ",
     'A "takes" rule only adds captures. To limit them, write as in\n'
     '"a card may not capture if the cards taken hold more than 3 cards".'),
    (r"\b(?:miss|misses|skip|skips|lose|loses) (?:a|their|the next) turn\b",
     'Write the effect as in "make the next player miss a turn".'),
    (r", (?:take|collect|win|the .* wins) the \w+$",
     'To pay out a counter, write as in "score the pot, then set the pot to 0".\n'
     'To win cards, write as in "capture the table".'),
    (r"^when (?:a|the) player has\b",
     'An event needs a moment, and then its condition, as in\n'
     '"when a card is played, if the pile holds 4 Sevens, score 5".'),
    (r"\b(?:double|doubled|twice|triple)\b",
     'Write the number itself, or multiply, as in "score 2 times its value".'),
    (r"^(?:capturing|taking|playing|trailing|building) [^,]* (?:is worth|scores) -?[0-9]",
     'Points for a move need its moment, and then a condition, as in\n'
     '"when a red card captures, if the cards taken are red, score 1".'),
    (r"^[^,]* (?:(?:is|are) worth|scores) -?[0-9]+(?: points?)?$",
     'To change what a rule scores, write it out anew under its name, as in\n'
     '"cards: score 2 for most cards". "fishbook explain" shows the rules and their names.'),
)  # fmt: skip
"""Wishes that no small change of words would meet."""

_UNSAYABLE = (
    (r"[0-9a-z]+ (?:seconds|minutes?)|time limit|timer|too (?:slow(?:ly)?|long)|fastest|quickest",
     "a game has no clock"),
    (r"at random|random(?:ly)?|dice|rolls? a die|(?:toss|flip)e?s? a coin|coin (?:toss|flip)",
     "nothing is left to chance but the shuffle before a deal"),
    (r"(?:re)?shuffle[sd]? (?:(?:\w+ ){0,4}(?:back|into)|the (?:stock|table|piles?|discards))",
     "cards are shuffled only before a deal"),
    (r"forgets?|mistakes?|mistakenly|by accident|accidentally|cheats?|cheating|misdeals?"
     r"|overlooks?|notices?|out of turn|illegal (?:move|capture|play)",
     "every move that is made is legal, and nobody errs"),
    (r"shouts?|slaps?|knocks? on|drinks?|sings?|talks?|talking|speaks?"
     r"|whispers?|signals?|touch(?:es)?",
     "the rules know only of cards and calls, not of what else players do"),
    (r"youngest|oldest|tallest|birthday|guests?|children",
     "the rules know players only by their seats"),
    (r"(?:cards?|leftovers|table) (?:\w+ ){0,5}(?:split|shared|divided) "
     r"(?:evenly|equally|between|among)"
     r"|(?:split|share|divide) (?:out )?the (?:\w+ )?(?:cards|leftovers|table)",
     "cards are not shared out, so a rule must say which of them go to whom"),
    (r"undo(?:es)?|takes? back (?:a|the|their|your) (?:last )?move", "a move once made stands"),
)  # fmt: skip


def topic_hint(text: str) -> str:
    return next((hint for topic, hint in _TOPICS if re.search(topic, text, re.IGNORECASE)), "")


def unsayable(text: str, vocabulary: Vocabulary) -> tuple[tuple[int, int], str] | None:
    """The words that ask for what no rule can say, and why none can."""
    own = {part for key in (*vocabulary.names, *vocabulary.calls) for part in key}
    for topic, why in _UNSAYABLE:
        found = re.search(rf"\b(?:{topic})\b", text, re.IGNORECASE)
        if found and not own.issuperset(map(stem, found[0].lower().split())):
            return found.span(), why
    return None
