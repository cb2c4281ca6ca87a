"""A plan in the making: its constants, its names, and the records that it gives the kernel.

A rule's own phrases and effects are written as text, in the kernel's part of Python.
"""

from __future__ import annotations

import re
import textwrap
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePath
from typing import TypeAlias

from fishbook.compiler.kernel.state import FIELDS
from fishbook.compiler.lower.kernel_text import kernel_text
from fishbook.compiler.lower.layout import Layout
from fishbook.compiler.plan import Constant, Kind, PlanError
from fishbook.dsl.model import Counter, Rulebook, Variable
from fishbook.dsl.model import parts as p
from fishbook.dsl.model.rules import Build, Let, Origin
from fishbook.dsl.span import Span

Part: TypeAlias = "int | str | list[str] | Given | tuple[Part, ...] | None"
"""A text is a value, in terms of the member's parameters if it has any. A list is steps."""


@dataclass(eq=False)
class Given:
    """A record for one of the kernel's protocols. Functions made for it are named after it."""

    protocol: str
    name: str = ""
    note: str = ""
    parts: dict[str, Part] = field(default_factory=dict)

    def give(self, **parts: Part) -> Given:
        if unknown := parts.keys() - kernel_text().members[self.protocol].keys():
            raise PlanError(f"{self.protocol} has no {min(unknown)}")
        self.parts.update(parts)
        return self

    def part(self, name: str) -> Part:
        if name not in self.parts:
            raise PlanError(f"{self.protocol}.{name} is not given")
        return self.parts[name]


def under(head: str, *steps: str) -> str:
    return f"{head}:\n" + textwrap.indent("\n".join(steps) or "pass", "    ")


def nest(heads: Iterable[str], *steps: str) -> str:
    text = "\n".join(steps)
    for head in reversed(list(heads)):
        text = under(head, text)
    return text


def identifier(words: str) -> str:
    """A few plain words from any text. This is the only way users' text enters a plan's code."""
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
        settings = (rulebook.dealing, rulebook.refill, rulebook.goal, rulebook.sums_condition)
        self.parts = list(p.parts((settings, rulebook.calls, rulebook.rules, rulebook.laws)))
        """Every part of every rule."""
        self.copies_differ = self.layout.copies and any(
            isinstance(part, Let | p.Marked | p.End | p.Streak) for part in self.parts
        )
        self.given = {name: Given(protocol) for name, protocol in kernel_text().records.items()}
        """Records by the names that the kernel, or a phrase's text, knows them by."""
        self.trial: dict[str, Given] = {}
        """Those that stand in for them in a `trial`, if any rule must be left out of one."""
        self.helpers: dict[str, str] = {}
        self.helper_names: dict[str, str] = {}
        self.constants = {
            name: Constant(name, "int", number) for name, number in kernel_text().numbers.items()
        }
        self.ledger: list[str] = []
        self.most_sides = max(map(rulebook.sides, rulebook.players))
        self.teams = any(rulebook.sides(count) < count for count in rulebook.players)
        self.taken_names = {*kernel_text().functions, *FIELDS}
        self.tables = {name: self.fresh(f"card_{identifier(name)}") for name in rulebook.values}
        stores: list[Counter | Variable] = [*rulebook.counters, *rulebook.variables]
        self.stores = {store.name: store for store in stores}
        self.zones = {zone.name: zone for zone in rulebook.zones}
        self.fields = {
            (group, name): self.fresh(f"{group}_{identifier(name)}")
            for group, names in (
                ("counter", [counter.name for counter in rulebook.counters]),
                ("variable", [variable.name for variable in rulebook.variables]),
                ("place", list(self.zones)),
                ("calls", [call.name for call in rulebook.calls]),
            )
            for name in names
        }
        """The names of the fields that the rulebook declares."""
        self.builds = bool(rulebook.rules_of(Build))
        self.wide = self.layout.several > 1 or any(b.by_call for b in rulebook.rules_of(Build))

    def field(self, name: str) -> str:
        """A counter's or a variable's."""
        return self.fields.get(("counter", name)) or self.fields["variable", name]

    def kinds(self, by: str) -> str:
        """A table of the cards of each "rank" or "suit"."""
        kinds = self.layout.kinds(by)
        return self.constant(f"{by}s", "sets", kinds) if kinds else "0"

    def fresh(self, name: str) -> str:
        unique, number = name, 1
        while unique in self.taken_names:
            number += 1
            unique = f"{name}_{number}"
        self.taken_names.add(unique)
        return unique

    def give(self, name: str, /, **parts: Part) -> None:
        self.given[name].give(**parts)

    def rule(self, protocol: str, origin: Origin, /, **parts: Part) -> Given:
        """A record for a rule of the rulebook."""
        name = "" if origin.name == origin.text else f' "{origin.name}"'
        note = f"Rule{name}, {line_of(origin.span)}: {origin.text}"
        record = Given(protocol, identifier(origin.name), note)
        return record.give(reason=self.forbidden_by(origin), name=self.name_of(origin), **parts)

    def handle(self, record: Given) -> str:
        """A name by which text can refer to a record."""
        name = f"given_{len(self.given)}"
        self.given[name] = record
        return name

    def note(self, origin: Origin) -> str:
        return f"note({self.handle(self.rule('Cited', origin))})"

    def helper(self, name: str, signature: str, *steps: str) -> str:
        """Defines a function, unless there is one just like it, and gives its name."""
        text = under(signature, *steps)
        if text not in self.helper_names:
            name = self.helper_names[text] = self.fresh(name)
            self.helpers[name] = f"def {name}{text}"
        return self.helper_names[text]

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
        parts_ways = self.layout.wild and table not in (p.VALUE, p.PLAYING_VALUE)
        if values[table] == values[p.VALUE] and not parts_ways:
            return "value"
        return "playing_value" if table == p.PLAYING_VALUE else self.tables[table]

    def reason(self, name: str, text: str) -> str:
        return self.constant(f"why_{identifier(name)}", "reason", text)

    def name_of(self, origin: Origin) -> str:
        return self.constant(f"rule_{identifier(origin.name)}", "reason", origin.name)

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
