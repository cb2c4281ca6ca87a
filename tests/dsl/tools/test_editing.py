"""The answers that an editor gets."""

from pathlib import Path

import pytest
from made_up import MADE_UP
from recipes import RECIPES

from fishbook.dsl.load import load_rulebook
from fishbook.dsl.syntax import STANDARD, key_of, split_words
from fishbook.dsl.tools.editing import Buffer
from fishbook.dsl.tools.formatting import format_text
from fishbook.harness.search import changes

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


SAMPLES = {name: Path(file).read_text(encoding="utf-8") for name, file in MADE_UP.items()} | RECIPES
each_sample = pytest.mark.parametrize("text", SAMPLES.values(), ids=SAMPLES)


@pytest.mark.slow
@each_sample
def test_every_name_of_a_rulebooks_own_is_completed_and_has_a_definition(text):
    page, book = Buffer("mine.rules", text), load_rulebook("mine.rules", text=text)
    own_cards = {face.text for face in book.pack if face.name or face.suit is None}
    uses = {
        (token.kind, key): token
        for token in page.tokens()
        if not token.defining and (key := key_of(split_words(token.text))) not in STANDARD
        if token.kind in ("term", "counter", "call", "scale", "suit") or token.text in own_cards
        if key != ("value",)
    }
    for (kind, key), token in uses.items():
        place = token.span.line, token.span.column
        assert key[0].upper() in page.definition(*place).text.upper(), token
        if "written" not in text.split("\n")[token.span.line - 1]:
            offered = {(s.kind, key_of(split_words(s.text))) for s in page.next_words(*place)}
            assert (kind, key) in offered, token


def test_a_call_and_a_counter_of_one_name_are_told_apart():
    lines = ["game Mine extends Scopa", "bid is a call", "the bid is a counter"]
    page = Buffer("mine.rules", "\n".join([*lines, "when the player calls bid, add 1 to the bid"]))
    assert [page.definition(4, column).text for column in (24, 42)] == lines[1:]


@pytest.mark.slow
@each_sample
def test_fmt_restores_a_sample_that_is_typed_carelessly(text):
    assert format_text(text) == text
    careless = (
        text.replace(", ", " ,  ").replace("the player", "The  Player").replace("\n\n", "\n\n\n")
    )
    books = [load_rulebook("mine.rules", text=each) for each in (text, format_text(careless))]
    assert list(changes(*books)) == []
    assert [o.text for o in books[1].origins] == [o.text for o in books[0].origins]
