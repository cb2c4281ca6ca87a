"""What is wrong with a text, and what game it is if nothing is."""

from jobs._drafts import checked


def run(text: str) -> dict[str, object]:
    found = checked(text).diagnostics()
    if any(each.severity == "error" for each in found):
        return {"game": None}
    rulebook = checked(text).rulebook()
    game = {
        "title": rulebook.title,
        "parent": rulebook.ancestors[0][0] if rulebook.ancestors else None,
        "players": rulebook.players,
        "usualPlayers": rulebook.usual_players,
        "readings": rulebook.readings,
    }
    return {"game": game}
