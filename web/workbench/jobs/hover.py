"""What there is to say of the word at a place."""

from fishbook._editing import hover
from jobs._drafts import draft


def run(text: str, at: int) -> dict[str, object] | None:
    page = draft(text)
    found = None if page.is_too_large else hover(page, *page.place_at(at))
    if found is None:
        return None
    span, remarks = found
    return {**page.stretch(span), "remarks": [each._asdict() for each in remarks]}
