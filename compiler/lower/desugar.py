"""Shorthand, spelt out in the few general parts that lowering knows.

The checked rulebook keeps each rule as it was written, and the reference interpreter reads it so.
It shares nothing with this file, and so a fault here shows as a disagreement between the two.
"""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from fishbook.dsl.model import Rulebook, both, either, is_any_card, joined
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

_ZERO, _ONE = p.Constant(0), p.Constant(1)
_PLAYED, _PILE = p.Place("played"), p.Held("pile", "player")


def desugar(rulebook: Rulebook) -> Rulebook:
    """The same game, with no `Scoring` rule and no member of a `...Shorthand` union left in it.

    Only `OfItsValue` stays, where cards are wild or are played together. An event with branches,
    or that repeats, has all its effects in `otherwise`, and keeps only the moment's own condition.
    """
    spell = _Speller(rulebook).spell
    return replace(
        rulebook,
        dealing=spell(rulebook.dealing),
        rules=spell(rulebook.rules),
        laws=spell(rulebook.laws),
        calls=spell(rulebook.calls),
        sums_condition=spell(rulebook.sums_condition),
        refill=spell(rulebook.refill),
        goal=spell(rulebook.goal),
    )


class _Speller:
    def __init__(self, rulebook: Rulebook, *, in_total: bool = False) -> None:
        self.rulebook, self.in_total = rulebook, in_total
        self.done: dict[int, tuple[object, object]] = {}  # all uses of a term are one object

    def spell(self, part: Any) -> Any:
        """A rule, an effect, a phrase or a tuple of them, from the inside out."""
        if isinstance(part, tuple):
            return tuple([self.spell(each) for each in part])
        if not is_dataclass(part) or isinstance(part, type | r.Origin | p.Fixed):
            return part
        if isinstance(part, p.OfItsValue) and not _values_vary(self.rulebook):
            return _of_its_value(self.rulebook, self.in_total)
        if id(part) not in self.done:
            whole = _prepared(part)
            if isinstance(whole, r.Take) and p.OfItsValue() in p.parts(whole.total):
                total = _Speller(self.rulebook, in_total=True).spell(whole.total)
                whole = replace(whole, total=total)
            inner = {field.name: self.spell(getattr(whole, field.name)) for field in fields(whole)}
            self.done[id(part)] = part, _spelt_out(replace(whole, **inner), self.rulebook)
        return self.done[id(part)][1]


def _prepared(part: Any) -> Any:
    """What must be done to a part before the shorthand inside it is spelt out."""
    match part:
        case r.Event(condition=condition) if part.otherwise or part.repeats:
            own = None
            if isinstance(condition, p.When):
                own, condition = replace(condition, provisos=()), _all_of(*condition.provisos)
            branches = (r.Branch(condition, part.effects), *part.otherwise)
            return replace(part, condition=own, effects=(), otherwise=branches)
        case r.Scoring(earned=p.Most() | p.Leads() as lead) if part.shared or part.if_tied:
            return replace(part, earned=replace(lead, ties=True))
    return part


def _spelt_out(part: object, rulebook: Rulebook) -> object:
    """One part, given that there is no shorthand inside it."""
    match part:
        case p.HowMany(over, None):
            return p.Fold("sum", over, _ONE)
        case p.HowMany(over, condition) if condition:
            return p.Fold("sum", over, p.Choice(condition, _ONE, _ZERO))
        case p.WithIt(number):
            return p.Arithmetic("minus", number, p.Its(p.PLAYING_VALUE))
        case p.Holds(holder, cards, amount):
            how, count = amount or (">=", 1)
            return p.Compare(how, p.Count(both(holder, cards)), p.Constant(count))
        case p.Doubled(number, condition):
            return p.Arithmetic("times", number, p.Choice(condition, p.Constant(2), _ONE))
        case p.HoldsAll(holder, cards):
            return p.Among(cards, holder)
        case p.Leads(number, ties, True):
            return p.Leads(_negative(number), ties)
        case p.Empty(cards, denied):
            return p.Compare("!=" if denied else "==", p.Count(cards), _ZERO)
        case p.OneOf(number, options):
            return joined("or", [p.Compare("==", number, p.Constant(each)) for each in options])
        case p.Most():
            return _most(part, rulebook)
        case p.Won(cards):
            return p.Among(cards, _side_pile(rulebook))
        case p.When(subject, doing, provisos):
            card = None if is_any_card(subject) else p.Among(_PLAYED, subject)
            return _all_of(card, doing, *provisos)
        case r.Event() | r.Branch():
            return replace(part, effects=tuple(e for each in part.effects for e in _effects(each)))
        case r.Scoring():
            return _scoring(part)
    return part


