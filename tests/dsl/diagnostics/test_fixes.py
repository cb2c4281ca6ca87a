"""Rewritten rules: how they are laid out, tried and shown."""

from dataclasses import replace

import pytest

from fishbook.dsl.check import Checked
from fishbook.dsl.diagnostics import Diagnostic
from fishbook.dsl.syntax import Edit, edited, read_document, reworded

TEXT = """\
game Mine extends scopa
reading bonus=small
reading bonus=big
  bonus: when a King captures,  > inferred: why not  # royal
    # twice
    score 2, then score 3  # more
game is 21
"""


def rule(text=TEXT):
    return read_document("mine.rules", text).of_kind("reading")[1].children[0]


def test_an_edit_keeps_the_layout_the_citation_and_the_comments():
    start = rule().text.index("2")
    fix = edited(rule(), "Five", [Edit(start, start + 1, "5")], below=["more: score 1"])
    wanted = TEXT.replace("score 2", "score 5").replace("game is", "  more: score 1\ngame is")
    assert (fix.line, fix.applied(TEXT)) == (4, wanted)


def test_new_words_go_on_the_first_line():
    assert reworded(rule(), "Other", "score 1", "extra").text.split("\n") == [
        "  extra: score 1  > inferred: why not  # royal",
        "    # twice",
        "    # more",
    ]


def test_a_rule_that_would_stop_running_on_is_joined():
    start = rule().text.index(",")
    fixed = edited(rule(), "No comma", [Edit(start, start + 1, "")]).applied(TEXT)
    assert rule(fixed).text == "when a King captures score 2, then score 3"


@pytest.mark.parametrize(
    ("others", "words", "compiles"),
    [
        ("", "score 1", True),
        ("", "score banana", False),
        ("", "the pack has no cards", False),
        ("score pear\n", "score 1", True),
        ("score pear\n", "score banana", False),
    ],
)
def test_a_fix_is_tried_in_its_rulebook(others, words, compiles):
    checked = Checked("mine.rules", TEXT + others)
    assert checked.compiles(reworded(rule(), "Try", words)) is compiles


def test_fixes_are_shown_only_where_there_are_some():
    plain = Diagnostic(rule().whole.span, "doubtful")
    found = replace(plain, fixes=(reworded(rule(), "One point", "score 1"),))
    assert "fixes" not in plain.as_json()
    assert found.as_json()["fixes"] == [
        {"title": "One point", "line": 4, "text": found.fixes[0].text}
    ]
    assert "\n  fix: One point\n      bonus: score 1  > inferred" in str(found)
