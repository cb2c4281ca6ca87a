"""Whether a user's variant of a reworded game builds on its earlier wording, or on today's."""

import re
from contextlib import suppress

from fishbook.dsl.diagnostics import Faults, TooManyFaults
from fishbook.dsl.resolve.entries import SPACES, Handle
from fishbook.dsl.resolve.in_force import Drop, Layers
from fishbook.dsl.resolve.sources import Source, earlier_file, last_bundled
from fishbook.dsl.syntax import rule_key, tidy_spaces

_COUNTER = re.compile(r"counter\s+(\D+?)\s+(?:is\s+|are\s+)?-?\d", re.IGNORECASE)


def with_earlier_wording(sources: list[Source]) -> list[Source]:
    """The same files, but for a bundled game that has an earlier wording."""
    return [(each is last_bundled(sources) and earlier_file(each)) or each for each in sources]


def with_fitting_wording(sources: list[Source]) -> list[Source]:
    earlier = with_earlier_wording(sources)
    if earlier == sources or sources[-1].is_bundled:
        return sources
    with suppress(TooManyFaults):
        if _builds_on(earlier, sources):
            return earlier
    return sources


def _builds_on(earlier: list[Source], current: list[Source]) -> bool:
    old_faults, new_faults = Faults(), Faults()
    old, new = Layers(earlier, old_faults), Layers(current, new_faults)
    if old_faults.errors != new_faults.errors:
        return old_faults.errors < new_faults.errors
    then, now = _texts(old), _texts(new)
    own = [entry for entry in old.entries if not entry.source.is_bundled]
    used = {("word", node.value) for each in own for node in each.tokens if node.kind == "NAME"}
    used |= _counters_in_examples(old)
    changed = {handle for entry in own for handle in entry.handles} | _dropped(old)
    if changed & (now.keys() - then.keys()) - used:  # a word that it defines and uses is its own
        return False
    retired = then.keys() - now.keys()
    return bool(used & retired) or any(then.get(each) != now.get(each) for each in changed)


def _texts(layers: Layers) -> dict[Handle, str]:
    """The bundled rules that are outside any reading."""
    return {
        handle: tidy_spaces(entry.statement.text)
        for entry in layers.entries
        if entry.source.is_bundled and entry.source is not layers.bookkeeping and not entry.reading
        for handle in entry.handles
    }


def _dropped(layers: Layers) -> set[Handle]:
    own = {source.file for source in layers.sources if not source.is_bundled}
    return {
        (space, rule_key(change.name))
        for block in layers.blocks
        for change in block.changes
        if isinstance(change, Drop) and change.spot.span.file in own
        for space in SPACES
        if (space, rule_key(change.name)) in layers.names
    }


def _counters_in_examples(layers: Layers) -> set[Handle]:
    steps = [
        step.body
        for example in layers.sources[-1].document.of_kind("example")
        for step in example.content
    ]
    return {("word", rule_key(found[1])) for found in map(_COUNTER.match, steps) if found}
