"""Each rule and declaration in other words than its author's, from what was checked."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from fishbook.dsl.english import listed, quoted
from fishbook.dsl.model import ANYWHERE, Call, Counter, Variable, Zone, both, fixed_faces, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, ResolvedGame
from fishbook.dsl.tools.explain.events import (
    about_calls,
    calls_in_words,
    event_in_words,
    scoring_in_words,
)
from fishbook.dsl.tools.explain.nouns import Noun
from fishbook.dsl.tools.explain.page import sentence
from fishbook.dsl.tools.explain.phrases import Phrases

_BUILDS = {
    "start": "put with loose table cards to make a new build, worth their total",
    "raise": "put on a build, adding its value to the build's",
    "lower": "put on a build, taking its value off the build's",
    "lowered": "put on a build, which is then worth the card's value less its own",
    "add": "put on a build, alone or with loose cards, as one more group of the build's value",
    "raise loose": "put on one loose card to make a build, worth the sum of the two",
    "lower loose": "put on one loose card to make a build, worth the loose card less this one",
    "lowered loose": "put on one loose card to make a build, worth this card less the loose one",
    "add loose": "put on one loose card, alone or with others, as a second group of its value",
    "alone": "laid on the table as a build of one card, for one of its values",
}
_BANS = {
    "capture": "capturing with",
    "trail": "trailing",
    "build": "building with",
    "play": "playing",
}
_CONTENTS = {
    ("cards", False): ("a list that notes cards, wherever they lie", "empty"),
    ("seat", False): ("a role that one player can hold", "with nobody"),
    ("seat", True): ("a queue of players", "empty"),
    ("number", True): ("a queue of numbers", "empty"),
}

Declared = Call | Counter | Variable | Zone | p.CardsTerm | p.NumberTerm | p.ConditionTerm


def checked_part(game: ResolvedGame, entry: Entry) -> r.Rule | Declared | None:
    """What the entry came to, unless it is a setting."""
    names, key = game.names, entry.word.key if entry.word else ()
    match entry.kind:
        case "term":
            return term.phrase if (term := names.terms.get(key)) else None
        case "call":
            return names.calls.get(key)
        case "counter" | "variable" | "zone":
            return names.counters.get(key) or names.variables.get(key) or names.zones.get(key)
    return game.rules.get(entry)


def said_back(game: ResolvedGame, entry: Entry, terms: set[str] | None = None) -> str:
    """Empty for a setting. `terms` is given the words in it that need explaining."""
    several = any(getattr(rule, "together", None) for rule in game.rules.values())
    voice = Phrases(game, set() if terms is None else terms, several=several)
    match part := checked_part(game, entry):
        case None:
            return ""
        case Call() | Counter() | Variable() | Zone():
            return " ".join(map(sentence, _declaration(voice, part)))
        case p.CardsTerm(name, cards):
            return f'"{voice.word(name)}" stands for {voice.noun(cards).the}.'
        case p.NumberTerm(name, number):
            return f'"{voice.word(name)}" stands for {voice.number(number)}.'
        case p.ConditionTerm(name, condition):
            return f'"{voice.word(name)}" holds when {voice.condition(condition)}.'
    return " ".join(map(sentence, _rule(voice, part)))


def _declaration(voice: Phrases, part: Call | Counter | Variable | Zone) -> Iterator[str]:
    if isinstance(part, Call):
        yield f'"{part.name}" is a call{_naming(voice, part)}'
        if part.secret:
            yield "the others are not told that it was made, or what it named"
        if part.spoken:
            yield "it must be spoken even by a player who has no choice"
        return
    what, start = "a number", "at 0"
    if isinstance(part, Variable):
        what, start = _CONTENTS[part.kind, part.queue]
    elif isinstance(part, Zone):
        what, start = "a place for cards" + ", which keeps their order" * part.stacked, "empty"
    owner = f"each {part.owner} has their own" if part.owner else "there is one for the whole table"
    yield f'"{part.name}" is {what}; {owner}'
    is_kept = not isinstance(part, Zone) and part.kept
    yield (
        f"it starts the match {start}, and carries over"
        if is_kept
        else f"it starts each deal {start}"
    )
    if part.secret:
        yield "only its owner sees it" if part.owner else "nobody sees it"


def _naming(voice: Phrases, call: Call) -> str:
    match call.names:
        case None:
            return ""
        case "number":
            return f", made with any whole number from {call.low} up to {call.high}"
        case "rank" | "suit":
            return f", made with any {voice.aspect(call.names)}"
        case "build":
            return " that makes a build from table cards alone"
        case "cards":
            assert call.cards
            noun = voice.anywhere(call.cards)
            size = f"{call.low} to {call.high}" if call.low < call.high else str(call.high)
            return (
                f", made by choosing {f'one {noun.one}' if size == '1' else f'{size} {noun.many}'}"
            )
    assert_never(call.names)


def _rule(voice: Phrases, rule: r.Rule) -> Iterator[str]:
    def only(condition: p.Condition | None) -> str:
        return f", {voice.proviso(condition)}" if condition else ""

    match rule:
        case r.Event():
            yield event_in_words(voice, rule)
            yield from _paid_twice(voice.game, rule)
        case r.Scoring():
            yield scoring_in_words(voice, rule)
        case r.Take():
            yield from _take(voice, rule)
        case r.AlsoTake():
            what, voice = voice.over(rule.each) if rule.each else ("", voice)
            each, noun = what and f", for each {what} in order,", _within_reach(voice, rule.cards)
            more = noun.every + ", with no choice" * (not noun.name and not noun.single)
            if rule.quantity == "any":
                more = f"as many {noun.many} as the player likes, or none"
            elif rule.quantity:
                more = f"the player's choice of {_so_many(rule.quantity, noun)}"
                more += " (all, if there are too few)"
            by = f" by {voice.noun(rule.subject).a}".removesuffix(" by a card")
            yield f"any capture{by} brings in as well{each} {more}{only(rule.condition)}"
        case r.Trail():
            voice, subject = _played(voice, rule)
            trailed = f"{subject} may be trailed: laid on the table, taking nothing"
            yield voice.only(rule.condition, trailed)
        case r.FaceDown():
            yield voice.only(rule.condition, f"{voice.noun(rule.subject).a} goes down unseen")
        case r.Build():
            yield from _build(voice, rule)
        case r.Unbound():
            yield f"building does not bind the builder, and frees nobody else{only(rule.condition)}"
        case r.BuildsFor():
            backer = voice.anywhere(rule.cards).a
            yield f"a build's value must be one that {backer} can be played for"
        case r.Ban():
            subject = voice.noun(rule.subject).a
            yield voice.only(rule.condition, f"{_BANS[rule.kind]} {subject} is forbidden")
        case r.Preference():
            scope = "all the captures that the whole hand offers"
            if rule.subject:
                scope = f"the captures open to {voice.noun(rule.subject).a}"
            extreme = "highest" if rule.greatest else "lowest"
            measure = voice.operand(rule.measure)
            yield f"of {scope}, only those are allowed for which {measure} is {extreme}"
            if rule.among:
                yield f"captures are compared only where {voice.operand(rule.among)} is the same"
            if rule.subject:
                yield "other cards' captures are not compared"
        case r.Compulsion(_, None):
            yield "if any card in the hand has a capture, no card may do anything but capture"
        case r.Compulsion(_, cards):
            assert cards
            yield f"{voice.noun(cards).a} that has a capture cannot be played in any other way"
            yield "the player may still choose a card that has none"
        case r.Duty(_, cards, wanted):
            holder = voice.noun(cards).a if cards else "any card in the hand"
            test = f"if {holder} has a move where {voice.condition(wanted)}"
            yield f"{test}, then {'it' if cards else 'the hand'} has only such moves"
        case r.MayCall():
            voice = about_calls(voice, rule.calls)
            when = (
                "as their whole turn" if rule.instead else "on their turn, and then go on with it"
            )
            when += " (even with no cards in hand)" * rule.empty_handed
            yield f"a player may call {calls_in_words(rule.calls)} {when}{only(rule.condition)}"
        case r.CallBan():
            voice = about_calls(voice, rule.calls)
            barred = f"no call of {calls_in_words(rule.calls)} is allowed, even as an answer"
            yield barred + only(rule.condition)
        case r.Burial():
            card = voice.noun(rule.cards).a
            yield f"if {card} comes to the opening table, it goes under the stock and is replaced"
        case _:
            assert_never(rule)


def _played(voice: Phrases, rule: r.Take | r.Trail) -> tuple[Phrases, str]:
    noun = voice.noun(rule.subject)
    if rule.together is None:
        return replace(voice, several=False), noun.a
    alike = f", all of one {voice.aspect('rank')}," * rule.together.alike
    cards = f"{listed(rule.together.counts)} {noun.many}{alike} played together"
    return replace(voice, several=True), cards


def _within_reach(voice: Phrases, cards: p.Cards) -> Noun:
    noun = voice.noun(cards)
    if zones(cards) != ANYWHERE or "table" in noun.name:
        return noun
    return voice.noun(both(cards, p.Place("table")))


def _so_many(sizes: tuple[int, ...], noun: Noun) -> str:
    if sizes == (1,):
        return noun.the if noun.single else f"exactly one {noun.one}"
    return f"exactly {listed(sizes)} {noun.many}"


def _take(voice: Phrases, rule: r.Take) -> Iterator[str]:
    voice, subject = _played(voice, rule)
    what, voice = voice.over(rule.each) if rule.each else ("", voice)
    noun, total = _within_reach(voice, rule.pool), ""
    if isinstance(rule.total, p.WithIt):
        total = f"{voice.operand(rule.total.number)} with {voice.played}"
    elif rule.total:
        total = voice.operand(rule.total)
    cards = f"cards among {noun.name}" if noun.name else noun.many
    if rule.groups and rule.quantity == (1,):
        haul = f"a single set of one or more {cards} adding up to {total}"
    elif rule.groups:
        sets = (
            "as many separate sets as the player likes"
            if rule.quantity == "any"
            else "separate sets"
        )
        haul = f"{sets}, each of one or more {cards} adding up to {total}"
        haul += ", and must leave no such set behind" * (rule.quantity == "every")
    else:
        if rule.quantity == "every":
            haul = noun.every + ", all at once" * (not noun.single)
        elif rule.quantity == "any":
            haul = f"one or more {noun.many}, as the player likes"
        else:
            haul = _so_many(rule.quantity, noun)
        each = "which by itself comes" if rule.quantity == (1,) else "each by itself coming"
        haul += total and f", {each} to {total}"
    test = f", {voice.proviso(rule.condition)}" if rule.condition else ""
    yield f"{what and f'picking any one {what}, '}{subject} may capture {haul}{test}"
    if rule.instead:
        yield "where it can, it may capture in no other way"
    elif _has_exception(rule.pool) and (others := _rivals(voice.game, rule)):
        yield f"what is left out here may still be taken under {listed(others)}"


def _has_exception(cards: p.Cards) -> bool:
    return any(isinstance(part, p.Combine) and part.how == "except" for part in p.parts(cards))


def _rivals(game: ResolvedGame, rule: r.Take) -> list[str]:
    """The other rules by which the same cards capture."""
    faces = fixed_faces(rule.subject) or game.all_faces
    takes = [each for each in game.rules.values() if isinstance(each, r.Take) and each is not rule]
    return [quoted(t.origin.name) for t in takes if faces & (fixed_faces(t.subject) or faces)]


def _build(voice: Phrases, rule: r.Build) -> Iterator[str]:
    subject = "with no card from the hand, by a call, a table card"
    if not rule.by_call:
        subject = voice.noun(rule.subject).a
    test = f", {voice.proviso(rule.condition)}" if rule.condition else ""
    yield f"{subject} may be {_BUILDS[rule.how]}{test}"
    if rule.groups:
        yield f"any other loose groups of the value named {'must' if rule.every else 'may'} join it"
    if rule.using:
        yield f"the player may use {voice.noun(rule.using).the} as if loose"
    if rule.joins:
        yield "other builds of the value named may be merged with it"


def _paid_twice(game: ResolvedGame, event: r.Event) -> Iterator[str]:
    """One achievement, such as a sweep, may be scored by an earlier rule too."""

    def achievement(rule: r.Rule) -> object:
        if isinstance(rule, r.Event) and isinstance(rule.condition, p.When):
            scores = any(isinstance(effect, r.Score) for effect in rule.effects)
            if scores and isinstance(rule.condition.doing, p.ConditionTerm):
                return rule.condition.subject, rule.condition.doing
        return None

    rules = list(game.rules.values())
    if ours := achievement(event):
        earlier = [each for each in rules[: rules.index(event)] if achievement(each) == ours]
        if earlier:
            names = listed((quoted(each.origin.name) for each in earlier), "and")
            yield f"this comes on top of anything from {names}"
