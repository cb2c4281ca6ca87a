"""Whom a rule is about, where it names nobody."""

import re
from collections.abc import Iterator

from fishbook.dsl.check.doubts.owners import (
    OPPONENT_RANGES,
    SEAT_RANGES,
    belongings,
    owner_of,
    players_own,
)
from fishbook.dsl.check.doubts.timing import as_an_event
from fishbook.dsl.check.doubts.wording import Wording
from fishbook.dsl.diagnostics import Fix
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.syntax import Edit, Node

_THEM = "that opponent"
_RANGING = ("there_is", "count_where", "fold_of")
_OF_A_MOVE = (p.Place("played"), p.Place("taken"))
_RESULTS = {r.Signal(name) for name in ("win", "lose", "win deal", "lose deal")}
_NAMED_SEATS = ("last taker", "leader", "winner", "next player", "previous player")


def _range_of(node: Node) -> str:
    over = node.find("range")
    return over.words if over and not over.find("ATTRIBUTE") else ""


def _mentions_them(said: Wording, node: Node) -> bool:
    if any(each.kind == "seat" and each.words == _THEM for each in node.walk()):
        return True
    terms = (said.game.names.terms.get(each.value) for each in node.walk() if each.kind == "NAME")
    return any(term and "opponent" in term.needs for term in terms)


def _ownerless(said: Wording, node: Node) -> Iterator[Node]:
    """The phrases in a node that are the player's for want of another owner."""
    if node.find("whose") or node.kind in ("gathered", "has_best", "has_most", "whole"):
        return
    if node.kind in _RANGING and _range_of(node) in SEAT_RANGES:
        return
    if (
        node.kind == "is"
        and said.cards(node.children[0]) is None
        and node.children[0].kind == "seat"
    ):
        return
    if node.kind in ("held", "points_of", "owned", "remembered", "NAME"):
        meaning = said.value(node)
        own = players_own(said.game, meaning)
        is_of_the_move = isinstance(meaning, p.Condition) and (
            not {*own} <= {"hand", "pile", "score"}
            or any(isinstance(part, p.Flag) or part in _OF_A_MOVE for part in p.parts(meaning))
        )
        yield from [node] if own and not is_of_the_move else []
        return
    for child in node.children:
        yield from _ownerless(said, child)


def _owned_by(said: Wording, node: Node, who: str) -> Edit:
    if isinstance(said.value(node), p.Condition):
        test = said.parent(node)
        if test.kind == "is":
            return Edit(test.children[0].start, test.children[0].end, who)
        return said.ahead(node, f"{who} is ")
    return said.put(node, f"{who}'s {said.text(node)}")


def _looks_at_the_player(said: Wording, clause: Node) -> None:
    """For a clause in a range of opponents that never says `that opponent`."""
    nodes = [] if _mentions_them(said, clause) else list(_ownerless(said, clause))
    if not nodes:
        return
    fixes = [said.other("that opponent's", _owned_by(said, nodes[0], _THEM))]
    if nodes[1:]:
        mine = (_owned_by(said, node, "the player") for node in nodes[1:])
        fixes = [
            said.other("all are that opponent's", *(_owned_by(said, n, _THEM) for n in nodes)),
            said.other("only the first is", _owned_by(said, nodes[0], _THEM), *mine),
        ]
    fixes.append(said.same("the player's own", *(_owned_by(said, n, "the player") for n in nodes)))
    said.warn("opponent-unused", nodes[0], fixes, what="is the player's own, not the opponent's")


