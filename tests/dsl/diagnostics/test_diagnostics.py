"""Each diagnostic, with the input that brings it about, in snapshots/diagnostics.txt.

A case is a line `=== CODE: title`, its files after `--- FILE` lines, and what is printed after
`--- prints`. The first file is checked; `base.rules` lies beside it. A file that cannot be shown
is made by MADE. To write the outputs anew, run `pytest --update-snapshots`
and read the difference.
"""

import re
from pathlib import Path

import pytest

from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.diagnostics.messages import ERRORS, WARNINGS
from fishbook.dsl.load import check_rulebook, load_rulebook
from fishbook.dsl.resolve.sources import BUNDLED

SNAPSHOTS = Path(__file__).parents[2] / "snapshots" / "diagnostics.txt"
_, BASE, *CASES = re.split(r"^(?==== )", SNAPSHOTS.read_text(encoding="utf-8"), flags=re.M)
HEAD = "game Mine extends base.rules\n"
MADE = {
    "a picture": lambda: {"mine.rules": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"},
    "two encodings in one file": lambda: {"mine.rules": "game ♦\n# caf".encode() + b"\xe9\n"},
    "a megabyte of comments": lambda: {"mine.rules": HEAD + "# padding\n" * 100_000},
    "a page of prose": lambda: {"mine.rules": HEAD + "Once upon a time.\n" * 200},
    "a long line of heirs": lambda: {
        f"{n}.rules": f"game G{n} extends {n + 1}.rules\n" for n in range(60)
    },
    "a hundred and one choices": lambda: {
        "mine.rules": HEAD + "".join(f"reading goal=g{n}\n  game is {n + 1}\n" for n in range(101))
    },
    "thirty-one calls": lambda: {
        "mine.rules": HEAD + "".join(f"c{n}x is a call\n" for n in range(31))
    },
    "deep brackets": lambda: {"mine.rules": HEAD + f"score {'(' * 51}1{')' * 51}\n"},
    "a long sum": lambda: {"mine.rules": HEAD + "score 1" + " plus 1" * 200},
    "a long list": lambda: {"mine.rules": HEAD + "score 1 for each Ace" + " or Ace" * 3000},
    "a chain of terms": lambda: {
        "mine.rules": HEAD
        + "".join(f"t{n}x means t{n + 1}x\n" for n in range(900))
        + "t900x means 1"
    },
    "terms that double": lambda: {
        "mine.rules": HEAD
        + "".join(f"t{n}x means t{n + 1}x plus t{n + 1}x\n" for n in range(40))
        + "t40x means 1"
    },
}


def sections(case):
    heading, *parts = re.split(r"^--- (.*)\n", case, flags=re.M)
    return heading.removeprefix("=== ").strip(), dict(zip(parts[::2], parts[1::2], strict=True))


def refusal(file):
    """For a file that has no fault until it is played."""
    with pytest.raises(RulebookError) as error:
        load_rulebook(file)
    return error.value.diagnostics


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=lambda case: sections(case)[0])
def test_a_diagnostic_reads_as_recorded(case, tmp_path, monkeypatch, updating):
    heading, files = sections(case)
    code, _, title = heading.partition(": ")
    recorded = files.pop("prints", "")
    files = files or MADE[title]()
    monkeypatch.chdir(tmp_path)
    for name, content in {**sections(BASE)[1], **files}.items():
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    found = check_rulebook(next(iter(files))) or refusal(next(iter(files)))
    shown = "\n\n".join(map(str, found[-1:] if code == "too-many-faults" else found))
    shown = re.sub(rf"{re.escape(str(BUNDLED))}\S*[/\\]", "", shown) + "\n\n"
    shown = re.sub(r"(are like it:\n)(?:    \S.*\n)+", r"\1    ...\n", shown)  # games come and go
    if updating:
        text = SNAPSHOTS.read_text(encoding="utf-8")
        new = case.partition("--- prints\n")[0] + "--- prints\n" + shown
        SNAPSHOTS.write_text(text.replace(case, new), encoding="utf-8")
    else:
        assert shown.strip() == recorded.strip()
    assert code in [each.code for each in found]


def test_every_diagnostic_has_a_snapshot():
    assert {sections(case)[0].partition(":")[0] for case in CASES} == {*ERRORS, *WARNINGS}


@pytest.mark.parametrize(
    ("rules", "codes"),
    [
        ("when a Jack is played, score 1", []),
        ("when a Jack is played, score 1\nscore 1 for most cards", ["never-captured"]),
        ("when a Jack captures, score 1", ["never-captured"]),
        ("when a Jack is played, play again", ["never-captured"]),
    ],
)
def test_a_game_need_not_capture_if_its_points_are_made_otherwise(rules, codes, tmp_path):
    file = tmp_path / "mine.rules"
    file.write_text(f"game Mine\nplayers 2\ndeal 4 each\n{rules}\n", encoding="utf-8")
    assert [each.code for each in check_rulebook(file)] == codes
