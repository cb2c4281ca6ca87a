"""Answers to an editor's questions, in the protocol's forms."""

import re

from lsprotocol import types

from fishbook._editing import Remark, hover, suggestions
from fishbook._lsp.text import Document
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.tools.editing import WordKind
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


def completions(text: Document, position: types.Position) -> list[types.CompletionItem]:
    line, column = text.place_of(position)
    items = []
    for suggestion, start in suggestions(text, line, column).items():
        where = types.Range(text.position(line, start), text.position(line, column))
        edit, kind = types.TextEdit(where, suggestion.text), _KINDS[suggestion.kind][1]
        items.append(
            types.CompletionItem(suggestion.text, kind=kind, detail=suggestion.kind, text_edit=edit)
        )
    return items


def hovered(text: Document, position: types.Position, markdown: bool) -> types.Hover | None:
    found = hover(text, *text.place_of(position))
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


def definition(text: Document, position: types.Position) -> types.Location | None:
    found = text.page.definition(*text.place_of(position))
    return text.location(found.spot.span) if found else None


def formatted(text: Document) -> list[types.TextEdit]:
    """Raises `RulebookError`. Line ends are the editor's affair, and are kept."""
    wanted = format_text(text.source, text.file)
    if wanted == text.source:
        return []
    return [types.TextEdit(text.whole, wanted.replace("\n", text.line_end))]


def colours(text: Document) -> types.SemanticTokens:
    data: list[int] = []
    last = types.Position(0, 0)
    for token in text.page.tokens():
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
