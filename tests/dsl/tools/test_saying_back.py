"""`explain` says what was understood: a misreading shows, and so does any change of meaning."""

from dataclasses import MISSING, fields, is_dataclass, replace
from pathlib import Path
from typing import get_args, get_type_hints

import pytest
from hypothesis import given, settings
from made_up import MADE_UP
from recipes import RECIPES
from recombine import load_variant, variants

from fishbook.dsl.check import Checked
from fishbook.dsl.load import bundled_names, load_rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import locate
from fishbook.dsl.tools.explain import (
    as_markdown,
    as_text,
    contrast,
    explain,
    for_players,
    said_back,
)
from fishbook.harness.audit.mutants import Original

pytestmark = pytest.mark.slow

SAME_GAME = {
    "handfuls": ['"on the table" left out'],  # where a capture looks anyway
    "rounds": ['"dealer" for "leader"'],  # the dealer plays first
    "teams": ['"in partnerships" added'],  # four already form two teams
}


def said(rules, game="Scopa"):
    page = explain("mine.rules", {}, f"game Mine extends {game}\n{rules}\n")
    return " ".join(point.text for point in for_players(page).points)


@pytest.mark.parametrize(
    ("rule", "meaning"),
    [
        ("score 4 if the pile holds the Sevens", "their pile has at least one Seven"),
        ("score 4 if the pile holds 3 Sevens", "has exactly 3 Sevens"),
        ("score 4 for the Sevens", "every Seven in the whole pack (all 4) is in their pile"),
        ("the pack has 2 of each card\nscore 3 for ♦2", "every ♦2 in the whole pack (all 2)"),
        ("score 2 for each King and Queen", "every single card in their pile that is a Queen or"),
        ("a King takes one card worth less than 5", "exactly one card on the table worth under 5."),
        ("a King also takes a card", "every card on the table, with no choice"),
        ("when a King captures, move a card in the stock aside", "put every card in the stock"),
        ("when a card trails, show a card in the hand", "shown every card in the player's hand"),
        ("when a card captures, score the number of Aces", "Aces in the whole pack (always 4)"),
        ("when a Queen captures, capture the Kings", "from anywhere, hands and stock included"),
        ("when a card trails, for each opponent, deduct 1", "leader on: the player loses 1 point"),
        ("at the end, score 1", "before the scoring rules add anything: the dealer gains 1"),
        ("at the end, for each player, draw 1", "once for each player, one after another"),
        ("score the next player's closing score", "each sees what it gave those before"),
        ("when a card captures, score the value named", "always 0, as nobody builds"),
        ("again: when a card makes a sweep, score 2", 'on top of anything from "scopa"'),
        ("a Jack takes the table except Aces", 'may still be taken under "summing"'),
        ("Knight is a rank, written N", "No rule lets a Knight capture anything."),
        ("at the opening, hide the table", "hide every card on the table from all but a holder"),
        ("after scoring, give the deal to the dealer", "the dealer is to deal next time"),
        ("score 2 for ♦7 and ♣2", "are both in their pile"),
        ("score 2 plus 3 times the round", "2 plus (3 times the number of the round)"),
        (
            "a Two may not trail if the round is 1 and the table is empty or if it is red",
            "if (the number of the round is exactly 1 and the table is empty), or the card",
        ),
    ],
)
def test_scope_count_and_order_are_plain(rule, meaning):
    assert meaning in said(rule)


def test_the_authors_words_do_not_matter():
    one = "x: when a court is played, unless the table holds no Ace, deduct 2"
    other = "x: when a Jack, King or Queen is played, if the table holds an Ace, score -2"
    assert said(one) == said(other)


@pytest.mark.sampled
@pytest.mark.parametrize("game", [*bundled_names(), *MADE_UP.values()], ids=lambda g: Path(g).stem)
def test_no_rule_is_merely_repeated(game):
    page = explain(game, {})
    meanings = [point.text.lower().removesuffix(".") for point in page.points]
    for rule in load_rulebook(game).rules:
        assert rule.origin.text.lower() not in meanings
    assert all(point.text and "=" not in point.text for point in page.points if point.meaning)


@pytest.mark.parametrize("recipe", RECIPES.values(), ids=RECIPES)
def test_a_recipe_is_told_apart_from_its_game(recipe):
    page = explain("recipe.rules", {}, recipe)
    parent = recipe.partition("\n")[0].partition(" extends ")[2] or "scopa"
    against = for_players(contrast(page, explain(parent, {}), "", ""))
    assert "*New:*" in as_markdown(against) or "*Now:*" in as_markdown(against)
    assert as_text(for_players(page, as_written=True), 80).count("Written:") > 3


