"""Each wording, beside the part of the checked rulebook that it says."""

from dataclasses import fields, is_dataclass

import pytest

from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.load import check_rulebook, load_rulebook
from fishbook.dsl.model import Call, Counter, Variable, Zone, either
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.tools.formatting import format_text

BASE = """game Mine
players 2
deal 4 each and 4 to the table
Joker is a card, written JK
the pack has 2 of each Joker
Jokers are wild
resting: at the end, let the Jokers be themselves again
the table is a stack
the piles are stacks
Aces count 5 towards merit
stop is a call
koi-koi is a call
bid is a call that names a number from 9 to 13
give is a call that names a card in the hand
shake is a call that names a rank
build is a call that names a build
a call may add to a build
the bid is a counter for each player
the caller is a seat
the rival is a seat for each player
the mission is a list of cards for each player
the debts are a queue of numbers
the creditors are a queue of seats
the crib is a stacked place for each player
the heap is a place
the worth means the number of cards in the pile
the haul means the Aces in the pile
lucky means the hand is empty
"""
ONE, TWO, FOUR, ZERO = map(p.Constant, (1, 2, 4, 0))
TABLE, STOCK, IT, TAKEN = map(p.Place, ("table", "stock", "played", "taken"))
HAND, PILE, THEIRS = p.Held("hand", "player"), p.Held("pile", "player"), "that opponent"
NAMED, VALUE, ROUND = p.Place("named"), p.Fact("value named"), p.Fact("round")
BARE, CALLER = p.Empty(TABLE), p.Remembered("caller", "player")
TOPS = p.Gathered("each opponent", p.Top(p.Held("pile", THEIRS)))


def plain(part):
    """Without origins, and with fixed cards and terms as their names."""
    if isinstance(part, p.Fixed):
        return part.label
    if isinstance(part, p.CardsTerm | p.NumberTerm | p.ConditionTerm):
        return part.name
    if isinstance(part, tuple):
        return tuple(map(plain, part))
    if is_dataclass(part):
        said = {f.name: plain(getattr(part, f.name)) for f in fields(part) if f.name != "origin"}
        return type(part).__name__, said
    return part


def read(lines, base=BASE):
    """It must also be in the standard form already."""
    text = f"{base}{lines}\n"
    assert format_text(text) == text
    return load_rulebook("mine.rules", text=text)


def cases(table):
    return pytest.mark.parametrize(("words", "meant"), table.items(), ids=list(table))


@cases({
    "the top of the stock": p.End(STOCK),
    "the top card of the stock": p.End(STOCK),
    "the top card of the dealer's pile": p.Top(p.Held("pile", "dealer")),
    "the bottom card of the stock": p.End(STOCK, None, True),
    "the top 2 cards of the pile": p.End(PILE, TWO),
    "the bottom 2 of the crib": p.End(p.InZone("crib", "player"), TWO, True),
    "the top of each opponent's pile": TOPS,
    "each partner's crib": p.Gathered("each partner", p.InZone("crib", THEIRS)),
    "the streak of cards of its rank on top of the table": p.Streak(p.Alike("rank"), TABLE),
    "the caller's hand": p.Held("hand", CALLER),
    "the dealer's rival's mission": p.Marked("mission", p.Remembered("rival", "dealer")),
    "(the player after the caller)'s hand": p.Held("hand", p.Beside(CALLER, True)),
    "the first of the creditors' pile": p.Held("pile", p.Remembered("creditors", "player")),
    "the opponent's pile": p.Held("pile", "next player"),
    "the winner's haul": p.CardsFor("winner", "haul"),
    "cards of the same rank as the cards taken": p.Like("rank", TAKEN),
    "cards of the same suit as the mission": p.Like("suit", p.Marked("mission", "player")),
    "(♦7, ♠2 and the Aces)": either(["7D", "2S", "Ace"]),
    "cards with merit 2": p.Worth("merit", TWO),
    "(the hand if the table is empty, otherwise the pile)": p.CardsChoice(BARE, HAND, PILE),
    "the round-the-corner run of value from 2 in the table": p.Run("value", TWO, TABLE, True),
})  # fmt: skip
def test_cards(words, meant):
    (effect,) = read(f"when a card is played, capture {words}").rules[-1].effects
    assert plain(effect.cards) == plain(meant)


