"""Frozen dataclasses that are cheap to define and to make.

`@dataclass(frozen=True)` compiles six methods for each class at every start, and the model and the
plan have over a hundred classes between them.
"""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def frozen(kind: type[T]) -> type[T]:
    """Compared, hashed and shown by all its fields. It is mypy that refuses a change to one."""
    made: Any = kind
    made.__doc__ = kind.__doc__ or kind.__name__  # or `dataclass` is slow to write one
    names = [field.name for field in fields(dataclass(made, repr=False, eq=False))]
    values = attrgetter(*names or ["__class__"])

    def equals(self: T, other: object) -> bool:
        return bool(values(self) == values(other)) if type(other) is kind else NotImplemented

    def shown(self: T) -> str:
        return f"{kind.__name__}({', '.join(f'{it}={getattr(self, it)!r}' for it in names)})"

    made.__eq__, made.__hash__, made.__repr__ = equals, lambda self: hash(values(self)), shown
    return kind
