"""Sorts for the rules that give points, which a sentence reprices, limits or names."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from itertools import takewhile

from fishbook.dsl.spellings.inherited import rewrites
from fishbook.dsl.spellings.inherited.finding import (
    Found,
    by_feat,
    by_name,
    is_part,
    marks_in,
    marks_of,
    marks_said,
    name_ends,
    named_rules,
    phrase_of,
    points_of,
    rewritten,
    special_cases,
    stems_of,
)
from fishbook.dsl.spellings.plain import definition
from fishbook.dsl.spellings.sentence import Earlier, Sentence
from fishbook.dsl.syntax import Key, Node, rule_key

_Rewrite = Callable[[Earlier], str | None]


_LAST_CARD = re.compile(
    r"(?i)\b(?:on|with|as|at|in|if|when) the (?:very )?(?:last|final) (?:card|turn|move|play|go)\b"
    r"(?! (?:on|from|in|of (?:your|their|a|each|the round))\b)"
)


_BEFORE_A_CARD = {
    "with", "by", "using", "take", "taking", "took", "taken", "capture", "capturing", "captured",
    "has", "hold", "holding", "trail", "trailing", "playing", "steal", "when", "if",
}  # fmt: skip


_AFTER_A_CARD = {"take", "capture", "make", "sweep", "may", "can", "cannot", "double"}


def _marks_played(sentence: Sentence, start: int, end: int) -> set[str]:
    """Of the card that the feat in these words is said to be made with."""
    after = [stem for stem in sentence.stems[end:] if stem not in ("made", "scored")]
    said = after[1:4] if after[:1] in (["with"], ["by"], ["using"]) else []
    if not said and sentence.stems[:start][-1:] == ("make",):
        said = [*sentence.stems[: start - 1]]
    said = [*takewhile(lambda stem: stem not in ("except", "but", "other"), said)]
    return marks_of(map(sentence.vocabulary.face, said), said)


def _leaves_out(rule: Earlier, marks: set[str]) -> bool:
    """Whether an event excepts the cards that are so marked."""
    moment = rule.tree.children[0] if rule.tree.kind == "event" else None
    cards = moment.children[0] if moment and moment.kind == "move" else None
    return bool(cards and cards.kind == "except" and is_part(marks, rule, cards.children[-1]))


def _is_for_another(rule: Earlier, marks: set[str]) -> bool:
    """Whether an event is for one card, which is not so marked."""
    moment = rule.tree.children[0] if rule.tree.kind == "event" else None
    card = moment.children[0] if moment and moment.kind == "move" else None
    return bool(marks and card and card.kind == "FACE" and marks.isdisjoint(marks_in(rule, card)))


def _covering(sentence: Sentence, rules: list[Earlier], marks: set[str]) -> list[Earlier]:
    """These rules; but for one that excepts the card played, its special case for that card."""
    found: list[Earlier] = []
    for rule in (rule for rule in rules if not _is_for_another(rule, marks)):
        cases = [
            case
            for case in special_cases(sentence, rule)
            if is_part(marks, case, case.tree.children[0].children[0])
        ]
        found += [r for r in (cases if _leaves_out(rule, marks) else [rule]) if r not in found]
    return found


def _to_the_last(sentence: Sentence, rule: Earlier, text: str) -> str:
    """A sentence about the last card overrules an exception for it."""
    for node in rule.tree.children if _LAST_CARD.search(sentence.statement.text) else ():
        if node.kind == "unless" and stems_of(rule, node)[-4:] == ("it", "is", "last", "card"):
            proviso = re.escape(rule.text(node))
            text = re.sub(rf",?\s*{proviso}", "", text, count=1)
    return text


def _amended(
    rewrite: _Rewrite, names: bool, feats: bool, own: bool = False, loosely: bool = False
) -> Callable[[Sentence, int], Found]:
    def amended(sentence: Sentence, start: int) -> Found:
        found = [*by_name(sentence, start)] if names else []
        for end, named in found + ([*by_feat(sentence, start, loosely, own)] if feats else []):
            rules = _covering(sentence, named, _marks_played(sentence, start, end))
            rules = rules or (named if rewrite is rewrites.provided else [])
            for rule in rules:
                if text := rewrite(rule):
                    phrase = phrase_of(sentence, _to_the_last(sentence, rule, text), start, end)
                    yield end, phrase._replace(doubt=len(rules) - 1)

    return amended


def _usual(sentence: Sentence, start: int) -> Found:
    """As SPECIAL, if the rule surely scores the case that the sentence picks out."""
    for end, rules in (*by_name(sentence, start), *by_feat(sentence, start, own=True)):
        rule, moment = rules[0], rules[0].tree.children[0]
        if rules[1:] or moment.kind != "move" or moment.children[0].kind != "any_card":
            continue
        limits = [node for node in rule.tree.children if node.kind in ("if", "unless")]
        is_clear = all(stems_of(rule, node)[-2:] == ("last", "card") for node in limits)
        if (text := rewrites.special(rule)) and is_clear:
            yield end, phrase_of(sentence, _to_the_last(sentence, rule, text), start, end)


def _category(sentence: Sentence, start: int) -> Found:
    """Cards that give their name to the score for most of them, as "coins" do, at a new price."""
    numbers = {word.number for word in sentence.words} | {1 for s in sentence.stems if s == "one"}
    is_restated = not {"instead", "rather", "not"}.isdisjoint(sentence.stems)
    for end in name_ends(sentence, start):
        said = sentence.stems[start:end]
        for rule in named_rules(sentence) if sentence.words[end - 1].plain.endswith("s") else ():
            is_called = rule_key(rule.statement.label or "") in (said, ("most", *said))
            text, points = rule.tree.find("for_most") and rewrites.priced(rule), points_of(rule)
            is_new = text and points and (is_restated or points.children[0].value not in numbers)
            if is_called and text and is_new:
                yield end, phrase_of(sentence, text, start, end)


def _sparing(sentence: Sentence, start: int) -> Found:
    """With no words: a score for each of some cards, less a part that the sentence names."""
    found = []
    for rule in named_rules(sentence):
        reward = rule.tree.find("for_each") if rule.tree.kind == "closing" else None
        if reward and is_part(marks_said(sentence), rule, cards := reward.children[0]):
            found.append(rewritten(rule, cards.end, cards.end, "except $cards"))
    for text in found:
        yield start, phrase_of(sentence, text, start, start)._replace(doubt=len(found) - 1)


def _narrowed(sentence: Sentence, start: int) -> Found:
    """With no words: a score for each of some cards, of which the sentence names only some."""
    marks, is_coloured = marks_said(sentence), not {"red", "black"}.isdisjoint(sentence.stems)
    found = []
    for rule in named_rules(sentence):
        reward = rule.tree.find("for_each") if rule.tree.kind == "closing" else None
        for cards in reward.children[:1] if reward else ():
            for item in cards.children if cards.kind == "list" else [cards]:
                own = marks_in(rule, item)
                is_cut = is_coloured or any(m.islower() != o.islower() for m in marks for o in own)
                if own and own <= marks and is_cut and item.kind == "NAME":
                    found.append(rewritten(rule, item.start, item.end, "$cards"))
    for text in found if len(found) == 1 else ():
        yield start, phrase_of(sentence, text, start, start)


def _any_score(sentence: Sentence, start: int) -> Found:
    """With no words: the name of each `score` rule, those most like the sentence first."""
    stems, marks = {*sentence.stems}, marks_said(sentence)

    def likeness(rule: Earlier) -> int:
        shared = stems & {*stems_of(rule, rule.tree)}
        return len(shared) + len(marks & marks_in(rule, rule.tree))

    for rule in sorted(
        filter(rewrites.closing_name, named_rules(sentence)), key=likeness, reverse=True
    ):
        yield start, phrase_of(sentence, rule.statement.label or "", start, start)


def _score_name(sentence: Sentence, start: int) -> Found:
    for end, rules in (*by_name(sentence, start), *by_feat(sentence, start, loosely=True)):
        for name in filter(None, map(rewrites.closing_name, rules)):
            yield end, phrase_of(sentence, name, start, end)._replace(doubt=len(rules) - 1)


def _scales(sentence: Sentence, tree: Node, seen: set[Key]) -> Iterator[Key]:
    for node in tree.walk():
        if node.kind == "SCALE" and node.value != ("value",):
            yield node.value
        elif node.kind == "NAME" and node.value not in seen:
            seen.add(node.value)
            if body := definition(node.value, sentence.vocabulary):
                yield from _scales(sentence, body, seen)


def _scale_of(sentence: Sentence, start: int) -> Found:
    """The one table of values that a rule or a term goes by: "merit" for "the primiera"."""
    named = [(end, rule.tree) for end, rules in by_name(sentence, start) for rule in rules]
    for length, name in sentence.names_at(start):
        if body := definition(name.key, sentence.vocabulary):
            named.append((start + length, body))
    for end, tree in named:
        if len(scales := {*_scales(sentence, tree, set())}) == 1:
            yield (
                end,
                phrase_of(sentence, sentence.vocabulary.scales[scales.pop()].text, start, end),
            )


def _own_priced(sentence: Sentence, start: int) -> Found:
    """The score that the sentence replaces by name, if it is for just these words."""
    own = rule_key(sentence.statement.label or "")
    for end, rules in by_feat(sentence, start, loosely=True):
        for rule in rules:
            is_own = rule_key(rule.statement.label or "") == own and rule.tree.kind == "closing"
            if is_own and not rule.tree.find("for_most") and (text := rewrites.priced(rule)):
                yield end, phrase_of(sentence, text, start, end)


def _rule_name(sentence: Sentence, start: int) -> Found:
    """With the names of its special cases, as "sweep by a Jack" is of "sweep"."""
    for end, (rule, *_) in by_name(sentence, start):
        names = [each.statement.label or "" for each in (rule, *special_cases(sentence, rule))]
        yield end, phrase_of(sentence, " , ".join(names), start, end)


def _scored(sentence: Sentence, start: int, loosely: bool = False) -> Found:
    for end, rules in by_feat(sentence, start, loosely):
        names = " , ".join(rule.statement.label or "" for rule in rules)
        yield end, phrase_of(sentence, names, start, end)


def _scored_moment(sentence: Sentence, start: int) -> Found:
    """A feat that goes by the name of the rule which rewards it."""
    for end, (named, *_) in by_name(sentence, start):
        marks = _marks_played(sentence, start, end)
        rule, *_ = *_covering(sentence, [named], marks), named
        effects, text = rule.tree.find("effects"), rule.statement.text
        is_term = any(length == end - start for length, _ in sentence.names_at(start))
        if effects and rule.tree.children[0].kind == "move" and points_of(rule) and not is_term:
            moment = text[: effects.start].rstrip(", ") + " , if it is $card"
            if _leaves_out(rule, marks):
                cards = rule.tree.children[0].children[0]
                moment = f"when $card {text[cards.end : effects.start]}".rstrip(", ")
            elif not marks and (either := _any_of([rule, *special_cases(sentence, rule)])):
                moment = either
            yield end, phrase_of(sentence, _to_the_last(sentence, rule, moment), start, end)


def _admitted(sentence: Sentence, start: int, twice: bool = False) -> Found:
    """A feat's usual points, for a card that its rule excepts."""
    for end, (rule, *_) in by_name(sentence, start):
        marks = _marks_played(sentence, start, end)
        is_kept = rule_key(rule.statement.label or "") != rule_key(sentence.statement.label or "")
        if is_kept and _leaves_out(rule, marks) and not _covering(sentence, [rule], marks):
            rest = rule.statement.text[rule.tree.children[0].children[0].end :]
            if not twice:
                yield end, phrase_of(sentence, f"when $card {rest}", start, end)
            elif rewrites.priced(rule):
                yield end, phrase_of(sentence, f"when $card {rest} times 2", start, end)