def _on_a_seat(said: Wording, effect: Node, who: str) -> Edit | None:
    """The effect with this seat in the place of the player, if that can be said."""
    first, last = effect.children[0], effect.children[-1]
    amount, whole = said.phrase(first), (effect.start, said.end(effect))
    match effect.kind:
        case "score" | "deduct":
            return said.behind(effect, f" {'for' if effect.kind == 'score' else 'from'} {who}")
        case "draw":
            return Edit(*whole, f"deal {amount} to {who}")
        case "multiply":
            return Edit(effect.start, said.start(last), f"multiply {who}'s score by ")
        case "pay" if who == _THEM and said.value(last) == "player":
            return Edit(*whole, f"collect {amount} from {who}")
        case "pay" | "pay_into" if who == _THEM and last.kind != "everyone":
            gain = f"score {amount} for" if effect.kind == "pay" else f"add {amount} to"
            return Edit(*whole, f"{gain} {said.phrase(last)}, then deduct {amount} from {who}")
        case "collect" if who == _THEM and last.kind != "everyone":
            loss = f"deduct {amount} from {said.phrase(last)}"
            return Edit(*whole, f"{loss}, then score {amount} for {who}")
        case "capture_cards" if who == _THEM:
            return Edit(*whole, f"move {amount} to {who}'s pile")
    return None


def _falls_on_the_player(said: Wording, effect: Node) -> bool:
    kind, has_party = effect.kind, len(effect.children) > 1
    if kind in ("score", "deduct"):
        others = [each for each in said.parent(effect).children if each.kind in ("score", "deduct")]
        is_contrasted = any(_mentions_them(said, last) for e in others for last in e.children[1:])
        is_counted = kind == "score" and _mentions_them(said, effect)
        return not (has_party or is_contrasted or is_counted)
    if kind == "give_signal":
        return str(effect.children[0].words).startswith("lose")
    if kind in ("pay", "pay_into", "collect", "capture_cards"):
        return not _mentions_them(said, effect.children[-1])
    return kind == "draw" or (kind == "multiply" and not has_party)


def _opponent_unused(said: Wording) -> None:
    for node in said.nodes(*_RANGING):
        if _range_of(node) in OPPONENT_RANGES and node.children[-1].kind != "range":
            _looks_at_the_player(said, node.children[-1])
    ranges = [node for node in said.nodes("each") if _range_of(node) in OPPONENT_RANGES]
    if not ranges or said.says("once for each"):
        return
    has_a_player = any(_range_of(node) in SEAT_RANGES for node in said.nodes("each"))
    for clause in said.nodes("if", "unless", "while", "until") if not has_a_player else ():
        _looks_at_the_player(said, clause)
    if isinstance(said.rule, r.Take | r.AlsoTake) and not _mentions_them(said, said.tree):
        _looks_at_the_player(said, said.tree.find("pool") or said.tree.children[-1])
    once = said.ahead(ranges[0], "once ")
    for effect in (each for node in said.nodes("effects") for each in node.children):
        party = effect.find("everyone")
        if party and party.words == f"each {_range_of(ranges[0])}":
            one = said.other("that opponent alone", said.put(party, _THEM))
            fixes = [one, said.same("all of them each time", once)]
            said.warn("opponent-unused", party, fixes, what="reaches every opponent each time")
        elif _falls_on_the_player(said, effect):
            theirs, mine = (_on_a_seat(said, effect, who) for who in (_THEM, "the player"))
            fixes = [said.other("on that opponent", theirs)] if theirs else []
            fixes.append(said.same("on the player, once for each", mine or once))
            said.warn(
                "opponent-unused", effect, fixes, what="falls on the player, not the opponent"
            )
        else:
            _looks_at_the_player(said, effect)


def _is_the_players(effect: r.Effect) -> bool:
    match effect:
        case r.Score(party="player") | r.Deduct(party="player") | r.Multiply(party="player"):
            return True
        case r.Draw(place="hand" | "pile", party="player") | r.Pay() | r.Collect() | r.PayInto():
            return True
    return effect in _RESULTS