@cases({
    "the lesser of 1 and 2": p.Arithmetic("lesser", ONE, TWO),
    "1 plus the greater of the round and 2":
        p.Arithmetic("plus", ONE, p.Arithmetic("greater", ROUND, TWO)),
    "2 times the number of cards in the pile past 4":
        p.Arithmetic("times", TWO, p.Arithmetic("past", p.Count(PILE), FOUR)),
    "2 to the power of the round": p.Arithmetic("power", TWO, ROUND),
    "1, doubled 4 times": p.Arithmetic("times", ONE, p.Arithmetic("power", TWO, FOUR)),
    "the worth, doubled if lucky, and doubled again if the table is empty":
        p.Doubled(p.Doubled("worth", "lucky"), BARE),
    "the dealer's worth": p.NumberFor("dealer", "worth"),
    "the caller's bid": p.Counted("bid", CALLER),
    "the first of the debts": p.Counted("debts", "player"),
    "the number of times the player has called koi-koi": p.Called("koi-koi", "player"),
    "the deal number": p.Fact("deal"),
    "the sum by opponent in turn of 1": p.Fold("sum", "opponent in turn", ONE),
})  # fmt: skip
def test_numbers(words, meant):
    (effect,) = read(f"at the end, score {words}").rules[-1].effects
    assert plain(effect.points) == plain(meant)


@cases({
    "the pile holds all of the Aces": p.HoldsAll(PILE, "Ace"),
    "the pile holds all of ♦7, ♠2 and the Aces and lucky": p.Logic(
        "and", p.HoldsAll(PILE, either(["7D", "2S", "Ace"])), "lucky"
    ),
    "4 is in the debts": p.Queued("debts", "player", FOUR),
    "the cards taken divide into groups that total 4": p.Divides(TAKEN, FOUR),
    "it can capture": p.Flag("it can capture"),
    "the player has played this turn": p.Flag("has played"),
    "the player has not played this turn": p.Not(p.Flag("has played")),
    "a winner has been declared": p.Flag("declared"),
    "no winner has been declared": p.Not(p.Flag("declared")),
    "it is the first move of the deal": p.Flag("first of deal"),
    "it is not the first move of the round": p.Not(p.Flag("first of round")),
    "there is no move where it builds": p.Not(p.Offered(p.Flag("builds"))),
    "the dealer has called stop": p.Compare(">", p.Called("stop", "dealer"), ZERO),
    "the player has not called stop": p.Compare("==", p.Called("stop", "player"), ZERO),
    "the caller is nobody": p.SameSeat(CALLER, "nobody"),
    "nobody is the caller": p.SameSeat(CALLER, "nobody"),
    "the dealer is lucky":
        p.Compare(">", p.NumberFor("dealer", p.Choice("lucky", ONE, ZERO)), ZERO),
    "the player has the lowest worth": p.Leads("worth", False, True),
    "the player has or shares the best worth": p.Leads("worth", True),
    "the player has the fewest Aces": p.Most(("Ace",), True),
})  # fmt: skip
def test_conditions(words, meant):
    assert plain(read(f"a card may not trail if {words}").rules[-1].condition) == plain(meant)


