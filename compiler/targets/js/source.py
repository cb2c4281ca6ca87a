"""From a plan to the text of an ES module, and of its `.d.ts`."""

import json
import re
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from jinja2 import Environment

from fishbook.compiler.plan import (
    BOT_ENTRIES,
    BOTS,
    ENTRIES,
    MOST_BUDGETS,
    STAGES,
    Assign,
    Call,
    Constant,
    Field,
    Leave,
    Name,
    Op,
    Plan,
    reach,
    walk,
    walk_all,
)
from fishbook.compiler.targets.js import values
from fishbook.compiler.targets.printing import templates
from fishbook.dsl import limits

MOST_PLAYED = 6
"""The cards of one move, each a byte of a number that has 53 bits."""
TYPES = {
    "place": "string", "mention": "string", "marks": "string", "number": "number",
    "seat": "number | null", "side": "number", "sides": "number[]", "flag": "boolean",
    "word": "string | null", "wild": "Record<string, number | string>",
}  # fmt: skip
MOVES = Name("moves", "local")
PLAIN_FIELD = asdict(Field("", "none"))


class UnfitError(ValueError):
    """The game is more than this target can hold."""


def literal(value: object) -> str:
    """JSON that is also safe inside a page's script element."""
    return json.dumps(value).replace("<", "\\u003c")


def remark(text: str) -> str:
    """Users' words, fit for a comment of either kind, and never a tool's directive."""
    printable = "".join(char if char.isprintable() else " " for char in text)
    return re.sub(r"(?<=[*<])(?=[/!])|(?<=@)", " ", printable)


def mask(cards: int, plan: Plan) -> str:
    return f"{cards:#x}{'n' * values.needs_bigints(plan)}"


def constant(item: Constant, plan: Plan) -> str:
    match item.kind, item.value:
        case "cards" | "bits", int(cards):
            return mask(cards, plan)
        case "sets", tuple(sets):
            return f"[{', '.join(mask(it, plan) for it in sets if isinstance(it, int))}]"
    return literal(item.value)


def initial(field: Field, plan: Plan) -> str:
    item = mask(0, plan)[2:] if field.kind in ("cards", "sets") else str(field.initial)
    if field.kind in ("ints", "sets", "moves"):
        length = "this._sides" if field.length == "sides" else field.length
        return f"$filled({length}, {item})" if length else "[]"
    return literal(bool(field.initial)) if field.kind == "bool" else item


def declared(field: Field) -> dict[str, object]:
    details = {key: it for key, it in asdict(field).items() if it != PLAIN_FIELD[key]}
    return {"slot": values.attribute(field.name), "initial": 0, **details}


def type_of(field: Field, in_view: bool) -> str:
    if field.name == "builds":
        return "Build[]"
    item = "number[]" if field.queue else "string | null" if field.most else TYPES[field.form]
    item += ' | "??"' * (in_view and field.secret and "string" not in item)
    return f"Array<{item}>" if (field.length or field.queue) in ("players", "sides") else item


def lists_afresh(plan: Plan) -> bool:
    """Whether the list of moves is always a new one, and never a memo's."""
    (listing,) = (it for it in plan.functions if it.name == "list_moves")
    given = [
        it.value for it in walk(*listing.body) if isinstance(it, Assign) and it.target == MOVES
    ]
    return listing.body[-1] == Leave("return", MOVES) and set(given) == {Op("list", ())}


@cache
def environment() -> Environment:
    jinja = templates(Path(__file__).parent / "templates")
    jinja.filters.update(
        attribute=values.attribute,
        constant=constant,
        declared=declared,
        initial=initial,
        literal=literal,
        mask=mask,
        remark=remark,
        type_of=type_of,
    )
    return jinja


def printed(template: str, plan: Plan, **more: object) -> str:
    """A template that spells out the plan's functions."""
    methods = {it.name for it in plan.functions if it.stateful or it.name in ENTRIES}
    return (
        environment()
        .get_template(template)
        .render(
            plan=plan,
            methods=methods,
            speller=lambda function: values.Speller(plan, function, methods),
            bigints=values.needs_bigints(plan),
            wide_numbers=values.has_wide_numbers(plan),
            calls={node.name for node in walk_all(plan.functions) if isinstance(node, Call)},
            **more,
        )
    )


def module_text(plan: Plan) -> str:
    if plan.several > MOST_PLAYED:
        raise UnfitError(f"in JavaScript a move can play at most {MOST_PLAYED} cards")
    return printed(
        "module.j2",
        plan,
        lists_afresh=lists_afresh(plan),
        has={field.name for field in plan.fields},
        limits=limits,
        STAGES=STAGES,
    )


def declarations_text(plan: Plan) -> str:
    has = {field.name for field in plan.fields}
    return environment().get_template("declarations.j2").render(plan=plan, has=has)


def bots_text(plan: Plan) -> str:
    """For a plan with bots. They have their own copy of the rules, and import nothing."""
    reached = reach({function.name: function for function in plan.functions}, BOT_ENTRIES)
    plan = replace(plan, functions=tuple(it for it in plan.functions if it.name in reached))
    used = {node.name for node in walk_all(plan.functions) if isinstance(node, Name)}
    constants = [it for it in plan.constants if it.name in used]
    return printed("bots.j2", plan, constants=constants, BOTS=BOTS, MOST_BUDGETS=MOST_BUDGETS)


def bots_declarations_text(plan: Plan) -> str:
    return environment().get_template("bots_declarations.j2").render(plan=plan)
