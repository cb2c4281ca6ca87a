"""Ways of saying a rule that come naturally, and what to write in their place."""

import re
from collections.abc import Iterator

from fishbook.dsl.syntax.vocabulary import RANKS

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

_EVENT = r"(?:when|at|before)\b"
_VERB = "(?:score|deduct|collect|pay|set|add|move|capture|draw|deal|show|hide|give|play|turn|end)"
_SEAT = "(?:next player|previous player|dealer|leader|partner|last taker)"
_RANK = f"(?:{'|'.join(RANKS)})"
_RULES = (
    (r"\ba point\b", "1"),
    (r"(?<=[0-9]) points?\b", ""),
    (r"([0-9]) ?- ?([0-9])", r"\1 to \2"),
    (r"^(?:for )?([0-9].*?) players", r"players \1"),
    (r"^(?:play|first|game|the game)(?: is played)? (?:up )?to ([0-9]+)(?: wins)?", r"game is \1"),
    (r"^(?:each|every) player has a counter(?: called| named)? (.*)",
     r"\1 is a counter for each player"),
    (r"^(?:an?|each|every) sweep (?:scores|is worth|counts) (.*)",
     r"when a card makes a sweep, score \1"),
    (r"^(?:an?|each|every) (.*) scores (-?[0-9]+)$", r"score \2 for each \1"),
    (r"^(.*) scores (-?[0-9]+)$", r"score \2 for \1"),
    (r"\b(?:is|are) worth\b", "count"),
    (r"(?: cards)? to each player| cards each", " each"),
    (r"^(deal .*?)(?: cards)? (?:on|to) the table", r"\1 to the table"),
    (r"^(the pack has [0-9]+) (?!of)", r"\1 of each "),
    (r"^(the pack has) (?!no |[0-9])", r"\1 1 of each "),
    (r"\b(?:must not|cannot|can't|can not|may never)\b", "may not"),
    (r"\bbe trailed\b", "trail"),
    (r"\bis trailed\b", "trails"),
    (r"\bmay not take\b", "may not capture"),
    (r"\b(?:of|with) the same (rank|suit|value)", r"of its \1"),
    (r"\b(?:sums?|adds?)(?: up)? to\b", "totals"),
    (r"\btakes (?:any )?cards that (?:total|make)s?\b", "takes one group that totals"),
    (r"\btotals ([0-9]+) with it", r"makes \1 with it"),
    (r"\bmust capture(?: if (?:possible|able|they can))?$", "must capture if it can"),
    (r"\bmust (?:take|capture) (?:as many cards as (?:possible|it can)|the most cards)",
     "must choose the capture with the greatest number of cards taken"),
    (rf"^the ({_SEAT}) (?:takes|gets) the (?:remaining cards|cards left(?: on the table)?|rest)",
     r"remainder: at the end, move the table to the \1's pile"),
    (r"^when(?:ever)? (?:a|the) player\b", "when a card"),
    (r"^(when [^,]*) sweeps\b", r"\1 makes a sweep"),
    (r"^when ([^,]*) (?:is|are) (?:captured|taken)", r"when a card captures \1"),
    (r"^(when [^,]*) (?:is played|trails) (?:on|to|onto) an empty table",
     r"\1 trails, if the table holds 1 card"),
    (r"^(when [^,]*) (takes|captures) (?!and|if)", r"\1 captures, if the cards taken hold "),
    (r"^(when [^,]*?) and ", r"\1, if "),
    (r"^(?:if|when) (the [^,]*,)", r"when a card is played, if \1"),
    (r"^at the (?:start|beginning)(?: of (?:the|a|each) (?:deal|game))?", "at the opening"),
    (r"^at the end of (?:the|a|each) (?:deal|game|hand|round)", "at the end"),
    (r"^score ([^(]* otherwise .*)", r"score (\1)"),
    (r"^(?:lose|deduct|subtract) ([0-9])", r"score -\1"),
    (r"^(?:gain|win|get) ([0-9])", r"score \1"),
    (r", lose ([0-9])", r", deduct \1"),
    (r"(?<=[0-9]) per\b", " for each"),
    (r"\bfor (?:making |taking )?the last (?:capture|trick)", "if the player is the last taker"),
    (r"^(score \S+) for all(?: four| 4| the)* ", r"\1 for the "),
    (r"^(score \S+) for (?:at least )?([0-9]+)(?: or more)? (?!of )",
     r"\1 if the pile holds at least \2 "),
    (r"^score (\S+) for (?:each|every) (\w+) (?:over|above|beyond) ([0-9]+)$",
     r"score \1 times (the number of \2s in the pile minus \3) if the pile holds more than \3 \2s"),
    (r"^(when .*, score) (\S+) for (?:each|every) (\w+?)s?(?: taken| captured)?$",
     r"\1 \2 times the number of \3s taken"),
    (r"\breset ((?:the )?\w+)$", r"set \1 to 0"),
    (r"\b([0-9]+) or more\b", r"at least \1"),
    (r"\b([0-9]+) or (?:fewer|less)\b", r"at most \1"),
    (r"\b(?:if it is|in|during) the first round\b", "if the round is 1"),
    (r"^(?:a|the) player (may not|may) (trail|capture|build) (?:with )?(an? \w+)", r"\3 \1 \2"),
    (r"\b(may not capture) (?!if|unless)", r"\1 if the cards taken hold "),
    (r"^a build may not be (?:worth|for) (?=more than|less than)",
     "a card may not build if the value named is "),
    (rf"^({_EVENT}.*), ({_VERB} [^,]*?),? ((?:if|unless) [^,]*)$", r"\1, \3, \2"),
    (rf"^({_EVENT}.*, {_VERB} .*?),? and (?={_VERB} )", r"\1, then "),
    (r", each (player|side) (pay|score|draw|show)s ", r", for each \1, \2 "),
    (rf", the ({_SEAT}) shows (?:their|his|her|the) hand", r", show the \1's hand"),
    (rf", the ({_SEAT}) (?:scores|gets|gains) ([0-9]+)", r", score \2 for the \1"),
    (rf", the ({_SEAT}) loses ([0-9]+)", r", deduct \2 from the \1"),
    (r", (?:it is (?:placed|laid|played|turned)|(?:place|lay|turn) it) face down", ", hide it"),
    (r"\bredeal\b", "deal again"),
    (r"\ball(?: the)? cards on the table\b", "the table"),
    (r"\ball(?: the)? (\w+ )?(\w+?)s\b", r"every \1\2"),
    (r"\ball(?: the)?\b", "every"),
    (r"(\b(?:if|unless|where|law|means) .*) or (?!if)", r"\1 or if "),
)  # fmt: skip
_STEPS = ((r"^(?!counter )(?=.* (?:is|are) -?[0-9])", "counter "),)

