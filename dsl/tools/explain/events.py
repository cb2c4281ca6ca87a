"""Events and scoring rules in words: when they apply, to whom, and in what order."""

from __future__ import annotations

from dataclasses import replace
from typing import assert_never

from fishbook.dsl.english import counted, listed, with_article
from fishbook.dsl.model import joined, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.tools.explain.page import sentence
from fishbook.dsl.tools.explain.phrases import Phrases

_MOMENTS = {
    "before deal": "before any card is dealt",
    "before hands": "each time hands are about to be dealt",
    "opening": "once the first cards of the deal are out",
    "dealt": "each time hands have been dealt, the first time too",
    "turn": "as each turn begins",
    "after turn": "as each turn ends",
    "end": "when play is over, and before the scoring rules add anything",
    "after scoring": "when all the scoring rules have been counted",
}
_OF_A_TURN = ("turn", "move", "call", "after turn")
_DOINGS = {"captures": "captures", "trails": "is trailed", "builds": "is used to build"}
_SIGNALS = {
    "turn up": "{player} turns up the top card of the stock, if any, and must play it at once",
    "deal again": "the deal is thrown in",
    "end": "play stops, and the deal is scored",
    "halt": "play stops, and only the points already made stand",
    "win": "{side} wins the match when this deal is over, unless another has won it first",
    "lose": "{side} loses the match, which ends with this deal",
    "end match": "this becomes the last deal of the match",
    "win deal": "{side} wins the deal whatever the scores, unless it is already won or drawn",
    "lose deal": "{side} can no longer win the deal",
    "draw": "the deal counts as drawn, unless it is already won",
    "reverse": "the direction of play is reversed",
}
_ORDERS = {"pack": "", "reverse": ", highest first", "lying": ", in the order in which they lie"}


def calls_in_words(calls: tuple[str, ...]) -> str:
    return listed(f'"{call}"' for call in calls)


def about_calls(voice: Phrases, calls: tuple[str, ...]) -> Phrases:
    declared = voice.game.names.calls.values()
    return replace(voice, calls=tuple(call for call in declared if call.name in calls))


def event_in_words(voice: Phrases, event: r.Event) -> str:
    voice, condition = about_calls(voice, event.calls), event.condition
    if event.moment not in _OF_A_TURN:
        voice = replace(voice, player="the dealer")
    if isinstance(condition, p.When):
        opening = f"after {voice.noun(condition.subject).a} {_doing(voice, condition.doing)}"
        condition = joined("and", list(condition.provisos)) if condition.provisos else None
    else:
        opening = (
            _MOMENTS.get(event.moment) or f"after a player calls {calls_in_words(event.calls)}"
        )
    for steps in event.ranges:
        what, inner = voice.over(steps)
        opening += f", once for each {what}, " + (
            "all at the same time" if event.at_once else "one after another"
        )
        if steps.endswith("in turn"):
            opening += f" going round from {voice.player}"
        elif steps not in ("rank", "suit") and not event.at_once:
            opening += f" from {voice.seat('leader')} on"
        voice = inner
    body = _effects(voice, event.effects)
    joint = ":" if "," in opening else ","
    if condition and event.repeats:
        joint, body = ":", f"over and over, for as long as {voice.condition(condition)}, {body}"
    elif condition and (event.otherwise or "," in body or " if " in body):
        joint, body = ":", f"{voice.proviso(condition)}, then {body}"
    elif condition:
        body += f", {voice.proviso(condition)}"
    sentences = [f"{opening}{joint} {body}"]
    for branch in event.otherwise:
        test = f"{voice.proviso(branch.condition)}, then " if branch.condition else ""
        sentences.append(f"failing that, {test}{_effects(voice, branch.effects)}")
    return " ".join(map(sentence, sentences))


def _doing(voice: Phrases, doing: p.Condition | None) -> str:
    if isinstance(doing, p.ConditionTerm):
        return f"makes {with_article(voice.cited(doing.name))}"
    if isinstance(doing, p.Flag) and doing.name in _DOINGS:
        return _DOINGS[doing.name]
    return f"is played so that {voice.condition(doing)}" if doing else "is played in any way"


