"""The exported page, opened from disk in Chromium with no network."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from clicking import DESKTOP, PHONE, Visitor

from fishbook._cli import main

pytestmark = pytest.mark.slow

MADE_UP = Path(__file__).parents[1] / "harness" / "rulebooks"
FIVES = "5D 7C KH  2D 4D 6D  2C 3H 5S QC"
"""The top of a Scopa deck: two hands, and the table."""
HOSTILE = "</script></title><img src=x onerror=alert(1)><!--"
ODD = f"""game "{HOSTILE}" extends Scopa
source "{HOSTILE}"
gift: at the opening, for the dealer, score 3
wish is a call that names one card
trump is a call that names a suit
fancy is a call that names a rank
the player may call wish, trump or fancy 2 times a deal
"""
SPILT = """() => [...document.querySelectorAll(".sheet > *, .dock, .lately, .seat, nav")]
  .filter((it) => it.scrollWidth > it.clientWidth + 1 ||
    (it.matches("header") && (it.scrollHeight > it.clientHeight || it.clientHeight > 150)))
  .map((it) => it.className || it.localName)"""
"""The parts of the page that their words do not fit."""


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    rulebook = tmp_path_factory.mktemp("odd") / "odd.rules"
    rulebook.write_text(ODD)
    return rulebook


@pytest.fixture(scope="module")
def tab(browser):
    context = browser.new_context(offline=True)
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


@pytest.fixture
def visit(tab, tmp_path):
    visitors = []

    def visit(rulebook, **options):
        visitors.append(Visitor(tab, tmp_path, rulebook, **options))
        return visitors[-1]

    yield visit
    for other in tab.context.pages[1:]:
        other.close()
    assert [visitor.complaints for visitor in visitors] == [[]]


def replayed(record):
    result = CliRunner().invoke(main, ["replay", str(record)])
    assert result.exit_code == 0, result.output
    return result.output


def sheet_row(page, label):
    cells = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=label))
    return [int(text.replace("−", "-")) for text in cells.get_by_role("cell").all_inner_texts()]


@pytest.mark.parametrize(
    ("rulebook", "players", "sign"),
    [
        pytest.param(
            "Pisti\nthe pack has no Three through Nine or King",
            4,
            " takes ",
            id="stack and partnerships",
        ),
        pytest.param(
            "Cassino\nthe pack has no Seven through Nine or court", 2, " builds ", id="builds"
        ),
        pytest.param(
            "Koi-Koi\ndeal 4 each and 8 to the table, once", 2, " takes ", id="turned card"
        ),
        pytest.param("Tenteret", 6, " takes ", id="spread and six seats"),
        pytest.param(MADE_UP / "secrets.rules", 2, "call give ", id="calls and secret places"),
    ],
)
def test_a_whole_deal_is_clicked_through_and_its_record_replays(
    visit, tmp_path, rulebook, players, sign
):
    if isinstance(rulebook, str):  # a bundled game, and a rule that shortens its deal
        text, rulebook = f"game Short extends {rulebook}\n", tmp_path / "short.rules"
        rulebook.write_text(text)
    you = visit(rulebook, pace=0.001 if "call" in sign else 0)  # at 0, no events are drawn
    you.sit(players)
    assert any(sign in move for move in you.play_out())
    assert sheet_row(you.page, "Deal 1") == you.match().deal.scores()
    you.press("Close")
    assert you.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    record = you.saved_record()
    assert json.loads(record.read_text())["deals"][0]["scores"] == you.match().deal.scores()
    assert "The deal is over" in replayed(record)


def test_a_match_is_played_to_its_end_and_the_record_carries_its_rulebook(visit, tmp_path):
    rulebook = tmp_path / "short.rules"
    rulebook.write_text(
        "game Short\nplayers 2\nthe pack has no Four through King\ndeal 2 each and 4 to the table\n"
        "pairing: a card takes one card of its rank\ncards: score 1 for each card\n"
        "game is 2 deals\n"
    )
    you = visit(rulebook, viewport=DESKTOP)
    you.page.get_by_label("Player 2").select_option("Expert bot")
    you.press("Deal")
    you.wait()
    you.play_out()
    you.press("Next deal")
    you.wait()
    you.play_out()
    assert you.match().over
    assert sheet_row(you.page, "Match") == you.match().totals
    assert "the match" in you.page.get_by_role("dialog").get_attribute("aria-label")
    you.press("Close")
    rulebook.unlink()
    assert "Short" in replayed(you.saved_record())


def test_a_card_shows_what_it_can_take_and_an_illegal_try_is_told_its_rule(visit):
    you = visit("scopa")
    you.sit(2, top=FIVES)
    you.tap("5D")
    lit = you.page.eval_on_selector_all(".open .card", "all => all.map(it => it.dataset.card)")
    assert lit == ["5S"]
    you.tap("2C")
    you.tap("3H")
    you.press("Take these")
    assert '"single first"' in you.page.locator(".refusal").inner_text()
    assert you.log()["deals"][0]["play"] == []


def test_a_tap_on_a_stack_takes_it(visit, tmp_path):
    rulebook = tmp_path / "heap.rules"
    rulebook.write_text(
        "game Heap\nplayers 2\ndeal 4 each and 4 to the table\nthe table is a stack\n"
        "a Jack takes the table\n"
    )
    you = visit(rulebook)
    you.sit(2, top="JH 2C 3C 4C  2D 3D 4D 5D  6S 7S 8S 9S")
    you.tap("JH")
    you.tap("9S")
    you.wait()
    assert you.log()["deals"][0]["play"][0] == "JH takes 6S 7S 8S 9S"


def test_hint_undo_history_rules_and_reload(visit):
    you = visit("scopa")
    you.sit(2, top=FIVES)
    you.press("Hint")
    hinted = you.page.locator(".move.primary").get_attribute("value")
    assert hinted in you.match().deal.visible_moves()
    you.page.keyboard.press("Escape")
    you.make("5D takes 5S")
    before = you.drawn()
    you.page.reload()
    you.wait()
    assert you.drawn() == before
    you.press("History")
    assert "You take 5♠ with 5♦." in you.page.get_by_role("dialog").inner_text()
    you.press("Close")
    you.press("Rules")
    assert "Settebello" in you.page.get_by_role("dialog").inner_text()
    you.press("Close")
    you.press("Undo")
    you.wait()
    assert you.drawn() == {"5D", "7C", "KH", "2C", "3H", "5S", "QC"}
    assert you.log()["deals"][0]["play"] == []
    assert "0 moves" in replayed(you.saved_record())


def test_people_who_share_a_device_never_see_each_others_hands(visit):
    you = visit("scopa")
    you.page.get_by_label("Player 2").select_option("Person")
    you.page.get_by_label("Name 1").fill("Ann")
    you.press("Deal")
    for seat, name in enumerate(["Ann", "Player 2"]):
        you.page.get_by_role("dialog", name=f"Pass to {name}").wait_for()
        assert you.drawn() == set()
        you.page.reload()
        you.press(f"I am {name}")
        you.wait()
        deal = you.match().deal
        hands = [set(hand.split()) for hand in deal.position()["hands"]]
        assert hands[seat] <= you.drawn()
        assert not hands[1 - seat] & you.drawn()
        you.make(deal.visible_moves()[0])


def test_a_move_is_made_by_keyboard_and_told_to_a_screen_reader(visit):
    you = visit("scopa")
    you.sit(2, top=FIVES)
    for key in ("ArrowRight", "Enter"):
        you.page.keyboard.press(key)
    focused = you.page.locator(":focus").get_attribute("aria-label")
    assert focused == "Take Two of clubs and Five of spades"
    you.page.keyboard.press("Enter")
    said = you.page.locator("[aria-live] p").first.inner_text()
    assert said == "You take Two of clubs and Five of spades with Seven of clubs."


@pytest.mark.parametrize(("motion", "flies"), [("no-preference", True), ("reduce", False)])
def test_a_score_is_announced_with_its_rule_and_cards_fly_only_if_wanted(visit, motion, flies):
    you = visit("scopa", pace=0.2, reduced_motion=motion)
    you.sit(2, top="KH 7C 5D  2D 4D 6D  AC 2C 3H 4S")
    you.page.evaluate(
        """() => {
          const animate = Element.prototype.animate;
          Object.assign(window, { flights: 0, announced: [] });
          Element.prototype.animate = function (...given) {
            flights++;
            return animate.apply(this, given);
          };
          const note = (changes) => changes.forEach(({ addedNodes: [node] }) =>
            node?.matches(".announcement") && announced.push(node.textContent));
          new MutationObserver(note).observe(document.querySelector(".air"), { childList: true });
        }"""
    )
    you.make("KH takes AC 2C 3H 4S")
    assert you.page.evaluate("announced") == ["You+1 scopa"]
    assert you.page.evaluate("flights > 0") == flies


def test_a_trailed_card_lands_where_it_will_stay(visit):
    you = visit("scopa", pace=0.001)
    you.sit(2, top="AD 7C KH  2D 4D 6D  2C 3H 5S QC")
    you.page.evaluate(
        """() => {
          window.tables = [];
          const middle = document.querySelector(".middle");
          const cards = () => [...middle.querySelectorAll(".table .card")];
          const note = () => tables.push(cards().map((card) => card.dataset.card).join(" "));
          new MutationObserver(note).observe(middle, { childList: true });
        }"""
    )
    you.make("AD")
    assert next(each for each in you.page.evaluate("tables") if "AD" in each) == "AD 2C 3H 5S QC"


def test_a_second_tab_takes_over_and_the_first_does_not_write_over_it(visit):
    you = visit("scopa")
    you.sit(2, top=FIVES)
    first, you.page = you.page, you.arrive(you.page.context.new_page())
    you.wait()
    you.make("5D takes 5S")
    before, you.page = you.drawn(), first
    you.press("Play here")
    you.wait()
    assert you.drawn() == before


def test_a_record_of_other_rules_is_refused_and_the_match_stays(visit, tmp_path):
    you = visit("scopa")
    you.sit(2, top=FIVES)
    log = you.log()
    record = tmp_path / "other.jsonl"
    record.write_text(json.dumps({**log, "deals": [{**log["deals"][0], "play": ["5D"]}]}))
    you.press("More")
    you.open_record(record)
    refusal = you.page.get_by_role("dialog", name="That did not work")
    assert "compulsion" in refusal.inner_text()
    assert you.log() == log


def test_a_record_replaces_the_match_only_once_its_players_are_seated(visit, tmp_path):
    you = visit("scopa")
    you.sit(2, top=FIVES)
    log = you.log()
    other = {"players": 2, "deals": [{"deck": you.deck(2, seed=2), "play": []}]}
    record = tmp_path / "other.jsonl"
    record.write_text(json.dumps({"game": "scopa-napola", **other}))
    you.press("More")
    you.open_record(record)
    warnings = you.page.get_by_role("dialog", name="Who plays on?").inner_text()
    assert "names other rules" in warnings
    assert "ends the match in play" in warnings
    assert you.log() == log
    you.page.get_by_label("Player 2").select_option("Person")
    you.press("Play on")
    you.page.get_by_role("dialog", name="Pass to Player 1").wait_for()
    assert you.log() == other


def test_calls_name_suits_in_words_and_cards_that_are_out_of_sight(visit, odd):
    you = visit(odd)
    you.sit(2, top=FIVES)
    assert you.page.locator('[value="call trump H"]').inner_text() == "Trump hearts"
    you.make("call fancy K")
    you.press("Wish…")
    you.press("Wish 1 face-down card")
    you.wait()
    assert you.log()["deals"][0]["play"] == ["call fancy K", "call wish ??"]


def test_points_made_in_dealing_are_told(visit, odd):
    you = visit(odd)
    you.press("Deal")
    you.wait()
    assert you.page.locator("[aria-live]").inner_text() == "Cards are dealt. +3 to Cod: gift."


def test_rules_that_break_down_are_reported_without_the_hidden_cards(visit, tmp_path):
    rulebook = tmp_path / "stuck.rules"
    rulebook.write_text(
        "game Stuck extends Scopa\nstuck: a card may not be played if the table holds a Queen\n"
    )
    you = visit(rulebook)
    you.sit(2, top=FIVES)
    said = you.page.locator(".refusal").inner_text()
    assert "has no move" in said
    assert "2D" not in said


def test_long_names_stay_within_the_table_and_its_sheets(visit, tmp_path):
    word, rulebook = "W" * 30, tmp_path / "long.rules"
    rulebook.write_text(
        f"game {' '.join([word] * 20)} extends Scopa\n"
        f"{word * 3}: at the opening, for the dealer, score 3\n"
        f"call{word} is a call that names a number from 1 to 9\n"
        f"the player may call call{word} once a deal\n"
    )
    you = visit(rulebook)
    assert you.page.evaluate(SPILT) == []
    you.page.get_by_role("radio", name="4").check()
    for player in "1234":
        you.page.get_by_label(f"Name {player}").fill(word[:16])
    you.press("Deal")
    you.wait()
    you.page.locator("button.call").click()
    you.wait()
    for tool in ("Score", "History", "Rules"):
        you.press(tool)
        assert you.page.evaluate(SPILT) == []
        you.press("Close")


def test_the_score_sheet_shows_the_cards_and_sets_behind_a_payment(visit, tmp_path):
    rulebook = tmp_path / "sets.rules"
    rulebook.write_text(
        "game Sets extends Koi-Koi\ndeal 2 each and 2 to the table, once\ndrop turning\n"
    )
    you = visit(rulebook)
    you.sit(2, top="Aug-moon Sep-cup  Jan-crane Feb-poem  Aug-plain1 Sep-plain2")
    you.make("Aug-moon takes Aug-plain1")
    assert "viewing" not in you.page.get_by_role("region", name="You").inner_text()
    said = you.page.locator("[aria-live] p").first.inner_text()
    assert said == "You take Aug plain 1 with Aug moon (bright)."
    you.make("Sep-cup takes Sep-plain2")  # the last card, so the stop is forced
    assert sheet_row(you.page, "Stopping") == [5, -5]
    won = you.page.get_by_role("dialog").locator(".won")
    assert won.locator("p").inner_text().startswith("Has the moon viewing")
    assert won.locator("small").all_inner_texts() == ["bright ×1", "animal ×1", "plain ×2"]


def test_a_rulebooks_text_stays_text(visit, odd):
    you = visit(odd)
    you.sit(2)
    you.press("Rules")
    assert HOSTILE in you.page.title()
    assert you.page.get_by_role("dialog").inner_text().count(HOSTILE) == 2
    assert you.page.locator("img[onerror]").count() == 0
