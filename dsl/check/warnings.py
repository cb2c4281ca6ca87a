"""Rules that are sound but cannot do what their writer must have meant."""

import math
from dataclasses import replace

from fishbook.dsl import limits
from fishbook.dsl.check.reach import may_hold, may_take
from fishbook.dsl.check.surprises import find_surprises
from fishbook.dsl.diagnostics import Faults
from fishbook.dsl.model import fixed_faces, zones
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r
from fishbook.dsl.resolve import Entry, Estimates, ResolvedGame, in_words

_BANNED_BY = {r.Take: "capture", r.AlsoTake: "capture", r.Trail: "trail", r.Build: "build"}


def warn(game: ResolvedGame, faults: Faults) -> None:
    _overruled(game, faults)
    _repeated(game, faults)
    _shadowed(game, faults)
    _never_captured(game, faults)
    _unreachable(game, faults)
    _never_called(game, faults)
    find_surprises(game, faults)


def _never_called(game: ResolvedGame, faults: Faults) -> None:
    if not any(_is_own(game, entry) for entry, _ in game.names.of_kind("call")):
        return
    entries = game.names.layers.entries  # it may be there for the sake of some reading
    said = {
        node.value for e in entries if e.reading for node in e.tokens if node.kind == "CALL_NAME"
    }
    offers = [
        part for part in p.parts((*game.rules.values(),)) if isinstance(part, r.Ask | r.MayCall)
    ]
    offered = {name for each in offers for name in each.calls}
    for entry, _ in game.names.of_kind("call"):
        word = entry.word
        if word and word.text not in offered and word.key not in said and _is_own(game, entry):
            faults.add("never-called", entry.spot, name=word.text)


def _is_own(game: ResolvedGame, entry: Entry) -> bool:
    return entry.source is game.names.layers.sources[-1]


def _is_unintended(game: ResolvedGame, entry: Entry, other: Entry) -> bool:
    """To overrule an inherited rule, or one outside a reading, is an ordinary way to change it."""
    return _is_own(game, entry) and other.reading in (None, entry.reading)


def _overruled(game: ResolvedGame, faults: Faults) -> None:
    standing = set(game.pack.settled.values())
    for entry, later in game.pack.overruled.items():
        if entry not in standing and _is_unintended(game, entry, later):
            hint = "Later rules override all that it says. Delete it, or move it after them."
            faults.add(
                "shadowed-rule", entry.spot, [later.note("it is overridden here")], hint=hint
            )


def _repeated(game: ResolvedGame, faults: Faults) -> None:
    assert game.dealing
    seen: dict[r.Rule, Entry] = {}
    for entry, rule in game.rules.items():
        first = seen.setdefault(replace(rule, origin=game.dealing.origin), entry)
        if first is not entry and _is_own(game, entry):
            note = first.note("this says the same")
            if isinstance(rule, r.Event | r.Scoring):
                faults.add("repeated-rule", entry.spot, [note])
            else:
                faults.add("shadowed-rule", entry.spot, [note], hint="Delete one of the two.")


def _shadowed(game: ResolvedGame, faults: Faults) -> None:
    """Finds rules for moves whose every card is dealt with by rules that have no condition."""
    pack = frozenset(face.text for face in game.pack.faces)
    banned: dict[str, dict[str, Entry]] = {kind: {} for kind in ("capture", "trail", "build")}
    trailing: dict[str, Entry] = {}
    clearing: dict[str, Entry] = {}
    ranks = {entry: index for index, entry in enumerate(game.rules)}
    may_ban = any(
        isinstance(rule, r.Ban) and rule.kind == "capture" for rule in game.rules.values()
    )
    for entry, rule in game.rules.items():
        is_single = getattr(rule, "together", None) is None
        if isinstance(rule, r.Ban | r.Trail | r.Take) and rule.condition is None and is_single:
            faces = dict.fromkeys(fixed_faces(rule.subject) or (), entry)
            if isinstance(rule, r.Ban):
                for kind in banned if rule.kind == "play" else [rule.kind]:
                    banned[kind].update(faces)
            elif isinstance(rule, r.Trail):
                trailing = faces | trailing
            elif rule.instead and _takes_the_table(rule) and not may_ban:
                clearing.update(faces)
    for entry, rule in game.rules.items():
        if not isinstance(rule, r.Take | r.AlsoTake | r.Trail | r.Build):
            continue
        if getattr(rule, "together", None) or getattr(rule, "by_call", False):
            continue
        subject = fixed_faces(rule.subject)
        covers = [(banned[_BANNED_BY[type(rule)]], "Every move that it allows is banned.")]
        if isinstance(rule, r.Trail):
            hint = (
                "These cards may always trail anyway. Give this rule the other's name to replace\n"
            )
            covers.append((trailing, hint + 'it, or write "may not trail".'))
        elif isinstance(rule, r.Take) and "pile" not in _reach(rule.pool):
            later = {
                f: e for f, e in clearing.items() if not rule.instead or ranks[e] > ranks[entry]
            }
            covers.append(
                (later, 'A rule with "instead" outranks it whenever it could take a card.')
            )
        for cover, hint in covers:
            others = [cover.get(face) for face in sorted(pack if subject is None else subject)]
            if others and all(
                o and o is not entry and _is_unintended(game, entry, o) for o in others
            ):
                notes = [other.note("this rule overrides it") for other in others[:1] if other]
                faults.add("shadowed-rule", entry.spot, notes, hint=hint)


