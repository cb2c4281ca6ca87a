"""`verify --thorough` finds the gaps planted in a small game's examples."""

import json

import pytest
from click.testing import CliRunner

from fishbook._cli import main
from fishbook.dsl.load import load_rulebook
from fishbook.harness.audit import survey, thorough
from fishbook.harness.audit.mutants import Original
from fishbook.harness.cases import in_words
from fishbook.harness.reference import Reference, match_result

pytestmark = pytest.mark.slow

RULES = """\
game Tiddler
players 2
short pack: the pack has no Seven through King
deal 2 each and 4 to the table
summing: a card takes one group that totals its value
bonus: when a card makes a sweep, unless it is an Ace, score 5
good two: score 2 for ♦2
game is 11
"""
EXAMPLES = {
    "deal": "deck AC\n  hands are AC AD / AH AS\n  table is 2C 2D 2H 2S\n"
    "  stock is 3C 3D 3H 3S 4C 4D 4H 4S 5C 5D 5H 5S 6C 6D 6H 6S",
    "refill": "hands - / -\n  stock AC AD AH AS\n  hands are AC AD / AH AS",
    "summing": "hands 5C / 6H\n  table 2C 3D 5D\n  moves are 5C; 5C takes 5D; 5C takes 2C 3D",
    "sweep": "hands 2C / 6H\n  table 2H\n  play 2C takes 2H\n  scores are 5, 0",
    "no sweep": "hands 2C / 6H\n  table 2H 3H\n  play 2C takes 2H\n  scores are 0, 0",
    "ace": "hands AC / 6H\n  table AH\n  play AC takes AH\n  scores are 0, 0",
    "good two": "hands - / -\n  piles 2D / -\n  scores are 2, 0",
    "eleven": "hands - / -\n  match scores 11, 0\n  the match is over",
    "ten": "hands - / -\n  match scores 10, 0\n  the match is not over",
}


@pytest.fixture
def write(tmp_path):
    def write(more="", without=(), name="tiddler.rules"):
        examples = [f"example {k}\n  {v}\n" for k, v in EXAMPLES.items() if k not in without]
        (tmp_path / name).write_text(RULES + more + "\n" + "".join(examples), encoding="utf-8")
        return str(tmp_path / name)

    return write


def quick(path, **options):
    return survey(path, effort=0.2, **options)


def slips(found, fate):
    return {(trial.slip.spot.span.line, trial.slip.said) for trial in found.with_fate(fate)}


def names(idle):
    return [each.name for each in idle]


def verify(*arguments):
    return CliRunner().invoke(main, ["verify", *arguments], catch_exceptions=False)


def test_complete_examples_leave_nothing_to_report(write):
    found = quick(write())
    assert (found.unexercised, found.unfired, slips(found, "missed")) == ([], [], set())
    assert found.share == 1 and len(found.with_fate("caught")) > 25


@pytest.mark.parametrize(
    ("without", "slip"),
    [
        ("ten", (8, '"10" for "11"')),
        ("good two", (7, '"♥2" for "♦2"')),
        ("good two", (7, "this rule left out")),
        ("ace", (6, '"unless it is an Ace" left out')),
        ("no sweep", (6, '"captures" for "makes a sweep"')),
        ("summing", (5, '"any" for "one"')),
        ("refill", (4, '"once" added')),
    ],
)
def test_a_missing_example_lets_its_slip_through(write, without, slip):
    found = quick(write(without=[without]))
    assert slip in slips(found, "missed")
    assert found.share < 1


def test_a_reversed_condition_is_a_slip(write):
    assert (6, '"if" for "unless"') in slips(quick(write(without=["ace", "sweep"])), "missed")


def answered(rulebook, lines):
    """The example with its question answered as the rulebook would answer it."""
    start, question = lines[:-1], lines[-1].partition("#")[0]
    if "? play" in question:
        return "\n".join([*start, question.replace("?", "cannot"), ""])
    text = RULES + "\n".join([*start, "  the deal is over"])
    example = load_rulebook("tiddler.rules", text=text).examples[0]
    game = Reference(rulebook)
    if example.deck:
        deal = game.deal(example.players, example.deck)
    else:
        deal = game.from_position(example.position)
    for step in example.steps[:-1]:
        deal.play(step.value)
    answers = {
        "moves are": "; ".join(deal.legal_moves()),
        "scores are": in_words(deal.scores()),
        "deal winners are": in_words(deal.winners),
        "the deal is": "over" if deal.over else "not over",
        "the match is": "over" if match_result(deal).over else "not over",
    }
    asked = question.strip().removesuffix(" ?")
    answer = answers.get(asked) or in_words(deal.position()[asked.split()[0]])
    return "\n".join([*start, f"  {asked} {answer}\n"])


def test_each_question_once_answered_catches_its_slips(write):
    bare = write(without=EXAMPLES)
    found = quick(bare)
    assert len(found.with_fate("missed")) > 25
    for trial in found.with_fate("missed"):
        lines = trial.question.example
        assert "?" in lines[-1] and "?" not in "".join(lines[:-1])
        path = write(answered(load_rulebook(bare), lines), EXAMPLES, "mended.rules")
        original = Original(path)
        assert original.passes(original.default.examples[0])
        slip = next(
            s
            for s in original.slips()
            if s.text == trial.slip.text
            and s.said == trial.slip.said
            and s.spot.span.line == trial.slip.spot.span.line
        )
        assert original.catches(slip, original.mutant(slip)), (slip.said, lines)


