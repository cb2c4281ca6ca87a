import sys
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from fishbook._cli import main
from fishbook._editing.phrasebook import PHRASES, STEPS
from fishbook.dsl.resolve import bundled_path
from fishbook.dsl.resolve.sources import BUNDLED
from fishbook.dsl.syntax import OPENERS, grammar, key_of, split_words

pytestmark = pytest.mark.slow

BASE = """\
game Base
players 2
deal 4 each and 4 to the table
an honour means an Ace or King
Kings count 13, Queens 12, Jacks 11
summing: a card takes one group that totals its value
sweep: when a card makes a sweep, score 1  > line 3
reading sweep=one
reading sweep=five
  sweep: when a card makes a sweep, score 5
"""
HEAD = "game Mine extends base.rules\n"
EXAMPLE = """\
example a sweep
  hands 7C / 2H
  table 7D
  play 7C takes 7D
  sweep scores 1, 0
"""
CROWDED = f"""\
example more captures than the interpreter will list
  hands KC / 9H
  table {" ".join(rank + suit for rank in "A2345" for suit in "CDHS")}
  KC is legal
"""


@pytest.fixture
def base(tmp_path):
    path = tmp_path / "my gämes" / "base.rules"
    path.parent.mkdir()
    path.write_text(BASE)
    return path


@pytest.fixture
def uri(base):
    """Of a file that is never saved."""
    return base.with_name("mine.rules").as_uri()


def covered(text, where, encoding="utf-16-le"):
    """What an editor would underline."""
    assert where.start.line == where.end.line
    line = text.replace("\r\n", "\n").split("\n")[where.start.line].encode(encoding)
    unit = len("a".encode(encoding))
    return line[where.start.character * unit : where.end.character * unit].decode(encoding)


def test_a_fix_is_a_quick_fix_that_replaces_the_whole_rule(editor, uri):
    text = HEAD + "aces: score 4  # all\r\n  if the pile holds the Aces\r\ngame is 9\r\n"
    text = text.replace("rules\n", "rules\r\n")
    (warning,) = editor.diagnostics(editor.open(uri, text))

    def actions(line):
        place = {"line": line, "character": 0}
        where = {"start": place, "end": place}
        return editor.ask("codeAction", uri, range=where, context={"diagnostics": []})

    every, some = actions(2)
    (edit,) = every.edit.changes[uri]
    assert (every.kind, every.diagnostics[0].range) == ("quickfix", warning.range)
    assert some.title == "any of them, as now"
    assert edit.new_text == "aces: score 4  # all\r\n  if the pile holds all of the Aces"
    start, end = edit.range.start, edit.range.end
    assert (start.line, start.character, end.line, end.character) == (1, 0, 2, 28)
    assert not actions(3)


def at(editor, uri, method, marked):
    """Asks about the place marked with |."""
    before = marked[: marked.index("|")]
    editor.open(uri, marked.replace("|", ""))
    column = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
    return editor.ask(method, uri, before.count("\n"), column)


def test_a_fault_shows_while_typing_and_goes_when_mended(editor, uri):
    text = HEAD + "clearing: a Jack tkes the table\n"
    [fault] = editor.diagnostics(editor.open(uri, text))
    assert (covered(text, fault.range), fault.severity, fault.code) == ("tkes", 1, "unknown-word")
    assert 'Did you mean "takes"?' in fault.message
    for typed in ("t", "ta", "tak"):
        editor.change(uri, text.replace("tkes", typed))
    assert editor.diagnostics(uri, editor.change(uri, text.replace("tkes", "takes"))) == []


def test_an_unfinished_line_has_something_underlined(editor, uri):
    text = HEAD + "a Jack takes\n"
    [fault] = editor.diagnostics(editor.open(uri, text))
    assert covered(text, fault.range) == "s"


def test_a_warning_is_a_warning(editor, uri):
    [warning] = editor.diagnostics(editor.open(uri, HEAD + "swep: when a card trails, score 1\n"))
    assert (warning.severity, warning.code) == (2, "near-name")


