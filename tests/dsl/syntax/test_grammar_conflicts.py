"""Lark settles a shift/reduce conflict by shifting, in silence. Here each is accounted for."""

import logging
import re
from collections import Counter

import pytest
from lark import Lark, logger

from fishbook.dsl.diagnostics import RulebookError
from fishbook.dsl.load import load_rulebook
from fishbook.dsl.syntax.tables import FOLDER

pytestmark = pytest.mark.slow

ADDING, SCALING = ("plus", "minus"), ("times", "divided by", "modulo")
COUNT, FOLD = "the number of players where", "the sum by player of"
BUILT = "there is a build where"

# The rule that could end, the words that go on instead, and a condition that shows it. The braces
# hold the phrase that runs on, and @ stands for each of the words.
CONFLICTS = [
    ("both: test", ["and"], f"{BUILT} {{it trails @ it is turned}}"),
    ("both: test ...", ["and"], f"{BUILT} {{it trails and it is red @ it is turned}}"),
    ("test: sum", ["is"], f"1 is {COUNT} {{the score @ 2}}"),
    ("test: sum", ["holds"], f"1 is {COUNT} {{the hand @ an Ace}}"),
    ("test: sum", ["captures", "trails", "builds"], f"1 is {COUNT} {{it @}}"),
    ("test: sum", ADDING, f"1 is {COUNT} {{the score @ 1 is 2}}"),
    ("test: sum verb sum", ADDING, f"1 is {COUNT} {{the score is 2 @ 1}}"),
    ("test: sum verb comparison sum", ADDING, f"1 is {COUNT} {{the score is at least 2 @ 1}}"),
    (
        "test: leading merit sum",
        ADDING,
        f"1 is {COUNT} {{the player has the best score @ 1}}",
    ),
    ("sum: product", SCALING, f"1 is {COUNT} {{the score is 2 @ 3}}"),
    ("sum: sum adding product", SCALING, f"1 is {COUNT} {{the score is 1 plus 2 @ 3}}"),
    ('phrase: either "if" either', ["otherwise"], "1 is ({2 if it trails @ 3})"),
    ('measure: fold range "of" sum', ADDING, f"1 is {FOLD} {{the score @ 1}}"),
]

WHAT_TO_DO = """
The grammar's shift/reduce conflicts have changed.

New: {new}
Gone: {gone}

At each new one, a phrase could end or go on with that word, and Lark silently goes on. Either
  1. reword the grammar so that it has no choice: end the new part with a keyword, or with
     something narrower (`atom`, `brackets`) than `sum`, `cards` or `both`; or
  2. if going on is what a card player would read, add a row to CONFLICTS in {file},
     with a condition that shows it. If your phrase is itself the cause, also mark it
     "// open-ended" in the grammar, and say in docs/language/phrases.md how far it runs.
A line that was read before must be read the same way now. Take any that is gone out of CONFLICTS.
"""


def source(name):
    return (FOLDER / f"{name}.lark").read_text(encoding="utf-8")


def conflicts(grammar, caplog):
    """How often Lark reports each (rule, word). A reduce/reduce conflict raises."""
    caplog.clear()
    with caplog.at_level(logging.DEBUG, logger.name):
        lark = Lark(grammar, start="rule", parser="lalr", lexer="basic")
    words = {each.name: each.pattern.value for each in lark.terminals}
    found = Counter()
    for terminal, rule in re.findall(r"conflict for terminal (\S+):.*\n \* <(.*)>", said(caplog)):
        parts = [f'"{words[part]}"' if part in words else part for part in rule.split()]
        rule = re.sub(r"__\w+_(star|plus)_\d+", "...", " ".join(parts).replace(" :", ":", 1))
        found[rule, words.get(terminal, terminal)] += 1
    return found


def said(caplog):
    return "\n".join(caplog.messages)


def listing(found):
    return "".join(f'\n  {rule}  before "{word}"' for rule, word in sorted(found)) or "none"


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.lark")))
def test_every_conflict_is_known(name, caplog):
    rows = CONFLICTS if name == "rulebook" else []
    known = Counter((rule, word) for rule, words, _ in rows for word in words)
    found = conflicts(source(name), caplog)
    if found != known:
        new, gone = listing(found - known), listing(known - found)
        pytest.fail(WHAT_TO_DO.format(new=new, gone=gone, file=__file__), pytrace=False)


def test_the_open_ended_phrases_are_the_only_cause(caplog):
    closed = re.sub(r"( -> \w+)?  // open-ended", r' "closed"\1', source("rulebook"))
    if found := conflicts(closed, caplog):
        advice = 'Mark the phrase that causes these "// open-ended" in the grammar, or close it:'
        pytest.fail(advice + listing(found), pytrace=False)


def test_a_new_conflict_is_seen(caplog):
    wider = source("rulebook").replace("?measure: ", '?measure: "twice" sum\n | ')
    assert ('measure: "twice" sum', "plus") in conflicts(wider, caplog)


def read(condition):
    text = f"game Mine extends Cassino\nwhen a card is played, if {condition}, score 1\n"
    return load_rulebook("mine.rules", text=text).rules[-1].condition


@pytest.mark.parametrize(
    "shown", [shown.replace("@", word) for _, words, shown in CONFLICTS for word in words]
)
def test_the_inner_phrase_runs_on(shown):
    bare, bracketed = re.sub("[{}]", "", shown), read(shown.replace("{", "(").replace("}", ")"))
    if FOLD in shown:  # a player could read this either way, so the checker asks for brackets
        with pytest.raises(RulebookError) as refusal:
            read(bare)
        assert [each.code for each in refusal.value.diagnostics] == ["needs-brackets"]
    else:
        assert read(bare) == bracketed
