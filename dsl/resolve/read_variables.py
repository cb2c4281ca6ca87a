"""Trees to counters, other variables and places."""

from typing import Any

from fishbook.dsl.model import Counter, Variable, Zone
from fishbook.dsl.resolve.names import Names


def declare_variables(names: Names) -> None:
    for entry, tree in names.of_kind("counter", "variable", "zone"):
        assert entry.word
        origin, key, name = names.origins[entry], entry.word.key, entry.word.text
        owner = each.children[-1].value if (each := tree.find("owner")) else None
        kept, secret, stacked = (bool(tree.find(word)) for word in ("kept", "secret", "stacked"))
        if contents := tree.find("contents"):
            last = contents.words.split()[-1]
            kind: Any = last if last == "cards" else last.removesuffix("s")
            queue = contents.words.startswith("queue")
            names.variables[key] = Variable(origin, name, kind, owner, kept, secret, queue)
        elif tree.kind == "zone":
            names.zones[key] = Zone(origin, name, owner, stacked, secret)
        else:
            retired = entry.source is names.layers.bookkeeping
            names.counters[key] = Counter(origin, name, owner, kept, secret, retired)
