"""A game in plain words, and what it changes in the game that it extends."""

from fishbook.dsl.tools.explain import Page, account_of, contrast, for_players, sentence
from jobs._drafts import checked
from jobs._parents import parent


def run(text: str, written: bool) -> dict[str, object]:
    page, changes = account_of(checked(text), {}), None
    if older := parent(text):
        other = account_of(older, {})
        against = for_players(contrast(page, other, page.title, other.title), written)
        changes = {"parent": other.title, "sections": _sections(against)}
    page = for_players(page, written)
    return {"preface": page.preface, "sections": _sections(page), "changes": changes}


def _sections(page: Page) -> list[dict[str, object]]:
    return [
        {
            "title": title,
            "points": [
                {
                    "name": point.name and sentence(point.name),
                    "text": point.text,
                    "change": point.change,
                    "inferred": [sentence(why) for why in dict.fromkeys(point.inferred)],
                    "written": point.written,
                }
                for point in points
            ],
        }
        for title, points in page.sections()
    ]