@cases({
    "ask each player to call koi-koi or stop at once":
        r.Ask("each player", ("stop", "koi-koi"), True),
    "ask the caller to call bid": r.Ask(CALLER, ("bid",), False),
    "set the caller to the next player": r.SetSeat("caller", "player", "next player"),
    "set the dealer's rival to the player": r.SetSeat("rival", "dealer", "player"),
    "set the last taker to the caller": r.SetSeat("last taker", "player", CALLER),
    "clear the caller": r.SetSeat("caller", "player", "nobody"),
    "set the mission to the table": r.SetCards("mission", "player", TABLE, "set"),
    "add it to the dealer's mission": r.SetCards("mission", "dealer", IT, "add"),
    "remove it from the mission": r.SetCards("mission", "player", IT, "remove"),
    "clear the mission": r.SetCards("mission", "player", "nothing", "set"),
    "subtract 2 from the dealer's bid":
        r.SetCounter("bid", "dealer", p.Arithmetic("minus", ZERO, TWO), add=True),
    "add 2 to the debts": r.Append("debts", "player", TWO),
    "add the dealer to the creditors": r.Append("creditors", "player", "dealer"),
    "set the debts to 1": r.SetCounter("debts", "player", ONE, False),
    "remove 4 from the debts": r.Advance("debts", "player", FOUR),
    "remove the first of the creditors": r.Advance("creditors", "player"),
    "pay 1 to the caller": r.Pay(ONE, CALLER),
    "move it to the heap": r.MoveCards(IT, "zone", "player", "heap"),
    "move it under the dealer's crib": r.MoveCards(IT, "zone", "dealer", "crib", True),
    "move it under the table": r.MoveCards(IT, "table", "player", "", True),
    "move it to the pile in reverse order": r.MoveCards(IT, "pile", "player", order="reverse"),
    "move the table under the pile as they lie":
        r.MoveCards(TABLE, "pile", "player", "", True, "lying"),
    "deal 2 to each other player": r.Draw(TWO, "hand", "each other player"),
    "deal 2 to each player's crib": r.Draw(TWO, "zone", "each player", "crib"),
    "deal 1 to the dealer's pile": r.Draw(ONE, "pile", "dealer"),
    "deal 1 to the heap": r.Draw(ONE, "zone", "player", "heap"),
    "show the hand to the partner": r.Reveal(HAND, True, "partner"),
    "show the stock": r.Reveal(STOCK, True),
    "show the bottom of the stock": r.Reveal(p.End(STOCK, None, True), True, None, True),
    "hide the Aces, even in the stock": r.Reveal("Ace", False, None, True),
    "let it count 4": r.Let(IT, FOUR, None),
    "let the Jokers stand for the table": r.Let("Joker", None, TABLE),
    "let it be itself again": r.Let(IT, ZERO, None),
    "multiply the score by 2": r.Multiply(TWO, "player"),
    "multiply each player's score by 2": r.Multiply(TWO, "each player"),
    "multiply the dealer's score by 2": r.Multiply(TWO, "dealer"),
    "give the deal to the winner": r.GiveDeal("winner"),
    "make the next player miss a turn": r.Skip("next player"),
    "reverse the order of play": r.Signal("reverse"),
    "end the deal without scoring": r.Signal("halt"),
    "win the deal": r.Signal("win deal"),
    "lose the deal": r.Signal("lose deal"),
    "declare the deal drawn": r.Signal("draw"),
    "end the match": r.Signal("end match"),
    "lose the match": r.Signal("lose"),
})  # fmt: skip
def test_effects(words, meant):
    assert plain(read(f"when a card is played, {words}").rules[-1].effects) == plain((meant,))


def event(moment, condition=None, ranges=(), **more):
    return r.Event(None, moment, ranges, condition, (r.Score(ONE, "player"),), **more)


def build(how, groups=False, **more):
    return r.Build(None, "card", how, groups, None, **more)


ELSE = r.Branch("lucky", (r.Score(TWO, "player"),)), r.Branch(None, (r.Draw(ONE, "hand"),))
MOST = p.Most(("Ace",), ties=True)
STOPS = p.Called("stop", "player")
BOTH = p.Arithmetic("plus", STOPS, p.Called("bid", "player"))


