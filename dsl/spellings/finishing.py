"""Plain words to a rule that reads well: no idle brackets, and articles and plurals that agree."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from fishbook.dsl.english import plural
from fishbook.dsl.spellings.matching import CLOSE, OPEN
from fishbook.dsl.spellings.plain import is_personal
from fishbook.dsl.spellings.sentence import Piece, is_own
from fishbook.dsl.syntax import (
    ARTICLES,
    STANDARD,
    Node,
    Statement,
    Vocabulary,
    declared,
    split_words,
    try_reading,
)

_IDLE = (("1", "times"), (",", "if", "it", "is", "a", "card"))
_BEFORE_ONE = ("a", "each", "every", "one", "1")
_BEFORE_SEVERAL = ("no", "most", "fewest", "any")
_NOUNS = {
    **{key[0]: name.text.removesuffix("s") for key, name in STANDARD.items()},
    **{noun: noun for noun in ("card", "court", "numeral")},
}
_BETWEEN_NOUNS = ("red", "black", "or", ",", OPEN, "(")
_PAYING = ("score", "deduct", "pay", "collect")
_BEFORE_AN_EFFECT = (",", "then", "otherwise", "$otherwise")
_BANNED = {
    "capture": "and it captures", "trail": "and it trails", "build": "and it builds", "be": "",
}  # fmt: skip
_FLAT = ("kind", "list", "both", "either")
_BEFORE_THE_MOVE = {"$so_far": "except the cards taken except it", "$with_it": "or it"}


def finished(
    statement: Statement,
    label: str | None,
    pieces: Sequence[Piece],
    vocabulary: Vocabulary,
    own: Vocabulary,
) -> Statement | None:
    """The statement in these words, if they can be read. `own` has the rulebook's names alone."""
    words = _agreeing(_parted(_in_every_case(_joined(_as_before(_yielding(pieces))))), own)
    if any(piece.text == "$once" for piece in words):
        words = _filled(words, {"$once": "", "$everyone": ", for the dealer"})
    for blank in [piece for piece in words if piece.text == "$everyone"]:
        at = words.index(blank)
        rest = words[:at] + words[at + 1 :]
        tree = _tree(_said(statement, label, rest), vocabulary)
        is_held = any(piece.text in ("hand", "draw") for piece in words)
        is_held |= bool(tree and any(map(_asks_which_seat, tree.walk())))
        each = f", for each {'player' if is_held else 'side'}" if tree and is_personal(tree) else ""
        words = [*rest[:at], *(blank._replace(text=word) for word in each.split()), *rest[at:]]
    tree = _tree(_said(statement, label, words), vocabulary)
    if tree is None:
        return None
    shape, at = _shape(tree), 0
    while at < len(words):
        if words[at].text == OPEN:
            close = _closing(words, at)
            bare = words[:at] + words[at + 1 : close] + words[close + 1 :]
            other = _tree(_said(statement, label, bare), vocabulary)
            if other and _shape(other) == shape:
                words, tree = bare, other
                continue
        at += 1
    said = _said(statement, label, words)
    tree = _tree(said, vocabulary)
    return None if tree is None or _is_caught(tree, words, own) else said


def signed(pieces: Sequence[Piece], lowest_wins: bool) -> list[Piece]:
    """With a minus for each `$penalty` that is scored, and each `$likewise` after a loss."""
    words: list[Piece] = []
    for piece in pieces:
        texts = [each.text for each in words if each.text != OPEN]
        if piece.text == "$penalty":
            verbs = [text for text in texts if text in _PAYING]
            is_minus = verbs[-1:] == ["score"] and not lowest_wins
        elif piece.text == "$likewise":
            paid = [(verb, n) for verb, n in pairwise(texts) if verb in _PAYING and n != "is"]
            is_minus = any(verb == "deduct" or n.startswith("-") for verb, n in paid[-1:])
        else:
            is_doubled = piece.text.startswith("-") and texts[-1:] == ["-"]
            words[len(words) - is_doubled :] = [piece]
            continue
        if is_minus and texts[-1] != "-":
            words.append(piece._replace(text="-"))
    return words


def _filled(pieces: Sequence[Piece], blanks: dict[str, str]) -> list[Piece]:
    return [
        piece._replace(text=word)
        for piece in pieces
        for word in (blanks[piece.text].split() if piece.text in blanks else [piece.text])
    ]


