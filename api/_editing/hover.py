"""What is said of the word under the pointer."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from fishbook._editing.phrasebook import PHRASES, STEPS
from fishbook._editing.text import Text
from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import RulebookError, Spot, TooManyFaults
from fishbook.dsl.english import listed
from fishbook.dsl.model.parts import PLAYING_VALUE, VALUE
from fishbook.dsl.resolve import ResolvedGame
from fishbook.dsl.span import Span
from fishbook.dsl.syntax import Statement, key_of, split_words
from fishbook.dsl.tools.editing import Buffer, Definition, Token
from fishbook.dsl.tools.explain import describe_values, said_back, sentence


class Remark(NamedTuple):
    """A paragraph, or with `quoted`, a line of a rulebook."""

    text: str
    quoted: bool = False


def hover(text: Text, line: int, column: int) -> tuple[Span, list[Remark]] | None:
    """The word at this place, and what there is to say of it."""
    page = text.page
    tokens = page.tokens(line, line)
    here = (t for t in tokens if t.span.line == line and t.span.column <= column)
    token = next((each for each in here if column < each.span.end_column), None)
    if token is None or token.kind in ("comment", "citation", "text", "number"):
        return None
    statement = next(s for s in page.statements() if any(n.number == line for n in s.lines))
    remarks: list[Remark] = []
    found = None
    if token.kind == "keyword":
        remarks += _phrase(statement, token)
    elif found := page.definition(line, column):
        remarks += _definition(found, token)
    with suppress(RulebookError, TooManyFaults):
        checked = text.checked
        if checked.layers and checked.layers.sources[1:]:
            game = checked.game(_readings(page, statement, checked))
            if token.kind in ("card", "rank"):
                remarks += _values(game, page, token)
            elif token.defining or not remarks:
                remarks += _meaning(game, statement.whole)
            elif found and token.kind in ("counter", "call"):
                remarks += _meaning(game, found.spot)
    return (token.span, remarks) if remarks else None


def _definition(found: Definition, token: Token) -> Iterator[Remark]:
    if token.defining and token.kind != "reading":
        yield Remark(f"Replaces this rule of {found.game}:")
    elif token.kind != "game":
        yield Remark(f"From {found.game}:")
    yield Remark(found.text + (f"  > {found.citation}" if found.citation else ""), quoted=True)


def _phrase(statement: Statement, token: Token) -> list[Remark]:
    """The longest phrase of the language that the word is part of."""
    words, span = split_words(statement.body), token.span
    places = (statement.at(w.start - statement.offset, w.end - statement.offset) for w in words)
    starts = [(place.span.line, place.span.column) for place in places]
    if (span.line, span.column) not in starts:
        return []
    index, stems = starts.index((span.line, span.column)), key_of(words)
    book = STEPS if statement.kind == "step" else PHRASES
    for phrase in sorted(book, key=lambda phrase: -len(split_words(phrase))):
        key = key_of(split_words(phrase))
        firsts = range(max(0, index - len(key) + 1), index + 1)
        if any(stems[first : first + len(key)] == key for first in firsts):
            return [Remark(phrase, quoted=True), Remark(book[phrase])]
    return []


def _readings(page: Buffer, statement: Statement, checked: Checked) -> dict[str, str]:
    """Those of the example or the reading that a line is in."""
    block = next(s for s in page.document.statements if s is statement or statement in s.children)
    lines = [each.text.lower() for each in (block, *block.children) if each.kind == "reading"]
    asked = {name.strip(): choice.strip() for name, _, choice in (t.partition("=") for t in lines)}
    known = checked.layers.readings if checked.layers else {}
    return {n: choice for n, choice in asked.items() if n in known and choice in known[n].choices}


def _values(game: ResolvedGame, page: Buffer, token: Token) -> Iterator[Remark]:
    pack, tables = game.pack.faces, game.pack.values
    card, key = page.vocabulary.face(token.text.partition("#")[0]), key_of(split_words(token.text))
    faces = [face for face in pack if face.text == card or key_of(split_words(face.rank)) == key]
    if not faces:
        if card or token.kind == "rank":  # and not a suit or the like that a call names
            yield Remark("Not in the pack.")
        return
    if len(faces) == 1 and faces[0].attributes:
        traits = (f"its {attribute} is {trait}" for attribute, trait in faces[0].attributes)
        yield Remark(sentence(listed(traits, "and")))
    for table, values in tables.items():
        lead = {VALUE: "", PLAYING_VALUE: "when played, "}.get(table, f"towards {table}, ")
        usual = tables[VALUE] if table == PLAYING_VALUE else {}
        if table in game.names.aspects.values() or not values:
            continue
        if table == VALUE or any(values.get(f.text) != usual.get(f.text) for f in faces):
            yield Remark(sentence(lead + describe_values(faces, pack, values)))


def _meaning(game: ResolvedGame, spot: Spot) -> Iterator[Remark]:
    for entry in game.names.rules.entries:
        if entry.spot == spot and (said := said_back(game, entry)):
            yield Remark(said)
