"""What each word of a text is."""

from jobs._drafts import draft


def run(text: str) -> list[tuple[int, int, str]]:
    """Where each starts and ends, and its kind. A name that is being given is `defining` too."""
    page = draft(text)
    found = []
    for token in () if page.is_too_large else page.page.tokens():
        start, end = page.stretch(token.span).values()
        found.append((start, end, f"{token.kind} defining" if token.defining else token.kind))
    return found