def _yielding(pieces: Sequence[Piece]) -> Sequence[Piece]:
    """A ban that holds `$unless_forced` is a duty to make some other move, if there is one."""
    if pieces[0].text != "$unless_forced":
        return pieces

    def made(text: str) -> list[Piece]:
        return [pieces[0]._replace(text=word) for word in text.split()]

    clauses: list[list[Piece]] = [[]]
    depth = 0
    for before, piece in pairwise(pieces):
        depth += (piece.text in (OPEN, "(")) - (piece.text in (CLOSE, ")"))
        if not depth and piece.text.lower() in ("if", "unless") and before.text != "or":
            clauses.append([])
        clauses[-1].append(piece)
    ban, *provisos = [each[:-1] if each[-1].text == "," else each for each in clauses]
    may = max(at for at, piece in enumerate(ban) if piece.text == "may")
    tests = [*made("it is"), *ban[:may], *made(_BANNED[ban[may + 2].text])]
    for word, *case in provisos:
        start, end = (OPEN, CLOSE) if word.text.lower() == "if" else ("( 1 if", ") is 0")
        tests += [*made(f"and {start}"), *case, *made(end)]
    return [*made("the player must make a move where ( 1 if"), *tests, *made(") is 0 if it can")]


def _as_before(pieces: Sequence[Piece]) -> list[Piece]:
    """An event runs after its move, so "yet" and "your first turn" must look past that move."""
    texts = [piece.text for piece in pieces]
    is_after = texts[0].lower() == "when" and texts[1] != "hands" and "calls" not in texts
    return _filled(pieces, _BEFORE_THE_MOVE if is_after else dict.fromkeys(_BEFORE_THE_MOVE, ""))


def _in_every_case(words: list[Piece]) -> list[Piece]:
    """The provisos before `$case` are said again after "otherwise"."""
    texts = [piece.text for piece in words]
    if "$case" in texts:
        case = texts.index("$case")
        first = next((at for at in range(case) if texts[at] in ("if", "unless")), case)
        if first < case and "$otherwise" in texts:
            after = texts.index("$otherwise") + 1
            comma = words[case]._replace(text=",")
            words = [*words[:after], *words[first:case], comma, *words[after:]]
    return _filled(words, {"$case": "", "$otherwise": "otherwise"})


def _asks_which_seat(node: Node) -> bool:
    """As "if the player is the dealer" does, which no side can answer."""
    seats = {child.words for child in node.children if child.kind == "seat"}
    return node.kind == "is" and "player" in seats and bool(seats - {"player", "winner"})


def _tree(statement: Statement, vocabulary: Vocabulary) -> Node | None:
    return try_reading(statement, vocabulary, declared(statement))


def _is_caught(tree: Node, words: list[Piece], vocabulary: Vocabulary) -> bool:
    """Whether a word that a table supplied is taken for one of the rulebook's own names."""
    written = {word.stem for piece in words if not piece.made for word in split_words(piece.text)}
    keys = [node.value for node in tree.walk() if node.kind in ("NAME", "SEAT_NAME")]
    names = [vocabulary.names[key] for key in keys if key in vocabulary.names]
    return any(is_own(name) and not written.issuperset(name.key) for name in names)


def _closing(words: list[Piece], at: int) -> int:
    depth = 0
    for index, piece in enumerate(words[at:], at):
        depth += (piece.text == OPEN) - (piece.text == CLOSE)
        if not depth:
            return index
    raise AssertionError


def _shape(node: Node) -> object:
    """A tree without its brackets and places."""
    if node.kind == "brackets":
        return _shape(node.children[0])
    return node.kind, node.value, [_shape(child) for child in _flattened(node)]


def _flattened(node: Node) -> list[Node]:
    parts = []
    for child in node.children:
        while child.kind == "brackets":
            child = child.children[0]
        parts += _flattened(child) if child.kind == node.kind in _FLAT else [child]
    return parts