def _all_ties(sentence: Sentence, start: int, counts: bool = False) -> Found:
    """With no words: every contest that is scored, with a blank for what a tie gives."""
    rules = [
        r for r in named_rules(sentence) if not counts or r.tree.find("for_most", "for_fewest")
    ]
    if text := " // ".join(filter(None, map(rewrites.tied, rules))):
        yield start, phrase_of(sentence, text, start, start)


def _any_of(rules: list[Earlier]) -> str | None:
    """One moment for a feat and its special cases."""
    cases = []
    for rule in rules:
        moment, *provisos, _ = rule.tree.children
        if not rules[1:] or moment.kind != "move" or any(n.kind != "if" for n in provisos):
            return None
        text, cards = rule.statement.text, moment.children[0]
        tests = [f"( {text[node.start : node.end].lstrip(', ')[2:]} )" for node in provisos]
        cases.append(" and ".join([f"it is ( {text[cards.start : cards.end]} )", *tests]))
    return f"when $card {text[cards.end : moment.end]} , if {' or if '.join(cases)}"


def _named_card(sentence: Sentence, start: int) -> Found:
    """A card by the name of the rule that scores it, where the words around it speak of a card."""
    for end, (rule, *_) in by_name(sentence, start):
        reward = rule.tree.find("for_all") if rule.tree.kind == "closing" else None
        is_listed = sentence.stems[:start][-1:] in (("and",), ("or",))
        before = {*sentence.stems[0 if is_listed else max(start - 1, 0) : start]}
        after = {*sentence.stems[end : end + 1]}
        is_card = before & _BEFORE_A_CARD or after & _AFTER_A_CARD or ("play" in before and after)
        if is_card and reward and (card := reward.children[0]).kind == "FACE":
            yield end, phrase_of(sentence, rule.text(card), start, end)


