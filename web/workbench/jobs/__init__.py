"""What the page asks of Python. The job `NAME` is the function `run` in `NAME.py`.

Arguments come by keyword, and they and the answer are JSON. A job that is a generator reports each
value that it yields as progress, and answers with the one that it returns.
"""

import json
from collections.abc import Callable, Generator
from importlib import import_module

from fishbook.dsl.diagnostics import RulebookError
from jobs._drafts import unfiled


class Refusal(Exception):
    """A job cannot be done, for a reason that is shown to the user as it stands."""


def answer(job: str, arguments: str, report: Callable[[str], None]) -> str:
    try:
        result = import_module(f"jobs.{job}").run(**json.loads(arguments))
        if isinstance(result, Generator):
            result = _followed(result, report)
    except RulebookError as error:
        first = error.diagnostics[0]
        return json.dumps({"refusal": f"Line {first.span.line}: {unfiled(first.message)}"})
    except Refusal as refusal:
        return json.dumps({"refusal": str(refusal)})
    return json.dumps({"answer": result})


def _followed(job: Generator[object, None, object], report: Callable[[str], None]) -> object:
    while True:
        try:
            report(json.dumps(next(job)))
        except StopIteration as end:
            return end.value
