"""From a checked rulebook to a plan."""

from pathlib import PurePath

from fishbook.compiler.lower.builds import give_builds
from fishbook.compiler.lower.captures import give_captures
from fishbook.compiler.lower.course import give_course, give_dealing, has_turn_events, loop_rule
from fishbook.compiler.lower.desugar import desugar
from fishbook.compiler.lower.draft import Draft, cite, line_of
from fishbook.compiler.lower.foresight import names_a_pile
from fishbook.compiler.lower.moves import KINDS, give_moves
from fishbook.compiler.lower.reader import Reader
from fishbook.compiler.lower.searches import give_searches, too_many_moves
from fishbook.compiler.lower.state import declare_fields, give_places
from fishbook.compiler.plan import Name, Plan, walk_all
from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r


def lower(rulebook: Rulebook) -> Plan:
    rulebook = desugar(rulebook)
    draft = Draft(rulebook)
    give_outline(draft)
    give_searches(draft)
    give_captures(draft)
    give_builds(draft)
    give_moves(draft)
    give_dealing(draft)
    give_course(draft)
    fields, lacking = declare_fields(draft)
    give_places(draft, fields)
    functions = Reader(draft, {field.name for field in fields}).read_entries()
    used = {node.name for node in walk_all(functions) if isinstance(node, Name)}
    used.update(standing_constants(draft))
    return Plan(
        title=rulebook.title,
        file=PurePath(rulebook.span.file).name,
        readings=tuple(sorted(rulebook.chosen.items())),
        cards=tuple(face.text for face in draft.layout.faces),
        copies=draft.layout.copies,
        sides=tuple((players, rulebook.sides(players)) for players in rulebook.players),
        usual_players=rulebook.usual_players,
        lowest_wins=rulebook.lowest_wins,
        prepares_turns=has_turn_events(draft) or loop_rule(draft) is not None,
        ledger=tuple(draft.ledger),
        moves=KINDS,
        fields=fields,
        lacking=lacking,
        constants=tuple(constant for name, constant in draft.constants.items() if name in used),
        functions=functions,
    )


def give_outline(draft: Draft) -> None:
    rulebook = draft.rulebook
    sought = [take.pool for take in rulebook.rules_of(r.Take)]
    sought += [rule.cards for rule in rulebook.rules_of(r.AlsoTake)]
    draft.give(
        "game",
        builds=bool(rulebook.rules_of(r.Build)),
        teams=draft.teams,
        most_sides=draft.most_sides,
        robs=any(map(names_a_pile, sought)),
        copies=draft.layout.copies,
        copies_of=draft.constant("copies", "sets", draft.layout.alike("text")),
        values=draft.values(p.VALUE),
        playing_values=draft.values(p.PLAYING_VALUE),
        most_moves=draft.constant("most_moves", "int", limits.MOVES),
        too_many=too_many_moves(draft),
    )


def standing_constants(draft: Draft) -> list[str]:
    """Those that a target may use in code of its own."""
    rulebook = draft.rulebook
    redeals = [e.origin for e in rulebook.rules_of(r.Event) if r.Signal("deal again") in e.effects]
    target = next((o.span for o in rulebook.origins if o.name == "target"), rulebook.span)
    endless = f"nobody has won the match ({line_of(target)}) after {limits.MATCH_DEALS:,} deals"
    return [
        draft.constant("thrown_in_by", "reason", " or ".join(map(cite, redeals)) or "no rule"),
        draft.constant("endless_match", "reason", f"{endless}, the limit"),
    ]
