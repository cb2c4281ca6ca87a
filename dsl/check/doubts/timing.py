"""What has happened already when a rule is worked out."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass

from fishbook.dsl.check.doubts.owners import Belonging, belongings, owner_of
from fishbook.dsl.check.doubts.wording import IN_PLAIN_WORDS, Wording
from fishbook.dsl.check.reach import tests_of
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.english import quoted
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.model import zones
from fishbook.dsl.resolve import Entry, ResolvedGame
from fishbook.dsl.syntax import Edit

_TABLE = p.Place("table")
_FIXED_SEATS = ("dealer", "leader", "last taker", "winner")


def _changes(game: ResolvedGame, effect: r.Effect) -> Iterator[Belonging]:
    match effect:
        case r.Score(_, party) | r.Deduct(_, party) | r.Multiply(_, party):
            yield Belonging("score", party)
        case r.Collect(_, party) | r.Pay(_, party):
            yield from (Belonging("score", party), Belonging("score", "player"))
        case r.PayInto():
            yield Belonging("score", "player")
        case r.MoveCards(cards) | r.CaptureCards(cards) if zones(cards) - {"table", "aside"}:
            yield from (each for each in belongings(game, cards) if each.what in zones(cards))
            if isinstance(effect, r.CaptureCards):
                yield Belonging("pile", "player")
            elif effect.seat not in _FIXED_SEATS and not isinstance(effect.seat, p.Remembered):
                yield Belonging(effect.zone or effect.place, effect.seat)
        case r.Draw(_, place, party, zone):
            yield Belonging(zone or place, party)
        case r.SetCounter(name, seat) | r.SetCards(name, seat) | r.SetSeat(name, seat):
            yield from [Belonging(name, seat)] if owner_of(game, name) else []


def _seen_later(game: ResolvedGame, changes: list[Belonging], rule: object) -> str | None:
    """What one seat's step changes and a later seat's looks at."""
    is_last = () if game.names.first("leader_deals") else ("dealer",)
    for seen in belongings(game, rule):
        for changed in changes if seen.whose not in is_last else ():
            is_own = {seen.whose, changed.whose} <= {"player", "partner"} and seen.what == "score"
            is_many = str(changed.whose).startswith("each")
            if (
                changed.what == seen.what
                and (is_many or changed.whose != seen.whose)
                and not is_own
            ):
                return seen.what
    return None


def _only_widens_a_lead(game: ResolvedGame, tests: list[p.Condition], gain: p.Number) -> bool:
    """Whether points go only to a single leader, who then stays the only one."""
    about = [test for test in tests if any(b.what == "score" for b in belongings(game, test))]
    is_for_two = bool(game.seating and game.seating.counts == (2,))
    match about, gain:
        case [p.Leads(p.Points(_, "player"), False, lowest)], p.Constant(points):
            return points <= 0 if lowest else points >= 0
        case [p.SameSeat("player", "winner")], p.Constant(points):
            return (points <= 0) == bool(game.names.first("lowest_wins"))
        case [p.Compare(">", p.Points(one, "player"), p.Points(other, _))], p.Constant(points):
            return is_for_two and one == other and points >= 0
    return False


def _seat_by_seat(said: Wording) -> None:
    rule, game = said.rule, said.game
    if said.tree.find("simultaneous") or said.says("seat by seat"):
        return
    if isinstance(rule, r.Scoring):
        tests = [*tests_of(rule.condition, True), *tests_of(rule.earned, True)]
        what = _seen_later(game, [Belonging("score", "player")], rule)
        if not what or (_only_widens_a_lead(game, tests, rule.points) and not rule.each):
            return
        at_once, in_order = said.last(", all at once"), said.last(", seat by seat")
    elif isinstance(rule, r.Event) and {"player", "side"} & {*rule.ranges} and not rule.repeats:
        changes = [each for effect in rule.every_effect for each in _changes(game, effect)]
        if not (what := _seen_later(game, changes, rule)):
            return
        match rule.every_effect:
            case [r.Score(points, "player")]:
                if _only_widens_a_lead(game, tests_of(rule.condition, True), points):
                    return
        last = said.nodes("each")[-1]
        at_once, in_order = said.behind(last, ", all at once"), said.behind(last, ", seat by seat")
    else:
        return
    fixes = [
        said.other("as things stood before this rule", at_once),
        said.same("one seat after another", in_order),
    ]
    said.warn("seat-by-seat", None, fixes, what=what)


def _reads_a_score(part: object) -> bool:
    match part:
        case p.Arithmetic("minus", p.Points("match", one), p.Points("deal", other)) if one == other:
            return False
        case p.Points() | r.Multiply() | "winner":
            return True
        case r.Origin() | p.Fixed():
            return False
        case p.Counted() | p.Remembered() | p.NumberTerm() | p.ConditionTerm() | r.SetSeat():
            return any(_reads_a_score(getattr(part, each.name)) for each in fields(part)[1:])
        case tuple():
            return any(map(_reads_a_score, part))
    return is_dataclass(part) and any(_reads_a_score(getattr(part, f.name)) for f in fields(part))


def _before_scoring(said: Wording) -> None:
    event = said.rule
    if not (isinstance(event, r.Event) and event.moment == "end" and _reads_a_score(event)):
        return
    moment = said.tree.children[0]
    later = [entry for entry, rule in said.game.rules.items() if isinstance(rule, r.Scoring)]
    if later and not said.says("before", moment.start, moment.end):
        whom = ", for the dealer" if said.says("dealer", moment.start, moment.end) else ""
        after = said.other("with those points", said.put(moment, f"after scoring{whom}"))
        before = said.same("without them", said.put(moment, f"before scoring{whom}"))
        note = later[0].note("this rule comes later")
        said.warn("before-scoring", moment, [after, before], [note])


def _which_score(said: Wording) -> None:
    """`the score` is this deal's, which is seldom meant beside the target or at the start."""
    nodes = [n for n in said.nodes("points_of") if n.children[-1].words == "score"]
    if not nodes or said.tree.kind == "law" or said.game.length.deals == 1:
        return
    rule, target = said.rule, said.game.length.target
    events = [each for each in said.game.rules.values() if isinstance(each, r.Event)]
    starts = ("before deal", "before hands", "opening")
    earlier = [event for event in events if event.moment in starts and event is not rule]
    pays = any(isinstance(effect, r.Payment) for each in earlier for effect in each.every_effect)
    is_nil = isinstance(rule, r.Event) and rule.moment in starts[::2] and not pays
    for node in nodes:
        test = said.parent(node)
        numbers = [said.value(each) for each in test.children] if test.kind == "is" else []
        limits = [each.number for each in numbers if isinstance(each, p.Constant)]
        in_a_condition = any(each.kind in ("if", "unless") for each in said.around(node))
        if (is_nil and in_a_condition) or (
            target and limits and limits[0] >= max(8, target * 0.75)
        ):
            word, fixes = [each.children[-1] for each in (nodes if is_nil else [node])], list[Fix]()
            whole = (Edit(each.start, each.end, "match score") for each in word)
            part = (Edit(each.start, each.end, "score in this deal") for each in word)
            fixes += [said.other("with earlier deals", *whole), said.same("this deal's", *part)]
            said.warn("which-score", node, fixes)
            return


