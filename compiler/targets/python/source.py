"""From a plan to the text of a Python module."""

from functools import cache
from pathlib import Path

from jinja2 import Environment

from fishbook.compiler.plan import GROUPS, Call, Name, Plan, walk, walk_all
from fishbook.compiler.targets.printing import templates
from fishbook.compiler.targets.python import text, values
from fishbook.compiler.targets.python.tuples import with_tuples_of_moves
from fishbook.dsl import limits


@cache
def environment() -> Environment:
    jinja = templates(Path(__file__).parent / "templates")
    jinja.filters.update(
        attribute=values.attribute,
        comment=text.comment,
        constant=text.constant,
        decorator=values.decorator,
        docstring=text.docstring,
        fitted=text.fitted,
        parameters=values.parameters,
        quoted=text.quoted,
        type=values.TYPES.__getitem__,
    )
    jinja.tests.update(method=values.is_method, memo=values.is_memo)
    return jinja


def module_text(plan: Plan) -> str:
    plan = with_tuples_of_moves(plan)
    nodes = walk_all(plan.functions)
    entry = {function.name: function for function in plan.functions}
    return (
        environment()
        .get_template("module.j2")
        .render(
            plan=plan,
            spell=values.Speller(plan),
            has={field.name for field in plan.fields},
            calls={node.name for node in nodes if isinstance(node, Call)},
            entry=entry,
            make_reads={node.name for node in walk(*entry["make"].body) if isinstance(node, Name)},
            limits=limits,
            GROUPS=list(GROUPS),
        )
    )
