"""The keys with which a record says what rules it was played by."""

from typing import Any

from fishbook.dsl.model import Rulebook
from fishbook.dsl.resolve import is_bundled


def heading_of(rulebook: Rulebook) -> dict[str, Any]:
    """`game`, and any `readings`, `revision` and `rulebooks`, to open a record on any machine."""
    heading: dict[str, Any] = {"game": rulebook.texts[0][0] if rulebook.texts else rulebook.name}
    offered = rulebook.readings
    chosen = {k: v for k, v in rulebook.chosen.items() if k in offered and v != offered[k][0]}
    if chosen:
        heading["readings"] = chosen
    files = [rulebook.span.file, *(file for _, file in rulebook.ancestors)]
    is_edited = any(map(is_bundled, files[: len(rulebook.texts)]))  # so no revision of ours
    if rulebook.revision is not None and not is_edited:
        heading["revision"] = rulebook.revision
    if rulebook.texts:
        heading["rulebooks"] = dict(rulebook.texts)
    return heading
