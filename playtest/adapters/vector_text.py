"""The C for a vector environment: a game, with its actions and the layout of its observations."""

from collections.abc import Iterator
from pathlib import Path

from fishbook.compiler.plan import Plan
from fishbook.compiler.targets.c import library_text
from fishbook.dsl import limits
from fishbook.playtest.adapters.declared import BOUND
from fishbook.playtest.adapters.seating import Seating

_DRIVER = Path(__file__).parent / "templates"
_ENTRIES = ("open_deal", "list_moves", "make", "unseen_by", "cards_meant", "deal_winners")


def vector_text(seating: Seating, plan: Plan) -> str:
    layout = seating.layout
    return library_text(
        plan,
        seating.players,
        _DRIVER,
        entries=_ENTRIES,
        actions=seating.actions,
        layout=layout,
        starts=layout.starts,
        faces=len(layout.columns) - 1,
        columns=[layout.columns[card] for card in plan.cards],
        field={field.name: field for field in plan.fields},
        declared={(field.group, field.key): field for field in plan.fields if field.group},
        calls=layout.calls,
        valued=dict(_steps_by_value(seating, plan)),
        wild=list(_wild_copies(seating, plan)),
        bound=int(BOUND),
    )


def _steps_by_value(seating: Seating, plan: Plan) -> Iterator[tuple[str, list[int]]]:
    """For builds, and for each call that names something, the action for each value of a move."""
    numbers = seating.actions.numbers
    builds = [numbers.get(f"build {value}", -1) for value in range(limits.CARD_VALUE + 1)]
    yield "BUILDS", builds
    for at, (call, kind) in enumerate(zip(seating.game.rulebook.calls, plan.calls, strict=True)):
        if call.names == "build":
            yield f"CALL_{at}", builds
        elif call.names not in (None, "cards"):
            values = [code for code, *_ in kind.values] or list(map(str, range(call.high + 1)))
            yield f"CALL_{at}", [numbers.get(f"{call.names} {value}", -1) for value in values]


def _wild_copies(seating: Seating, plan: Plan) -> Iterator[dict[str, int]]:
    """The copies of each wild card, and the first of their rows."""
    row = 0
    for face in seating.game.rulebook.pack:
        if face.text in seating.game.rulebook.wild:
            cards = sum(1 << card for card, text in enumerate(plan.cards) if text == face.text)
            yield {"cards": cards, "row": row}
            row += face.copies
