"""Case files: how they are read, run and refused."""

import codecs
import json

import pytest
from little import fishbook, save

from fishbook.dsl.syntax import decode
from fishbook.harness.cases import case_lines, read_cases
from fishbook.harness.verdict import verify_cases
from fishbook.harness.verify import shelf

pytestmark = pytest.mark.slow

CASE = {
    "name": "café",
    "game": "scopa",
    "position": {"hands": ["5C 2D", "KH"], "table": "2H 3S"},
    "legal": ["5C takes 2H 3S"],
    "illegal": ["5C"],
}
LINE = json.dumps(CASE, ensure_ascii=False)
PACK = [rank + suit for rank in "A234567JQK" for suit in "CDHS"]


def changed(**keys):
    return json.dumps({key: value for key, value in (CASE | keys).items() if value is not None})


def run(tmp_path, content):
    path = tmp_path / "cases.jsonl"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return verify_cases(path)


@pytest.mark.parametrize(
    "content",
    [
        f"{LINE}\r\n{LINE}\r\n",
        f"\n\t{LINE}  \n\n{LINE}",
        codecs.BOM_UTF8 + f"{LINE}\n{LINE}".encode(),
        f"{LINE}\r\n{LINE}".encode("utf-16"),
        f"{LINE}\n{LINE}".encode("utf-16-be"),
        f"{LINE}\n{LINE}".encode("cp1252"),
        f"{LINE}\n{LINE}".replace(" ", "\u00a0"),
        f"{LINE}\n{LINE}".replace('{"', "{“").replace('":', "”:"),
        f"{LINE}\n{LINE}".upper(),
        f"{LINE}\n{LINE}".lower(),
        f"{LINE}\n{LINE}".replace("5C", "♣5").replace("2H 3S", "3♠, 2h"),
        f"{LINE}\n{LINE}".encode("utf-32-le"),
        f"{LINE}\r{LINE}".replace("café", "a\u2028b\x85c"),
        f"[{LINE}, {LINE}]",
        f"[{LINE}, {LINE}]".replace('{"', "{“").replace('":', "”:"),
        f"[{LINE}, {LINE}]".replace("café", r"“}] \"{"),
        f"[\n{LINE},\n{LINE},\n]",
        f"{LINE},\n{LINE}",
        json.dumps([CASE, CASE], indent=2).replace("\n", "\r\n").encode("utf-16"),
        json.dumps(CASE, indent=0) + "\n" + json.dumps(CASE, indent=2),
        f"```json\n[{LINE},\n{LINE}]\n```\n",
        f"```\n{LINE}\n{LINE}\n```\n",
    ],
    ids=range(22),
)
def test_however_it_was_saved_it_means_the_same(tmp_path, content):
    verdict = run(tmp_path, content)
    assert (verdict.cases, verdict.faults) == (2, [])


@pytest.mark.parametrize(
    ("line", "words"),
    [
        (changed(legal=["5C"]), "expected: 5C is legal"),
        (changed(illegal=["2D takes 2H"]), "found:    it is legal"),
        (changed(moves=["2D takes 2H"]), "extra: 5C takes 2H 3S"),
        (changed(moves=[]), "expected: moves are none"),
        (changed(play=["KH"]), "expected: KH is legal"),
        (changed(scores=[1, 0]), "found:    scores are 0, 0"),
        (changed(over=True), "found:    the deal is not over"),
        (LINE[:-1], "this is not JSON"),
        ("[1, 2]", "one JSON object"),
        ("[" * 100_000, "nested too deeply"),
        (changed(scores="1, 0"), '"scores" must be a list'),
        (changed(over=1), '"over" must be true or false'),
        (changed(ilegal=["5C"]), 'Did you mean "illegal"?'),
        (LINE[:-1] + ', "legal": []}', "given twice"),
        (changed(legal=None, illegal=None), "checks nothing"),
        (changed(position=None), 'needs a "position"'),
        (changed(deck=PACK), "not both"),
        (changed(game=None), 'does not name its "game"'),
        (changed(game="scoppa"), "scopa"),
        (changed(game="gone.rules"), "gone.rules"),
        (changed(game="a\0b.rules"), "error"),
        (changed(readings={"capture": "most"}), "most"),
        (changed(illegal=["9C"]), "'9C' is not a card of this pack"),
        (changed(illegal=["5C grabs 2H"]), "is not a move"),
        (changed(illegal=["5C takes 2H 2H"]), "names 2H too often"),
        (changed(position={"hands": ["5C", "5C"]}), "5C"),
        (changed(position={"hands": ["5C", "KH"], "tabel": "2H"}), 'Did you mean "table"?'),
        (changed(position={"hands": 5}), "hands"),
        (changed(position={"table": "2H"}), "hands"),
        (changed(position={"hands": ["5C", "KH"], "turn": 2}), "turn"),
        (changed(position=None, deck=PACK[1:]), "the deck lacks AC"),
        (changed(position=None, deck=[*PACK, "AC"]), "holds AC too often"),
        (changed(position=None, deck=PACK, players=5), "is for 2, 3, 4 players"),
    ],
    ids=lambda text: text[:30],
)
def test_a_wrong_or_faulty_case_is_reported_at_its_line(tmp_path, line, words):
    verdict = run(tmp_path, f"{LINE}\n{line}\n{LINE}\n")
    assert (verdict.cases, verdict.failed) == (3, 1)
    assert {(f.span.file, f.span.line) for f in verdict.faults} == {(verdict.name, 2)}
    assert words in "\n".join(map(str, verdict.faults))


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (" \n", "holds no cases"),
        ("[]", "holds no cases"),
        (f"[{LINE},\n{LINE}\n", 'ends before the "]"'),
        (json.dumps([CASE], indent=1)[:-30], "this is not JSON"),
        (f"[{LINE}, 7]", "one JSON object"),
    ],
)
def test_a_file_that_is_no_case_file_gets_one_error(tmp_path, content, words):
    (fault,) = run(tmp_path, content).faults
    assert words in fault.message