def _joined(pieces: Sequence[Piece]) -> list[Piece]:
    words: list[Piece] = []
    for piece in pieces:
        if piece.text == "$also":  # extra points are "also" scored
            verbs = [at for at, each in enumerate(words) if each.text in ("score", "deduct")]
            if verbs and (not verbs[-1] or words[verbs[-1] - 1].text in _BEFORE_AN_EFFECT):
                words.insert(verbs[-1], piece._replace(text="also"))
            continue
        if words and words[-1].text == "-":
            piece = piece._replace(text="-" + piece.text, start=words.pop().start, made=True)
        words.append(piece)
        for idle in _IDLE:
            if tuple(each.text for each in words[-len(idle) :]) == idle:
                is_alone = piece is pieces[-1] or len(idle) == 2 or _follows(pieces, piece) == ","
                del words[len(words) - len(idle) * is_alone :]
    return words


def _parted(pieces: list[Piece]) -> list[Piece]:
    """With a comma before a second "if" or "unless"."""
    words: list[Piece] = []
    depth = provisos = 0
    for piece in pieces:
        depth += (piece.text in (OPEN, "(")) - (piece.text in (CLOSE, ")"))
        opens = words and words[-1].text not in ("or", "doubled", "otherwise")
        if opens and not depth and piece.text in ("if", "unless"):
            if provisos and not words[-1].text.endswith(","):
                words.append(piece._replace(text=","))
            provisos += 1
        words.append(piece)
    return words


def _follows(pieces: Sequence[Piece], piece: Piece) -> str:
    return next(pieces[at + 1].text for at, each in enumerate(pieces) if each is piece)


def _agreeing(words: list[Piece], own: Vocabulary) -> list[Piece]:
    """Each noun in the number that the table's word before it asks for."""
    names = [name for name in own.names.values() if name.sort in ("rank", "card")]
    nouns = {name.key[0]: name.text for name in names if len(name.key) == 1} | _NOUNS
    several: bool | None = True if any(p.text == "count" and p.made for p in words) else None
    for at, piece in enumerate(words):
        text, before = piece.text.lower(), words[at - 1].text if at else ""
        stems = [word.stem for word in split_words(text)]
        after = "".join(each.text.lower() for each in words[at + 1 : at + 2])
        noun = nouns.get(stems[0]) if len(stems) == 1 else None
        if noun and not (noun.lower() in ("court", "numeral") and after.startswith("card")):
            is_plural = text.endswith("s") or before.lower() == "of" if several is None else several
            if several is not None or noun[0].isupper():
                words[at] = piece._replace(text=plural(noun) if is_plural else noun)
        elif piece.made and text in (*_BEFORE_ONE, *_BEFORE_SEVERAL):
            several = text in _BEFORE_SEVERAL
        elif text == "the" and before == "of" and words[at - 2].text == "all":
            several = True
        elif (text == "of" and before == "number") or (text.isdigit() and before != "worth"):
            several = text != "1"
        elif text not in _BETWEEN_NOUNS or (text == "," and after not in nouns):
            several = None
    for at, piece in enumerate(words[:-1]):
        word = next((each.text for each in words[at + 1 :] if each.text not in (OPEN, "(")), "")
        if piece.text == "a" and re.match("(?i)ace|eight|other|opponent|empty", word):
            words[at] = piece._replace(text="an")
        elif piece.text == "is" and words[at - 1].text == "taken" and words[at - 4].text != "of":
            words[at] = piece._replace(text="are")
        elif piece.text == "holds" and words[at - 1].text == "taken":
            words[at] = piece._replace(text="hold")
    return [
        piece
        for piece, after in zip(words, [*words[1:], None], strict=True)
        if not (piece.text in ARTICLES and after and after.text in ARTICLES)
    ]


def _said(statement: Statement, label: str | None, words: Sequence[Piece]) -> Statement:
    text = ""
    places: list[tuple[int, int]] = []
    for piece in words:
        word = piece.text.replace(OPEN, "(").replace(CLOSE, ")")
        if text and not (word in (",", ")", "'s") or text.endswith("(")):
            word = f" {word}"
        text += word
        places += [(piece.start, piece.end)] * len(word)
    return statement.respelt(text, tuple(places), label)


def dropping(statement: Statement, pieces: Sequence[Piece]) -> Statement:
    """The line that drops the rules which these words name."""
    said = _said(statement, None, pieces)
    return statement.respelt(said.text, said.places, None, "drop")
