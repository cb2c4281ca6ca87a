"""Lays out Python text: long lines, constants, and users' words, which must stay words."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from keyword import iskeyword

from fishbook.compiler.plan import Constant

WIDTH = 100
INDENT = "    "
BREAKS = (",", " if | else ", " or ", " and ", " [=!<>]= | [<>] ", r" [|^&] ", " [-+] ", r" \* ")
"""Where a long expression may be broken, best first."""
TARGET = r"[\w.]+(?:\[[^=]*\]|: [^=]+)?"
STATEMENT = re.compile(rf"((?:el)?if |while |return |for \w+ in |{TARGET} [-+|&^]?= )(.*?)(:?)")
TYPE_NAMES = ("int", "str", "list")
HINT = re.compile(r"\w+:|noqa", re.IGNORECASE)
"""How a comment starts that some tool might obey."""


def escaped(text: str, special: str) -> str:
    def escape(char: str) -> str:
        if char in '\\"' and char in special:
            return f"\\{char}"
        if char in special:
            return f"\\x{ord(char):02x}"
        return char if char.isprintable() else ascii(char)[1:-1]

    return "".join(map(escape, text))


def quoted(text: str) -> str:
    return '"{}"'.format(escaped(text, '\\"'))


def is_plain_name(word: str) -> bool:
    """Whether a user's word can stand in a class's body and change the meaning of nothing."""
    return bool(re.fullmatch("[a-z]{2,}", word)) and not iskeyword(word) and word not in TYPE_NAMES


def pieces(text: str, width: int, special: str) -> list[str]:
    """The text escaped and cut, after a space if possible, into lines that join up again."""
    lines = [""]
    for word in re.findall(r"\S{1,20} ?|\s", text):
        word = escaped(word, special)
        if lines[-1] and len(lines[-1]) + len(word) > width:
            lines.append("")
        lines[-1] += word
    return lines


def docstring(text: str) -> str:
    return "\n".join(line.rstrip() for line in pieces(text, WIDTH - 4, '\\"'))


def comment(text: str, depth: int) -> str:
    margin = INDENT * depth
    lines = (line.strip() for line in pieces(text, max(40, WIDTH - len(margin) - 6), "#"))
    return "\n".join(f"{margin}# {'... ' * bool(HINT.match(line))}{line}" for line in lines if line)


def constant(item: Constant) -> str:
    name, value = f"_{item.name}", item.value
    spell = hex if item.kind in ("cards", "bits", "sets") else repr
    if isinstance(value, int):
        return f"{name} = {spell(value)}"
    if isinstance(value, str):
        lines = [f'"{line}"' for line in pieces(value, WIDTH - 6, '\\"')]
        whole = f"{name} = {lines[0]}"
        if len(lines) == 1 and len(whole) <= WIDTH:
            return whole
    else:
        name += f": tuple[{'tuple[int, ...]' if item.kind == 'rows' else 'int'}, ...]"
        items = [spell(each) if isinstance(each, int) else repr(each) for each in value]
        whole = f"{name} = ({', '.join(items)}{',' * (len(items) == 1)})"
        if len(whole) <= WIDTH:
            return whole
        lines = textwrap.wrap(", ".join(items) + ",", WIDTH - 4)
    return "\n".join([f"{name} = (", *(INDENT + line for line in lines), ")"])


def card_entry(facts: Iterable[tuple[str, str | None]], card: str) -> str:
    items = [f"{quoted(key)}: {'None' if fact is None else quoted(fact)}" for key, fact in facts]
    whole = f"{quoted(card)}: {{{', '.join(items)}}}"
    if len(INDENT + whole) < WIDTH:
        return whole
    return "\n".join([f"{quoted(card)}: {{", *(f"{INDENT * 2}{it}," for it in items), INDENT + "}"])


def fitted(statement: str, depth: int) -> str:
    """A statement that holds no string, indented, on as many lines as it needs."""
    margin = INDENT * depth
    if len(margin + statement) > WIDTH and (parts := STATEMENT.fullmatch(statement)):
        head, value, colon = parts.groups()
        if len(split(value)) > 1:
            statement = f"{head}({value}){colon}"
    return "\n".join(bracketed(statement, margin))


def brackets(text: str) -> Iterator[tuple[int, int]]:
    """Where each outermost pair of brackets opens and closes."""
    opened: list[int] = []
    for bracket in re.finditer(r"[][()]", text):
        if bracket[0] in "([":
            opened.append(bracket.start())
        else:
            start = opened.pop()
            if not opened:
                yield start, bracket.start()


def split(text: str) -> list[str]:
    """An expression or a list of them, cut at its loosest joints."""
    outside = list(text)
    for start, end in brackets(text):
        outside[start:end] = "_" * (end - start)
    for joint in BREAKS:
        cuts = [at.start() + (joint == ",") for at in re.finditer(joint, "".join(outside))]
        if cuts:
            return [text[a:b].strip() for a, b in zip([0, *cuts], [*cuts, None], strict=True)]
    return [text]


def bracketed(text: str, margin: str) -> list[str]:
    """Opens out the widest pair of brackets, if the line is too long."""
    if len(margin + text) <= WIDTH or len(margin) > WIDTH:
        return [margin + text]
    start, end = max(brackets(text), key=lambda pair: pair[1] - pair[0], default=(0, 0))
    if end - start < 2:
        return [margin + text]
    inside = broken(text[start + 1 : end], margin + INDENT)
    return [margin + text[: start + 1], *inside, margin + text[end:]]


def broken(text: str, margin: str) -> list[str]:
    """Lines for an expression that stands inside brackets."""
    if len(margin + text) <= WIDTH:
        return [margin + text]
    lead, body, comma = re.findall(r"^((?:if|else|or|and|[-+*|^&=!<>]+) )?(.*?)(,?)$", text)[0]
    parts = split(body)
    if len(parts) == 1:
        return bracketed(text, margin)
    parts[0], parts[-1] = lead + parts[0], parts[-1] + comma
    return [line for part in parts for line in broken(part, margin)]
