"""A plan in the making: its sketches, constants and names."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from pathlib import PurePath

from fishbook.compiler.layout import Layout
from fishbook.compiler.plan import Constant, Kind
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Origin
from fishbook.dsl.span import Span

SLOT = re.compile(r"\$(\w+)")
FUNCTION = re.compile(r"^(?:@\w+\n)?def (\w+)\(.*\n(?:(?: .*)?\n)*", re.MULTILINE)


def fill(sketch: str, **slots: object) -> str:
    """Fills each `$slot`. A list of steps goes in at the slot's indentation."""
    lines = []
    for line in textwrap.dedent(sketch).strip("\n").splitlines():
        alone = SLOT.fullmatch(line.strip())
        if alone:
            steps = slots[alone[1]]
            text = "\n".join(steps) if isinstance(steps, list) else str(steps)
            lines.append(textwrap.indent(text or "pass", line[: line.index("$")]))
        else:
            lines.append(SLOT.sub(lambda slot: str(slots[slot[1]]), line))
    return "\n".join(lines).rstrip()


def under(head: str, *steps: str) -> str:
    return fill(f"{head}:\n    $steps", steps=list(steps))


def identifier(words: str) -> str:
    """A few plain words from any text. This is the only way users' text enters a sketch."""
    plain = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode().lower()
    return "_".join(re.findall(r"[a-z0-9]+", plain.replace("'", ""))[:4])[:32] or "rule"


def line_of(span: Span) -> str:
    return f"{PurePath(span.file).name}:{span.line}"


def cite(origin: Origin) -> str:
    name = "" if origin.name == origin.text else f' "{origin.name}"'
    return f"the rule{name} ({line_of(origin.span)}: {origin.text})"


class Draft:
    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook = rulebook
        self.layout = Layout(rulebook)
        self.sketches: dict[str, str] = {}
        self.helpers: dict[str, str] = {}
        self.constants: dict[str, Constant] = {}
        self.notes: list[str] = []
        self.ledger: list[str] = []
        self.most_sides = max(map(rulebook.sides, rulebook.players))
        self.partnerships = rulebook.partnerships and 4 in rulebook.players
        self.taken_names: set[str] = set()
        self.tables = {name: self.fresh(f"card_{identifier(name)}") for name in rulebook.values}
        self.counters = {
            counter.name: self.fresh("counter_" + identifier(counter.name))
            for counter in rulebook.counters
        }

    def side_of(self, seat: str) -> str:
        return f"({seat} % self.sides)" if self.partnerships else seat

    def fresh(self, name: str) -> str:
        unique, number = name, 1
        while unique in self.taken_names:
            number += 1
            unique = f"{name}_{number}"
        self.taken_names.add(unique)
        return unique

    def define(self, sketches: str, **slots: object) -> None:
        for function in FUNCTION.finditer(fill(sketches, **slots) + "\n"):
            self.sketches[function[1]] = function[0]

    def constant(
        self, name: str, kind: Kind, value: int | str | Iterable[int] | Iterable[tuple[int, ...]]
    ) -> str:
        """The name of a constant with this value, shared with any of the same name and value."""
        frozen = value if isinstance(value, int | str) else tuple(value)
        name = unique = name.upper()
        number = 1
        while unique in self.constants and self.constants[unique].value != frozen:
            number += 1
            unique = f"{name}_{number}"
        self.constants[unique] = Constant(unique, kind, frozen)  # type: ignore[arg-type]
        return unique

    def cards(self, label: str, mask: int) -> str:
        if mask == self.layout.pack:
            label = "all"
        name = identifier(label)
        name = f"{name}_cards" if name[0].isalpha() else f"card_{name}"
        return self.constant(name, "cards", mask) if mask else "0"

    def values(self, table: str) -> str:
        """A table of each card's values."""
        return self.constant(f"{self.table_name(table)}s", "rows", self.layout.values(table))

    def highest_value(self, table: str) -> str:
        """A table of each card's highest value, or 0."""
        highest = (max(values, default=0) for values in self.layout.values(table))
        return self.constant(self.table_name(table), "ints", highest)

    def table_name(self, table: str) -> str:
        values = self.rulebook.values
        if values[table] == values[p.VALUE]:
            return "value"
        return "playing_value" if table == p.PLAYING_VALUE else self.tables[table]

    def note(self, origin: Origin) -> str:
        name = "" if origin.name == origin.text else f' "{origin.name}"'
        self.notes.append(f"Rule{name}, {line_of(origin.span)}: {origin.text}")
        return f"note({len(self.notes) - 1})"

    def reason(self, name: str, text: str) -> str:
        return self.constant(f"why_{identifier(name)}", "reason", text)

    def forbidden_by(self, origin: Origin) -> str:
        return self.reason(origin.name, f"it breaks {cite(origin)}")

    def not_allowed(self, name: str, what: str, origins: Iterable[Origin]) -> str:
        """The reason that none of these rules allows a move."""
        rules = " or ".join(map(cite, origins))
        if rules:
            return self.reason(name, f"{what} is not allowed by {rules}")
        return self.reason(
            name, f"no rule of the game ({line_of(self.rulebook.span)}) allows {what}"
        )

    def ledger_line(self, origin: Origin) -> str:
        """Where in `points` this rule's points for side 0 are kept."""
        if origin.name not in self.ledger:
            self.ledger.append(origin.name)
        start = self.ledger.index(origin.name) * self.most_sides
        return self.constant(f"for_{identifier(origin.name)}", "int", start)
