"""Where one of a text's examples fails. The check has found that it does, and in good time."""

from fishbook.harness.cases import Case
from fishbook.harness.verify import shortfall
from jobs._drafts import draft
from jobs._layouts import kit, layout_of_case


def run(text: str, number: int) -> dict[str, object] | None:
    """None if there is no line of it to blame."""
    page = draft(text)
    example = page.checked.rulebook().examples[number]
    game = page.examiner.game(example, compiled=True)
    short = shortfall(game, example)
    if short is None or isinstance(short, ValueError):
        return None
    before = [step for step in example.steps if step.span.line < short.span.line]
    play = tuple(step.value for step in before if step.kind == "play")
    failing = next((step for step in example.steps if step.span == short.span), None)
    if failing and failing.kind in ("play", "legal", "illegal"):
        move = failing.value
    elif failing and failing.kind != "moves" and play:
        move, play = play[-1], play[:-1]
    else:
        move = ""
    deck = " ".join(example.deck or ())
    case = Case(position=example.position, players=example.players, deck=deck, play=play)
    return {
        "name": example.name,
        "line": page.cell(short.span.line, 1).row + 1,
        "kit": kit(game.rulebook),
        "start": layout_of_case(game.rulebook, case),
        "move": move,
        "expected": short.miss.expected,
        "got": short.miss.found.partition("\nThe position")[0].split("\n"),
    }
