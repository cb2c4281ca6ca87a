"""A rulebook means the same however it was typed and saved, and `fmt` brings it to one form."""

import re
import unicodedata
from pathlib import Path

import pytest
from saved_forms import meaning

from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.load import bundled_names, check_rulebook, load_rulebook
from fishbook.dsl.resolve import bundled_path
from fishbook.dsl.tools.formatting import format_text

TEXT = """\
game Café
source a friend in notes.txt

# The usual start.
players 2, 3 or 4 in partnerships  > lines 1-3
deal 4 each and 4 to the table  # as at home
Joker is a card, written JK
a pişti means the cards taken hold 1 card
dealer's due: at the end, move the table to the dealer's pile,
  then deduct 1 from the dealer  > line 7; inferred: it is only fair
summing: a card takes any groups that total its value
bonus: when a card makes a pişti, score (2 plus 3) times 2
good ten: score 2 for ♦10
drop remainder, pips

reading jacks=plain
reading jacks=take-all
  clearing: a Jack takes the table

example a Jack takes all
  reading jacks=take-all
  hands JC 2H / -
  table TD JK
  moves are 2H; JC; JC takes TD JK
  dealer's due scores 0, 0
"""
RETYPED = {
    "tabs": lambda text: text.replace("\n  ", "\n\t").replace("  ", "\t"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0"),
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "all indented": lambda text: re.sub("(?m)^", "    ", text),
    "curly quotes": lambda text: text.replace("'", "’"),
    "dashes": lambda text: text.replace("-", "–"),
    "upper case": str.upper,
    "lower case": str.lower,
    "title case": str.title,
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "emoji suits": lambda text: text.replace("♦", "♦\ufe0f"),
    "cards in letters": lambda text: text.replace("♦10", "10d").replace("TD", "10♦"),
    "zero-width spaces": lambda text: text.replace(" the ", " the\u200b "),
    "no last newline": str.rstrip,
    "full stops": lambda text: text.replace("its value", "its value."),
    "tight punctuation": lambda text: text.replace("2, 3", "2,3").replace(" / ", "/"),
}
BREAKS = "\v\f\x1c\x1d\x1e\x85\u2028\u2029\r"
RETYPED |= {
    **{f"{end!a} for line ends": lambda text, end=end: text.replace("\n", end) for end in BREAKS},
    "spaced cards": lambda text: text.replace("♦10", "♦ 10").replace("TD", "10 ♦"),
    "code fence": "```rules\n{}```\n".format,
    "tilde fence": "~~~~\n{}~~~~".format,
}
SAVED = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no BOM": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "UTF-32 with no BOM": lambda text: text.encode("utf-32-le"),
    "UTF-32, big end first": lambda text: text.encode("utf-32-be"),
    **{name: lambda text, retype=retype: retype(text).encode() for name, retype in RETYPED.items()},
}


@pytest.mark.parametrize("form", SAVED)
def test_a_saved_form_gives_the_same_game(form, tmp_path):
    path = tmp_path / "mine.rules"
    path.write_bytes(SAVED[form](TEXT))
    assert meaning(load_rulebook(path)) == meaning(load_rulebook(path, text=TEXT))


def test_windows_1252_is_read_and_what_it_lost_is_named(tmp_path):
    path, text = tmp_path / "mine.rules", TEXT.replace("ş", "s").replace("'", "’")
    path.write_bytes(text.replace("♦10", "TD").encode("cp1252"))
    assert meaning(load_rulebook(path)) == meaning(load_rulebook(path, text=text))
    path.write_bytes(text.encode("cp1252", "replace"))
    assert [(each.code, each.span.line) for each in check_rulebook(path)] == [
        ("lost-character", 13)
    ]


@pytest.mark.slow
@pytest.mark.parametrize("end", [*BREAKS, "\r\n", "\n\f"], ids=ascii)
@pytest.mark.parametrize("above", ["# a remark", "game is 5  > inferred: it is short"])
def test_any_line_break_ends_a_comment_or_a_citation(end, above):
    text = f"game Mine extends Scopa\n{above}{end}score 1 for each Kinng\n"
    (fault,) = check_rulebook("mine.rules", text=text)
    assert (fault.span.line, fault.source) == (3, "score 1 for each Kinng")


def test_the_standard_form_is_left_alone():
    assert format_text(TEXT) == TEXT


@pytest.mark.parametrize("form", RETYPED)
def test_a_retyped_rulebook_comes_back_to_the_standard_form(form):
    def without_free_text(text):
        return re.sub(
            r"(?im)(^game |^source |^example |[#>]\s).*", lambda found: found[1].strip(), text
        )

    formatted = format_text(RETYPED[form](TEXT))
    assert without_free_text(formatted) == without_free_text(TEXT)
    assert format_text(formatted) == formatted


def test_formatting_keeps_every_comment_where_it_stood():
    text = (
        "\n\n   # first\ngame Mine EXTENDS Scopa   # second\n\n\n\nat the end,  #third\n"
        "# fourth\n score 1\n# fifth\nexample one #6\n      # seventh\n\n   hands 2c/3c\n"
        "   play 2c\ngame is 1,000 # eighth"
    )
    assert format_text(text) == (
        "# first\ngame Mine extends Scopa  # second\n\nat the end,  #third\n  # fourth\n  score 1\n"
        "\n# fifth\nexample one  #6\n  # seventh\n  hands 2C / 3C\n  play 2C\n"
        "\ngame is 1000  # eighth\n"
    )


@pytest.mark.slow
@pytest.mark.sampled
@pytest.mark.parametrize("name", bundled_names())
def test_formatting_keeps_a_bundled_game_and_is_idempotent(name):
    text = Path(bundled_path(name)).read_text(encoding="utf-8")
    formatted = format_text(text.replace(" ", "  ").replace("\n", " \n"))
    assert formatted.split() == format_text(text).split()
    assert format_text(formatted) == formatted
    assert meaning(load_rulebook(name, text=formatted)) == meaning(load_rulebook(name))


def test_a_line_that_cannot_be_read_stops_formatting_but_another_fault_does_not():
    with pytest.raises(RulebookError, match='"tabel"'):
        format_text("game Mine extends Scopa\na Jack takes the tabel\n")
    assert format_text("game Mine extends Scopa\nscore 1 for td").endswith("for ♦10\n")