def _effects(voice: Phrases, effects: tuple[r.Effect, ...]) -> str:
    return "; next, ".join(effect_in_words(voice, effect) for effect in effects)


def _scorer(voice: Phrases, party: p.Party) -> str:
    if party == "each other side" and voice.has_teams:
        return party
    return voice.party(party).removesuffix("'s first player")


def effect_in_words(voice: Phrases, effect: r.Effect) -> str:
    player = voice.player
    match effect:
        case r.Score(p.Constant(points), party) if points < 0:
            return effect_in_words(voice, r.Deduct(p.Constant(-points), party))
        case r.Score(points, party):
            return f"{_scorer(voice, party)} gains {voice.points(points)}"
        case r.Deduct(points, party):
            return f"{_scorer(voice, party)} loses {voice.points(points)}"
        case r.Collect(points, party):
            return f"{_scorer(voice, party)} hands {player} {voice.points(points)}"
        case r.Pay(points, party):
            return f"{player} hands {_scorer(voice, party)} {voice.points(points)}"
        case r.PayInto(points, counter, seat):
            into = voice.variable(counter, seat)
            return f"{player} loses {voice.points(points)}, and {into} goes up by as much"
        case r.Multiply(number, party):
            score = voice.owned("score so far in this deal", party, by_side=True)
            once = " (once for each side)" * (voice.has_teams and str(party).startswith("each"))
            return f"{score} is multiplied{once} by {voice.number(number)}"
        case r.SetCounter(counter, seat, number, add):
            change = "goes up by" if add else "becomes"
            match number:
                case p.Arithmetic("minus", p.Constant(0), less) if add:
                    change, number = "goes down by", less
            return f"{voice.variable(counter, seat)} {change} {voice.number(number)}"
        case r.SetCards(variable, seat, cards, how):
            noted, every = voice.kept(variable, seat, " list"), voice.anywhere(cards).every
            if how == "set":
                return f"{noted} is " + (
                    "wiped" if every == "no cards" else f"rewritten as {every}"
                )
            return f"{noted} {'gains' if how == 'add' else 'loses'} {every}"
        case r.SetSeat(variable, seat, to):
            role = voice.variable(variable, seat)
            return (
                f"nobody is {role} any more"
                if to == "nobody"
                else f"{voice.seat(to)} becomes {role}"
            )
        case r.Append(variable, seat, entry):
            last = voice.operand(entry) if isinstance(entry, p.Number) else voice.seat(entry)
            return f"{last} joins the back of {voice.kept(variable, seat)}"
        case r.Advance(variable, seat, number):
            if number:
                return f"{voice.operand(number)} is struck off {voice.kept(variable, seat)}, once"
            return f"{voice.variable(variable, seat)} is struck off"
        case r.MoveCards():
            return _moving(voice, effect)
        case r.CaptureCards(cards):
            pile = voice.owned("pile", "player", by_side=True)
            return f"{pile} gets {_reached(voice, cards)}, which counts as a capture by {player}"
        case r.Draw(count, place, party, zone):
            cards_dealt = f"as many cards as {voice.operand(count)}"
            if isinstance(count, p.Constant):
                cards_dealt = counted(count.number, "card")
            return (
                f"{_place(voice, place, party, zone)} gets {cards_dealt} from the top of the stock"
            )
        case r.Reveal():
            return _revealing(voice, effect)
        case r.Let(cards, number, model):
            noun = voice.noun(cards)
            each = (
                f"each wild card among {noun.name}" if noun.name and not noun.single else noun.every
            )
            if model:
                other = voice.noun(model)
                first = other.the if other.single else f"the lowest of {other.the} that is not wild"
                return f"{each} takes on the rank, suit and values of {first}"
            if number is None or number == p.Constant(0):
                return f"{each} goes back to being itself"
            return f"the only value of {each} becomes {voice.number(number)}"
        case r.Ask(party, calls, at_once):
            manner = ", and no answer is known or acted on until all are in" * at_once
            return f"{voice.party(party)} must call {calls_in_words(calls)}{manner}"
        case r.GiveTurn(seat):
            return f"the next turn goes to {voice.seat(seat)}"
        case r.PlayAgain():
            return effect_in_words(voice, r.GiveTurn("player")) + " again"
        case r.GiveDeal(seat):
            return f"{voice.seat(seat)} is to deal next time"
        case r.Skip(seat):
            return f"{voice.seat(seat)} has one more turn to sit out"
        case r.Signal(name):
            side = f"{player}'s side" if voice.has_teams else player
            side = side.replace("'s first player's side", "")
            return _SIGNALS[name].format(player=player, side=side)
    assert_never(effect)


