"""Answers to an editor's questions, in the protocol's forms."""

import os
import re
import unicodedata
from contextlib import suppress

from lsprotocol import types

from fishbook._lsp.hover import Remark, hover
from fishbook._lsp.text import Text
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.tools.editing import Buffer, Suggestion, WordKind
from fishbook.dsl.tools.explain import escaped
from fishbook.dsl.tools.formatting import format_text

_Item = types.CompletionItemKind
_KINDS: dict[WordKind, tuple[str, types.CompletionItemKind]] = {
    "keyword": ("keyword", _Item.Keyword),
    "rule": ("function", _Item.Function),
    "term": ("macro", _Item.Constant),
    "call": ("event", _Item.Event),
    "counter": ("variable", _Item.Variable),
    "scale": ("property", _Item.Property),
    "rank": ("type", _Item.Class),
    "suit": ("type", _Item.Class),
    "card": ("enumMember", _Item.EnumMember),
    "number": ("number", _Item.Value),
    "game": ("namespace", _Item.Module),
    "reading": ("decorator", _Item.Enum),
    "text": ("string", _Item.Text),
    "citation": ("comment", _Item.Text),
    "comment": ("comment", _Item.Text),
}
"""For each kind of word: its type of token, from the protocol's own so that themes know it, and its
kind of completion."""
_TYPES = list(dict.fromkeys(token_type for token_type, _ in _KINDS.values()))
LEGEND = types.SemanticTokensLegend(_TYPES, ["declaration", "documentation"])

_BREAK = re.compile(r"[\s(,;/=:]")


def _page(text: Text) -> Buffer:
    return Buffer(text.file, text.source)


def completions(text: Text, position: types.Position) -> list[types.CompletionItem]:
    """All that could stand here. The editor narrows them to the letters typed."""
    line, column = text.place(position)
    typed = unicodedata.normalize("NFC", text.lines[line - 1]).lstrip("\ufeff")[: column - 1]
    suggestions = _page(text).next_words(line, column)
    if any(each.kind == "game" for each in suggestions):
        suggestions += _neighbours(text.file)
    items = []
    for suggestion in dict.fromkeys(suggestions):
        start = text.position(line, _start(typed, suggestion.text) + 1)
        edit = types.TextEdit(types.Range(start, text.position(line, column)), suggestion.text)
        kind = _KINDS[suggestion.kind][1]
        items.append(
            types.CompletionItem(suggestion.text, kind=kind, detail=suggestion.kind, text_edit=edit)
        )
    return items


def _start(typed: str, suggestion: str) -> int:
    """Where a suggestion goes: over the last word, and over an article that it repeats."""
    start = len(typed) - len(_BREAK.split(typed)[-1])
    article = re.match(r"(?:an?|the) ", suggestion, re.IGNORECASE)
    repeated = article and re.search(r"\b(?:an?|the)\s+$", typed[:start], re.IGNORECASE)
    return repeated.start() if repeated else start


def _neighbours(file: str) -> list[Suggestion]:
    folder, own = os.path.split(file)
    with suppress(OSError, ValueError):
        names = sorted(name for name in os.listdir(folder) if name.endswith(".rules"))
        return [
            Suggestion(name, "game") for name in names if name != own and name == printable(name)
        ]
    return []


def hovered(text: Text, position: types.Position, markdown: bool) -> types.Hover | None:
    found = hover(text, _page(text), *text.place(position))
    if found is None:
        return None
    span, remarks = found
    paragraphs = [_as_markdown(each) if markdown else each.text for each in remarks]
    kind = types.MarkupKind.Markdown if markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, "\n\n".join(paragraphs)), text.range(span))


def _as_markdown(remark: Remark) -> str:
    if not remark.quoted:
        return escaped(remark.text)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", remark.text))])
    return f"{fence}fishbook\n{printable(remark.text)}\n{fence}"


def definition(text: Text, position: types.Position) -> types.Location | None:
    found = _page(text).definition(*text.place(position))
    return text.location(found.spot.span) if found else None


def formatted(text: Text) -> list[types.TextEdit]:
    """Raises `RulebookError`. Line ends are the editor's affair, and are kept."""
    wanted = format_text(text.source, text.file)
    if wanted == text.source:
        return []
    return [types.TextEdit(text.whole, wanted.replace("\n", text.line_end))]


def colours(text: Text) -> types.SemanticTokens:
    data: list[int] = []
    last = types.Position(0, 0)
    for token in _page(text).tokens():
        where = text.range(token.span)
        start, down = where.start, where.start.line - last.line
        data += [
            down,
            start.character - (0 if down else last.character),
            where.end.character - start.character,
            _TYPES.index(_KINDS[token.kind][0]),
            token.defining | (token.kind == "citation") << 1,
        ]
        last = start
    return types.SemanticTokens(data)
