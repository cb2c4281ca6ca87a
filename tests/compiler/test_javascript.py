"""The JavaScript modules, under node."""

import pytest
from click.testing import CliRunner
from hypothesis import given, reject, settings
from made_up import MADE_UP
from recombine import load_variant, variants
from under_node import agree, needs_node, node

import fishbook
from fishbook._cli import main
from fishbook.dsl.load import bundled_names, load_rulebook

pytestmark = needs_node
NASTY = "*/ ` ${process.exit(3)} </script> <!-- \\ __proto__"


def compiled(folder, *words):
    words = ["compile", *map(str, words), "--target", "js", "-o", str(folder)]
    return CliRunner().invoke(main, words, catch_exceptions=False)


def run(folder, name, script):
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "try.js").write_text(f'import * as game from "./{name}.js";\n{script}', "utf-8")
    return node(folder / "try.js").splitlines()


@pytest.mark.sampled(one_in=11)
@pytest.mark.slow
@pytest.mark.parametrize("name", [*bundled_names(), *MADE_UP])
def test_javascript_plays_as_python_does(name, tmp_path, readings_of, exhaustive):
    for readings in readings_of(MADE_UP.get(name, name)):
        rulebook = load_rulebook(MADE_UP.get(name, name), readings)
        agree(rulebook, tmp_path, steps=120 if exhaustive else 25)


@pytest.mark.slow
@settings(max_examples=settings().max_examples // 6)
@given(text=variants())
def test_a_random_variant_plays_alike(tmp_path_factory, text):
    try:
        agree(load_variant(text), tmp_path_factory.mktemp("variant"), steps=30)
    except ValueError as error:
        if type(error).__name__ != "RulesError":
            raise
        reject()


@pytest.mark.slow
def test_a_difference_would_be_noticed(tmp_path):
    def spoil(text):
        return text.replace("this._last_taker = seat;", "")

    with pytest.raises(AssertionError, match="last_taker"):
        agree(load_rulebook("scopa"), tmp_path, steps=20, spoil=spoil)


@pytest.mark.slow
@pytest.mark.parametrize("seed", ["", "Pişti 🂡", "long " * 70, "x" * 165, "x" * 166])
def test_any_text_is_the_same_seed_in_both(tmp_path, seed):
    agree(load_rulebook("scopa"), tmp_path, steps=1, seed=seed)


@pytest.mark.slow
def test_the_command_writes_a_module_and_its_types(tmp_path):
    for _ in range(2):
        assert compiled(tmp_path, "chinese-ten").exit_code == 0
    assert {path.name for path in tmp_path.iterdir()} == {"chinese_ten.js", "chinese_ten.d.ts"}
    (tmp_path / "scopa.js").write_text("// mine")
    assert "not written by Fishbook" in compiled(tmp_path, "scopa").output
    assert not (tmp_path / "scopa.d.ts").exists()


@pytest.mark.slow
def test_bad_input_is_refused_and_changes_nothing(tmp_path):
    compiled(tmp_path, "scopa")
    script = """
    const deal = game.Deal.fromPosition({ hands: ["5D 7C", "2D"], table: "2C 3H 5S" });
    const before = JSON.stringify(deal.position());
    for (const attempt of [
      () => deal.play("5D takes 2C 3H"),
      () => deal.play("5D grabs 5S"),
      () => new game.Deal(7),
      () => new game.Deal(2, { sed: 1 }),
      () => new game.Deal(2, { deck: game.PACK.slice(1) }),
      () => game.Deal.fromPosition({ hands: ["5D", "5D"] }),
      () => deal.view(2),
      () => deal.events("5D takes 5S", { set: 1 }),
    ]) try { attempt(); } catch (error) { console.log(String(error)); }
    console.log(before === JSON.stringify(deal.position()));
    """
    starts = [
        'IllegalMove: 5D takes 2C 3H is illegal: it breaks the rule "single first"',
        'IllegalMove: "5D grabs 5S" is not a move',
        "RangeError: players must be from 2 to 4, not 7",
        "RangeError: a deal's options cannot have 'sed'",
        "RangeError: a deck must hold the whole pack, and this lacks AC",
        "RangeError: in the position's hands, 5D is named more often",
        "RangeError: seat must be 0 or 1, not 2",
        "RangeError: its options cannot have 'set'",
        "true",
    ]
    lines = run(tmp_path, "scopa", script)
    assert [line[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts


@pytest.mark.slow
def test_a_large_number_is_the_same_seed_in_both(tmp_path):
    compiled(tmp_path, "scopa")
    script = "console.log(new game.Deal(2, { seed: 2 ** 80 }).position().stock);"
    stock = fishbook.load("scopa").Deal(2, seed=2**80).position()["stock"]
    assert run(tmp_path, "scopa", script) == [stock]


@pytest.mark.slow
def test_a_bot_refuses_a_deal_of_another_game(tmp_path):
    compiled(tmp_path, "scopa", "--bots")
    compiled(tmp_path, "chinese-ten")
    script = """
    import { bot } from "./scopa_bots.js";
    try { bot("greedy").choose(new game.Deal()); } catch (error) { console.log(String(error)); }
    """
    said = run(tmp_path, "chinese_ten", script)
    assert said == ["TypeError: this bot needs a Deal of Scopa, compiled as it was"]


@pytest.mark.slow
def test_rules_that_break_down_give_the_position(tmp_path):
    (tmp_path / "stuck.rules").write_text("game Stuck extends Scopa\na King may not trail\n")
    compiled(tmp_path, tmp_path / "stuck.rules")
    script = """
    try { game.Deal.fromPosition({ hands: ["KD", "2D"] }).legalMoves(); }
    catch (error) { console.log(error instanceof game.RulesError, error.position.hands[0]); }
    """
    assert run(tmp_path, "stuck", script) == ["true KD"]


@pytest.mark.slow
def test_users_words_stay_words(tmp_path):
    (tmp_path / "odd.rules").write_text(f"game {NASTY} extends Scopa\n")
    assert compiled(tmp_path, tmp_path / "odd.rules").exit_code == 0
    assert run(tmp_path, "odd", "console.log(game.TITLE);") == [NASTY]
    text = (tmp_path / "odd.js").read_text()
    assert "</script" not in text
    assert "<!--" not in text


@pytest.mark.slow
def test_a_move_of_more_cards_than_a_number_holds_is_refused(tmp_path):
    (tmp_path / "wide.rules").write_text("game Wide extends Scopa\na play of 7 cards may trail\n")
    result = compiled(tmp_path, tmp_path / "wide.rules")
    assert result.exit_code == 1
    assert "at most 6 cards" in result.output