def test_an_extra_player_is_caught_by_saying_so(tmp_path):
    path = tmp_path / "few.rules"
    text = "game Few extends Scopa\nplayers 2 to 3\n"
    path.write_text(text)
    [trial] = [t for t in quick(str(path)).with_fate("missed") if t.slip.said == '"4" for "3"']
    assert trial.question.example[-1].startswith("  4 ? play")
    path.write_text(text + "\n".join(trial.question.example).replace("?", "cannot"))
    assert (2, '"4" for "3"') in slips(quick(str(path)), "caught")
    path.write_text(text + "example wrong\n  hands 2C / 3C\n  3 cannot play\n")
    assert "3 can play" in verify(str(path), "--effort", "0").output


def test_a_rule_that_no_example_exercises(write):
    assert names(quick(write(without=["good two"])).unexercised) == ["good two"]
    assert names(quick(write(without=["ten", "eleven"])).unexercised) == ["target"]


def test_a_rule_for_moves_is_exercised_only_by_asking_about_them(write):
    ban = "no fours: a Four may not trail if the table holds a Six\n"
    example = "example x\n  hands 4C 5C / 6H\n  table 6D\n  {}\n"
    assert names(quick(write(ban + example.format("5C is legal"))).unexercised) == ["no fours"]
    assert not quick(write(ban + example.format("4C is illegal"))).unexercised


@pytest.mark.parametrize(
    "rule",
    [
        "when a card captures, if the cards taken hold 5 Aces, score 1",
        "before each turn, if the hand holds 3 cards, score 1",
        "a Six takes every Five\nno five: a Six may not capture if the cards taken hold a Five",
        "the number of Aces in the pile",
    ],
    ids=["impossible", "only in a hand never dealt", "always banned", "a term never used"],
)
def test_a_rule_that_cannot_fire(write, rule):
    line = f"idle means {rule}" if rule.startswith("the") else f"idle: {rule}"
    found = survey(write(line), effort=0.1)
    assert "idle" in names(found.unfired) and "idle" not in names(found.unexercised)


def test_a_rare_rule_is_not_called_dead(write):
    found = quick(write("rare: when a card captures, if the cards taken hold 3 Aces, score 1"))
    assert (names(found.unfired), names(found.unexercised)) == ([], ["rare"])


def test_a_ban_that_leaves_a_forced_answer_fires(write):
    rules = (
        "stop is a call\ngo is a call\nasking: after each turn, ask the player to call stop or go"
    )
    found = quick(write(f"{rules}\nforcing: the player may not call go"))
    assert "forcing" not in names(found.unfired)


def test_a_value_that_another_overrides_is_proved_idle(write):
    [idle] = quick(write("first: Sixes count 9\nsecond: Sixes count 6")).unfired
    assert idle.name == "first" and idle.proof


def test_slips_that_change_nothing_are_listed_and_not_counted(write):
    found = quick(
        write(
            "trailing: a card may trail\nnever: a card may not trail if the number of players is 9"
        )
    )
    assert (9, "this rule left out") in slips(found, "same")
    assert (10, '"8" for "9"') in slips(found, "untold")
    caught, missed = len(found.with_fate("caught")), len(found.with_fate("missed"))
    assert found.share == caught / (caught + missed)
    assert len(found.trials) == found.planned


def test_a_slip_in_a_reading_is_asked_under_that_reading(write):
    found = quick(write("reading two=small\nreading two=big\n  good two: score 7 for ♦2"))
    [trial] = [t for t in found.with_fate("missed") if t.slip.said == '"8" for "7"']
    assert "  reading two=big" in trial.question.example


def test_a_variant_answers_for_its_own_lines_and_drops(write, tmp_path):
    write(without=EXAMPLES)
    child = tmp_path / "child.rules"
    child.write_text("game Child extends tiddler.rules\ndrop bonus, good two\n")
    found = quick(str(child))
    assert slips(found, "missed") == {(2, '"bonus" not dropped'), (2, '"good two" not dropped')}
    assert found.planned == 2


def test_what_no_example_can_ask_still_counts_as_missed(write):
    found = quick(write("the pot is a counter, kept between deals\nat the end, add 1 to the pot"))
    [trial] = [t for t in found.with_fate("missed") if "kept" in t.slip.said]
    assert trial.question.example == ()


def test_the_command_prints_the_place_and_an_open_question(write):
    path = write(without=["good two"])
    result = verify(path, "--thorough")
    assert result.exit_code == 0
    assert f'{path}:7:23: warning: the examples would miss "♥2" for "♦2"' in result.output
    assert "    scores are ?\n" in result.output and "1 rule not exercised" in result.output
    [found] = json.loads(verify(path, "--thorough", "--json").stdout)["results"]
    assert [each["rule"] for each in found["thorough"]["unexercised"]] == ["good two"]
    assert {each["line"] for each in found["thorough"]["missed"]} == {7}


def test_a_seed_gives_one_result(write):
    path = write(without=["sweep", "ace", "no sweep"])
    asked = [[t.question for t in quick(path, seed=seed).trials] for seed in (1, 1, 2)]
    assert asked[0] == asked[1] != asked[2]


def test_failing_examples_come_first(write):
    result = verify(write("extra: score 1"), "--thorough", "--effort", "1")
    assert result.exit_code == 1 and "waits until" in result.output
    assert verify(write(), "--thorough", "--effort", "0").exit_code == 2


def test_ctrl_c_keeps_what_was_found(write, monkeypatch):
    real = thorough._try

    def interrupted(original, slip, *rest):
        if slip.spot.span.line == 8:
            raise KeyboardInterrupt
        return real(original, slip, *rest)

    monkeypatch.setattr(thorough, "_try", interrupted)
    result = verify(write(without=["good two"]), "scopa", "--thorough")
    assert result.exit_code == 130
    assert '"♥2" for "♦2"' in result.output and "stopped after" in result.output
    assert "scopa" not in result.output
