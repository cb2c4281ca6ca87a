"""Leaving out of a page what players need not read."""

from collections import Counter
from dataclasses import replace

from fishbook.dsl.tools.explain.page import Page, Point


def for_players(page: Page, as_written: bool = False) -> Page:
    """With summaries in place of their rules, and only the terms that are still used.

    `as_written`, every rule stays, with its author's words.
    """
    if as_written:
        return replace(page, points=_needed(list(page.points), keep=True))
    points = _needed(_summed_up(page))
    filled = {p.section for p in points if not _leads_in(p)}
    bare = {p.section for p in page.points if p.gist} - filled
    return replace(
        page, points=tuple(replace(p, written=()) for p in points if p.section not in bare)
    )


def _leads_in(point: Point) -> bool:
    """Whether it only introduces the events that follow it."""
    return point.section == "During play" and point.meaning is None and not point.gist


def _summed_up(page: Page) -> list[Point]:
    """Between two games, a summary serves only if all its rules have come or gone."""
    groups = Counter((point.gist, point.change or "New") for point in page.points)
    points = []
    for point in page.points:
        gist = point.gist
        if gist is None or groups[gist, point.change or "New"] != gist.size:
            points.append(point)
        elif point.topic == gist.topic:
            inferred = tuple(why for p in page.points if p.gist == gist for why in p.inferred)
            told = Point(point.section, gist.text, point.name, inferred=inferred)
            points.append(replace(told, change=point.change, gist=gist))
    return points


def _needed(points: list[Point], keep: bool = False) -> tuple[Point, ...]:
    """With `keep`, all the rulebook's own terms are."""
    needed = [not p.defines or bool(p.change) or (keep and bool(p.written)) for p in points]
    while True:
        used = {
            term for p, is_told in zip(points, needed, strict=True) if is_told for term in p.terms
        }
        more = [is_told or p.defines in used for p, is_told in zip(points, needed, strict=True)]
        if more == needed:
            return tuple(p for p, is_told in zip(points, needed, strict=True) if is_told)
        needed = more
