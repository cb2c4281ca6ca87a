"""The words of every diagnostic: by its code, the cause and then the likely fix."""

_UTF8 = "Save it as plain text, in UTF-8."

ERRORS = {
    # Files
    "binary-file": ("this is not a text file", _UTF8),
    "bad-encoding": ("this character is not valid {encoding}", "Save the file again, in UTF-8."),
    "formatted-file": ("this is {what}, not plain text", _UTF8),
    "lost-character": (
        "a character was lost here when the file was saved",
        "If it was a suit symbol, write the card with letters, as 10D, or save in UTF-8.",
    ),
    "garbled-character": (
        "these characters were garbled when the file was saved",
        'They stand for "{meant}". Type that again, and save in UTF-8.',
    ),
    "unreadable-file": ("cannot read {file}: {reason}", ""),
    "file-too-large": ("this file is over the limit of 1 MB for a rulebook", ""),
    "too-many-faults": ("checking stopped after {limit} faults", "Mend these, then check again."),
    # The heading
    "unknown-game": (
        "there is no game called {name}",
        'Name a game from "fishbook list", or a file that ends in .rules.',
    ),
    "extends-cycle": (
        "this game extends itself: {cycle}",
        'One of them must stand alone, with no "extends".',
    ),
    "extends-too-deep": ("games extend one another past the limit of {limit} deep", ""),
    "no-game-line": (
        "a rulebook must start by naming its game",
        'Begin with "game TITLE", or for a variant "game TITLE extends GAME".',
    ),
    "not-a-game": (
        "these rules are common to other games, and cannot be played alone",
        'Use a game that extends them: "game TITLE extends ...".',
    ),
    "empty-line": ("{keyword} must be followed by {what}", ""),
    "said-twice": ("{what} is given twice", "Keep one of them."),
    "bad-summary": (
        '"explain" needs the names of some rules, and a sentence in quotes',
        'Write as in: explain counting, paying as "A run scores 1 for each card."',
    ),
    "not-suits": (
        "this law needs two or more suits of the pack",
        'Write as in "law the game treats clubs, hearts and spades alike".',
    ),
    "bad-lines": (
        "these are not line numbers",
        'Write them as in "lines 25-27, 31", each range from low to high.',
    ),
    "stray-citation": ("this citation belongs to no rule", 'Put it after a rule, or use "#".'),
    # Words
    "unknown-word": ("{word} is not a word of this rulebook", ""),
    "spelt-two-ways": (
        "this is spelt {defined} here, but {used} elsewhere",
        "Spell it the same in both places.",
    ),
    "unknown-card": (
        "{word} is not a card",
        "A card is a rank and a suit, as in ♦10, 10D or TD.",
    ),
    "misplaced-word": ("{word} does not fit here", ""),
    "doubtful-wording": (
        "this could be taken in more than one way",
        "Say which is meant.",
    ),
    "several-rules": ("this is more than one rule", "Give each a line of its own."),
    "runs-on": (
        "this goes on from the rule above, though it reads as a rule of its own",
        "Put a blank line between them, or give this one a name.",
    ),
    "meant-to-replace": (
        "this seems meant to replace the rule {name}",
        "To replace a rule, give the new one its name.",
    ),
    "cannot-be-said": ("the language cannot say this: {why}", 'Note it on a "leaves out" line.'),
    "unfinished": ("this line stops short", ""),
    "unmatched-bracket": ("this bracket has no partner", ""),
    "misplaced-line": ("this line does not belong {where}", ""),
    "bad-name": ("{word} cannot be a name", "{why}"),
    "rule-too-large": (
        "this rule is over the limit of {limit:,} {what}",
        "Say it more simply, or as several rules.",
    ),
    "number-too-large": ("this number is over the limit of {limit:,}", ""),
    # Variants and readings
    "same-name": (
        "two rules are called {name}",
        "Rename one, or delete the one that is not meant.",
    ),
    "unknown-rule": ("there is no rule called {name}", ""),
    "dropped-word": ("{word} has no meaning here", "Define it again, or drop this rule too."),
    "word-dropped-for-rule": (
        "this drops the meaning of a word, and not the rule that uses it",
        "Drop the rule by its name.",
    ),
    "bad-reading": (
        "a reading needs a name and a choice",
        'Write them as single words, as in "reading capture=fewest".',
    ),
    "unknown-reading": ("there is no reading called {name}", ""),
    "unknown-reading-choice": ("{choice} is not a choice of the reading {name}", ""),
    "too-many-readings": ("this game's readings are over the limit of {limit} choices", ""),
    # Players, pack and deal
    "missing-rule": ("this game does not say {what}", "Add a line such as {like}."),
    "bad-players": ("{why}", ""),
    "bad-code": ("{code_word} cannot stand for this {what}", "{why}"),
    "bad-pack": ("the pack would hold {count:,} cards", "A pack holds from 1 to {limit} cards."),
    "mixed-packs": ("{why}", ""),
    "too-many-wild": ("{count} cards are wild, over the limit of {limit}", ""),
    "no-refill": ("hands are dealt only once, so there is no refill", 'Leave out "once", or this.'),
    "not-in-pack": ("this card is not in the pack", ""),
    "card-still-named": (
        "this leaves out a card that the rule {name} names",
        "Drop or replace that rule.",
    ),
    "deal-too-large": (
        "with {players} players this deal needs {needed:,} cards, but the pack has {count}",
        "Deal fewer cards, or allow fewer players.",
    ),
    "empty-deal": ("with {players} players this deals {count:,} cards {where}", ""),
    "all-buried": ("too few cards are left unburied to make the table", "Bury fewer cards."),
    "out-of-range": ("{what} must be from {low:,} to {high:,}", ""),
    "not-fixed": (
        "these cards change during play, but this rule is settled before it",
        "Name ranks, suits or single cards.",
    ),
    # Phrases
    "wrong-kind": ("this is {found}, but {wanted} must stand here", ""),
    "no-context": ("{word} means nothing in this rule", "{why}"),
    "circular-term": ("{word} is defined by itself: {cycle}", "Define it in other words."),
    "never-both": ("no card is both {one} and {other}", 'To mean either, put "or" between them.'),
    "needs-brackets": (
        "{word} could apply at each step, or once to the result",
        'Put brackets round all that follows "of", or round the part that starts "the {how}".',
    ),
    "pick-brackets": (
        "{word} could apply to the second number, or to the one that is picked",
        'Put brackets round the second number, or round the whole "lesser of" or "greater of".',
    ),
    "not-rank-or-suit": (
        "a card's {name} is neither its rank nor its suit, and one of those must stand here",
        'Add a line such as "a card\'s rank is its {name}", or write "of its {name}".',
    ),
    "spelt-number": (
        "{word} is a rank, but it reads here as a number",
        'Write a number in digits, or one card as in "the Three of spades".',
    ),
    "run-together": (
        "two phrases run together here",
        'If {one} names the rule, put a colon after it. To mean either, put "or" between them.',
    ),
    "one-or-all": (
        "{word} could apply to one rank here, or to each",
        'For each, write "{each}". For one, write "{one}".',
    ),
    "bad-run-of-ranks": (
        '"through" must go from a lower rank to a higher one',
        'As in "Two through Nine". The ranks run {ranks}.',
    ),
    "not-a-stack": (
        "these cards have no top",
        "Only the table, one pile, the stock or a stacked place can be a stack.",
    ),
    "shared-counter": (
        "{word} is shared, so it belongs to no one seat",
        'Leave out the seat, or declare it "for each player".',
    ),
    # Moves, events and scores
    "how-many": (
        "this does not say how many are taken",
        'Put "one", "any" or "every" first, or a number.',
    ),
    "bad-groups": ("{why}", 'As in "takes one group that totals its value", or "any groups".'),
    "each-or-together": (
        "these cards could make the total together, or each alone",
        'For a sum, write "one group that totals", maybe with "if the cards taken hold 2 cards".\n'
        'For single cards, write "2 cards of its value", or "any card that makes 10 with it".',
    ),
    "out-of-reach": ("these cards are never {where}", ""),
    "all-or-any": (
        "this could mean all of these cards, or any of them",
        'For all of them, write as in "the Sevens", or join them with "and".\n'
        'For any, write "for each", or "if the pile holds".',
    ),
    "wrong-moment": ("{word} cannot happen at this moment", "{why}"),
    "each-build": (
        "a rule cannot go through each build",
        'Ask about builds with "there is a build where", or "the number of builds".',
    ),
    "needs-a-card": (
        "a call cannot build in this way, which needs a card from the hand",
        "A call may start a build, add to a build, or add to a loose card.",
    ),
    "not-at-once": (
        "this cannot happen all at once",
        "It also says {other}, which takes one step after another. Leave out one of the two.",
    ),
    "stray-otherwise": (
        'this "otherwise" has no "if" or "unless" to go with',
        'Write as in "at the end, if ..., score 2, otherwise score 1".',
    ),
    "nested-offer": (
        "a question about the moves on offer cannot hold another",
        "Ask the two side by side, each in brackets.",
    ),
    "too-many-calls": (
        "this game is over the limit of {limit} calls",
        "Let one call name a number, a rank or a suit in place of several.",
    ),
    "how-many-named": (
        "this does not say how many cards are named",
        'Write as in "a card in the hand", or "1 to 3 cards in the hand".',
    ),
    "asked-before-redeal": (
        "a deal cannot be thrown in by a game that asks a question before the opening",
        'Ask "at the opening" or later, or bury the cards that are not wanted.',
    ),
    "not-wild": ("these cards are not all wild", 'Add a line such as "Jokers are wild".'),
    "idle-wild": (
        "no rule says what these wild cards stand for",
        'Add an event with "let", as in "before each turn, let Jokers stand for the top card".\n'
        'For a choice of values, write instead as in "Jokers count 1, 5 or 10".',
    ),
    "tangled-payment": (
        "this amount changes while it is being paid",
        "Set another counter to the amount first, then pay that.",
    ),
    # Examples
    "no-start": (
        "this example does not say where it starts",
        'Add an indented line such as "hands 8C 2H / KH 4D", or a "deck".\n'
        'To score piles, add "hands - / -".',
    ),
    "late-start": (
        "this line sets up the example, but play has already begun",
        'Move it above the moves. To check something here, use "is" or "are".',
    ),
    "deck-and-position": (
        "an example starts from a deck or from a position, not both",
        'Delete one. To check what was dealt, use "is" or "are".',
    ),
    "card-twice": ("{card} is here {times}, but the pack has {copies}", ""),
    "card-not-placed": ("{card} is not in a hand, on the table or in a pile", ""),
    "wrong-count": ("this line needs {wanted}, but gives {found}", ""),
    "unknown-seat": ("there is no {what} {number}", "They are numbered from 0 to {last} here."),
    "bad-call": ("{why}", ""),
    "scoreless-rule": ("the rule {name} gives no points", ""),
}

