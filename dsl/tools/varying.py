"""One game in several forms: with each value of a rule's number, or each choice of a reading."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from fishbook.dsl import limits
from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.english import did_you_mean, listed, quoted
from fishbook.dsl.load import load_rulebook
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model.rules import Origin
from fishbook.dsl.resolve import PRELUDE, folded, read_text

MOST_VARIANTS = 26
_WHOLE = r"-?[0-9]{1,9}"
_RANGE = re.compile(rf"({_WHOLE})\s*(?:\.\.|to)\s*({_WHOLE})(?:\s*(?::|by)\s*([0-9]{{1,9}}))?")
_DIGITS = re.compile(r"(?<![\w♣♦♥♠-])-?[0-9]+(?:,[0-9]{3})*(?![\w♣♦♥♠-])")
_WORDS = (
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve",
)  # fmt: skip
_SPELT = re.compile(rf"(?<![\w-])(?:{'|'.join(_WORDS)})(?= points?\b)")
_REMARK = re.compile(r"(?m)(?:(?<=\s)#|>).*$")


class NotVariable(ValueError):
    """What was asked for names no one number or reading, or no values for it."""


class Variant(NamedTuple):
    """`rule` is what the varied rule is called here: an unnamed one goes by its words."""

    label: str
    rulebook: Rulebook
    rule: str = ""


class Variation(NamedTuple):
    """`text` is the rule with N for its number, or None for a reading.

    `baseline` is the place of the variant that is the game as it stands.
    """

    name: str
    text: str | None
    variants: list[Variant]
    baseline: int


class _Number(NamedTuple):
    value: int
    start: int
    end: int


def variation_of(rulebook: Rulebook, request: str) -> Variation:
    """For `RULE=VALUES`, `RULE#2=VALUES` or `READING`. Raises `NotVariable` or `RulebookError`."""
    name, equals, values = (part.strip() for part in request.rpartition("="))
    if not equals:
        name, values = values, ""
    choices = rulebook.readings.get(name.lower(), ())
    asked = [each.strip().lower() for each in values.split(",")] if values else list(choices)
    if choices and (set(asked) <= set(choices) or not re.match(_WHOLE, values)):
        return _over_choices(rulebook, name.lower(), asked)
    if not values:
        readings = f", or a reading: {listed(rulebook.advertised)}" if rulebook.advertised else ""
        raise NotVariable(f"give a rule and its values, as in {name or 'RULE'}=0..4{readings}")
    return _over_numbers(rulebook, name, _values(values))


def _over_choices(rulebook: Rulebook, name: str, asked: list[str]) -> Variation:
    offered, now = rulebook.readings[name], rulebook.chosen[name]
    for choice in asked:
        if choice not in offered:
            raise NotVariable(f"the reading {name} is {listed(offered)}, not {quoted(choice)}")
    choices = [choice for choice in offered if choice == now or choice in asked]
    _check_count(len(choices))
    file, chosen = rulebook.span.file, _chosen(rulebook)
    variants = [Variant(each, load_rulebook(file, chosen | {name: each})) for each in choices]
    return Variation(name, None, variants, choices.index(now))


def _chosen(rulebook: Rulebook) -> dict[str, str]:
    return {name: rulebook.chosen[name] for name in rulebook.readings}


def _values(text: str) -> set[int]:
    values: set[int] = set()
    for part in map(str.strip, text.lower().split(",")):
        if re.fullmatch(_WHOLE, part):
            values.add(int(part))
        elif (ends := _RANGE.fullmatch(part)) and (step := int(ends[3] or 1)):
            low, high = sorted((int(ends[1]), int(ends[2])))
            _check_count(max(2, len(span := range(low, high + 1, step))))
            values.update(span)
        else:
            raise NotVariable(
                f"write whole numbers as 1,2,5 or 0..4 or 0..20:5, not {quoted(part)}"
            )
    if max(map(abs, values)) > limits.NUMBER:
        raise NotVariable(f"a number in a rule is at most {limits.NUMBER:,}")
    return values


def _check_count(count: int) -> None:
    if count < 2:
        raise NotVariable("that is the game as it stands: give another value to compare it with")
    if count > MOST_VARIANTS:
        advice = "take larger steps, as in 0..100:10"
        raise NotVariable(
            f"that makes {count:,} variants, and {MOST_VARIANTS} is the most: {advice}"
        )


def _over_numbers(rulebook: Rulebook, name: str, values: set[int]) -> Variation:
    files = [rulebook.span.file, *(file for _, file in rulebook.ancestors)]
    texts = {file: read_text(file) for file in files}
    origin, number = _find(rulebook, texts, name)
    file, text = origin.span.file, texts[origin.span.file]
    ordered = sorted(values | {number.value})
    _check_count(len(ordered))
    variants = []
    for value in ordered:
        edited = text[: number.start] + str(value) + text[number.end :]
        try:
            varied = load_rulebook(files[0], _chosen(rulebook), carried=texts | {file: edited})
        except RulebookError as error:
            raise NotVariable(f"{value} will not do in {quoted(origin.name)}:\n{error}") from None
        place = file, origin.span.line
        twin = next((o for o in varied.origins if (o.span.file, o.span.line) == place), None)
        if twin is None or (twin.text == origin.text and value != number.value):
            advice = "copy it into a rulebook of your own, and vary that"
            raise NotVariable(f"{quoted(origin.name)} is from an earlier wording: {advice}")
        variants.append(Variant(str(value), varied, twin.name))
    marked = _marked(origin, text, {number: "N"})
    return Variation(origin.name, marked, variants, ordered.index(number.value))


def _find(rulebook: Rulebook, texts: Mapping[str, str], asked: str) -> tuple[Origin, _Number]:
    """By the rule's name; or failing that, by words that only one rule with a number has."""
    name, place = asked, None
    if numbered := re.fullmatch(r"(.+?)\s*#([0-9]{1,4})", asked):
        name, place = numbered[1], int(numbered[2])
    numbers = {
        origin: found
        for origin in rulebook.origins
        if origin.span.file != PRELUDE and origin.span.file in texts
        if (found := list(_numbers(origin, texts[origin.span.file])))
    }
    words = re.compile(rf"(?<!\w){re.escape(name)}s?(?!\w)", re.IGNORECASE)
    fitting = [origin for origin in numbers if folded(origin.name) == folded(name)]
    own = [o for o in rulebook.origins if o.span.file != PRELUDE and o.kind != "term"]
    if not fitting and (plain := next((o for o in own if folded(o.name) == folded(name)), None)):
        raise NotVariable(f"the rule {quoted(plain.name)} has no number: {plain.text}")
    fitting = fitting or [origin for origin in numbers if name and words.search(origin.text)]
    if len(fitting) != 1:
        names = [origin.name for origin in fitting or numbers]
        trouble = "more than one rule" if fitting else "no rule"
        hint = "" if fitting else did_you_mean(name, names)
        hint = hint or "Name one of: " + "; ".join(names[:40]) + "."
        raise NotVariable(f"{quoted(name)} fits {trouble} that has a number. {hint}")
    origin, found = fitting[0], numbers[fitting[0]]
    if not 1 <= (place or 0) <= len(found) and (place is not None or len(found) > 1):
        marks = {each: f"{each.value} (#{at})" for at, each in enumerate(found, start=1)}
        raise NotVariable(
            f'say which number of {quoted(origin.name)}, as in "{name}#{len(found)}=...":\n  '
            + _marked(origin, texts[origin.span.file], marks)
        )
    return origin, found[(place or 1) - 1]


