"""A text's errors or, if it has none, its game and the examples to be run."""

from fishbook.dsl.diagnostics import RulebookError
from jobs._drafts import draft


def run(text: str) -> dict[str, object]:
    page = draft(text)
    try:
        rulebook = page.checked.rulebook()
    except RulebookError as error:
        found = [page.problem(each) for each in error.diagnostics]
        return {"game": None, "errors": found, "examples": []}
    game = {
        "title": rulebook.title,
        "parent": rulebook.ancestors[0][0] if rulebook.ancestors else None,
        "players": rulebook.players,
        "usualPlayers": rulebook.usual_players,
        "readings": rulebook.readings,
    }
    examples = [
        {"name": each.name, "line": page.cell(each.span.line, 1).row + 1, "pending": each.pending}
        for each in rulebook.examples
    ]
    return {"game": game, "errors": [], "examples": examples}
