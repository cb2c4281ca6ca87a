"""`verify --source` finds the gaps and false citations planted in a small transcription."""

import json
from html.parser import HTMLParser
from pathlib import Path

import pytest
from click.testing import CliRunner

from fishbook._cli import main

TEXT = """\
A game of the quayside.

Two play, with four cards each.
A card takes its like.

Aces score a point,
and so, some say, do Kings.
"""
RULES = """\
game Dab
source an old book in dab.txt
no rule in line 1  > the title
leaves out the point for Kings  > line 7
players 2  > line 3
deal 4 each and 4 to the table  > line 3; inferred: the table must start somehow
pairing: a card takes one card of its rank  > line 4
aces: score 1 for each Ace  > line 6
game is 11  > inferred: it is usual
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def verify(*arguments, rules=RULES, text=TEXT):
    Path("dab.rules").write_text(rules, encoding="utf-8")
    Path("dab.txt").write_bytes(text.encode() if isinstance(text, str) else text)
    command = ["verify", "--effort", "0", "--source", "dab.txt", *(arguments or ["dab.rules"])]
    return CliRunner().invoke(main, command, catch_exceptions=False)


def findings(game="dab.rules", **changes):
    return json.loads(verify(game, "--json", **changes).stdout)["source"]


def test_each_line_stands_beside_its_rule():
    result = verify()
    assert result.exit_code == 0
    [row] = [line for line in result.output.splitlines() if "takes its like" in line]
    assert "pairing: a card takes one card of its rank (line 4)" in row
    assert "3 lines cited, 1 left out, 1 with no rule, none unaccounted for" in result.output


@pytest.mark.parametrize(
    ("removed", "gap"),
    [("  > line 4", [4, 4]), ("no rule in line 1  > the title", [1, 1]), ("  > line 7", [7, 7])],
)
def test_a_passage_that_nothing_accounts_for(removed, gap):
    rules = RULES.replace(removed, "")
    assert findings(rules=rules)["unaccounted"] == [gap]
    assert f"dab.txt:{gap[0]}: line {gap[0]}: " in verify(rules=rules).output


def test_an_example_does_not_account_for_a_passage():
    example = "example a pair  > line 4\n  hands 5C / KH\n  table 5D\n  5C takes 5D is legal\n"
    found = findings(rules=RULES.replace("  > line 4", "") + example)
    assert found["unaccounted"] == [[4, 4]]
    assert [each["line"] for each in found["uncited"]] == [7]


def test_every_inference_is_listed_whatever_its_reading():
    more = "reading k=no\nreading k=yes\n  kings: score 1 for each King  > inferred: some say so\n"
    reasons = [each["inferred"] for each in findings(rules=RULES + more)["inferred"]]
    assert reasons == ["the table must start somehow", "it is usual", "some say so"]


def test_a_variant_brings_the_games_it_extends():
    heading = "game Flounder extends dab.rules\n"
    Path("same.rules").write_text(f"{heading}source it in dab.txt\ndrop remainder  > line 8\n")
    found = findings("same.rules", text=TEXT + "What is left is lost.\n")
    assert found["unaccounted"] == [] and len(found["inferred"]) == 2


def test_lines_of_another_text_are_not_taken_for_this_one():
    Path("other.rules").write_text("game Other extends dab.rules\nplayers 3  > line 3\n")
    found = findings("other.rules", rules=RULES.replace("dab.txt", "older.txt"))
    assert found["unaccounted"] == [[1, 1], [4, 7]] and len(found["inferred"]) == 2


@pytest.mark.parametrize(
    ("citation", "message"),
    [
        ("lines 4-99", "dab.rules:7:1: error: this names lines 4-99, but dab.txt has 7 lines"),
        ("line 5", "dab.rules:7:1: error: this names line 5, where dab.txt is blank"),
        ("lines 1-4", "dab.rules:3:1: error: there is said to be no rule in line 1, yet a rule"),
    ],
)
def test_a_false_citation_is_a_fault(citation, message):
    result = verify(rules=RULES.replace("> line 4", f"> {citation}"))
    assert result.exit_code == 1 and message in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_however_the_text_was_saved(encoding):
    text = TEXT.replace("quayside", "café\f").replace("\n", "\r\n").encode(encoding)
    assert findings(text=text) == findings()


@pytest.mark.slow
def test_bad_input_is_named():
    binary = verify(text=b"\x89PNG\0\0\x01\x02")
    assert binary.exit_code == 1 and binary.stderr.startswith("dab.txt:1:1: error:")
    other = verify(rules=RULES.replace("dab.txt", "older.txt"))
    assert other.exit_code == 1 and "Dab cites older.txt, not dab.txt" in other.stderr
    faulty = verify(rules=RULES + "nonsense here\n")
    assert faulty.exit_code == 1 and faulty.stderr.count("error:") == 1
    assert "No bundled game cites dab.txt" in verify("--seed", "1").stderr
    assert CliRunner().invoke(main, ["verify", "scopa", "--html", "x.html"]).exit_code == 2


@pytest.mark.parametrize("file", ["dab.txt", "./dab.rules"])
def test_the_page_never_replaces_what_it_is_made_from(file):
    assert verify("dab.rules", "--html", file).exit_code == 2
    assert (Path("dab.txt").read_text(), Path("dab.rules").read_text()) == (TEXT, RULES)


@pytest.mark.slow
def test_with_no_game_named_the_bundled_ones_that_cite_the_file_are_used():
    Path("casino-blog-post.txt").write_text("Some words.\n" * 58)
    command = ["verify", "--effort", "0", "--json", "--source", "casino-blog-post.txt"]
    found = json.loads(CliRunner().invoke(main, command).stdout)
    assert [each["name"] for each in found["results"]] == ["cassino"]


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_text_stays_text():
    markup = '<script>alert(1)</script><img/src="x">&amp;{{7*7}}'
    rules = RULES.replace("Dab", markup).replace("it is usual", markup).replace("an old", markup)
    rules = rules.replace("> line 4", "> lines 2-4")
    path = str(Path("dab.rules").resolve())
    assert verify(path, "--html", "out/dab.html", rules=rules, text=TEXT + markup).exit_code == 0
    html = Path("out/dab.html").read_text(encoding="utf-8")
    page = Page(html)
    assert page.tags.isdisjoint({"script", "img", "link", "iframe"}) and "url(" not in html
    assert page.text.count(markup) >= 4
    assert all(line in page.text for line in TEXT.splitlines())
    targets = {f"#{value}" for name, value in page.attributes if name == "id"}
    assert {value for name, value in page.attributes if name == "href"} <= targets
    assert "Not accounted for" in page.text and str(Path.cwd()) not in html


def test_a_terminal_is_not_driven_by_the_text():
    output = verify(text=TEXT + "\x1b]0;title\x1b\\ \u202e\n").output
    assert "title" in output and "\x1b" not in output and "\u202e" not in output