@pytest.mark.sampled(one_in=3)
@pytest.mark.parametrize("file", MADE_UP.values(), ids=MADE_UP)
def test_every_slip_that_changes_a_rule_changes_the_account(file, exhaustive):
    original, page = Original(file), explain(file, {})
    alike = SAME_GAME.get(Path(file).stem, [])
    words, unnoticed = [point.text for point in page.points], []
    for number, slip in enumerate(original.slips()):
        is_tried = exhaustive or number % 5 == 0 or slip.said in alike
        if is_tried and (mutant := original.mutant(slip)) and original.changed(mutant):
            other = explain(file, {}, original.text(slip, examples=False))
            is_same = [point.text for point in other.points] == words
            if is_same or not contrast(other, page, "", "").points:
                unnoticed.append(slip.said)
    assert unnoticed == alike


def plainer(part):
    """The part, once for each detail inside it, with that detail back at its default."""
    if isinstance(part, tuple):
        for at, each in enumerate(part):
            yield from ((what, (*part[:at], less, *part[at + 1 :])) for what, less in plainer(each))
    elif is_dataclass(part) and not isinstance(part, r.Origin):
        for field in fields(part):
            value = getattr(part, field.name)
            if field.default not in (MISSING, value) and field.name not in ("calls", "zone"):
                yield (
                    f"{type(part).__name__}.{field.name}",
                    replace(part, **{field.name: field.default}),
                )
            for what, less in plainer(value) if field.name != "meaning" else ():
                yield what, replace(part, **{field.name: less})


def test_every_detail_of_the_model_is_told():
    """A new field of the model fails this until some rule reads differently for it."""
    used, told = set(), set()
    texts = [*((name, None) for name in (*bundled_names(), *MADE_UP.values())), *RECIPES.items()]
    for name, text in texts:
        game = Checked("recipe.rules" if text else locate(name), text).game({})
        for entry, rule in list(game.rules.items()):
            words = said_back(game, entry)
            for what, less in plainer(rule):
                game.rules[entry] = less
                used.add(what)
                if what not in told and said_back(game, entry) != words:
                    told.add(what)
            game.rules[entry] = rule
    assert len(used) > 25
    assert used - told == set()


ACES, ONE = p.Fixed(frozenset(["AC", "AD"]), "Ace"), p.Constant(1)
WRAPPED = {
    (p.Flag, "name"): lambda name: r.Trail(None, ACES, p.Flag(name)),
    (p.Place, "name"): lambda name: r.Trail(None, ACES, p.Empty(p.Place(name))),
    (p.Fact, "name"): lambda name: r.Preference(None, None, True, p.Fact(name)),
    (p.Points, "span"): lambda span: r.Preference(None, None, True, p.Points(span, "player")),
    (p.Arithmetic, "how"): lambda how: r.Preference(None, None, True, p.Arithmetic(how, ONE, ONE)),
    (r.Build, "how"): lambda how: r.Build(None, ACES, how, False, None),
    (r.Ban, "kind"): lambda kind: r.Ban(None, ACES, kind, None),
    (r.Signal, "name"): lambda name: r.Event(None, "turn", (), None, (r.Signal(name),)),
}


@pytest.mark.parametrize(("kind", "field"), WRAPPED)
def test_every_choice_of_a_part_has_words_of_its_own(kind, field):
    game = Checked(locate("cassino")).game({})
    entry, choices, words = next(iter(game.rules)), get_args(get_type_hints(kind)[field]), set()
    for choice in choices:
        game.rules[entry] = WRAPPED[kind, field](choice)
        words.add(said_back(game, entry))
    assert len(words) == len(choices) > 2


@settings(max_examples=20)
@given(text=variants())
def test_a_random_variant_is_told_in_full(text):
    book, page = load_variant(text), explain("variant.rules", {}, text)
    told = [point for point in page.points if point.topic.startswith("rule ") and point.text]
    bookkeeping = [r for r in book.rules if r.origin.span.file.endswith("-counters.rules")]
    assert len(told) == len(book.rules) - len(bookkeeping)


def test_the_deepest_phrases_are_told():
    chain = "".join(f"t{n}x means t{n + 1}x plus the dealer's score\n" for n in range(40))
    text = said(f"{chain}t40x means the round\nscore t0x")
    assert "the number of the round" in text
