"""A first variant of a bundled game."""

from fishbook.dsl.check import Checked
from fishbook.dsl.resolve import bundled_path, locate
from fishbook.harness.search import Advice, first_variant
from jobs._drafts import FILE

_ADVICE = Advice(
    ("A house rule to start from. Change it, or write your own.",),
    ("An example is played as you type. “/” separates the hands.",),
)


def run(name: str) -> str:
    parent = Checked(locate(name))
    title = parent.rulebook().title
    heading = f"game My {title} extends {title if bundled_path(title) == parent.file else name}"
    return first_variant(FILE, heading, parent, _ADVICE) or f"{heading}\n"
