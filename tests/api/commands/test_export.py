"""`fishbook export`, as far as no browser is needed. tests/web/ plays the page."""

import json
import re

import pytest
from click.testing import CliRunner

from fishbook._cli import main

LITTLE = (
    "game Little\nplayers 2\ndeal 4 each and 4 to the table\na card takes one card of its rank\n"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "little.rules").write_text(LITTLE)
    return tmp_path


def export(*words):
    return CliRunner().invoke(main, ["export", *words], catch_exceptions=False)


def parcel_in(file):
    return json.loads(re.search(r'id="parcel">(.*)</script>', file.read_text("utf-8"))[1])


@pytest.mark.slow
def test_a_page_replaces_an_earlier_page_and_nothing_else(folder):
    assert export("little.rules").exit_code == 0
    first = (folder / "little.html").read_bytes()
    assert export("little.rules").exit_code == 0
    assert (folder / "little.html").read_bytes() == first
    (folder / "mine.html").write_text("<p>mine")
    assert "was not written by Fishbook" in export("little.rules", "-o", "mine.html").output
    assert export("little.rules", "-o", "little.rules", "--force").exit_code == 2
    assert (folder / "mine.html").read_text() == "<p>mine"
    assert (folder / "little.rules").read_text() == LITTLE


@pytest.mark.slow
def test_a_page_carries_its_rulebook_and_no_path(folder):
    export(str(folder / "little.rules"))
    assert parcel_in(folder / "little.html")["heading"]["rulebooks"] == {"little.rules": LITTLE}
    assert str(folder) not in (folder / "little.html").read_text("utf-8")


@pytest.mark.slow
def test_a_kept_match_outlives_a_new_comment_but_not_a_new_rule(folder):
    keys = []
    for addition in ("", "# a comment\n", "score 1 for each Ace\n"):
        (folder / "little.rules").write_text(LITTLE + addition)
        export("little.rules")
        keys.append(parcel_in(folder / "little.html")["id"])
    assert keys[0] == keys[1] != keys[2]
