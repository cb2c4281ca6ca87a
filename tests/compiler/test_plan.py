"""A slip in the kernel or the lowering is an error, and never a step that quietly vanishes."""

from dataclasses import replace

import pytest

from fishbook.compiler.lower import kernel_text, lower, reader
from fishbook.compiler.plan import (
    Assign,
    Call,
    Do,
    Each,
    Leave,
    Lit,
    Name,
    Op,
    PlanError,
    validate,
)
from fishbook.dsl.load import load_rulebook

TURN, TABLE, STOCK = (Name(name, "field") for name in ("turn", "table", "stock"))


@pytest.fixture(scope="module")
def plan():
    return lower(load_rulebook("scopa"))


@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        (Assign(Name("tabel", "field"), "", Lit(0)), "there is no field tabel"),
        (Assign(TURN, "", Name("nobody", "local")), "there is no local nobody"),
        (Do(Call("shuffle", ())), "there is no function shuffle"),
        (Do(Call("count", (TABLE, TABLE))), "count takes 1 operands, not 2"),
        (Do(Call("append", (TURN, Lit(1)))), "append wants a list"),
        (Assign(TURN, "", TABLE), "an assignment wants int, not cards"),
        (Assign(TURN, "", Op("[]", (TABLE, Lit(0)))), "cards cannot be indexed"),
        (Assign(TURN, "", Op("+", (STOCK, Lit(1)))), r"\+ wants numbers"),
        (Each("card", TABLE, ()), "cards cannot be looped over"),
        (Leave("break"), "break or continue outside a loop"),
    ],
)
def test_the_validator_names_the_function_and_the_fault(plan, step, complaint):
    functions = [
        replace(each, body=(step, *each.body)) if each.name == "settle" else each
        for each in plan.functions
    ]
    with pytest.raises(PlanError, match=f"in settle: {complaint}"):
        validate(replace(plan, functions=tuple(functions)))


def test_the_validator_misses_no_entry(plan):
    functions = tuple(each for each in plan.functions if each.name != "make")
    with pytest.raises(PlanError, match="make is missing"):
        validate(replace(plan, functions=functions))


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("deal.tabel = 0", "there is no field tabel"),
        ("deal.turn = nobody", "there is no local nobody"),
        ("deal.turn = NOBODY", "there is no constant NOBODY"),
        ("deal.turn = game.teems", "Outline.teems is not given"),
        ("shuffle()", "there is no function shuffle"),
        ("deal.stock.reverse()", "no such call"),
        ("deal.turn = cards_led()", "the wrong number of arguments"),
        ("del deal.turn", "not a step of a plan"),
        ("deal.turn = {1: 2}", "not a value of a plan"),
    ],
)
def test_a_slip_in_the_kernel_is_an_error(monkeypatch, fresh_plans, line, complaint):
    text = kernel_text.kernel_text()
    settle = text.functions["settle"].replace('"""\n', f'"""\n    {line}\n', 1)
    slipped = replace(text, functions={**text.functions, "settle": settle})
    monkeypatch.setattr(reader, "kernel_text", lambda: slipped)
    with pytest.raises(PlanError, match=complaint):
        lower(load_rulebook("scopa"))