@pytest.mark.slow
@cases({
    "the player may call stop once a deal":
        r.MayCall(None, ("stop",), False, p.Compare("<", STOPS, ONE)),
    "the player may call stop or bid 2 times a deal if lucky": r.MayCall(
        None, ("stop", "bid"), False, p.Logic("and", p.Compare("<", BOTH, TWO), "lucky")
    ),
    "the player may call stop or bid": r.MayCall(None, ("stop", "bid"), False, None),
    "a player may call stop instead of playing a card if lucky":
        r.MayCall(None, ("stop",), True, "lucky"),
    "the player may call stop instead of playing a card, even with an empty hand":
        r.MayCall(None, ("stop",), True, None, True),
    "the player may not call bid if the number named is 1":
        r.CallBan(None, ("bid",), p.Compare("==", VALUE, ONE)),
    "the player may not call shake unless the hand holds 4 cards of the rank named":
        r.CallBan(None, ("shake",), p.Not(p.Holds(HAND, NAMED, ("==", 4)))),
    "when the player calls give, if the card named is an Ace, score 1":
        event("call", p.Among(NAMED, "Ace"), calls=("give",)),
    "before the deal, score 1": event("before deal"),
    "before hands are dealt, score 1": event("before hands"),
    "after each turn, for each player in turn, score 1":
        event("after turn", ranges=("player in turn",)),
    "after scoring, score 1": event("after scoring"),
    "at the end, while lucky, score 1": event("end", "lucky", repeats=True),
    "at the end, until lucky, score 1": event("end", p.Not("lucky"), repeats=True),
    "at the end, if the table is empty, score 1,\n"
    "  otherwise if lucky, score 2,\n  otherwise draw 1":
        event("end", BARE, otherwise=ELSE),
    "a play of 3 cards of one rank takes one card of its rank": r.Take(
        None, "card", (1,), False, p.Alike("rank"), None, None, False, None, r.Together((3,), True)
    ),
    "a play of 1 to 3 Aces may trail": r.Trail(None, "Ace", None, r.Together((1, 2, 3), False)),
    "for each suit, a Jack takes every card of that suit":
        r.Take(None, "Jack", "every", False, p.Place("that suit"), None, None, False, "suit"),
    "for each opponent, a card also takes 1 or 2 cards in that opponent's pile":
        r.AlsoTake(None, "card", p.Held("pile", THEIRS), None, "opponent", (1, 2)),
    "a card also takes any Aces": r.AlsoTake(None, "card", "Ace", None, None, "any"),
    "a card also takes a chosen run of value from 2 in the table":
        r.AlsoTake(None, "card", p.Run("value", TWO, TABLE, False, True), None),
    "a card is played face down if it captures": r.FaceDown(None, "card", p.Flag("captures")),
    "a card may raise a loose card": build("raise loose"),
    "a card may add to a loose card with any groups": build("add loose", True),
    "a card may be lowered by a build": build("lowered"),
    "a card may be lowered by a loose card": build("lowered loose"),
    "a card may be a build by itself": build("alone"),
    "a card may raise a build with every group, joining any builds of that value":
        build("raise", True, every=True, joins=True),
    "a call may start a build using the top of each opponent's pile":
        build("start", using=TOPS, by_call=True),
    "a build does not bind its player if lucky": r.Unbound(None, "lucky"),
    "a Jack must choose the capture with the least 1, among those with the same 2":
        r.Preference(None, "Jack", False, ONE, TWO),
    "a Jack must make a move where it builds if it can": r.Duty(None, "Jack", p.Flag("builds")),
    "the player must make a move where lucky if it can": r.Duty(None, None, "lucky"),
    "score 2 for most Aces, shared if tied": r.Scoring(None, TWO, None, MOST, None, True),
    "score 4 for most Aces, if tied 1 each": r.Scoring(None, FOUR, None, MOST, None, False, ONE),
    "score 1 for the lowest worth": r.Scoring(None, ONE, None, p.Leads("worth", False, True), None),
    "score 2 for each card past 4": r.Scoring(
        None, p.Arithmetic("times", TWO, p.Arithmetic("past", p.Count(PILE), FOUR)), *[None] * 3
    ),
})  # fmt: skip
def test_rules(words, meant):
    assert plain(read(words).rules[-1]) == plain(meant)