_TOPICS = (
    (r"^(?:no|without|remove|there (?:is|are) no) |\b(?:don't|do not|doesn't|does not) count",
     'To remove a rule, write "drop" and its name, as "fishbook explain" shows it.\n'
     'To remove cards, write as in "the pack has no Tens".'),
    (r"\bjokers?\b",
     'Declare it first, with "Joker is a card, written JK". For two of them, add\n'
     '"the pack has 2 of each Joker".'),
    (r"^(?:use|add|play with) .*\b(?:pack|deck)s?\b",
     'Say how many of each card there are, as in "the pack has 2 of each card", or\n'
     '"the pack has no Tens".'),
    (r"\b(?:is|are) (?:high|low)\b",
     'Give the values that the cards may have, as in "Aces count 1 or 14".'),
    (r"^when .*\b(?:takes|captures) [^,]*\bbuild\b",
     "An event comes after the move, when a build that was taken is gone. Keep\n"
     '"the number of builds" in a counter "before each turn", and compare it afterwards.'),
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
    (rf"^(?!.*\bwritten\b).*\b{_RANK} of (?:coins|cups|swords|batons|denari)\b",
     'The suits are clubs, diamonds, hearts and spades. A line such as\n'
     '"coins means diamonds" gives one another name.'),
    (r"^[^,]* (?:(?:is|are) worth|scores) -?[0-9]+(?: points?)?$",
     'To change what a rule scores, write it out anew under its name, as in\n'
     '"cards: score 2 for most cards". "fishbook explain" shows the rules and their names.'),
)  # fmt: skip
"""Wishes that no small change of words would meet."""


def rewordings(text: str, is_step: bool) -> Iterator[str]:
    """The text with more and more of it put in the language's words. Few of them can be read."""
    for pattern, replacement in _STEPS if is_step else _RULES:
        text, changes = re.subn(pattern, replacement, text, count=1, flags=re.IGNORECASE)
        if changes:
            yield text.replace(" 1 times ", " ")


def topic_hint(text: str) -> str:
    return next((hint for topic, hint in _TOPICS if re.search(topic, text, re.IGNORECASE)), "")
