"""From a plan to the text of a C library, for one number of players."""

from collections.abc import Collection
from dataclasses import replace
from functools import cache
from pathlib import Path
from string import ascii_letters, digits

from jinja2 import Environment

from fishbook.compiler.plan import BOT_ENTRIES, ITEM, Field, Plan, primitives, reach
from fishbook.compiler.targets.c import values
from fishbook.compiler.targets.c.asking import asking_for_moves
from fishbook.compiler.targets.c.caches import choose_caches
from fishbook.compiler.targets.c.lists import changed_lists, read_at_once
from fishbook.compiler.targets.printing import templates
from fishbook.dsl import limits

ENTRIES = ("open_deal", "list_moves", "make", "deal_winners", *BOT_ENTRIES)
PLAIN = frozenset(ascii_letters + digits + " !#$%&'()+,-./:;<=>@[]^_{|}~")
"""What can neither end a string or a comment, nor join two lines, nor start a trigraph."""
LIMB_BITS = 63


def limbs(plan: Plan) -> int:
    """How many signed 64-bit words carry a set of cards between Python and C."""
    return -(-len(plan.cards) // LIMB_BITS)


def stored_fields(plan: Plan) -> list[Field]:
    return [field for field in plan.fields if field.name not in values.SETTINGS]


def value_bits(plan: Plan) -> int | None:
    """How many bits to give a build's value, if a whole move can then fit in 64."""
    if plan.calls or plan.several > 1:
        return None
    builds = any(field.name == "builds" for field in plan.fields)
    spare = 64 - len(plan.cards) - (len(plan.cards) - 1).bit_length()
    needed = limits.CARD_VALUE.bit_length() if builds else 0
    return needed if needed <= spare else None


def quoted(text: str) -> str:
    data = text.encode(errors="replace")
    return '"{}"'.format("".join(chr(b) if chr(b) in PLAIN else f"\\{b:03o}" for b in data))


def comment(text: str) -> str:
    return "// " + "".join(c if c in PLAIN or c == '"' else f"<U+{ord(c):04X}>" for c in text)


@cache
def environment(driver: Path) -> Environment:
    jinja = templates(Path(__file__).parent / "templates", driver)
    jinja.filters.update(
        comment=comment,
        item=ITEM.__getitem__,
        local=values.local,
        mask=values.mask,
        number=values.number,
        quoted=quoted,
        type=values.TYPES.__getitem__,
    )
    jinja.tests["listed"] = ITEM.__contains__
    return jinja


def library_text(
    plan: Plan, players: int, driver: Path, entries: Collection[str] = ENTRIES, **given: object
) -> str:
    """The game, and then `driver.j2` from that folder, which says what is done with it.

    The driver calls these `entries`, and its templates are `given` more to go by.
    """
    reached = reach({function.name: function for function in plan.functions}, entries)
    plan = replace(plan, functions=tuple(it for it in plan.functions if it.name in reached))
    caches = choose_caches(plan)
    plan = replace(plan, functions=(*plan.functions, *asking_for_moves(plan, caches)))
    changed = changed_lists(plan)
    return (
        environment(driver)
        .get_template("library.j2")
        .render(
            plan=plan,
            players=players,
            sides=plan.sides[players],
            deck=plan.deck(players),
            room=max(len(plan.cards), *(field.room for field in plan.fields)),
            fields=stored_fields(plan),
            stateful={function.name: function.stateful for function in plan.functions},
            has={field.name for field in plan.fields},
            spellers=[values.Speller(plan, it, changed, caches) for it in plan.functions],
            copies=[sum(1 << n for n, b in enumerate(plan.cards) if a == b) for a in plan.cards],
            read_at_once=read_at_once(plan),
            caches=caches,
            value_bits=value_bits(plan),
            limbs=limbs(plan),
            limb_bits=LIMB_BITS,
            limits=limits,
            SLOTS=primitives.SLOTS,
            **given,
        )
    )