def _dealer_only(said: Wording) -> None:
    event = said.rule
    if not isinstance(event, r.Event) or event.moment in ("turn", "move", "call", "after turn"):
        return
    moment = said.tree.children[0]
    if {*SEAT_RANGES} & {*event.ranges} or said.says("dealer", moment.start, moment.end):
        return
    effects = event.every_effect
    own = players_own(said.game, (event.condition, event.effects, event.otherwise))
    changes = (each for each in effects if isinstance(each, r.SetCounter) and each.seat == "player")
    own += [each.counter for each in changes if owner_of(said.game, each.counter)]
    is_settled = said.says("dealer(?:'s)?") or any(isinstance(e, r.CaptureCards) for e in effects)
    seating = said.game.seating
    is_settled |= bool(seating and max(map(seating.sides, seating.counts)) == 1)
    if place := next((each for each in own if each in ("hand", "pile")), None):
        what = f"looks only at the dealer's {place}"
    elif is_settled or not (own or any(map(_is_the_players, effects))):
        return
    else:
        what = f"is only about the dealer's {own[0]}" if own else "falls on the dealer alone"
    by_side = bool(own) and all(each in ("pile", "score") for each in own)
    whom = "side" if by_side else "player"
    fixes = [said.other(f"for each {whom}", said.behind(moment, f", for each {whom}"))]
    seats = {node.words for node in said.nodes("seat")}.intersection(_NAMED_SEATS)
    if not own and len(seats) == 1 and len(effects) == 1:
        who, effect = f"the {seats.pop()}", said.nodes("effects")[0].children[0]
        if edit := _on_a_seat(said, effect, who):
            fixes.insert(0, said.other(f"for {who}", edit))
    fixes.append(said.same("for the dealer", said.behind(moment, ", for the dealer")))
    said.warn("dealer-only", None, fixes, what=what)


def _to_or_per(said: Wording) -> None:
    is_said = re.search(r"\bfor\s+(?:each|every)\s+o", said.entry.written.text, re.IGNORECASE)
    for effect in said.nodes("score") if is_said else ():  # "each opponent scores" is plain
        party, points = effect.find("everyone"), effect.children[0]
        if not party or party.words in ("each player", "each partner"):
            continue
        if said.text(effect).lower().startswith("score") and said.says(
            "for", points.end, party.start
        ):
            over = party.words.removeprefix("each ")
            count = "(the number of players minus 1)" if over == "other player" else ""
            amount = said.amount(points)
            mine = f"score {amount} times {count or f'the number of {over}s'}"
            theirs = f"award {said.phrase(points)} to {party.words}"
            fixes = [
                said.other("the player scores, once for each", said.put(effect, mine)),
                said.same("they score", said.put(effect, theirs)),
            ]
            said.warn("they-score", effect, fixes, whom=party.words)


def _taken_together(said: Wording) -> None:
    """`each opponent's hand` is all their cards in one heap."""
    for node in said.nodes("gathered"):
        party, what = node.children[0].words, said.text(node.children[1])
        if said.says("together", node.start, node.end):
            continue
        same = said.same("all together", said.behind(node, " together"))
        test, over = _asking(said, node), party.removeprefix("each ")
        own = f"{'the player' if over == 'player' else _THEM}'s {what}"
        if test and _differs_for_each(said, test):
            if over in ("opponent", "other side") and _has_one_opponent(said):
                continue
            fixes = []
            if over in ("player", "opponent", "other side"):
                each = said.phrase(test, [said.put(node, own)])
                every = f"(the number of {over}s where {each}) is the number of {over}s"
                fixes.append(said.other("every one of them", said.put(test, f"({every})")))
            said.warn(
                "taken-together", node, [*fixes, same], what="asks about all their cards as one"
            )
        elif over == "player" and (effect := _passing(said, node)):
            alone = said.parent(effect).children == (effect,) and not said.tree.find("branch")
            fixes = []
            if alone and not said.tree.find("if", "unless", "each"):
                ranging = said.ahead(effect, "for each player, all at once, ")
                fixes.append(said.other("each for itself", ranging, said.put(node, f"the {what}")))
            said.warn(
                "taken-together", node, [*fixes, same], what="sends all their cards to one seat"
            )


def _has_one_opponent(said: Wording) -> bool:
    return bool(said.game.seating and said.game.seating.counts == (2,))


def _asking(said: Wording, node: Node) -> Node | None:
    """The test that starts with these cards, or with their number or value."""
    is_counted = False
    for outer in said.around(node):
        is_counted |= outer.kind in ("count_of", "tally_of")
        if outer.kind not in ("within", "kind", "of", "count_of", "tally_of"):
            kinds = ("is",) if is_counted else ("holds", "holds_all", "is_in_state")
            return outer if outer.kind in kinds and node.end <= outer.children[0].end else None
    return None


