"""From a checked rulebook to a plan."""

from dataclasses import replace
from pathlib import PurePath

from fishbook.compiler.kernel.bots.mind import MIND
from fishbook.compiler.lower.bots import give_guessing
from fishbook.compiler.lower.builds import give_builds
from fishbook.compiler.lower.calls import give_calls
from fishbook.compiler.lower.captures import give_captures
from fishbook.compiler.lower.course import (
    give_asking,
    give_course,
    give_dealing,
    give_judging,
    prepares_turns,
)
from fishbook.compiler.lower.desugar import desugar
from fishbook.compiler.lower.draft import Draft, Given, cite, line_of
from fishbook.compiler.lower.layout import union
from fishbook.compiler.lower.moves import give_handfuls, give_moves
from fishbook.compiler.lower.notation import described, move_kinds
from fishbook.compiler.lower.reader import Reader
from fishbook.compiler.lower.searches import give_searches, too_many_moves
from fishbook.compiler.lower.state import declare_fields, give_places
from fishbook.compiler.plan import BOT_ENTRIES, ENTRIES, Name, Plan, validate, walk_all
from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r

RULES_FOR_MOVES = ("capturing", "building", "moving", "calling")


def lower(rulebook: Rulebook, *, bots: bool = False) -> Plan:
    rulebook = desugar(rulebook)
    draft = Draft(rulebook)
    give_outline(draft)
    give_searches(draft)
    give_handfuls(draft)
    give_trial(draft)
    give_rules_for_moves(draft)
    give_dealing(draft)
    give_asking(draft)
    give_course(draft)
    give_judging(draft)
    fields, lacking = declare_fields(draft)
    give_places(draft, fields)
    if bots:
        give_guessing(draft, fields)
    reader = Reader(draft, {field.name for field in fields})
    functions = reader.read_entries(ENTRIES + BOT_ENTRIES * bots)
    used = {node.name for node in walk_all(functions) if isinstance(node, Name)}
    used.update(standing_constants(draft))
    plan = Plan(
        many_tables=bool(draft.given["prospecting"].part("sieves")),
        title=rulebook.title,
        file=PurePath(rulebook.span.file).name,
        readings=tuple(sorted(rulebook.chosen.items())),
        cards=tuple(face.text for face in draft.layout.faces),
        faces=tuple((face.text, described(face, rulebook.pack)) for face in rulebook.pack),
        copies=draft.layout.copies,
        seatings=tuple(map(rulebook.seating, rulebook.players)),
        packs=tuple(draft.layout.packs.values()),
        several=draft.layout.several,
        face_down=bool(rulebook.rules_of(r.FaceDown)),
        shared_piles=bool(draft.given["places"].part("shared_piles")),
        usual_players=rulebook.usual_players,
        leader_deals=rulebook.leader_deals,
        lowest_wins=rulebook.lowest_wins,
        prepares_turns=prepares_turns(rulebook),
        ledger=tuple(draft.ledger),
        moves=move_kinds(draft),
        fields=fields,
        lacking=lacking,
        constants=tuple(constant for name, constant in draft.constants.items() if name in used),
        functions=functions,
        mind=tuple(MIND.values()) * bots,
    )
    validate(plan)
    return plan


def give_outline(draft: Draft) -> None:
    rulebook, layout = draft.rulebook, draft.layout
    counts = range(max(rulebook.players) + 1)
    seatings = [rulebook.seating(count) if count in rulebook.players else () for count in counts]
    draft.give(
        "game",
        builds=draft.builds,
        teams=draft.teams,
        uneven=any(side != seat % (max(it) + 1) for it in seatings for seat, side in enumerate(it)),
        seating=draft.constant("side_of", "rows", seatings),
        most_sides=draft.most_sides,
        leader_deals=rulebook.leader_deals,
        copies=layout.copies,
        copies_of=draft.constant("copies", "sets", layout.alike("text")),
        pack_size=len(layout.cards),
        wild=bool(layout.wild),
        wild_cards=draft.cards("wild", layout.wild),
        several=layout.several > 1,
        wide=draft.wide,
        most_moves=draft.constant("most_moves", "int", limits.MOVES),
        too_many=too_many_moves(draft),
    )
    copies = layout.alike("text")
    later = layout.pack & ~union(mask & -mask for mask in copies)
    draft.give(
        "copying",
        first=draft.constant("first_copy", "ints", ((m & -m).bit_length() - 1 for m in copies)),
        last=draft.constant("last_copy", "ints", (m.bit_length() - 1 for m in copies)),
        later=draft.cards("later copy", later),
        calls=bool(rulebook.calls),
        differ=draft.copies_differ,
    )


def give_rules_for_moves(draft: Draft) -> None:
    give_captures(draft)
    give_builds(draft)
    give_moves(draft)
    give_calls(draft)


def give_trial(draft: Draft) -> None:
    """The rules for moves over again, less those that ask what moves there are."""
    whole = draft.rulebook
    kept = tuple(
        rule
        for rule in whole.rules
        if isinstance(rule, r.Event) or not any(isinstance(it, p.Offered) for it in p.parts(rule))
    )
    if len(kept) < len(whole.rules):
        draft.rulebook = replace(whole, rules=kept)
        give_rules_for_moves(draft)
        draft.rulebook = whole
        for name in RULES_FOR_MOVES:
            draft.trial[name] = draft.given[name]
            draft.given[name] = Given(draft.trial[name].protocol)


def standing_constants(draft: Draft) -> list[str]:
    """Those that a target may use in code of its own."""
    rulebook, again = draft.rulebook, r.Signal("deal again")
    redeals = [e.origin for e in rulebook.rules_of(r.Event) if again in e.every_effect]
    target = next((o.span for o in rulebook.origins if o.name == "target"), rulebook.span)
    endless = f"nobody has won the match ({line_of(target)}) after {limits.MATCH_DEALS:,} deals"
    return [
        draft.constant("thrown_in_by", "reason", " or ".join(map(cite, redeals)) or "no rule"),
        draft.constant("endless_match", "reason", f"{endless}, the limit"),
    ]
