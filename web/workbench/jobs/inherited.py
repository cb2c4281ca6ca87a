"""The rules in force that a text has from the games it extends."""

from fishbook.dsl.syntax import tidy_spaces
from jobs._drafts import checked


def run(text: str) -> list[dict[str, object]]:
    """`name` is what `drop` takes. A setting has none, and is `replaceable` all the same."""
    book = checked(text)
    if not book.layers:
        return []
    parents = book.layers.sources[1:-1]
    entries = [
        entry
        for entry in book.game({}).names.rules.entries
        if entry.source in parents and entry.kind != "law" and not entry.is_implied
    ]
    return [
        {
            "text": tidy_spaces(entry.written.body),
            "name": entry.statement.label,
            "replaceable": bool(entry.statement.label)
            or any(space != "rule" for space, _ in entry.handles),
            "game": entry.source.title,
        }
        for entry in sorted(entries, key=lambda entry: entry.recency)
    ]