def test_a_missing_file_or_a_folder_is_an_error(tmp_path):
    for path in (tmp_path / "gone.jsonl", tmp_path):
        result = fishbook("verify", "--cases", path)
        assert result.exit_code == 1
        assert result.stderr.startswith(f"{path}:1:1: error: this file cannot be read")


def test_the_failing_move_is_underlined(tmp_path):
    line = changed(legal=["2D takes 2H", "2D takes 3S"])
    (fault,) = run(tmp_path, line).faults
    assert line[fault.span.column - 1 : fault.span.end_column - 1] == '"2D takes 3S"'


@pytest.mark.parametrize("indent", [None, 2])
def test_each_case_of_an_array_fails_at_its_own_place(tmp_path, indent):
    wrong = CASE | {"legal": ["2D takes 2H", "2D takes 3S"]}
    text = json.dumps([CASE, wrong, CASE | {"ovre": True}, CASE | {"over": 1}], indent=indent)
    verdict = run(tmp_path, text)
    assert (verdict.cases, verdict.failed) == (4, 3)
    lines = text.split("\n")
    assert [f.source for f in verdict.faults] == [lines[f.span.line - 1] for f in verdict.faults]
    marked = [f.source[f.span.column - 1 : f.span.end_column - 1] for f in verdict.faults]
    assert marked == ['"2D takes 3S"', '"ovre"', '"over"']


def test_an_array_can_be_verified_and_replayed_by_name(tmp_path):
    path = tmp_path / "cases.json"
    path.write_text(json.dumps([CASE, CASE | {"name": "second"}], indent=1))
    assert fishbook("verify", path).stdout == f"{path}: ok, 2 cases\n"
    inside = path.read_text().count("\n") - 3
    assert fishbook("replay", path, "--line", inside).stdout.startswith("Scopa: second")


def test_a_failure_is_told_before_the_next_case_is_run(tmp_path):
    path, events = tmp_path / "cases.jsonl", []
    path.write_text(f"{changed(over=True)}\n{{]\n{changed()}\n{changed(over=True)}")
    verify_cases(
        path,
        progress=lambda done: events.append("done"),
        listener=lambda fault: events.append(fault.span.line),
    )
    assert events == [1, "done", 2, "done", "done", 4, "done"]


@pytest.mark.parametrize("kind", ["case", "example"])
def test_many_failures_are_summed_up_and_their_file_is_decoded_once(tmp_path, monkeypatch, kind):
    decoded = []
    monkeypatch.setattr(shelf, "decode", lambda *given: decoded.append(given) or decode(*given))
    example = "example e{}\n  hands 2C / 3C\n  scores are 9, 0\n"
    path = save(tmp_path, "".join(map(example.format, range(80))))
    if kind == "case":
        path = tmp_path / "cases.jsonl"
        path.write_text(f"{changed(over=True)}\n" * 80)
    result = fishbook("verify", path, "--effort", "0")
    assert result.stderr.count(" fails\n") == result.stderr.count("^\n") == 50
    assert "... and 30 more" in result.stderr
    assert f"FAILED, 80 failing of 80 {kind}s" in result.stdout
    assert len(decoded) <= 1
    (verdict,) = json.loads(fishbook("verify", path, "--effort", "0", "--json").stdout)["results"]
    assert len(verdict["faults"]) == 80


def test_a_path_is_relative_to_the_case_file(tmp_path):
    (tmp_path / "games").mkdir()
    save(tmp_path / "games")
    position = {"hands": ["5C", "6H"], "table": "2H 3S"}
    verdict = run(tmp_path, changed(game="games/little.rules", position=position, illegal=None))
    assert (verdict.cases, verdict.faults) == (1, [])


def test_a_case_with_no_game_is_of_the_one_rulebook_named(tmp_path):
    path = tmp_path / "cases.jsonl"
    path.write_text(changed(game=None))
    result = fishbook("verify", "scopa", "--cases", path, "--effort", "0")
    assert result.exit_code == 0
    assert f"{path}: ok, 1 case\n" in result.stdout


def test_cases_are_written_as_they_are_read(tmp_path):
    run(tmp_path, LINE)
    assert json.loads(case_lines(read_cases(tmp_path / "cases.jsonl"))) == CASE
