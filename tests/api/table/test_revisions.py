"""Records and cases made before a bundled game was corrected."""

import json

import pytest

import fishbook
from fishbook.dsl.load import bundled_names, check_rulebook, load_rulebook

pytestmark = pytest.mark.slow

# In Mulle, most spades scored 2 and most cards 1. Now they score 1 and nothing.
ENDING = {
    "position": {"hands": ["KH", ""], "piles": ["4S 9S", "7S 8D 9C JH"]},
    "play": ["KH"],
    "over": True,
}
OLD, NEW = [2, 1], [1, 0]
NOTE = "stands only under the old rules"
VARIANTS = {
    "mine": "game Mine extends Mulle\nbonus: when a card makes a mulle, score 3\n",
    "grandchild": "game Grandchild extends mine.rules\n",
    "drafts": "game Drafts extends Mulle\nreading revision=1\n  jacks: score 0 for each Jack\n"
    "reading revision=2\n  jacks: score 10 for each Jack\n",
    "settled": "game Settled extends Mulle\ndrop reading revision\n",
}
GAMES = ["mulle", "mine.rules", "grandchild.rules", "drafts.rules"]


@pytest.fixture(autouse=True)
def variants(folder):
    for name, text in VARIANTS.items():
        (folder / f"{name}.rules").write_text(text)


def saved(folder, file="saved.jsonl"):
    return json.loads((folder / file).read_text())


@pytest.mark.parametrize(
    ("game", "revision"),
    [
        ("mulle", 2),
        ("mulle:revision=1", 1),
        ("grandchild.rules", 2),
        ("drafts.rules", 2),
        ("settled.rules", 2),
        ("scopa", 1),
        ("little.rules", None),
    ],
)
def test_a_record_has_its_revision(game, revision, run, folder):
    run(f"play {game} --seed 1 --bots random --save saved.jsonl", "1", "1")
    assert saved(folder).get("revision") == revision
    assert run("verify --cases saved.jsonl").exit_code == 0


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("keys", "stands", "noted"),
    [
        ({"scores": NEW}, True, False),
        ({"scores": OLD}, True, True),
        ({"scores": OLD, "revision": 1}, True, False),
        ({"scores": OLD, "revision": 2}, False, False),
        ({"scores": NEW, "revision": 1}, False, False),
        ({"scores": [7, 7]}, False, False),
    ],
)
def test_old_rules_are_tried_only_if_no_revision_is_named(game, keys, stands, noted, run, case):
    case(game=game, **ENDING, **keys)
    replayed, verified = run("replay case.jsonl"), run("verify --cases case.jsonl")
    assert (replayed.exit_code == 0, NOTE in replayed.output) == (stands, noted)
    assert (verified.exit_code == 0) == (stands and not noted)
    assert ("revision=1, the rules before" in verified.output) == noted


def test_a_record_that_stands_under_no_revision_is_judged_by_the_latest(run, case):
    case(game="mulle", scores=[7, 7], **ENDING)
    assert f"the rules give the scores {NEW}" in run("replay case.jsonl").output


def test_the_command_line_has_the_last_word(run, case):
    case(game="mulle", scores=OLD, **ENDING)
    case("new.jsonl", game="mulle", scores=OLD, revision=2, **ENDING)
    assert run("replay case.jsonl --reading revision=2").exit_code == 1
    assert run("replay new.jsonl --reading revision=1").exit_code == 0
    assert NOTE in run("replay new.jsonl --rulebook mine.rules").output


def test_each_record_of_a_file_has_its_own_revision(run, case):
    for scores in OLD, NEW, OLD:
        case(game="mulle", scores=scores, **ENDING)
    result = run("replay case.jsonl")
    noted = [line.split(":")[1] for line in result.output.splitlines() if NOTE in line]
    assert (result.exit_code, noted) == (0, ["1", "3"])


@pytest.mark.parametrize("game", GAMES)
def test_resuming_keeps_to_the_old_rules_and_records_that(game, run, case, folder):
    case(name="seat 0 against random, seed 1", game=game, scores=OLD, **ENDING)
    assert NOTE in run("play --resume case.jsonl").output
    record = saved(folder, "case.jsonl")
    assert (record["revision"], record["scores"]) == (1, OLD)
    assert NOTE not in run("play --resume case.jsonl").output
    assert saved(folder, "case.jsonl") == record


@pytest.mark.parametrize(("keys", "scores"), [({}, NEW), ({"revision": 1}, OLD)])
def test_an_unfinished_record_goes_on_by_its_revision(keys, scores, run, case, folder):
    case(game="mulle", position=ENDING["position"], **keys)
    assert NOTE not in run("play --resume case.jsonl --save saved.jsonl", "KH").output
    assert saved(folder)["scores"] == scores


@pytest.mark.parametrize("command", ["replay", "verify --cases", "play --resume"])
@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"game": "mulle", "revision": 99}, "Mulle has no revision 99"),
        ({"game": "scopa", "revision": 0}, "Scopa has no revision 0"),
        ({"game": "settled.rules", "revision": 1}, "Settled has no revision 1"),
        ({"game": "mulle", "revision": "old"}, '"revision" must be a whole number'),
        ({"game": "mulle", "revision": 2, "readings": {"revision": "1"}}, '"revision" is 2, but'),
    ],
)
def test_a_wrong_revision_is_refused(command, keys, cause, run, case):
    case(**ENDING, **keys)
    result = run(f"{command} case.jsonl")
    assert result.exit_code != 0
    assert cause in result.output


@pytest.mark.parametrize(
    "command",
    [
        "list",
        "list --json",
        "explain mulle",
        "explain mine.rules --against mulle",
        "check mulle --reading colour=red",
        "simulate mulle --deals 2 --jobs 1 --json",
    ],
)
def test_revisions_are_not_advertised(command, run):
    shown = run(command).output.replace(str(load_rulebook("mulle").span.file), "")
    shown = "\n".join(line for line in shown.splitlines() if '"path"' not in line)
    assert "bonus" in shown or "mulle" in shown
    assert "revision" not in shown


def test_explain_says_when_the_rules_are_old(run):
    assert "follow revision=1, rather than revision=2" in run("explain mulle:revision=1").output


def test_a_users_own_reading_called_revision_is_like_any_other(run):
    def scores(readings):
        deal = fishbook.load("drafts.rules", readings).Deal.from_position(ENDING["position"])
        deal.play("KH")
        return deal.scores()

    assert scores({}) == NEW
    assert scores({"revision": "2"}) == [1, 10]
    assert scores({"base-revision": "1"}) == OLD
    assert "follow revision=1, rather than revision=2" in run("explain drafts.rules").output
    assert not [each for each in check_rulebook("drafts.rules") if each.severity == "error"]


def test_bundled_revisions_count_down_to_one():
    for name in bundled_names():
        revisions = load_rulebook(name).revisions
        assert revisions == tuple(range(max(revisions), 0, -1)), name