DOUBTS = {
    "every-card": ("this {does} every card that fits, not just one", ""),
    "any-number": ('"any" lets a card take several of these at once, not just one', ""),
    "the-card": ('"the card" means every card in the pack', 'The card played is "it".'),
    "any-of-them": ("this is true with any one of these cards, not only with all", ""),
    "exact-count": ("this is true with exactly {number}, and false with more", ""),
    "every-one": ("this asks about all such cards together, not about any one", ""),
    "not-all": ('this means "are not all", so it is true even if some of them are', ""),
    "whole-set": ("this scores once, and only for a pile that has all {count} of these cards", ""),
    "every-copy": ("{what} every copy of the card, and the pack has more than one", ""),
    "and-for-or": ('"and" means "or" here: this {what}', ""),
    "no-place": ("no place is named, so this {what}", ""),
    "place-comes-later": (
        "this looks through the whole pack, and only then keeps those in the place named",
        "",
    ),
    "first-by-rank": ("these are the lowest by rank, not the next to be drawn", ""),
    "place-for-the-list": ('"{place}" is said of the whole list, even of "{first}"', ""),
    "counts-itself": ("the {place} here includes the card played", ""),
    "it-is-played": ('"it" is the card played here', ""),
    "whole-suit": ("this is every card of that suit", ""),
    "only-on-top": ("this only adds to a capture that some other rule allows", ""),
    "no-such-capture": ("this only forbids, and no rule allows the capture that it leaves", ""),
    "range-unused": ("this counts the cards of every {word} together, each time", ""),
    "own-pile-only": ('"for each" looks only in the side\'s own pile, so this is always 0', ""),
    "stock-unshown": ("this shows nothing, since cards in the stock are passed over", ""),
    "opponent-unused": ("this {what}", 'In such a range, the opponent is "that opponent".'),
    "dealer-only": ("this {what}", "At this moment, the player is the dealer."),
    "they-score": ("this gives the points to {whom}, not to the player", ""),
    "taken-together": ("this {what}, not each seat's in turn", ""),
    "first-seat-only": (
        "this asks only about the first seat of each side, never about its partner",
        'A "score" rule is worked out once for each side.',
    ),
    "shared-tally": ("there is one such counter for all, so every side's moves add to it", ""),
    "seat-by-seat": (
        "this goes seat by seat, so a later seat finds a {what} that this rule has changed",
        "",
    ),
    "before-scoring": ('this comes before the "score" rules, so the score lacks their points', ""),
    "which-score": ("this is the score in this deal alone, without earlier deals", ""),
    "hand-when-scoring": ("this looks at the hand when play is over, and by then it is empty", ""),
    "which-card": ('"it" is the card played, not {cards}', ""),
    "could-have": ("this is asked after the move, of the cards that are left", ""),
    "already-moved": ("this is asked after the move, and by then {what}", ""),
    "score-so-far": ("this changes only the points made before it, not those scored later", ""),
    "own-pile": ("this is the pile of cards that the player has captured", ""),
    "if-then": ('this condition goes with the points alone, not with what follows "then"', ""),
    "otherwise-any": ('this "otherwise" runs when any of the conditions fails', ""),
    "late-stock": ("this is tested only when hands are dealt, not when a card is drawn", ""),
    "table-cleared": ("the rule {name} has cleared the table before this", ""),
    "no-value-named": ("this is always 0 here: only a build or a call names a value", ""),
    "otherwise-nothing": ("when the condition fails, this makes {what} 0", ""),
    "lead-so-far": ('this asks who is ahead before the later "score" rules have counted', ""),
    "round-when-scoring": ("this is tested once, when play is over, not as cards are won", ""),
    "only-adds": (
        "this only adds a choice: the rule {name} still allows all that it did",
        "",
    ),
    "exception-leaks": ("the exception is only for this rule: {name} {what}", ""),
    "idle-table": ("no rule uses this table of values: {name} goes by {word}", ""),
    "left-behind": ("the rule {name} does not change with this, and scores as before", ""),
    "name-taken": ("this has the name of the score {name}, which it replaces", ""),
    "scored-twice": ("this scores on top of the rule {name}", ""),
    "no-value": ("{what}", ""),
    "higher-by-value": ("this goes by value, and there is none for {cards}", ""),
    "value-or-points": ("this changes what the cards count in capturing, and gives no points", ""),
    "cards-restored": ("this also brings back the {cards}", ""),
}
"""Each says what a sentence means now, where a reader could take it otherwise."""