def as_an_event(said: Wording, moment: str) -> Edit | None:
    """A `score` rule as an event for each player, if it has no `for`."""
    points, *rest = said.tree.children
    if any(each.kind.startswith("for_") and each.kind != "for_best" for each in rest):
        return None
    tests = [
        f"if the player has the best {said.text(each.children[0])}, "
        if each.kind == "for_best"
        else f"{said.text(each)}, "
        for each in rest
        if each.kind != "simultaneous"
    ]
    event = f"{moment}, for each player, {''.join(tests)}score {said.phrase(points)}"
    return Edit(0, said.last("").start, event)


def _may_end_early(game: ResolvedGame) -> bool:
    """With cards still in hand. A deal that ends as the match is won does not count."""
    events = [rule for rule in game.rules.values() if isinstance(rule, r.Event)]
    return any(
        (r.Signal("end") in each.every_effect and r.Signal("win") not in each.every_effect)
        or (
            each.moment == "end"
            and any(getattr(e, "place", "") == "hand" for e in each.every_effect)
        )
        for each in events
    )


def _hand_when_scoring(said: Wording) -> None:
    rule = said.rule
    if not isinstance(rule, r.Scoring) or said.says("play is over"):
        return
    parts = list(p.parts(rule))
    hands = sum(part == p.Place("hands") for part in parts)
    hands -= sum(isinstance(part, p.Empty) and part.cards == p.Place("hands") for part in parts)
    if not hands and not any(isinstance(part, p.Held) and part.place == "hand" for part in parts):
        return
    if _may_end_early(said.game):
        return
    fixes = []
    if event := as_an_event(said, "when hands are dealt"):
        fixes.append(said.other("each hand as it is dealt", event))
    if words := [node for node in said.nodes("holding") if node.words == "hand"]:
        piles = (Edit(word.start, word.end, "pile") for word in words)
        fixes.append(said.other("the cards won", *piles))
    fixes.append(said.same("the empty hand", Edit(0, 0, "once play is over, ")))
    said.warn("hand-when-scoring", words[0] if words else None, fixes)


