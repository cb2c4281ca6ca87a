"""The plan: one game as integers, card masks, tables and steps. Targets only print it.

Others may use the names below, and `primitives`.
"""

from fishbook.compiler.plan.declarations import (
    BOT_ENTRIES,
    BOTS,
    ENTRIES,
    MOST_BUDGETS,
    STAGES,
    Constant,
    Field,
    MoveKind,
    Plan,
)
from fishbook.compiler.plan.kinds import ITEM, SIGNATURES, TESTS, Kinds, widest
from fishbook.compiler.plan.steps import (
    Assign,
    Call,
    Do,
    Each,
    Function,
    If,
    Kind,
    Leave,
    Lit,
    Name,
    Note,
    Op,
    Step,
    Steps,
    Value,
    While,
    assignments,
    escapes,
    reach,
    walk,
    walk_all,
)
from fishbook.compiler.plan.validator import PlanError, validate

__all__ = [
    "BOTS", "BOT_ENTRIES", "ENTRIES", "ITEM", "MOST_BUDGETS", "SIGNATURES", "STAGES", "TESTS",
    "Assign", "Call", "Constant", "Do", "Each", "Field",
    "Function", "If", "Kind", "Kinds", "Leave", "Lit", "MoveKind", "Name", "Note", "Op", "Plan",
    "PlanError", "Step", "Steps", "Value", "While", "assignments", "escapes", "primitives",
    "reach", "validate", "walk", "walk_all", "widest",
]  # fmt: skip
