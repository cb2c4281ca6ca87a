"""Slips and nonsense get a located error, and never a crash."""

import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fishbook
from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.load import bundled_names, check_rulebook, load_rulebook
from fishbook.dsl.resolve import bundled_path
from fishbook.dsl.syntax import grammar
from fishbook.dsl.tools.formatting import format_text

SLIPS_A_GAME = 10
TOKEN_NAMES = re.compile(r"\$END|__ANON|\b(?:NAME|NEW|FACE|NUMBER|SCALE|CODE|COMMA|LPAR|RPAR)\b")


def text_of(name):
    return Path(bundled_path(name)).read_text(encoding="utf-8")


def slips(text):
    """Every way to drop one letter, outside comments and citations, as (line, index)."""
    start = 0
    for number, line in enumerate(text.split("\n"), 1):
        for letter in re.finditer(r"[^\W\d]", re.split("[>#]", line)[0]):
            yield number, start + letter.start()
        start += len(line) + 1


@pytest.mark.slow
@pytest.mark.sampled
def test_nine_refusals_in_ten_name_the_line_that_lost_a_letter(sampling):
    """A slip in a name as it is defined can only show where the name is used."""
    chance = random.Random(5)
    named = refused = 0
    for name in bundled_names()[:: 6 if sampling else 1]:
        text = text_of(name)
        for line, index in chance.sample(list(slips(text)), SLIPS_A_GAME):
            found = check_rulebook("mine.rules", text=text[:index] + text[index + 1 :])
            errors = [each for each in found if each.severity == "error"]
            refused += bool(errors)
            named += ("mine.rules", line) in {(each.span.file, each.span.line) for each in errors}
            assert not any(TOKEN_NAMES.search(each.message + each.hint) for each in errors)
    assert refused > 80
    assert named >= 0.9 * refused


@st.composite
def scrambled(draw):
    """A bundled game's rules, with a word or two swapped for others of the language."""
    text = text_of(draw(st.sampled_from(bundled_names())))
    words = re.split(r"([ \n])", re.sub(" *>.*", "", text.partition("\nexample")[0]))
    others = [*grammar("rulebook").words, "King", "red", "♦7", "0", "-3", "sweep", "value", ":", ""]
    for _ in range(draw(st.integers(1, 2))):
        place = draw(st.sampled_from(range(len(words) // 8, (len(words) + 1) // 2))) * 2
        words[place] = draw(st.sampled_from(others) | st.sampled_from(words[::2]))
    return "".join(words)


@pytest.mark.slow
@given(text=scrambled())
def test_a_scrambled_rulebook_is_refused_with_a_place_or_else_compiles(tmp_path, text):
    path = tmp_path / "mine.rules"
    found = check_rulebook(path, text=text)
    for each in found:
        assert each.source and 1 <= each.span.column <= len(each.source) + 2
    if any(each.severity == "error" for each in found):
        with pytest.raises(RulebookError):
            load_rulebook(path, text=text)
    else:
        path.write_text(format_text(text), encoding="utf-8")
        assert load_rulebook(path, text=text).players == fishbook.load(path).PLAYERS
