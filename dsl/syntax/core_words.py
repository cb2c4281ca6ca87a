"""The keywords that outrank a rulebook's own names. This list must never grow.

Any other keyword gives way to a name, so that adding one breaks no rulebook that used the word.
"""

CORE = frozenset((
    "'s", "(", ")", ",", "add", "also takes", "and", "any", "aside", "at end", "at least",
    "at most", "at opening", "be played", "before each turn", "best", "best by",
    "bound to that build", "build", "build binds only its last builder", "build is for",
    "build may be part of sum", "builds", "can capture", "cannot capture", "capture", "captures",
    "card", "closing score", "collect", "count", "deal", "deal again", "dealer", "deals", "deduct",
    "divided by", "draw", "each", "empty", "end deal", "even if tied", "every", "except", "fewest",
    "first", "for", "for each", "from", "game is", "give turn to", "greatest", "group", "hand",
    "hands", "hide", "highest", "holds", "if", "in", "in partnerships", "instead", "is",
    "is buried", "is card", "is counter", "is played", "is rank", "is suit", "it", "its",
    "kept between deals", "last taker", "law", "leader", "least", "left", "less than", "loose",
    "lowest", "lowest score wins", "makes", "match score", "may add to build", "may lower build",
    "may lower loose card", "may not", "may raise build", "may start build", "may trail", "means",
    "minus", "modulo", "more than", "most", "move", "must capture if it can",
    "must choose capture with", "next player", "no", "not", "nothing", "number of", "of", "of each",
    "on", "once", "or", "or if", "other side", "otherwise", "pack has", "partner", "pay", "pile",
    "piles", "piles is stack", "play again", "playable for", "played", "player", "player has",
    "players", "plus", "previous card", "previous player", "rank", "round", "run of", "score",
    "set", "set aside", "show", "side", "single", "stock", "suit", "sum by", "table",
    "table is stack", "taken", "takes", "that build", "that build 's value", "that makes",
    "that opponent", "that rank", "that suit", "that totals", "their pips", "then", "there is",
    "through", "times", "to", "top of", "total", "towards", "trail", "trails", "turn up card",
    "turned", "under stock", "unless", "usually", "value named", "when", "when hands is dealt",
    "when played", "where", "win match", "with any groups", "with it", "worth", "written",
))  # fmt: skip
