"""From a checked rulebook to a plan."""

from pathlib import PurePath

from fishbook.compiler.desugar import desugar
from fishbook.compiler.draft import Draft, cite, line_of
from fishbook.compiler.lower_course import define_course, has_turn_events, loop_rule
from fishbook.compiler.lower_moves import define_moves
from fishbook.compiler.plan import Counter, Field, Name, Plan, walk_all
from fishbook.compiler.sketch import Reader
from fishbook.dsl import limits
from fishbook.dsl.model import Rulebook
from fishbook.dsl.model import parts as p
from fishbook.dsl.model import rules as r


def lower(rulebook: Rulebook) -> Plan:
    rulebook = desugar(rulebook)
    draft = Draft(rulebook)
    define_moves(draft)
    define_course(draft, builds=bool(rulebook.rules_of(r.Build)))
    counters = tuple(
        Counter(
            counter.name, counter_field(draft.counters[counter.name], counter.owner), counter.kept
        )
        for counter in rulebook.counters
    )
    fields = (*fields_needed(draft), *(counter.field for counter in counters))
    functions = Reader(draft.sketches, {field.name for field in fields}, draft.notes).read_entries()
    nodes = walk_all(functions)
    used = {node.name for node in nodes if isinstance(node, Name)}
    used.update(standing_constants(draft))
    stacks = {"table": rulebook.table_is_stack, "piles": rulebook.piles_are_stacks}
    return Plan(
        title=rulebook.title,
        file=PurePath(rulebook.span.file).name,
        readings=tuple(sorted(rulebook.chosen.items())),
        cards=tuple(face.text for face in draft.layout.faces),
        copies=draft.layout.copies,
        players=rulebook.players,
        usual_players=rulebook.usual_players,
        partnerships=draft.partnerships,
        most_sides=draft.most_sides,
        target=rulebook.target,
        deals=rulebook.deals,
        lowest_wins=rulebook.lowest_wins,
        stacks=tuple(place for place, is_stack in stacks.items() if is_stack),
        prepares_turns=has_turn_events(draft) or loop_rule(draft) is not None,
        ledger=tuple(draft.ledger),
        counters=counters,
        fields=fields,
        constants=tuple(constant for name, constant in draft.constants.items() if name in used),
        functions=functions,
    )


def standing_constants(draft: Draft) -> list[str]:
    """Those that a back end may use in code of its own."""
    rulebook = draft.rulebook
    redeals = [e.origin for e in rulebook.rules_of(r.Event) if r.Signal("deal again") in e.effects]
    target = next((o.span for o in rulebook.origins if o.name == "target"), rulebook.span)
    endless = f"nobody has won the match ({line_of(target)}) after {limits.MATCH_DEALS:,} deals"
    return [
        draft.values(p.VALUE),
        draft.constant("thrown_in_by", "reason", " or ".join(map(cite, redeals)) or "no rule"),
        draft.constant("endless_match", "reason", f"{endless}, the limit"),
    ]


def counter_field(name: str, owner: str | None) -> Field:
    if owner is None:
        return Field(name, "int")
    return Field(name, "ints", "players" if owner == "player" else "sides")


def fields_needed(draft: Draft) -> list[Field]:
    """The state of a deal. A field left out here takes with it every step that concerns it."""
    rulebook = draft.rulebook
    parts = list(p.parts((rulebook.dealing, rulebook.rules, rulebook.laws)))
    signals = {part.name for part in parts if isinstance(part, r.Signal)}
    builds = bool(rulebook.rules_of(r.Build))
    stacks = rulebook.table_is_stack or rulebook.piles_are_stacks
    reveals = any(isinstance(part, r.Reveal) for part in parts)
    sets_aside = any(isinstance(part, r.MoveCards) and part.place == "aside" for part in parts)
    loops = loop_rule(draft) is not None
    fields = [
        (Field("players", "int"), True),
        (Field("sides", "int"), True),
        (Field("turn", "int"), True),
        (Field("over", "bool"), True),
        (Field("hands", "sets", "players"), True),
        (Field("piles", "sets", "players"), True),
        (Field("table", "cards"), True),
        (Field("stock", "ints"), True),
        (Field("last_taker", "int", initial=-1), True),
        (Field("points", "ints", max(1, len(draft.ledger)) * draft.most_sides), True),
        (Field("totals", "ints", "sides"), True),
        (Field("left", "cards"), True),
        (Field("builds", "sets"), builds),
        (Field("build_values", "ints"), builds),
        (Field("build_bound", "ints"), builds),
        (Field("build_single", "ints"), builds),
        (Field("built", "cards"), builds),
        (Field("laid", "ints", len(draft.layout.cards)), stacks),
        (Field("clock", "int"), stacks),
        (Field("hidden", "cards"), reveals),
        (Field("shown", "cards"), reveals),
        (Field("aside", "cards"), sets_aside or p.Place("aside") in parts),
        (Field("turned", "cards"), "turn up" in signals),
        (Field("given", "int"), any(isinstance(part, r.GiveTurn) for part in parts)),
        (Field("ending", "bool"), "end" in signals),
        (Field("winner", "int", initial=-1), "win" in signals),
        (Field("previous", "cards"), p.Place("previous") in parts),
        (Field("round", "int"), p.Fact("round") in parts),
        (Field("steps", "int"), loops),
    ]
    return [field for field, needed in fields if needed]
