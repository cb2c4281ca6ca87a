"""From a plan to the text of a Python module."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cache
from pathlib import Path

from jinja2 import Environment

from fishbook.compiler.plan import (
    BOT_ENTRIES,
    BOTS,
    ENTRIES,
    MOST_BUDGETS,
    STAGES,
    Call,
    Constant,
    Name,
    Plan,
    primitives,
    reach,
    walk,
    walk_all,
)
from fishbook.compiler.targets.printing import templates
from fishbook.compiler.targets.python import text, values
from fishbook.compiler.targets.python.positions import Entries
from fishbook.compiler.targets.python.tuples import with_tuples_of_moves
from fishbook.dsl import limits

STANDING = ("THROWN_IN_BY", "ENDLESS_MATCH")


@cache
def environment() -> Environment:
    jinja = templates(Path(__file__).parent / "templates")
    jinja.filters.update(
        attribute=values.attribute,
        card_entry=text.card_entry,
        comment=text.comment,
        constant=text.constant,
        decorator=values.decorator,
        docstring=text.docstring,
        fitted=text.fitted,
        parameters=values.parameters,
        quoted=text.quoted,
        type=values.TYPES.__getitem__,
    )
    jinja.tests.update(method=values.is_method, memo=values.is_memo, plain_name=text.is_plain_name)
    return jinja


def entries_needed(plan: Plan) -> set[str]:
    has = {field.name for field in plan.fields}
    needs = {
        "go_on": "asked" in has,
        "match_over": "losers" in has,
        "adds_up": "builds" in has,
        "cards_meant": plan.calls or (plan.copies and may_take_unseen(plan)),
        "goes_face_down": plan.face_down,
    }
    return {name for name in ENTRIES if needs.get(name, True)}


def may_take_unseen(plan: Plan) -> bool:
    return bool(plan.calls) or any(
        it.name == "hidden" or it.group == "places" for it in plan.fields
    )


def module_text(plan: Plan) -> str:
    plan = cut_to(plan, entries_needed(plan))
    entry = {function.name: function for function in plan.functions}
    return rendered(
        "module.j2",
        plan,
        STANDING,
        entries=Entries(plan),
        has={field.name for field in plan.fields},
        forms={"queue" if field.queue else field.form for field in plan.fields},
        entry=entry,
        make_reads={node.name for node in walk(*entry["make"].body) if isinstance(node, Name)},
        secretive=may_take_unseen(plan),
        one_pack=set(plan.packs) == {(1 << len(plan.cards)) - 1},
        by_turns=all(
            seating == tuple(range(max(seating) + 1)) * (len(seating) // (max(seating) + 1))
            for seating in plan.seatings
        ),
        limits=limits,
        STAGES=STAGES,
    )


def bots_text(plan: Plan) -> str:
    """For a plan with bots. They have their own copy of the rules, and import no game."""
    plan = cut_to(plan, BOT_ENTRIES)
    return rendered("bots.j2", plan, BOTS=BOTS, MOST_BUDGETS=MOST_BUDGETS, SLOTS=primitives.SLOTS)


def cut_to(plan: Plan, entries: Collection[str]) -> Plan:
    reached = reach({function.name: function for function in plan.functions}, entries)
    plan = replace(plan, functions=tuple(it for it in plan.functions if it.name in reached))
    return with_tuples_of_moves(plan)


def rendered(template: str, plan: Plan, standing: Iterable[str] = (), **given: object) -> str:
    """It has the constants that its functions use, and those `standing`."""
    nodes = list(walk_all(plan.functions))
    used = {*standing, *(node.name for node in nodes if isinstance(node, Name))}
    return (
        environment()
        .get_template(template)
        .render(
            plan=plan,
            label=Constant("GAME", "reason", plan.label),
            constants=[it for it in plan.constants if it.name in used],
            spell=values.Speller(plan),
            calls={node.name for node in nodes if isinstance(node, Call)},
            **given,
        )
    )