def test_a_failing_example_shows_at_its_line(editor, uri):
    assert editor.diagnostics(editor.open(uri, HEAD + EXAMPLE)) == []
    text = HEAD + EXAMPLE.replace("  hands", "  reading sweep=five\n  hands")
    [failure] = editor.diagnostics(uri, editor.change(uri, text))
    assert covered(text, failure.range) == "sweep scores 1, 0"
    assert "sweep scores 5, 0" in failure.message


def test_an_example_that_verify_passes_does_not_fail(editor, uri):
    found = editor.diagnostics(editor.open(uri, HEAD + CROWDED))
    assert [each for each in found if each.code != "slow-example"] == []


def test_a_fault_in_the_parent_shows_at_extends_until_the_parent_is_saved(editor, base, uri):
    base.write_text(BASE.replace("Kings count", "Kings cont"))
    [fault] = editor.diagnostics(editor.open(uri, HEAD))
    assert covered(HEAD, fault.range) == "base.rules"
    assert fault.message.startswith("base.rules:5: ")
    there = fault.related_information[0].location
    assert (there.uri, covered(base.read_text(), there.range)) == (base.as_uri(), "cont")
    base.write_text(BASE)
    editor.notify("didSave", base.as_uri())
    assert editor.diagnostics(uri) == []


def test_a_parent_changed_outside_the_editor_is_read_again(editor, tmp_path):
    parent = tmp_path / "parent.rules"
    uri = editor.open((tmp_path / "child.rules").as_uri(), "game Child extends parent.rules\n")
    assert editor.diagnostics(uri)
    for how, rules, faults in (("Created", "", 0), ("Changed", "a Jack tkes the table", 1)):
        parent.write_text(f"game Parent extends Scopa\n{rules}\n")
        editor.saw(parent.as_uri(), how)
        assert len(editor.diagnostics(uri)) == faults
    parent.unlink()
    editor.saw(parent.as_uri(), "Deleted")
    assert "no such file" in editor.diagnostics(uri)[0].message
    assert editor.watched == []  # this editor never said that it takes registrations


@pytest.mark.parametrize("relative", [False, True])
def test_an_editor_that_can_watch_files_is_asked_to(start_editor, tmp_path, relative):
    (tmp_path / "parent.rules").write_text("game Parent extends Scopa\n")
    able = {"dynamic_registration": True, "relative_pattern_support": relative}
    editor = start_editor(watching=able)
    for name in ("one.rules", "two.rules"):
        editor.diagnostics(editor.open((tmp_path / name).as_uri(), "game A extends parent.rules"))
    assert editor.quit() == 0
    beside = {"baseUri": tmp_path.as_uri(), "pattern": "*.rules"}
    assert editor.watched == ["**/*.rules", *[beside] * relative]


def test_closing_a_text_clears_its_faults(editor, uri):
    assert editor.diagnostics(editor.open(uri, "nonsense"))
    editor.notify("didClose", uri)
    assert editor.diagnostics(uri) == []


def test_a_text_with_no_file_is_checked(editor):
    [fault] = editor.diagnostics(editor.open("untitled:One", "game A extends Scopa\ndrop coin s\n"))
    assert fault.range.start.line == 1


ODD_TEXTS = [
    HEAD + "🂡🂡 ♦: a Jack tkes the table\n",
    HEAD + "cai\u0301da \u1112\u1161\u11ab: a Jack tkes the table\n",
    (HEAD + "# a \u2028# b\f\n# 🂡\v\tx: a Jack tkes the table\n").replace("\n", "\r\n"),
    "\ufeffgame 🂡 extends tkes\n",
]


@pytest.mark.parametrize("text", ODD_TEXTS, ids=["astral", "decomposed", "line ends", "mark"])
def test_places_are_in_utf_16(editor, uri, text):
    [fault] = editor.diagnostics(editor.open(uri, text))
    assert covered(text, fault.range) == "tkes"