def _wording(origin: Origin, text: str) -> tuple[int, str]:
    """Where a rule starts, and its text with blanks for its name, citation and comments."""
    margins, span = [0, *(found.end() for found in re.finditer("\n", text))], origin.span
    start = margins[span.line - 1] + span.column - 1
    wording = text[start : margins[span.end_line - 1] + span.end_column - 1]
    wording = _REMARK.sub(lambda remark: " " * len(remark[0]), wording)
    label, colon, rest = wording.partition(":")
    if colon and folded(label) == folded(origin.name):
        wording = " " * len(label + colon) + rest
    return start, wording


def _numbers(origin: Origin, text: str) -> Iterator[_Number]:
    start, wording = _wording(origin, text)
    for found in sorted([*_DIGITS.finditer(wording), *_SPELT.finditer(wording)], key=re.Match.span):
        value = _WORDS.index(found[0]) if found[0] in _WORDS else int(found[0].replace(",", ""))
        yield _Number(value, start + found.start(), start + found.end())


def _marked(origin: Origin, text: str, marks: Mapping[_Number, str]) -> str:
    start, wording = _wording(origin, text)
    for number, mark in reversed(list(marks.items())):
        wording = wording[: number.start - start] + mark + wording[number.end - start :]
    return " ".join(wording.split())
