"""A rulebook with each doubtful phrase reworded to say outright what it means already."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.syntax import Edit, edited, plain_name, read_document, tidy_spaces


def clarified(file: str, text: str, readings: Mapping[str, str] | None = None) -> tuple[str, int]:
    """The new text, and how many doubts were settled. The game and its rules' names are the same.

    A rulebook with an error is left as it is.
    """
    checked, settled = Checked(file, text), 0
    checked.choose(readings)
    tried = {text}
    while True:
        for batch in _batches(checked):
            reworded = _applied(batch, checked.text)
            after = checked.with_text(reworded)
            if reworded not in tried and checked.plays_as(after) and checked.names_as(after):
                break
        else:
            break
        tried.add(text := reworded)
        checked, settled = after, settled + len(batch)
    return text, settled


def _batches(checked: Checked) -> Iterator[list[Fix]]:
    """All the explicit wordings at once, which seldom fails; then those that compile; then each."""
    checked.warn()
    if proposed := _one_for_each_rule(checked, checked.untried_fixes()):
        yield proposed
        sound = _one_for_each_rule(checked, [f for d in checked.diagnostics() for f in d.fixes])
        yield from filter(None, [sound, *([fix] for fix in sound)])


def _one_for_each_rule(checked: Checked, fixes: list[Fix]) -> list[Fix]:
    first = {fix.line: fix for fix in reversed(fixes) if fix.keeps_meaning}
    return [_keeping_the_name(checked, fix) for fix in first.values()]


def _keeping_the_name(checked: Checked, fix: Fix) -> Fix:
    """A rule with no name goes by its words, in `drop` and in saved scores, so they become one."""
    assert checked.layers
    own = (each for each in checked.layers.entries if each.source is checked.layers.sources[-1])
    entry = next(e for e in own if e.statement.lines[0].number == fix.line and not e.is_implied)
    words = tidy_spaces(entry.written.text).removesuffix(".")
    rule = read_document(checked.file, fix.text).statements[0]
    if entry.name != plain_name(words) or rule.label or rule.text == entry.written.text:
        return fix
    named = edited(rule, fix.title, [Edit(0, 0, f"{words}: ")])
    return replace(fix, text=named.applied(fix.text))


def _applied(fixes: Iterable[Fix], text: str) -> str:
    for fix in sorted(fixes, key=lambda fix: -fix.line):
        text = fix.applied(text)
    return text