def _hand_at_the_end(said: Wording) -> None:
    event = said.rule
    if not (isinstance(event, r.Event) and event.moment in ("end", "after scoring")):
        return
    words = [node for node in said.nodes("holding") if node.words == "hand"]
    if not words or said.nodes("move_cards", "capture_cards") or _may_end_early(said.game):
        return
    piles = said.other("the cards won", *(Edit(word.start, word.end, "pile") for word in words))
    said.warn("hand-when-scoring", words[0], [piles])


def _late_stock(said: Wording) -> None:
    """`when the stock runs out` is tested as hands are dealt, though a draw may empty it sooner."""
    event, is_bare = said.rule, p.Empty(p.Place("stock"))
    if not (isinstance(event, r.Event) and event.moment == "dealt" and not event.ranges):
        return
    if is_bare not in tests_of(event.condition) or said.wrote("dealt|round"):
        return
    for entry, other in said.game.rules.items():
        if not isinstance(other, r.Event) or other.moment not in ("turn", "move", "after turn"):
            continue
        if any(isinstance(each, r.Draw) for each in other.every_effect):
            moment = said.put(said.tree.children[0], "after each turn, if the warning is 0")
            once = said.ahead(said.nodes("effects")[0], "set the warning to 1, then ")
            above = ["the warning is a shared counter"]
            fixes = [
                said.other("once, after the turn that finds it empty", moment, once, above=above),
                said.same("as hands are dealt", IN_PLAIN_WORDS),
            ]
            said.warn("late-stock", None, fixes, [entry.note("this draws from the stock")])
            return


def _clearer(said: Wording) -> Entry | None:
    """The rule that has emptied the table at the end, before this one is worked out."""
    clearer = None
    for entry, event in said.game.rules.items():
        if entry is said.entry and not isinstance(event, r.Scoring):
            break
        if isinstance(event, r.Event) and event.moment == "end":
            moved = [e.cards for e in event.effects if isinstance(e, r.MoveCards | r.CaptureCards)]
            if moved:
                clearer = entry if moved == [_TABLE] and event.condition is None else None
    return clearer


def _table_cleared(said: Wording) -> None:
    rule = said.rule
    is_scoring = isinstance(rule, r.Scoring) and not said.says("play is over")
    is_late = isinstance(rule, r.Event) and rule.moment in ("end", "after scoring")
    if (
        not (is_scoring or is_late)
        or _TABLE not in p.parts(rule)
        or not (clearer := _clearer(said))
    ):
        return
    tables = [node for node in said.nodes("place") if node.words == "table"]
    left = [said.put(node, "the cards left") for node in tables]
    left = [
        Edit(edit.start - 3, edit.end, f"in {edit.words}")
        if said.source[: edit.start].lower().endswith(" on ")
        else edit
        for edit in left
    ]
    fixes = [said.other("the table as play ended", *left)] if left else []
    if said.nodes("move_cards", "capture_cards"):
        fixes.insert(0, said.in_place_of(clearer))
    if is_scoring:
        fixes.append(said.same("the empty table", Edit(0, 0, "once play is over, ")))
    note = clearer.note("the table is cleared here")
    said.warn("table-cleared", None, fixes, [note], name=quoted(clearer.name))


CHECKS = (
    _seat_by_seat, _before_scoring, _which_score, _hand_when_scoring, _hand_at_the_end, _late_stock,
    _table_cleared,
)  # fmt: skip
