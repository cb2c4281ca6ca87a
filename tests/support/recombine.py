"""Random variants: a bundled game with rules borrowed from others, or made from loose phrases."""

import re
from contextlib import suppress
from functools import cache

from hypothesis import assume
from hypothesis import strategies as st

from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import PayInto, SetCounter

# <x> is any phrase of the kind x. A kind with a "+" may also use the move, where there is one.
PHRASES = {
    "small": "0|1|1|2|2|3|4|5",
    "class": "Aces|Twos|Sevens|Jacks|Kings|courts|numerals|red cards|spades|diamonds|♦7"
    "|(Two through Five)|(Aces or red Kings)|(numerals except hearts)",
    "subject": "a card|a card|a card|a numeral|a court|a Seven|a red card|an Ace|a Jack|a spade",
    "who": "the player|the dealer|the leader|the next player|the previous player|the partner"
    "|the last taker",
    "place": "the table|the table|the hand|the pile|the piles|the hands|the stock|the loose cards"
    "|the cards set aside|<who>'s hand|<who>'s pile|the previous card|the cards left"
    "|(the top of the table)|(the top of <who>'s pile)",
    "cards": "<place>|<place>|(<class> in <place>)|(<class> on the table)|(<place> except <class>)"
    "|(<cards> or <cards>)|(the first <small> (<cards>))|(cards worth <small> in <place>)"
    "|(cards playable for (<number>) in <place>)|(the run of value from <small> in (<place>))",
    "cards+": "the cards taken|the cards taken|the card played|the rest of the hand"
    "|(cards of its rank in <place>)|(cards of its suit in <place>)"
    "|(cards of its value in <place>)|(<class> in the cards taken)"
    "|(cards of its weight in <place>)",
    "number": "<small>|<small>|(the number of cards in <cards>)|(the total value of <cards>)"
    "|(the highest value of <cards>)|(the lowest value of <cards>)|(the total weight of <cards>)"
    "|(the number of players)|the round|the score|<who>'s score|the match score|tally|kitty"
    "|spoils|the closing score|(the sum by build of that build's value)"
    "|(the sum by other side of that opponent's score)|(the highest weight of <cards>)"
    "|<who>'s tally|(<number> plus <number>)|(<number> minus <number>)|(<number> times <small>)"
    "|(<number> divided by <number>)|(<number> modulo <number>)"
    "|(<number> if <condition>, otherwise <number>)|(the sum by player of <number>)"
    "|(the best by side of <number>)|(the number of players where <condition>)"
    "|(the best by suit of the number of cards of that suit in <place>)"
    "|(the sum by opponent of the number of cards in that opponent's hand)"
    "|(the number of ranks where <place> holds at least 2 cards of that rank)",
    "number+": "its value|its weight|the value named|(the number of cards taken)",
    "than": "at least|at most|more than|less than|not|",
    "condition": "<number> is <than> <number>|<number> is <than> <small>|<cards> is empty"
    "|<number> is <small> or <small>|<place> holds <small> <class>|<place> holds no <class>"
    "|<cards> is not empty|<place> holds <class>|<place> holds at least 2 <class>"
    "|<cards> is <class>|the player is <who>|the player has most <class>"
    "|the player has the best <number>|(<condition> and <condition>)"
    "|(<condition> or if <condition>)|(there is a side where <condition>)"
    "|(there is no suit where <place> holds at least 2 cards of that suit)"
    "|(there is a build where <who> is bound to that build)",
    "condition+": "it captures|it trails|it is <class>|it is turned|it is not turned"
    "|the cards taken hold <class>",
    "if": "||if <condition>|unless <condition>",
    "groups": "one group that totals|any groups that total|every group that totals",
    "total": "its value|its value|its value plus 1|15 minus its value|7|2 times its value",
    "instead": "|||instead",
    "with": "|with any groups",
    "play": "<subject> takes <groups> <total> <instead> <if>"
    "|<subject> takes one group of <class> that makes 11 with it <instead> <if>"
    "|<subject> takes <count> cards of its rank <instead> <if>"
    "|<subject> takes <few> <class> <instead> <if>|<subject> takes one card of its suit <if>"
    "|<subject> takes one card that makes 10 with it <instead> <if>"
    "|<subject> takes every <class> <instead> <if>|<subject> takes the table <instead> <if>"
    "|<subject> takes every <cards> <if>|<subject> also takes <cards> <if>"
    "|for each opponent, <subject> takes one card of its rank in that opponent's pile <if>"
    "|<subject> may not capture if <condition>|<subject> may not build if <condition>"
    "|a Seven may not trail if <condition>|a Two may not be played if <condition>"
    "|<subject> must choose the capture with the <extreme> <number>"
    "|the player must choose the capture with the <extreme> <number>"
    "|<subject> must capture if it can|the player must capture if it can"
    "|<subject> may start a build <with> <if>|<subject> may start a build <with>"
    "|<subject> may raise a build <with> <if>|<subject> may lower a build <with>"
    "|<subject> may lower a loose card <with>|<subject> may add to a build <with> <if>"
    "|<subject> may raise a build <with> if <about>|<subject> may not build if <about>"
    "|<subject> takes <groups> <total> <instead>|<subject> takes one group of <cards> that totals 6"
    "|for each other side, <subject> takes every <class> in that opponent's pile <instead> <if>",
    "about": "that build is single|the player is not bound to that build|that build holds <class>"
    "|that build's value is <than> 5|the value named is <than> 7",
    "count": "one|any|1 or 3|2",
    "few": "one|2|1 or 2",
    "extreme": "greatest|least",
    "party": "<who>|each player|each opponent|each other side",
    "effect": "score <number>|score <number> for <party>|deduct <number> from <party>"
    "|collect <number> from <party>|pay <small> to <who>|pay <small> to the kitty"
    "|pay <number> modulo 5 to <who>'s tally"
    "|set tally to <number> modulo 50|add <small> to <who>'s tally|add <small> to kitty"
    "|move <cards> to the table|move <cards> to <who>'s pile|move <cards> aside|capture <cards>"
    "|move the first 1 (<cards>) to <who>'s hand|move the first 1 (<cards>) under the stock"
    "|add <number> modulo 5 to spoils|move <cards> to the hand|deal <small> to the table"
    "|draw <small>|deal 1 to the table|show <cards>|hide <cards>|give the turn to <who>",
    "effect+": "play again|turn up a card",
    "effects": "<effect>|<effect>|<effect>, then <effect>|if <condition>, end the deal"
    "|if <condition>, win the match",
    "verb": "captures|trails|is played|makes a sweep",
    "range": "|||for each player,|for each side,",
    "guard": "|if <condition>,|if <condition>,|unless <condition>,",
    "after": "when <subject> <verb>, <range> <guard> <effect>|when <subject> <verb>, <effects>",
    "moment": "at the opening|when hands are dealt|before each turn|at the end",
    "ties": "|even if tied",
    "event": "<moment>, <range> <guard> <effect>|<moment>, <effects>"
    "|<moment>, for each suit, if <place> holds 2 cards of that suit, <effect>"
    "|<moment>, for each player, for each opponent, collect <small> from that opponent"
    "|<moment>, for each rank, move the first 1 (cards of that rank in <place>) to <who>'s pile"
    "|before each turn, if the player cannot capture, <effect>"
    "|score <small> for each <class> <if>|score 2 for most <class> <ties>"
    "|score 1 for fewest <class>, then <class>|score 3 for the best <number> <ties>"
    "|score <number> <if>|score 2 for <class> <if>"
    "|score 2 for most <class>, then <class>, then cards <ties> <if>",
    "setting": "the table is a stack|the piles are stacks|Aces count 1 or 11|Tens count nothing"
    "|Twos count 2 or 9 when played|Kings count 5|the lowest score wins|game is 3 deals"
    "|a build may be part of a sum|a build binds only its last builder|Sevens are buried"
    "|a build is for a card in the rest of the hand|the pack has 2 of each Four"
    "|stars are a suit, written X|Joker is a card, written JK|Knight is a rank, written N"
    "|the pack has 2 of each card|the pack has no Fives|players 2, 3 or 4 in partnerships"
    "|deal (1 plus the round) each and <small> to the table|deal 3 each and 6 to the table, once"
    "|deal (3 minus the round) each|a build is for <cards>",
}
PREAMBLE = [
    "tally is a counter for each player",
    "spoils is a counter for each side",
    "kitty is a counter, kept between deals",
    "Aces count 5, Sevens -2, Kings 3 towards weight",
]
_DEPTH = 4
_RULES = 6


