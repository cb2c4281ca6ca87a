"""Where the accounts of two games part."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from fishbook.dsl.english import quoted
from fishbook.dsl.tools.explain.page import Page, Point


def contrast(page: Page, other: Page, title: str, other_title: str) -> Page:
    """What someone who knows the other game must be told. A rule's name is no difference."""
    ours, theirs = ([p for p in each.points if p.meaning is not None] for each in (page, other))
    # The same words mean the same: what they lean on, such as the pack, has a point of its own.
    worded = {point.text: point.meaning for point in theirs}
    ours = [replace(point, meaning=worded.get(point.text, point.meaning)) for point in ours]
    gone = _without(theirs, ours)
    points = []
    for point in _without(ours, theirs):
        if old := next((each for each in gone if each.topic and each.topic == point.topic), None):
            gone.remove(old)
            was = replace(old, section=point.section, change="Was")
            points += [replace(point, change="Now"), was]
        else:
            points.append(replace(point, change="" if point.section == "Terms" else "New"))
    points += [replace(point, change="Gone") for point in gone if point.section != "Terms"]
    points += _reordered(ours, theirs)
    preface = f"The rules are those of {other_title}" + (", except as follows." if points else ".")
    return Page(f"{title}, against {other_title}", (preface,), tuple(points))


def _without(points: Sequence[Point], others: Sequence[Point]) -> list[Point]:
    """The points that the others do not make. One made twice counts twice."""
    spare = Counter(point.meaning for point in others)
    named = {(point.topic, point.meaning) for point in others}
    unmatched = set()
    for index, point in sorted(enumerate(points), key=lambda p: _key(p[1]) not in named):
        spare[point.meaning] -= 1
        if spare[point.meaning] < 0:
            unmatched.add(index)
    return [point for index, point in enumerate(points) if index in unmatched]


def _key(point: Point) -> tuple[str, object]:
    return point.topic, point.meaning


def _reordered(ours: Sequence[Point], theirs: Sequence[Point]) -> Iterator[Point]:
    for sequence in dict.fromkeys(point.sequence for point in ours if point.sequence):
        now, was = _in_sequence(ours, sequence), _in_sequence(theirs, sequence)
        shared = [meaning for meaning in now if meaning in was]
        if shared != [meaning for meaning in was if meaning in now]:
            names = ", then ".join(quoted(now[each].name or now[each].text) for each in shared)
            text = f"These rules apply in another order: {names}."
            yield Point(now[shared[0]].section, text, change="Now")


def _in_sequence(points: Sequence[Point], sequence: str) -> dict[tuple[object, int], Point]:
    """By meaning, and by how often that has come before."""
    met: Counter[object] = Counter()
    found = {}
    for point in points:
        if point.sequence == sequence:
            found[point.meaning, met[point.meaning]] = point
            met[point.meaning] += 1
    return found
