"""Gives the kernel a rulebook's tables of values."""

from fishbook.compiler.lower.draft import Draft, Given
from fishbook.dsl.model import parts as p

DENSE = range(64)
"""Values that are small enough to index a table."""


def value_table(draft: Draft, table: str) -> str:
    """The name of its record."""
    name, by_value = draft.table_name(table), draft.layout.by_value(table)
    if f"table_{name}" not in draft.given:
        dense = all(value in DENSE for value in by_value)
        values = range(max(by_value, default=0) + 1) if dense else list(by_value)
        draft.given[f"table_{name}"] = Given("ValueTable", name).give(
            dense=dense,
            by_value=draft.constant(f"by_{name}", "sets", (by_value.get(n, 0) for n in values)),
            each=draft.constant(f"each_{name}", "ints", values),
            size=len(values),
            rows=draft.values(table),
            best=draft.highest_value(table),
            least=min(by_value, default=0),
            span=max(by_value, default=0) - min(by_value, default=0) + 1,
            counted=bool(draft.layout.wild) and table in (p.VALUE, p.PLAYING_VALUE),
        )
    return f"table_{name}"


def tally(draft: Draft, how: str, table: str, cards: str) -> str:
    """The total, highest or lowest value of some cards."""
    if how == "total":
        return f"total({cards}, table={value_table(draft, table)})"
    if draft.layout.wild:
        return f"extreme({cards}, table={value_table(draft, table)}, highest={how == 'highest'})"
    name = f"{how}_{draft.table_name(table)}"
    if f"ranking_{name}" not in draft.given:
        ranked: dict[int, int] = {}
        for card, values in enumerate(draft.layout.values(table)):
            if values:
                ranked[values[-1]] = ranked.get(values[-1], 0) | 1 << card
        order = sorted(ranked, reverse=how == "highest")
        draft.given[f"ranking_{name}"] = Given("Ranking", name).give(
            numbers=draft.constant(f"{name}_first", "ints", order),
            cards=draft.constant(f"{name}_cards", "sets", (ranked[value] for value in order)),
            size=len(order),
        )
    return f"find({cards}, ranking=ranking_{name})"
