"""The wordings from which random rulebooks are made.

<x> is any phrase of the kind x. A kind with a "+" may also use the move, where there is one, and
one with a "!" what a call names. ";" parts the rules of a group, in which CALL is always one call.
"""

PLAIN = {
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

_MORE = {
    "who": "the champion|the suspect|the line|the winner|(the player after the champion)",
    "party": "each partner|each other player",
    "place": "the market|the widow|the vault|<who>'s vault|the chest|the marks|the mission"
    "|each opponent's pile|(the top of the market)|(the bottom of the widow)"
    "|(the top 2 cards of the stock)|(the top of each opponent's pile)",
    "cards": "(cards of the same rank as <place>)|(<place> if <condition>, otherwise <place>)"
    "|(the streak of <class> on top of the market)|(Jokers in <place>)"
    "|(the round-the-corner run of value from <small> in (<place>))",
    "cards!": "the cards named|the cards named|(cards of the rank named in <place>)"
    "|(cards of the suit named in <place>)",
    "number": "the guess|the prizes|<who>'s debts|the deal number"
    "|(the number of times <who> has called <call>)|(the lesser of <number> and <number>)"
    "|(the greater of <number> and <small>)|(2 to the power of <small>)|((<number>) past 2)"
    "|(<number>, doubled if <condition>)|(the sum by player in turn of <number>)",
    "number!": "the number named",
    "condition": "<who> has called <call>|the player has not called <call>|<who> is nobody"
    "|<place> holds all of <class>|<place> divide into groups that total 5"
    "|the player has or shares most <class>|the player has the lowest <number>"
    "|<small> is in the prizes|no winner has been declared|the player has played this turn"
    "|there is a move where it captures|there is no move where it is red",
    "condition+": "it is the first move of the deal|it is not the first move of the round"
    "|the number of cards played is 2|it builds",
    "call": "stop|bid|trump|wish|give|swap|point|foretell|peek|stack",
    "several": "a play of 2 cards|a play of 1 or 2 cards|a play of 2 or 3 cards of one rank"
    "|a play of 2 <class>",
    "joining": "||with any groups|with every group|using the top of each opponent's pile"
    "|with any groups, using the market|with any groups, joining any builds of that value"
    "|with every group, joining any builds of that value",
    "way": "start a build|start a build|raise a build|add to a build|be lowered by a build"
    "|raise a loose card|be lowered by a loose card|add to a loose card|be a build by itself",
    "play": "<several> takes <groups> its value <instead> <if>|<several> may trail <if>"
    "|<several> takes one card of its rank|<subject> may <way> <joining> <if>"
    "|a card may start a build; a card may <way> <joining>|<subject> is played face down <if>"
    "|<subject> also takes <few> <class> on the table|<subject> also takes any <class> in <place>"
    "|for each opponent, <subject> also takes 1 card in that opponent's pile"
    "|<subject> also takes a chosen run of value from its value plus 1 in (loose cards)"
    "|<subject> takes one card of its rank in <place>|<subject> takes the top of the market"
    "|<subject> must make a move where <condition> if it can"
    "|the player must make a move where <condition> if it can"
    "|<subject> may not trail if it can capture"
    "|<subject> must choose the capture with the <extreme> <number>"
    " among those with the same <number>"
    "|a card may start a build; a build does not bind its player if <condition>",
    "heap": "the market|the widow|the vault|<who>'s vault|the chest|the table|<who>'s pile",
    "order": "|||in reverse order|as they lie",
    "asking": "<call>|<call> or <call>|<call> or <call> at once|<call> at once",
    "effect": "move <cards> to <heap> <order>|move <cards> under the market <order>"
    "|deal <small> to <heap>|deal 1 to <party>|set the champion to <who>|set the suspect to <who>"
    "|set the last taker to <who>|clear the champion|set the marks to <cards>"
    "|add <cards> to the mission|remove <cards> from the marks|clear the marks"
    "|set the guess to <number> modulo 9|add <small> to the prizes|remove the first of the prizes"
    "|remove <small> from the prizes|add <small> to <who>'s debts|set the debts to <small>"
    "|add <who> to the line|remove the first of the line|show <cards> to <party>"
    "|show <cards> even in the stock|hide <cards> even in the stock|let <cards> count <number>"
    "|let the Jokers stand for <cards>|let the Jokers count <small>"
    "|let <cards> be themselves again|make <who> miss a turn|reverse the order of play"
    "|multiply the score by <small>|give the deal to <who>|ask <party> to call <asking>"
    "|ask <party> to call <asking>",
    "result": "win the deal|lose the deal|declare the deal drawn|lose the match|end the match"
    "|end the deal without scoring",
    "effects": "if <condition>, <result>|if <condition>, <effect> otherwise <effect>"
    "|if <condition>, <effect> otherwise if <condition>, <effect> otherwise <result>"
    "|while the number of cards in the market is less than 2 and the stock is not empty,"
    " deal 1 to the market",
    "range": "for each player in turn,|for each player, all at once,|for each side, all at once,",
    "moment": "before the deal|before hands are dealt|after each turn|after scoring",
    "ties": "shared if tied|if tied 1 each",
    "event": "score 2 for the lowest <number> <ties>|score 1 for each <class> past 2"
    "|score <number>, all at once",
    "setting": "each player keeps a separate pile|the dealer plays first|refill with 1 each"
    "|captures and builds keep their order|players 1, 2 or 3|players 6 in 2 teams"
    "|players 2 or 3; the players form 1 team|players 3; the teams are seat 0 against seats 1 and 2"
    "|players 2 or 3; with 3 players the pack has no Twos|game is 7, won at once"
    "|game is 9, won at once unless <condition>|the target is (<number> plus 9)"
    "|deal 2 each and 4 to the table, counting cards already there|Twos are wild"
    "|a card may start a build; a build may be part of a sum if <about>",
    "offer": "the player may call CALL once a deal <if>|the player may call CALL 2 times a deal"
    "|the player may call CALL once a deal instead of playing a card <if>"
    "|the player may call CALL instead of playing a card, even with an empty hand"
    " if the player has not called CALL"
    "|<moment>, ask <party> to call CALL|<moment>, ask each player to call CALL or <call> at once"
    "|when <subject> <verb>, ask <party> to call CALL or <call>",
    "calling": "<offer>; when the player calls CALL, <effects>"
    "|<offer>; when the player calls CALL, <range> <guard> <effect>"
    "|<offer>; the player may not call CALL if <condition>; when the player calls CALL, <effect>",
}
WITH_PARTS = PLAIN | {
    kind: "|".join(filter(None, [PLAIN.get(kind), more])) for kind, more in _MORE.items()
}
"""The same, with calls, variables, places, wild cards, sides and the rest."""

DECLARATIONS = {
    "stop": "stop is a call",
    "bid": "bid is a call that names a number from 1 to 3",
    "trump": "trump is a call that names a suit",
    "wish": "wish is a call that names a rank",
    "give(?! the)": "give is a call that names one card in the hand",
    "swap": "swap is a secret call that names 1 to 2 cards in the hand",
    "point": "point is a call that names one card on the table",
    "foretell": "foretell is a secret call that names a number from 0 to 2",
    "peek": "peek is a call made even when there is no choice",
    "stack": "stack is a call that names a build; a call may start a build with any groups",
    "champion": "the champion is a seat, kept between deals",
    "suspect": "the suspect is a secret seat for each side",
    "line": "the line is a queue of seats, kept between deals",
    "prizes": "the prizes are a queue of numbers, kept between deals",
    "debts": "the debts are a queue of numbers for each player, kept between deals",
    "guess": "the guess is a secret counter for each player",
    "marks": "the marks are a list of cards, kept between deals",
    "mission": "the mission is a secret list of cards for each player",
    "market": "the market is a stacked place; at the opening, deal 2 to the market",
    "widow": "the widow is a secret stacked place; before the deal, deal 2 to the widow",
    "vault": "the vault is a secret place for each player",
    "chest": "the chest is a place for each side",
    "(Jokers|let)": "Joker is a card, written JK; the pack has 2 of each Joker",
    "let": "Jokers are wild",
    "top of [^)]*pile": "the piles are stacks",
    "top of the table": "the table is a stack",
}
"""What a rule with such words needs. A game declares no more, so that each part is tried alone."""
