"""From a plan to the text of a Python module."""

from functools import cache

from jinja2 import Environment

from fishbook.compiler import python_text, python_values
from fishbook.compiler.folding import locals_read
from fishbook.compiler.lower import lower
from fishbook.compiler.plan import Call, walk_all
from fishbook.compiler.printing import templates
from fishbook.compiler.python_tuples import with_tuples_of_moves
from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook


@cache
def environment() -> Environment:
    jinja = templates("python")
    jinja.filters.update(
        attribute=python_values.attribute,
        comment=python_text.comment,
        constant=python_text.constant,
        decorator=python_values.decorator,
        docstring=python_text.docstring,
        fitted=python_text.fitted,
        parameters=python_values.parameters,
        quoted=python_text.quoted,
        type=python_values.TYPES.__getitem__,
    )
    jinja.tests.update(method=python_values.is_method, memo=python_values.is_memo)
    return jinja


def python_source(rulebook: Rulebook) -> str:
    plan = with_tuples_of_moves(lower(rulebook))
    nodes = walk_all(plan.functions)
    entry = {function.name: function for function in plan.functions}
    return (
        environment()
        .get_template("module.j2")
        .render(
            plan=plan,
            spell=python_values.Speller(plan),
            has={field.name for field in plan.fields},
            calls={node.name for node in nodes if isinstance(node, Call)},
            entry=entry,
            make_reads=locals_read(entry["make"].body),
            limits=limits,
        )
    )
