"""The answers that an editor gets."""

import pytest

from fishbook.dsl.tools.editing import Buffer

TEXT = """\
game Mine extends Scopa
the pot is a counter  # shared
scopa: when a King makes a sweep,
  add 2 to the pot  > line 3
drop coins
example one
  hands 7♦ / -
  scopa scores 0, 0
"""


def test_tokens_have_kinds_and_exact_places():
    tokens, lines = Buffer("mine.rules", TEXT).tokens(), TEXT.split("\n")
    for token in tokens:
        assert (
            lines[token.span.line - 1][token.span.column - 1 : token.span.end_column - 1]
            == token.text
        )
    assert [(token.text, token.kind) for token in tokens if token.kind != "keyword"] == [
        ("Mine", "game"), ("Scopa", "game"), ("pot", "counter"), ("# shared", "comment"),
        ("scopa", "rule"), ("King", "rank"), ("sweep", "term"), ("2", "number"), ("pot", "counter"),
        ("> line 3", "citation"), ("coins", "rule"), ("one", "text"), ("7♦", "card"),
        ("scopa", "rule"), ("0", "number"), ("0", "number"),
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("typed", "offered", "withheld"),
    [
        ("a Jack ta", "takes", "score"),
        ("a Jack may not ", "trail", "takes"),
        ("score 1 for the best ", "prime", "takes"),
        ("drop ", "settebello", "takes"),
        ("reading capture=", "fewest", "any-suits"),
        ("example one\n  ", "hands", "at the end"),
    ],
)
def test_the_words_that_may_come_next(typed, offered, withheld):
    lines = f"game Mine extends Scopa\n{typed}".split("\n")
    found = Buffer("mine.rules", "\n".join(lines)).next_words(len(lines), len(lines[-1]) + 1)
    assert offered in [each.text for each in found]
    assert withheld not in [each.text for each in found]


@pytest.mark.parametrize(
    ("line", "column", "game", "start"),
    [
        (1, 20, "Scopa", "game Scopa"),
        (3, 2, "Scopa", "scopa: when a card"),
        (3, 30, "the prelude", "a sweep means"),
        (4, 17, "Mine", "the pot is a counter"),
        (5, 7, "Scopa", "coins: score"),
        (8, 4, "Mine", "scopa: when a King"),
    ],
)
def test_where_a_name_is_defined(line, column, game, start):
    found = Buffer("mine.rules", TEXT).definition(line, column)
    assert (found.game, found.text[: len(start)]) == (game, start)