@cases({
    "pass is a secret call that names 1 to 3 cards in the hand":
        ("calls", Call(None, "pass", "cards", 1, 3, HAND, secret=True)),
    "trump is a call that names a suit, made even when there is no choice":
        ("calls", Call(None, "trump", "suit", spoken=True)),
    "the plan is a secret counter for each side":
        ("counters", Counter(None, "plan", "side", False, True)),
    "the host is a secret seat, kept between deals":
        ("variables", Variable(None, "host", "seat", None, True, True)),
    "the line is a queue of seats for each side":
        ("variables", Variable(None, "line", "seat", "side", queue=True)),
    "the kitty is a secret stacked place": ("zones", Zone(None, "kitty", None, True, True)),
})  # fmt: skip
def test_declarations(words, meant):
    assert plain(getattr(read(words), meant[0])[-1]) == plain(meant[1])


@pytest.mark.slow
@cases({
    "players 1 to 3": {"players": (1, 2, 3)},
    "players 2 or 6\nwith 6 players, the players form 2 teams": {"teams": {6: (0, 1) * 3}},
    "players 4 or 6 in 2 teams": {"teams": {4: (0, 1) * 2, 6: (0, 1) * 3}},
    "players 6 in 3 teams of 2": {"teams": {6: (0, 1, 2) * 2}},
    "the target is 2 if the table is empty, otherwise 4":
        {"goal": r.Goal(None, p.Choice(BARE, TWO, FOUR), False)},
    "players 1 or 2\nthe players form one team": {"teams": {1: (0,), 2: (0, 0)}},
    "players 3\nthe teams are seat 0 against seats 1 and 2": {"teams": {3: (0, 1, 1)}},
    "each player keeps a separate pile": {"own_piles": True},
    "the dealer plays first": {"leader_deals": True},
    "captures and builds keep their order": {"as_they_lie": True},
    "refill with 2 each": {"refill": r.Refill(None, TWO)},
    "deal 2 each and 4 to the table, counting cards already there":
        {"dealing": r.Dealing(None, TWO, FOUR, False, True)},
    "before the deal, deal 1 to the leader\ndeal 4 to the table":
        {"dealing": r.Dealing(None, ZERO, FOUR, False)},
    "the match has no set length": {"endless": True, "target": None},
    "the target is 4": {"target": 4, "goal": None},
    "game is 4, won at once unless the table is empty":
        {"target": 4, "goal": r.Goal(None, FOUR, True, BARE)},
    "the target is (2 if the player is the leader, otherwise 4)": {
        "target": None,
        "goal": r.Goal(None, p.Choice(p.SameSeat("player", "leader"), TWO, FOUR), False),
    },
    "a build may be part of a sum if that build is single":
        {"builds_in_sums": True, "sums_condition": p.Flag("single")},
})  # fmt: skip
def test_settings(words, meant):
    book = read(words, "game Mine extends Cassino\n")
    assert {key: plain(getattr(book, key)) for key in meant} == {
        key: plain(value) for key, value in meant.items()
    }


FLOWERS = """game Flowers
players 2
deal 1 each
the pack is made of Jan-crane, Jan-plain1, Jan-plain2,
  May-bridge, May-red and Joker
a card's month is Jan or May
a card's kind is bright, animal, ribbon or plain
a card's colour is red or green
a card's rank is its month
a card's suit is its kind
Jan-crane is bright
May-bridge is an animal
May-red is a ribbon
animals are green
shake is a call that names a month
the player may call shake
"""


