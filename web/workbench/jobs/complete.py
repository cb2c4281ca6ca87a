"""What could be typed at a place."""

from fishbook._editing import suggestions
from jobs._drafts import draft


def run(text: str, at: int) -> list[dict[str, object]]:
    page = draft(text)
    if page.is_too_large:
        return []
    line, column = page.place_at(at)
    return [
        {"text": each.text, "kind": each.kind, "from": page.offset(page.cell(line, start))}
        for each, start in suggestions(page, line, column).items()
    ]