def _revealing(voice: Phrases, effect: r.Reveal) -> str:
    noun = voice.noun(effect.cards)
    cards, where = noun.every, zones(effect.cards)
    if (
        "stock" in where
        and (len(where) > 1 or not effect.stock)
        and (effect.stock or not noun.name)
    ):
        cards += ", even in the stock" if effect.stock else " outside the stock"
    if effect.shown:
        return f"{voice.party(effect.to) if effect.to else 'everyone'} is shown {cards}"
    return f"hide {cards} from all but a holder"


def _reached(voice: Phrases, cards: p.Cards) -> str:
    noun = voice.noun(cards)
    return noun.every + " from anywhere, hands and stock included" * (not noun.placed)


def _place(voice: Phrases, place: str, party: p.Party, zone: str) -> str:
    if place == "zone":
        return voice.kept(zone, party)
    return (
        voice.owned(place, party, place == "pile") if place in ("hand", "pile") else f"the {place}"
    )


def _moving(voice: Phrases, move: r.MoveCards) -> str:
    cards, order = _reached(voice, move.cards), _ORDERS[move.order]
    if move.place == "aside":
        return f"put {cards} out of play{order}"
    way = "underneath" if move.under or move.place == "stock" else "into"
    place = _place(voice, move.place, move.seat, move.zone)
    return f"put {cards} {'onto' if (way, move.place) == ('into', 'table') else way} {place}{order}"


def scoring_in_words(voice: Phrases, rule: r.Scoring) -> str:
    side, voice = voice.side, voice.as_a_side()
    points, who, then = voice.points(rule.points), f"each {side}", ""
    gains = f"gains {points}"
    if isinstance(rule.points, p.Constant) and rule.points.number < 0:
        gains = f"loses {voice.points(p.Constant(-rule.points.number))}"
    tests = [rule.condition] if rule.condition else []
    if rule.each:
        noun = voice.noun(rule.each)
        card = f"card in their pile that is {noun.trait}"
        if noun.one == noun.kind.one and " " not in noun.one:
            card = f"{noun.one} in their pile"
        gains += f" for every single {card}"
    if isinstance(rule.earned, p.Most | p.Leads):
        who = f"the {side} with {voice.lead(rule.earned)}"
        then = "If several tie, " + ("each does." if rule.earned.ties else "none does.")
        if rule.shared:
            then = "If several tie, they divide the points, rounding down."
        elif rule.if_tied:
            then = f"If several tie, each gains {voice.points(rule.if_tied)} instead."
    elif isinstance(rule.earned, p.Won) and (won := voice.noun(rule.earned.cards)).single:
        who = f"the {side} with {won.the} in their pile"
    elif rule.earned:
        tests.insert(0, rule.earned)
    said = voice.only(joined("and", tests) if tests else None, f"{who} {gains}")
    if rule.at_once:
        then += f" This is worked out for every {side} before any of it is added."
    elif any(_reads_another_score(part) for part in p.parts(rule)):
        then += f" This is worked out for one {side} after another, from {voice.seat('leader')} on,"
        then += " and each sees what it gave those before."
    return f"{sentence(said)} {then.strip()}".strip()


def _reads_another_score(part: object) -> bool:
    if isinstance(part, p.Leads | p.Fold | p.Exists | p.HowMany | p.NumberFor):
        return any(isinstance(inner, p.Points) for inner in p.parts(part))
    return isinstance(part, p.Points) and part.seat != "player"
