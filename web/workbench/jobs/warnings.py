"""A text's warnings, which take as long again as its errors."""

from jobs._drafts import draft


def run(text: str) -> list[dict[str, object]]:
    page = draft(text)
    return [page.problem(each) for each in page.diagnostics if each.severity == "warning"]
