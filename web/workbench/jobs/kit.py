"""What positions can be laid out with, and those of the text's own examples."""

from fishbook.harness.cases import Case
from jobs._drafts import checked
from jobs._layouts import kit, layout_of_case


def run(text: str) -> dict[str, object]:
    game, examples = checked(text), []
    for each in game.rulebook().examples:
        case = Case(position=each.position, players=each.players, deck=" ".join(each.deck or ()))
        if layout := layout_of_case(game.rulebook(each.readings), case):
            examples.append({"name": each.name, "layout": layout})
    return {"kit": kit(game.rulebook()), "examples": examples}
