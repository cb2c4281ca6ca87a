"""What a rulebook means, apart from where and how it was written."""

from dataclasses import fields, is_dataclass

from fishbook.dsl.model.rules import Origin
from fishbook.dsl.span import Span


def meaning(part):
    if isinstance(part, Span):
        return None
    if isinstance(part, Origin):
        is_named = part.name != part.text.lower()
        return part.name if is_named else "", part.reading, part.lines, part.inferred is None
    if isinstance(part, str):
        return " ".join(part.lower().replace("’", "'").split())
    if isinstance(part, tuple | list):
        return [meaning(each) for each in part]
    if isinstance(part, dict):
        return {key: meaning(each) for key, each in part.items()}
    if is_dataclass(part):
        return type(part), [meaning(getattr(part, it.name)) for it in fields(part) if it.compare]
    return part