def test_a_pack_of_ones_own():
    book = read("the pack has 3 of each Jokers", FLOWERS)
    assert [(f.text, f.name, f.rank, f.suit, f.copies) for f in book.pack] == [
        ("Jan-crane", "Jan crane", "Jan", "bright", 1),
        ("Jan-plain1", "Jan plain1", "Jan", "plain", 1),
        ("Jan-plain2", "Jan plain2", "Jan", "plain", 1),
        ("May-bridge", "May bridge", "May", "animal", 1),
        ("May-red", "May red", "May", "ribbon", 1),
        ("Joker", "Joker", "Joker", None, 3),
    ]
    assert dict(book.pack[3].attributes) == {"month": "May", "kind": "animal", "colour": "green"}
    assert list(book.rank_codes.values()) == ["Jan", "May", "Joker"]
    assert book.values["colour"] == {"May-bridge": (2,), "May-red": (1,)}
    assert book.calls[0].names == "rank"


def test_attributes_stand_where_ranks_and_suits_do():
    lines = (
        "a May card takes one card of its month\n"
        "a red card takes one card of its colour\n"
        "at the opening, for each month, capture the plains of that month"
    )
    by_month, by_colour, opening = read(lines, FLOWERS).rules[-3:]
    assert (by_month.subject.faces, by_month.pool) == ({"May-bridge", "May-red"}, p.Alike("rank"))
    assert (by_colour.subject.faces, by_colour.pool) == ({"May-red"}, p.Alike("colour"))
    assert opening.ranges == ("rank",)
    assert plain(opening.effects[0].cards) == plain(
        p.Combine("both", "plain", p.Place("that rank"))
    )


def test_cards_played_together_are_alike_only_in_their_rank():
    bomb = "a play of 2 cards of one {} may trail"
    assert read(bomb.format("month"), FLOWERS).rules[-1].together == r.Together((2,), True)
    with pytest.raises(RulebookError, match="the one that is a card's rank"):
        read(bomb.format("kind"), FLOWERS)


def test_a_variant_may_take_out_a_card_that_no_inherited_rule_plays_by():
    family = "game Mine extends the Flower Games\nplayers 3\n"
    assert len(read("the pack has no Jun-blue", family).pack) == 47
    with pytest.raises(RulebookError, match="not in the pack"):
        read("the pack has no Jun-blue\nscore 5 for the blues", family)


def test_the_pack_can_depend_on_the_players():
    book = read("with 3 players, the pack has no ♣3", "game Mine extends Cassino\n")
    assert [sum(book.copies(players).values()) for players in (2, 3, 4)] == [52, 51, 52]
    assert list(book.packs) == [3]


def test_a_card_may_count_a_range_of_values():
    assert read("Jokers count 2 to 4, Kings 1").values["value"]["JK"] == (2, 3, 4)


@cases({
    "players 6 in 2 teams of 2": "6 players do not make 2 teams of 2",
    "players 4 or 5 in 2 teams": "5 players do not make 2 equal teams",
    "Kings count 4 to 2": "the end of a range of values",
    "stop is a call\nthe player may call stop 0 times a deal": "the number of times",
})  # fmt: skip
def test_numbers_that_make_no_sense_are_refused(words, meant):
    with pytest.raises(RulebookError, match=meant):
        load_rulebook("mine.rules", text=f"game Mine extends Cassino\n{words}\n")


def test_a_variant_may_choose_a_default():
    book = read("", "game Mine extends Scopa with capture=fewest")
    assert book.chosen["capture"] == book.readings["capture"][0] == "fewest"
    assert "fewest" in [rule.origin.name for rule in book.rules]


def test_common_rules_are_extended_but_not_played(tmp_path):
    common = tmp_path / "family.rules"
    common.write_text("rules common to Fishing\npairing: a card takes one card of its rank\n")
    assert check_rulebook(common) == ()
    with pytest.raises(RulebookError, match="cannot be played alone"):
        load_rulebook(common)
    text = "game Mine extends family.rules\nplayers 2\ndeal 4 each\n"
    assert load_rulebook(tmp_path / "mine.rules", text=text).rules[-1].origin.name == "pairing"


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    ["winner", "nobody", "opponent", "opponent's pile", "call", "top", "bottom", "named", "past",
     "deal number", "secret", "place", "wild", "refill", "while", "lowest", "each player's hand",
     "explain", "alike", "seats", "once a deal"],
)  # fmt: skip
def test_a_newer_keyword_still_serves_as_a_name(name):
    lines = (
        f"{name} means Aces\n{name} takes the table\nscore 1 for each {name}\n"
        f"when a card is played, if it is a {name}, show {name}, then capture {name}"
    )
    take, scoring, after = read(lines, "game Mine extends Cassino\n").rules[-3:]
    used = take.subject, scoring.each, after.condition.provisos[0].others, after.effects[1].cards
    assert plain(used) == (name,) * 4


