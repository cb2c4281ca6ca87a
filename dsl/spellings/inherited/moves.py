"""Sorts for the rules of capturing that a sentence eases or changes."""

from __future__ import annotations

from collections.abc import Callable

from fishbook.dsl.spellings.inherited.finding import (
    Found,
    is_part,
    marks_in,
    marks_said,
    named_rules,
    names_of,
    phrase_of,
    rewritten,
    stems_of,
)
from fishbook.dsl.spellings.sentence import Earlier, Sentence


def _compels(rule: Earlier) -> bool:
    """Whether all it says is that a capture must be made."""
    words = stems_of(rule, rule.tree)
    is_ban = rule.tree.kind == "ban" and words[-5:] == ("trail", "if", "it", "can", "capture")
    return is_ban or rule.tree.kind == "compulsion"


def _bars_trailing(rule: Earlier) -> bool:
    banned = rule.tree.find("banned") if rule.tree.kind == "ban" else None
    return _compels(rule) or (banned is not None and banned.words == "trail")


def _eased(sentence: Sentence, start: int) -> Found:
    """With no words: the rule that compels a capture, with a blank for when it does not."""
    rules = [*filter(_compels, named_rules(sentence))]
    for rule in rules if len(rules) == 1 and not rules[0].tree.find("whole_hand") else ():
        text = f"{rule.statement.label}: {rule.statement.text} , unless $case"
        if rule.tree.kind == "compulsion":
            duty = "must make a move where it captures or if $case if it can"
            text = rewritten(rule, rule.tree.children[0].end, len(rule.statement.text), duty)
        yield start, phrase_of(sentence, text, start, start)


def _comes_first(rule: Earlier) -> bool:
    """Whether it has any card take a single one, where it can, and not a sum."""
    tree = rule.tree
    is_first = tree.kind == "take" and tree.find("instead") and not tree.find("groups", "if")
    return bool(is_first) and stems_of(rule, tree)[:4] == ("card", "take", "one", "card")


def _clears(rule: Earlier) -> bool:
    """Whether it lets certain cards take the table, whatever lies there."""
    pool = rule.tree.find("pool") if rule.tree.kind == "take" else None
    is_table = pool is not None and rule.text(pool).lower() == "table"
    return is_table and not rule.tree.find("if", "unless")


def _clearing(sentence: Sentence, start: int) -> Found:
    for rule in filter(_clears, named_rules(sentence)):
        rest = rule.statement.text[rule.tree.children[0].end :]
        yield start, phrase_of(sentence, f"$card {rest}", start, start)


def _clearing_without(sentence: Sentence, start: int) -> Found:
    """With no words: a rule for taking the table, less the cards that the sentence names."""
    marks = marks_said(sentence)
    for rule in filter(_clears, named_rules(sentence)):
        subject = rule.tree.children[0]
        own = marks_in(rule, subject)
        is_all = own and own == marks and {"red", "black"}.isdisjoint(sentence.stems)
        if is_all or sentence.stems[: len(said := stems_of(rule, subject))] == said:
            yield start, phrase_of(sentence, f"drop {rule.statement.label}", start, start)
        elif not (own and marks) or is_part(marks, rule, subject):
            text = rewritten(rule, subject.end, subject.end, "except $cards")
            yield start, phrase_of(sentence, text, start, start)


def _total_made(sentence: Sentence, start: int) -> Found:
    """With no words: the rule for making a fixed total, with a blank for it."""
    totals = [(r, n) for r in named_rules(sentence) if (n := r.tree.find("makes_with_it"))]
    for rule, target in totals if len(totals) == 1 else ():
        text = rewritten(rule, target.children[0].start, target.children[0].end, "$total")
        yield start, phrase_of(sentence, text, start, start)


SORTS: dict[str, Callable[[Sentence, int], Found]] = {
    "CLEARING": _clearing,
    "CLEARING_WITHOUT": _clearing_without,
    "TOTAL_MADE": _total_made,
    "CLEARING_NAME": names_of(_clears),
    "SUMMING_NAME": names_of(
        lambda rule: rule.tree.kind == "take" and bool(rule.tree.find("groups"))
    ),
    "COMPULSION": names_of(_compels),
    "EASED": _eased,
    "TRAILING_BANS": names_of(_bars_trailing),
    "SINGLE_FIRST": names_of(_comes_first),
}