def _takes_the_table(rule: r.Take) -> bool:
    return (rule.quantity, rule.pool, rule.total) == ("every", p.Place("table"), None)


def _reach(cards: p.Cards) -> set[str]:
    """The places that a capture looks in: the table, and the piles if it names one."""
    found = zones(cards)
    return set(found) if "stock" not in found else {"table"}


def _is_won_without_capturing(rules: list[r.Rule]) -> bool:
    """No rule takes cards or counts them at the end, and yet points are made in play."""
    effects = [each for rule in rules if isinstance(rule, r.Event) for each in rule.every_effect]
    return any(isinstance(effect, r.Payment) for effect in effects) and not any(
        isinstance(part, r.Take | r.Scoring) or part == p.Flag("captures")
        for part in p.parts(tuple(rules))
    )


def _never_captured(game: ResolvedGame, faults: Faults) -> None:
    pack = game.pack
    left, values = set(game.all_faces), pack.values[p.VALUE]
    rules = list(game.rules.values())
    if _is_won_without_capturing(rules):
        return
    if any(isinstance(rule, r.Build) and "lower" in rule.how for rule in rules):
        left.difference_update(values)
    left -= game.names.wild
    for rule in rules:
        if not left:
            return
        if isinstance(rule, r.AlsoTake):
            left -= may_hold(game, rule.cards)
        elif isinstance(rule, r.Event) and rule.moment in ("turn", "move", "call", "after turn"):
            for effect in rule.every_effect:
                to_pile = isinstance(effect, r.MoveCards) and effect.place == "pile"
                if isinstance(effect, r.CaptureCards) or (
                    to_pile and isinstance(effect, r.MoveCards)
                ):
                    left -= may_hold(game, effect.cards)
        elif isinstance(rule, r.Take) and rule.together:
            left -= may_hold(game, rule.pool)
        elif isinstance(rule, r.Take):
            for played in reversed(pack.faces):  # high cards first, as they take the most
                if left:
                    left -= may_take(game, rule, played)
    if left:
        cards = in_words([face for face in pack.faces if face.text in left], pack.faces)
        spot = game.names.layers.sources[-1].spot
        causes = {pack.settled.get((p.VALUE, face)) for face in left} - {None}
        notes = [
            each.note("their value is set here") for each in causes if each and len(causes) == 1
        ]
        faults.add("never-captured", spot, notes, cards=cards)


def _unreachable(game: ResolvedGame, faults: Faults) -> None:
    assert game.seating
    rule, target = game.names.first("target"), game.length.target
    giving = [each for each in game.rules.values() if isinstance(each, r.Event | r.Scoring)]
    endings = {r.Signal("win"), r.Signal("lose"), r.Signal("end match")}
    wins = any(isinstance(each, r.Event) and endings & {*each.every_effect} for each in giving)
    if rule is None or target is None or wins:
        return
    for players in game.seating.counts:
        most = sum(_most_points(Estimates(game.pack, players), each) for each in giving)
        if most * limits.MATCH_DEALS < target:
            why = f"A deal gives at most {most:,.0f}, and a match has at most "
            why += f"{limits.MATCH_DEALS:,} deals."
            if not most:
                why = 'No rule gives points, so the match would never end. Add a "score" rule.'
            if len(game.seating.counts) > 1 and players != game.seating.counts[0]:
                why = f"That is with {players} players. {why}"
            faults.add("unreachable-target", rule.spot, target=target, why=why)
            return


def _most_points(estimates: Estimates, rule: r.Event | r.Scoring) -> float:
    """What one rule can give one side in a deal."""
    has_branches = isinstance(rule, r.Event) and rule.otherwise
    if rule.condition and not has_branches and estimates.holds(rule.condition) is False:
        return 0
    if isinstance(rule, r.Scoring):
        times = p.Count(rule.each) if rule.each else p.Constant(1)
        return max(0, estimates.number(p.Arithmetic("times", rule.points, times)).high)
    for effect in rule.every_effect:
        if isinstance(effect, r.Multiply):
            return math.inf
        if isinstance(effect, r.Payment):
            low, high = estimates.number(effect.points)
            rises = high > 0 and not isinstance(effect, r.Deduct | r.PayInto)
            if rises or (low < 0 and not isinstance(effect, r.Score)):
                return math.inf
    return 0
