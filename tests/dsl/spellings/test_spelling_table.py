"""The tables of spellings hang together."""

import re

import pytest

from fishbook.dsl.diagnostics import Faults
from fishbook.dsl.resolve import Layers, bundled_names, bundled_path, lineage
from fishbook.dsl.spellings.given import GIVEN
from fishbook.dsl.spellings.table import Choice, Hole, Look, Use, table

SORTS = table().sorts
SPELLINGS = [spelling for spellings in SORTS.values() for spelling in spellings]


def holes(pattern):
    for element in pattern:
        if isinstance(element, Hole):
            yield element.sort
        elif isinstance(element, Choice):
            yield from (sort for way in element.ways for sort in holes(way))
        elif isinstance(element, Look):
            yield from holes(element.ahead)


def words(template):
    for part in template or ():
        if isinstance(part, Use):
            yield from (word for fill in part.fills.values() for word in words(fill))
        else:
            yield part


def test_each_sort_is_both_defined_and_used():
    used = {sort for spelling in SPELLINGS for sort in holes(spelling.pattern)}
    defined = {sort for sort in (*SORTS, *GIVEN) if not sort.startswith("$")}
    assert used | {"RULE", "IDLE"} == defined
    assert not SORTS.keys() & GIVEN.keys()


def test_a_meaning_names_no_hole_that_its_pattern_lacks():
    said = {word for s in SPELLINGS for meaning in s.meanings for word in words(meaning.template)}
    assert {word for word in said if re.fullmatch("[A-Z_]+[0-9]?", word)} == {"JK"}


def test_a_meaning_that_is_only_offered_says_which_it_is():
    doubtful = [meaning for spelling in SPELLINGS for meaning in spelling.meanings if meaning.doubt]
    assert doubtful
    assert [meaning.template for meaning in doubtful if not meaning.note] == []


@pytest.mark.slow
def test_the_bundled_games_are_in_plain_words():
    for name in bundled_names():
        layers = Layers(lineage(bundled_path(name), None, Faults()), Faults())
        assert not layers.has_spellings, name
