"""The wordings that the manual lists are read, or refused, as it says."""

import re
from pathlib import Path

import pytest
from saved_forms import meaning

from fishbook.dsl.load import check_rulebook, load_rulebook

PAGE = (Path(__file__).parents[3] / "docs" / "language" / "wordings.md").read_text(encoding="utf-8")
TAKEN = re.findall(r"^\| `(.*)` \| `(.*)` \|$", PAGE, re.M)
REFUSED = re.findall(r"^\| `(.*)` \| [A-Z].* \|$", PAGE, re.M)
HEAD = "game Mine extends Scopa\n"


def game(rule):
    return meaning(load_rulebook("mine.rules", text=f"{HEAD}{rule}\n"))


def test_the_page_lists_both_kinds():
    assert len(TAKEN) > 10 and len(REFUSED) > 3


@pytest.mark.slow
@pytest.mark.parametrize(("written", "meant"), TAKEN)
def test_a_wording_is_read_as_listed(written, meant):
    assert game(written) == game("Joker is a card, written JK\n" * ("Joker" in meant) + meant)


@pytest.mark.slow
@pytest.mark.parametrize("written", REFUSED)
def test_a_wording_with_several_meanings_is_offered_them(written):
    (error,) = check_rulebook("mine.rules", text=f"{HEAD}{written}\n")
    assert error.code in ("doubtful-wording", "meant-to-replace")
    assert len(error.fixes) >= 2