@cases({
    "place crib 3D 2C / -": {"places": {"crib": ["3D 2C", ""]}},
    "place heap 3D 2C": {"places": {"heap": "2C 3D"}},
    "list mission JK#2 2C / JK#1": {"variables": {"mission": ["2C JK#2", "JK"]}},
    "seat caller 1": {"variables": {"caller": 1}},
    "seat rival nobody / 0": {"variables": {"rival": [None, 0]}},
    "queue debts 3, 1": {"variables": {"debts": [3, 1]}},
    "queue creditors -": {"variables": {"creditors": []}},
    "calls of koi-koi 1, 0": {"calls": {"koi-koi": [1, 0]}},
    "seen - / AS": {"seen": ["", "AS"]},
    "wild cards JK as 7H, JK#2 as 5": {"wild": {"JK": "7H", "JK#2": 5}},
    "turns to miss 0, 2": {"skips": [0, 2]},
    "deal number 3": {"deal": 3},
    "first move of the round": {"first_move": "round"},
    "declared winner 1": {"won": 1},
    "deal losers 1, 0": {"lost": [0, 1]},
    "match losers 1": {"losers": [1]},
    "next dealer 0": {"next_dealer": 0},
    "next turn 1": {"next": 1},
    "mover 1": {"mover": 1},
    "stage after turn": {"stage": "after turn"},
    "asked seat 1 to call koi-koi or stop; seat 0 to call give at once": {"asked": [
        {"seat": 1, "calls": ["stop", "koi-koi"]}, {"seat": 0, "calls": ["give"], "at_once": True}
    ]},
    "answers seat 0 call give 7H": {"answers": [{"seat": 0, "call": "call give 7H"}]},
    "order reversed": {"reversed": True},
    "deal drawn": {"drawn": True},
    "last deal": {"last_deal": True},
})  # fmt: skip
def test_an_example_starts_from(words, meant):
    (example,) = read(f"\nexample one\n  hands AS / KH\n  {words}\n  play AS").examples
    assert example.position == {"hands": ["AS", "KH"], **meant}


@cases({
    "call stop": ("play", "call stop"),
    "play call bid 11": ("play", "call bid 11"),
    "call shake A is legal": ("legal", "call shake A"),
    "call shake Ten is illegal": ("illegal", "call shake T"),
    "moves are call give 7H 2C; call build 9 5H 4C; KC builds 14":
        ("moves", ("call give 2C 7H", "call build 9 4C 5H", "KC builds 14")),
    "play 5S 3D takes 8H": ("play", "3D 5S takes 8H"),
    "play 4H 4C": ("play", "4C 4H"),
    "deal winners are 1": ("deal winners", (1,)),
    "place heap is -": ("position", (("places", "heap"), "")),
    "seat caller is nobody": ("position", (("variables", "caller"), None)),
    "calls of stop are 0, 1": ("position", (("calls", "stop"), [0, 1])),
    "asked is nobody": ("position", ("asked", [])),
    "first move is past": ("position", ("first_move", None)),
    "the order is not reversed": ("position", ("reversed", False)),
    "the deal is drawn": ("position", ("drawn", True)),
    "the deal is the last": ("position", ("last_deal", True)),
})  # fmt: skip
def test_an_example_goes_on(words, meant):
    (step,) = read(f"\nexample one\n  hands AS / KH\n  {words}").examples[0].steps
    assert (step.kind, step.value) == meant
