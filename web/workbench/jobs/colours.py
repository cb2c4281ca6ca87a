"""What each word of a text is."""

from jobs._drafts import draft


def run(text: str, first: int, last: int) -> list[tuple[int, int, str]]:
    """Where each starts and ends, and its kind, for at least the words between these two places."""
    page = draft(text)
    if page.is_too_large:
        return []
    found = []
    for token in page.page.tokens(page.place_at(first)[0], page.place_at(last)[0]):
        start, end = page.stretch(token.span).values()
        found.append((start, end, f"{token.kind} defining" if token.defining else token.kind))
    return found
