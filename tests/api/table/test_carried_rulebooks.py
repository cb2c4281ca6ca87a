"""Records that carry their rulebooks."""

import builtins
import json
from random import Random

import pytest

from fishbook.dsl.load import load_rulebook
from fishbook.dsl.resolve import BUNDLED, bundled_path
from fishbook.harness.cases import heading_of
from fishbook.playtest.engine import Game

BASE = "game Base extends scopa\nscopa: when a card makes a sweep, score 3\n"
SWEEP = {"position": {"hands": ["5C 2H", "KH 3H"], "table": "5D"}, "play": ["5C takes 5D"]}


def write(folder, **keys):
    (folder / "r.jsonl").write_text(json.dumps(keys) + "\n")


def test_a_bundled_game_is_only_named():
    rulebook = load_rulebook("scopa", {"capture": "fewest"})
    wanted = {"game": "scopa", "readings": {"capture": "fewest"}, "revision": rulebook.revision}
    assert heading_of(rulebook) == wanted


@pytest.mark.slow
def test_a_heading_holds_no_path_and_needs_no_file(run, folder):
    (folder / "lib").mkdir()
    parent, child = folder / "lib" / "mine.rules", folder / "mine.rules"
    parent.write_text(BASE.replace("scopa", bundled_path("scopa"), 1))
    child.write_text(f'# ours\r\ngame Mine extends "{parent}" with capture=fewest\r\n')
    heading = heading_of(load_rulebook(child))
    assert heading["rulebooks"] == {
        "mine.rules": "# ours\ngame Mine extends mine-2.rules with capture=fewest\n",
        "mine-2.rules": BASE,
    }
    parent.unlink()
    child.write_text("game Another extends scopa\n")
    write(folder, **heading, **SWEEP, scores=[3, 0])
    for line in (
        "replay r.jsonl",
        "verify --cases r.jsonl",
        "play --resume r.jsonl --save s.jsonl",
    ):
        assert run(line).exit_code == 0
    assert json.loads((folder / "s.jsonl").read_text()).items() >= heading.items()
    assert not (folder / "mine-2.rules").exists()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["no such file.rules", "cirulla"])
def test_a_text_with_no_file_is_carried(name, run, folder):
    position = {"hands": ["5C 2H", "KH 3H", "4H 6H", "7H AH"], "table": "5D"}
    heading = heading_of(load_rulebook(name, text=BASE))
    assert list(heading["rulebooks"]) == [name.replace(" ", "-").removesuffix(".rules") + ".rules"]
    write(folder, **heading, position=position, play=["5C takes 5D"], scores=[3, 0])
    assert run("verify --cases r.jsonl").exit_code == 0


@pytest.mark.parametrize("link", ["base.rules", "../base.rules", "{}/base.rules", "..\\base.rules"])
def test_a_carried_text_opens_no_other_file(link, run, folder, monkeypatch):
    (folder / "base.rules").write_text(BASE)
    text = f"\ngame Mine extends {link.format(folder)}\n"
    write(folder, game="mine.rules", rulebooks={"mine.rules": text}, **SWEEP)
    opened, real = [], builtins.open
    monkeypatch.setattr(builtins, "open", lambda f, *a, **k: opened.append(f) or real(f, *a, **k))
    for line in ("replay r.jsonl", "verify --cases r.jsonl"):
        result = run(line)
        assert result.exit_code == 1
        assert "r.jsonl/mine.rules:2:19" in result.output and "does not carry it" in result.output
    assert all(str(f).startswith(str(BUNDLED)) for f in opened if str(f).endswith(".rules"))


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"game": "scopa", "rulebooks": {"a.rules": BASE}}, '"game" must name one of'),
        ({"game": "/a.rules", "rulebooks": {"/a.rules": BASE}}, "cannot be the name"),
        ({"game": "../a.rules", "rulebooks": {"../a.rules": BASE}}, "cannot be the name"),
        ({"game": "a.rules", "rulebooks": {"a.rules": 1}}, '"rulebooks" must be an object'),
        ({"game": "a.rules", "fallback": "a.rules"}, '"fallback" needs'),
        ({"game": "a.rules", "rulebooks": {"a.rules": "game A extends a.rules"}}, "A extends A"),
        ({"game": "a.rules", "rulebooks": {"a.rules": BASE + "zzz zzz"}}, "r.jsonl/a.rules:3:1"),
    ],
)
def test_what_is_badly_carried_is_named(keys, cause, run, folder):
    write(folder, **keys, **SWEEP)
    result = run("verify --cases r.jsonl")
    assert result.exit_code == 1 and cause in result.output


@pytest.mark.slow
def test_a_record_of_play_follows_its_file_and_outlives_it(run, folder):
    (mine := folder / "mine.rules").write_text(BASE)
    write(folder, game="mine.rules", **SWEEP)
    run("play --resume r.jsonl --save s.jsonl")
    write(folder, **json.loads((folder / "s.jsonl").read_text()), scores=[3, 0])
    assert "has changed" not in run("replay r.jsonl").output
    mine.write_text(BASE.replace("3", "2"))
    for line in ("replay r.jsonl", "verify --cases r.jsonl"):
        result = run(line)
        assert result.exit_code == 1 and "mine.rules has changed since" in result.output
    assert run("replay r.jsonl --as-played").exit_code == 0
    mine.unlink()
    assert run("replay r.jsonl").exit_code == run("verify --cases r.jsonl").exit_code == 0


@pytest.mark.slow
def test_a_match_replays_with_what_is_kept_and_with_decks_thrown_in(run, folder):
    text = (
        "game Kept extends scopa\n"
        "the streak is a counter for each player, kept between deals\n"
        "when a card captures, score the streak, then add 1 to the streak\n"
        "at the opening, if the table has a King, deal again\n"
        "game is 3 deals\n"
    )
    game, rng = Game(load_rulebook("kept.rules", text=text)), Random(1)
    match, deals, thrown_in = None, [], 0
    while not (match and match.over):
        deck = game.shuffle(3, rng)
        try:
            match.next_deal(deck) if match else (match := game.module.Match(3, deck=deck))
        except ValueError:
            thrown_in += 1
            continue
        moves = []
        while not match.deal.over:
            moves.append(str(rng.choice(match.deal.legal_moves())))
            match.deal.play(moves[-1])
        deals.append({"deck": deck, "play": moves, "scores": match.deal.scores()})
    assert thrown_in and len(deals) == 3
    ending = {"totals": match.totals, "winners": match.winners}
    write(folder, **heading_of(game.rulebook), players=3, deals=deals, **ending)
    assert run("replay r.jsonl").exit_code == run("verify --cases r.jsonl").exit_code == 0