def _values_vary(rulebook: Rulebook) -> bool:
    return bool(rulebook.wild) or any(getattr(rule, "together", None) for rule in rulebook.rules)


def _side_pile(rulebook: Rulebook) -> p.Cards:
    partners = p.Gathered("each partner", p.Held("pile", "that opponent"))
    return p.Combine("either", _PILE, partners) if rulebook.own_piles else _PILE


def _of_its_value(rulebook: Rulebook, in_total: bool) -> p.Cards:
    """In a total `its value` is only the one being tried, and so cannot stand for the highest."""
    playing = rulebook.values[p.PLAYING_VALUE]
    if playing == rulebook.values[p.VALUE]:
        return p.Alike(p.VALUE)
    highest = p.Tally("highest", p.PLAYING_VALUE, _PLAYED) if in_total else p.Its(p.PLAYING_VALUE)
    numbers: list[p.Number] = [highest]
    for low in sorted({value for each in playing.values() for value in each[:-1]}):
        faces = frozenset(face for face, each in playing.items() if low in each)
        has_it = p.Among(_PLAYED, p.Fixed(faces, f"playing {low}"))
        numbers.append(p.Choice(has_it, p.Constant(low), _ZERO))
    return either(p.Worth(p.VALUE, number) for number in numbers)


def _most(most: p.Most, rulebook: Rulebook) -> p.Leads:
    """The counts become the digits of one number, so that each only breaks the ties before it."""
    base = p.Constant(sum(face.copies for face in rulebook.pack) + 1)
    measure: p.Number
    measure, *breaks = (p.Count(both(rival, _side_pile(rulebook))) for rival in most.rivals)
    for count in breaks:
        measure = p.Arithmetic("plus", p.Arithmetic("times", measure, base), count)
    return p.Leads(_negative(measure) if most.fewest else measure, most.ties)


def _scoring(rule: r.Scoring) -> r.Event:
    points = rule.points
    if rule.each:
        points = p.Arithmetic("times", points, p.Count(both(rule.each, _PILE)))
    if rule.earned and (rule.shared or rule.if_tied):
        earners = p.Fold("sum", "side", p.Choice(rule.earned, _ONE, _ZERO))
        tied = rule.if_tied or p.Arithmetic("divided by", points, earners)
        points = p.Choice(p.Compare(">", earners, _ONE), tied, points)
    condition = _all_of(rule.condition, rule.earned)
    effects = (r.Score(points, "player"),)
    return r.Event(rule.origin, "closing", ("side",), condition, effects, at_once=rule.at_once)


def _effects(effect: r.Effect) -> list[r.Effect]:
    match effect:
        case r.Deduct(points, party):
            return [r.Score(_negative(points), party)]
        case r.Pay(points, party):
            return [r.Collect(_negative(points), party)]
        case r.PayInto(points, counter, seat):
            loss = r.Score(_negative(points), "player")
            gain = r.SetCounter(counter, seat, points, add=True)
            # Both must see the same amount, and the checker lets it depend on only one of them.
            return [gain, loss] if effect.reads_score else [loss, gain]
        case r.PlayAgain():
            return [r.GiveTurn("player")]
    return [effect]


def _all_of(*conditions: p.Condition | None) -> p.Condition | None:
    given = [condition for condition in conditions if condition]
    return joined("and", given) if given else None


def _negative(number: p.Number) -> p.Number:
    if isinstance(number, p.Constant):
        return p.Constant(-number.number)
    return p.Arithmetic("minus", _ZERO, number)