def _contest_won(sentence: Sentence, start: int) -> Found:
    """What it takes to win a contest that is scored: "most diamonds" for "coins"."""
    for end, rules in (*by_name(sentence, start), *by_feat(sentence, start, loosely=True)):
        for rule in rules:
            reward = rule.tree.find("for_most", "for_best") if rule.tree.kind == "closing" else None
            if reward and len(reward.children) == 1:
                feat = rule.text(reward).removeprefix("for")
                yield end, phrase_of(sentence, f"the player has {feat}", start, end)


SORTS: dict[str, Callable[[Sentence, int], Found]] = {
    "RULE_NAME": _rule_name,
    "SCORED": _scored,
    "SCORED_LOOSELY": lambda sentence, start: _scored(sentence, start, loosely=True),
    "SCORED_MOMENT": _scored_moment,
    "PRICED_NAME": _amended(rewrites.priced, True, False),
    "PRICED_FEAT": _amended(rewrites.priced, False, True),
    "PRICED_ANEW": _amended(rewrites.priced, False, True, own=True),
    "PRICED_OUTRIGHT": _amended(rewrites.reckoned, True, True),
    "PRICE_OF": _amended(rewrites.price, True, True),
    "OWN_PRICED": _own_priced,
    "DOUBLED": _amended(rewrites.doubled, True, True),
    "SPECIAL": _amended(rewrites.special, True, True),
    "TWICE": _amended(rewrites.twice, True, True, own=True),
    "TWO_PRICES": _amended(rewrites.two_prices, True, True, own=True),
    "CAPPED": _amended(rewrites.capped, True, True, own=True),
    "WITHOUT_A_SUIT": _amended(rewrites.without_a_suit, True, True, own=True),
    "PROVIDED": _amended(rewrites.provided, True, True, own=True),
    "UNCONDITIONAL": _amended(rewrites.unconditional, True, True),
    "TIED": _amended(rewrites.tied, True, True, loosely=True),
    "USUAL": _usual,
    "CONTEST": _amended(rewrites.contest, True, True),
    "TALLIED": _amended(rewrites.tallied, True, True, own=True),
    "SWEEP_PROVIDED": _amended(rewrites.for_a_sweep, True, True, own=True),
    "SCORE_NAME": _score_name,
    "ANY_SCORE": _any_score,
    "CATEGORY": _category,
    "SPARING": _sparing,
    "SPECIAL_AT_SCORING": _amended(rewrites.special_at_scoring, True, True),
    "ADMITTED": _admitted,
    "ADMITTED_TWICE": lambda sentence, start: _admitted(sentence, start, twice=True),
    "ALL_TIES": _all_ties,
    "COUNTED_TIES": lambda sentence, start: _all_ties(sentence, start, counts=True),
    "NARROWED": _narrowed,
    "NAMED_CARD": _named_card,
    "CONTEST_WON": _contest_won,
    "SCALE_OF": _scale_of,
}