def test_an_editor_may_ask_for_utf_8_and_plain_text(start_editor, uri):
    editor = start_editor(["utf-8"], markdown=False)
    try:
        for text in ODD_TEXTS:
            [fault] = editor.diagnostics(editor.open(uri, text))
            assert covered(text, fault.range, "utf-8") == "tkes"
        said = at(editor, uri, "hover", HEAD + "score 1 for each hon|our\n").contents
        assert (said.kind, said.value) == ("plaintext", "From Base:\n\n" + BASE.split("\n")[3])
    finally:
        assert editor.quit() == 0


@pytest.mark.parametrize(
    ("marked", "wanted", "unwanted"),
    [
        (HEAD + "x: a Jack |", "takes", "game"),
        (HEAD + "x: a card may |", "start a build", "takes"),
        (HEAD + "score 1 for each ho|", "honour", "takes"),
        (HEAD + "drop |", "summing", "takes"),
        (HEAD + "sw|", "sweep:", "plus"),
        (HEAD + "example x\n  reading sweep=|", "five", "takes"),
        (HEAD + "example x\n  hands 7C\n  7C |", "is legal", "means"),
        ("game Mine extends Mulle\nexample x\n  reading |", "bonus=value", "revision=1"),
        ("game Mine extends Mulle\ndrop |", "reading bonus", "reading revision"),
        ("game Mine extends |", "scopa", "mine.rules"),
        ("game Mine extends |", "base.rules", "takes"),
    ],
)
def test_completion_offers_what_may_come_next(editor, uri, marked, wanted, unwanted):
    labels = [item.label for item in at(editor, uri, "completion", marked)]
    assert wanted in labels
    assert unwanted not in labels


@pytest.mark.parametrize(
    ("marked", "label", "replaced"),
    [("🂡: a Jack tak|", "takes", "tak"), ("the pa|", "the pack has", "the pa")],
)
def test_a_completion_replaces_what_was_typed_of_it(editor, uri, marked, label, replaced):
    [item] = [i for i in at(editor, uri, "completion", HEAD + marked) if i.label == label]
    assert covered(HEAD + marked, item.text_edit.range) == replaced


@pytest.mark.parametrize(
    ("marked", "said"),
    [
        ("🂡🂡🂡🂡: score 1 for each |honour", "an honour means an Ace or King"),
        ("x: when a card makes a sw|eep, score 1", "a sweep means it captures"),
        ("sw|eep: when a card trails, score 1", "Replaces this rule of Base"),
        ("drop sw|eep", "score 1  > line 3"),
        ("score 1 for ♦|K", "♦K counts 13."),
        ("score 1 for each Qu|een", "Queens count 12."),
        ("a Jack takes the table ins|tead", "has none by any other rule"),
        ("at the en|d, score 1", "The player is the dealer."),
        ("ma|jority: score 1 for most cards", "If several tie, none does."),
        ("example x\n  hands 7C\n  7C is ill|egal", "could not be made"),
        ("stop is a ca|ll", "A move that plays no card"),
        ("bid is a call that names a suit\nthe player may call b|id", "made with any suit"),
        ("the crib is a secret place\nat the end, capture the cr|ib", "Nobody sees it"),
        ("a card's hue is warm or cold\nhearts are warm\nscore 1 for ♥|2", "Its hue is warm"),
        ("a card's hue is warm or cold\nhearts are wa|rm", "a card's hue is warm or cold"),
        ("the match has no s|et length", "Only an effect ends"),
        ('explain sw|eep as "A point."', "sweep: when"),
    ],
)
def test_hover_explains_a_word(editor, uri, marked, said):
    assert said in at(editor, uri, "hover", HEAD + marked).contents.value


def test_hover_keeps_users_text_as_text(editor, base, uri):
    base.write_text(BASE.replace("game Base", "game *Base*").replace("line 3", "``` [a](b)"))
    said = at(editor, uri, "hover", HEAD + "drop sw|eep").contents.value
    assert said.startswith("From \\*Base\\*:\n\n````fishbook\n")