def _phrase(pick, kind, with_move, depth=0):
    choices = PHRASES[kind].split("|")
    if with_move and f"{kind}+" in PHRASES and pick([False, False, True]):
        choices = PHRASES[f"{kind}+"].split("|")
    if depth >= _DEPTH and kind in ("cards", "number", "condition"):
        choices = choices[:2]
    text = re.sub(
        r"<(\w+)>", lambda part: _phrase(pick, part[1], with_move, depth + 1), pick(choices)
    )
    return " ".join(text.split())


@cache
def _bundled(name):
    return load_rulebook(name)


def _borrowed(pick):
    """A rule of a bundled game, after the terms, counters and values that it needs."""
    donor = _bundled(pick(bundled_names()))
    rule = pick(donor.rules)
    names, words = set(), set()
    for part in p.parts(rule):
        if isinstance(part, p.CardsTerm | p.NumberTerm | p.ConditionTerm):
            names.add(part.name)
        elif isinstance(part, p.Counted | SetCounter | PayInto):
            names |= {each.origin.name for each in donor.counters if each.name == part.counter}
        elif isinstance(part, p.Tally | p.Its | p.Run):
            words.add(f"towards {part.table}")
        elif isinstance(part, p.Top):
            words.add("stack")
    needed = [
        origin.text
        for origin in donor.origins
        if origin.game != "prelude"
        and (origin.name in names or any(word in origin.text for word in words))
    ]
    return [*needed, rule.origin.text]


def _invented(pick):
    kind = pick(["play", "play", "play", "after", "after", "event", "event", "setting"])
    return [_phrase(pick, kind, with_move=kind in ("play", "after"))]


def load_variant(text):
    return load_rulebook("variant.rules", text=text)


@st.composite
def variants(draw):
    """The text of a sound rulebook. A rule that does not suit the game is passed over."""

    def pick(choices):
        return draw(st.sampled_from(choices))

    lines = [f"game Variant extends {pick(bundled_names())}", *PREAMBLE]
    for _ in range(_RULES):
        if source := pick([None, _invented, _invented, _invented, _invented, _borrowed, _borrowed]):
            trial = list(dict.fromkeys([*lines, *source(pick)]))
            with suppress(RulebookError):
                load_variant("\n".join(trial))
                lines = trial
    assume(lines[1:] != PREAMBLE)
    return "\n".join(lines) + "\n"