WARNINGS = {
    "shadowed-rule": ("this rule has no effect", ""),
    "repeated-rule": (
        "this rule repeats another, so both take effect",
        "To replace a rule, give the new one its name.",
    ),
    "never-captured": (
        "no rule can capture {cards}",
        'Give them a value that some card can take, or add a "takes" rule.',
    ),
    "never-called": (
        "no rule lets a player make this call",
        'Add "the player may call {name}", or an event with "ask the player to call {name}".',
    ),
    "unreachable-target": ("no side can reach {target:,}", "{why}"),
    "near-name": (
        "this adds a rule, but its name is very like {name}",
        "To replace that rule, spell the name the same. Otherwise choose a clearer one.",
    ),
    "unearned-score": (
        "every side scores this, whatever it has taken",
        'A rule is replaced whole, so say again what the points are "for".',
    ),
    "no-table": (
        "this deals no cards to the table",
        'Add as in "and 4 to the table", or "and 0 to the table" if that is meant.',
    ),
    "after-the-move": ("this looks at the table as it is after the move", ""),
    "replaces-rule": (
        "this replaces the rule {name}, though it has another name",
        "Give it that name, so that a reader can see it.",
    ),
    "which-opponent": (
        "with more than two players, this means just the next player",
        'Say who is meant, or add "players 2".',
    ),
    "none-in-pack": ("the pack has no {cards}", ""),
    "empty-reading": (
        "this choice changes nothing",
        "Indent the rules that belong to it. Only the first choice is usually empty.",
    ),
    "empty-example": (
        "this example checks nothing",
        'Add an indented line such as "play 8C takes 3D 5S", or "scores are 1, 0".',
    ),
    **DOUBTS,
}