@pytest.mark.parametrize(
    ("marked", "line"),
    [
        ("game Mine extends ba|se.rules", 0),
        (HEAD + "🂡: score 1 for each hon|our", 3),
        (HEAD + "drop sum|ming", 5),
        (HEAD + "sw|eep: when a card trails, score 1", 6),
        (HEAD + EXAMPLE.replace("sweep scores", "sw|eep scores"), 6),
    ],
)
def test_definition_goes_to_the_inherited_rule(editor, base, uri, marked, line):
    found = at(editor, uri, "definition", marked)
    assert (found.uri, found.range.start.line) == (base.as_uri(), line)


def test_definition_goes_into_the_prelude(editor, uri):
    found, prelude = (
        at(editor, uri, "definition", HEAD + "drop tr|ailing"),
        BUNDLED / "prelude.rules",
    )
    assert found.uri == prelude.as_uri()
    assert covered(prelude.read_text(), found.range) == "trailing: a card may trail"


def test_formatting(editor, uri):
    def edits(text):
        options = {"tabSize": 2, "insertSpaces": True}
        return editor.ask("formatting", editor.open(uri, text), options=options)

    [edit] = edits(HEAD + "aces:score   1 for each ace  # 🂡")
    assert edit.new_text == HEAD + "aces: score 1 for each Ace  # 🂡\n"
    assert (edit.range.end.line, edit.range.end.character) == (1, 33)
    assert not edits(edit.new_text)
    assert not edits(HEAD + "aces:   scor 1\n")
    assert editor.messages[-1].startswith("Not formatted.")


def test_highlighting(editor, uri):
    text = HEAD + "🂡: score 2 for each honour or ♦10  > line 3  # why\n"
    data = editor.ask("semanticTokens/full", editor.open(uri, text)).data
    legend, types = editor.capabilities.semantic_tokens_provider.legend, editor.types
    line = start = 0
    found = {}
    for down, along, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
        line, start = line + down, along + (0 if down else start)
        where = types.Range(types.Position(line, start), types.Position(line, start + length))
        found[covered(text, where)] = legend.token_types[kind]
    assert found.items() >= {
        ("game", "keyword"), ("base.rules", "namespace"), ("🂡", "function"), ("score", "keyword"),
        ("2", "number"), ("honour", "macro"), ("♦10", "enumMember"), ("> line 3", "comment"),
        ("# why", "comment"),
    }  # fmt: skip


def test_a_half_typed_text_gets_answers_and_no_errors(editor, uri):
    rng, whole = Random(0), (Path(bundled_path("cassino"))).read_text(encoding="utf-8")
    for _ in range(15):
        cut = rng.randrange(len(whole) // 2)
        text = whole[:cut] + rng.choice(["", "(", ":", " > ", "\n  ", "🂡"])
        editor.diagnostics(editor.open(uri, text))
        line = text.count("\n")
        for method in ("completion", "hover", "definition"):
            editor.ask(method, uri, rng.choice([line, line, line + 5]), rng.randrange(60))
        assert editor.ask("semanticTokens/full", uri).data


def test_a_slow_example_is_given_up(monkeypatch, base):
    pytest.importorskip("pygls")
    from pygls.workspace import PositionCodec

    from fishbook._lsp import findings
    from fishbook._lsp.text import Document

    monkeypatch.setattr("fishbook._editing.findings.EXAMPLE_SECONDS", 0)
    text = Document(base.with_name("mine.rules").as_uri(), HEAD + CROWDED, PositionCodec())
    assert [each.code for each in findings.findings(text, lambda: False)] == ["slow-example"]


def test_without_the_extra_there_is_a_hint(monkeypatch):
    monkeypatch.setitem(sys.modules, "pygls.lsp.server", None)
    result = CliRunner().invoke(main, ["lsp"], catch_exceptions=False)
    assert result.exit_code == 1
    assert result.stderr.endswith("pip install 'fishbook[lsp]'\n")


def test_the_phrasebook_speaks_only_words_of_the_language():
    known = {*grammar("rulebook").stems, *grammar("example").stems}
    known |= {*key_of(split_words(" ".join([*OPENERS, "extends rules common to family attested"])))}
    assert {stem for each in (*PHRASES, *STEPS) for stem in key_of(split_words(each))} <= known