def _differs_for_each(said: Wording, test: Node) -> bool:
    match said.value(test):
        case p.Holds(amount=("==", 0)) | p.Empty(denied=False) | p.Compare("==", _, p.Constant(0)):
            return False
    return True


def _passing(said: Wording, node: Node) -> Node | None:
    """The effect that moves these cards to the hand or pile of the player or a neighbour."""
    effect = next((each for each in said.around(node) if each.kind == "move_cards"), None)
    to = said.value(effect.children[1]) if effect and effect.children[1].kind == "held" else None
    if not isinstance(to, p.Held) or not isinstance(said.rule, r.Event):
        return None
    has_a_mover = said.rule.moment in ("turn", "move", "call", "after turn")
    is_relative = to.seat in ("next player", "previous player", "partner")
    return effect if is_relative or (to.seat == "player" and not has_a_mover) else None


def _first_seat_only(said: Wording) -> None:
    """A `score` rule is worked out for one seat of each side."""
    rule, seating = said.rule, said.game.seating
    if not (isinstance(rule, r.Scoring) and seating) or said.says("first seat"):
        return
    parts = list(p.parts(rule))
    seats = [{each.left, each.right} for each in parts if isinstance(each, p.SameSeat)]
    if p.HowMany("side", None) in parts or p.Fact("players") in parts:
        return  # it tells the games with partners from the others itself
    is_one_seat = any("player" in pair and pair.isdisjoint(("leader", "winner")) for pair in seats)
    counts = seating.counts if is_one_seat else (seating.usual,)
    if all(seating.sides(count) == count for count in counts):
        return
    if any(each in ("partner", "each partner", *SEAT_RANGES[::2]) for each in _ranges(parts)):
        return
    calls = {call.name for call in said.game.names.calls.values()}
    own = [
        n for n in players_own(said.game, rule) if n in calls or owner_of(said.game, n) == "player"
    ]
    if own or is_one_seat:
        fixes: list[Fix] = []
        if event := as_an_event(said, "before scoring"):
            fixes.append(said.other("for every player", event))
        same = Edit(said.tree.start, said.tree.start, "for the first seat of each side, ")
        said.warn("first-seat-only", None, [*fixes, said.same("for the first seat alone", same)])


def _ranges(parts: list[object]) -> Iterator[object]:
    for part in parts:
        yield getattr(part, "range", None)
        yield part if part in ("partner", "each partner") else None


def _shared_tally(said: Wording) -> None:
    """A counter that moves add to and that is scored, though it is nobody's own."""
    game, word = said.game, said.entry.word
    counter = game.names.counters.get(word.key) if word and said.tree.kind == "counter" else None
    if counter is None or counter.owner or said.says("shared"):
        return
    rules, count = game.rules.items(), p.Counted(counter.name, "player")
    moves = [e for _, e in rules if isinstance(e, r.Event) and e.moment in ("move", "call")]
    effects = (effect for event in moves for effect in event.every_effect)
    if not any(
        isinstance(e, r.SetCounter) and e.add and e.counter == counter.name for e in effects
    ):
        return
    for entry, rule in rules:
        parts = list(p.parts(rule)) if isinstance(rule, r.Scoring) and not rule.each else []
        asks_who = any(isinstance(part, p.SameSeat) for part in parts)
        if count in parts and not asks_who and not any(belongings(game, rule)):
            noun = said.source.lower().index("counter", said.tree.children[0].end)
            own = Edit(noun, noun + len("counter"), "counter for each side")
            same = said.same("one for all", Edit(noun, noun, "shared "))
            note = entry.note("every side gets the same from it here")
            said.warn("shared-tally", None, [said.other("one for each side", own), same], [note])
            return


CHECKS = (
    _opponent_unused, _dealer_only, _to_or_per, _taken_together, _first_seat_only, _shared_tally,
)  # fmt: skip
