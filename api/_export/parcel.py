"""All that the table needs to play a game, as JSON. `web/table/types.d.ts` gives its shape."""

import hashlib
import re
from typing import Any

from fishbook._export.linking import linked
from fishbook.compiler.lower import lower
from fishbook.compiler.targets import js
from fishbook.dsl.model import Counter, Rulebook, Variable
from fishbook.dsl.model import rules as r
from fishbook.dsl.tools.explain import explain, for_players, sentence
from fishbook.dsl.tools.showing import calls_worth_telling, jottings, named_sets, scores_sets
from fishbook.harness.cases import heading_of

_FOR_TRANSCRIBERS = ("Readings",)


def parcel(rulebook: Rulebook) -> dict[str, Any]:
    """Raises `js.UnfitError` for a game that JavaScript cannot hold."""
    plan, heading = lower(rulebook), heading_of(rulebook)
    game, bots = js.module_text(plan), js.bots_text(lower(rulebook, bots=True))
    modules = {"referee/game.js": game, "referee/bots.js": bots}
    return {
        "id": _identity(rulebook),
        "title": rulebook.title,
        "name": rulebook.name,
        "cards": {text: dict(facts) for text, facts in plan.faces},
        "seatings": {str(count): rulebook.seating(count) for count in rulebook.players},
        "usualPlayers": rulebook.usual_players,
        "layout": _layout(rulebook),
        "rules": _rules(heading),
        "heading": heading,
        "game": game,
        "bots": bots,
        "worker": linked("referee/referee.js", modules),
    }


def _identity(rulebook: Rulebook) -> str:
    """From the rules' words alone, so that a kept match outlives a new comment or a new release."""
    rules = [re.sub(r"\s+", " ", origin.text) for origin in rulebook.origins]
    words = "\n".join([rulebook.title, *rules])
    return hashlib.sha256(words.encode(errors="replace")).hexdigest()[:20]


def _layout(book: Rulebook) -> dict[str, Any]:
    values = [value for table in book.values.values() for each in table.values() for value in each]
    unsaid = jottings(book) | {counter.name for counter in book.counters if counter.retired}
    notes: list[tuple[Counter | Variable, str, str]] = [
        *((counter, "counters", "number") for counter in book.counters),
        *((variable, "variables", variable.kind) for variable in book.variables),
    ]
    codes = {"rank": book.rank_codes, "suit": book.suit_codes}
    return {
        "tableIsStack": book.table_is_stack,
        "pilesAreStacks": book.piles_are_stacks,
        "pilesLaidOut": scores_sets(book),
        "sets": named_sets(book),
        "leaderDeals": book.leader_deals,
        "highestBuild": max(values, default=0) if book.rules_of(r.Build) else 0,
        "places": [{"name": z.name, "owner": z.owner, "stacked": z.stacked} for z in book.zones],
        "notes": [
            {"name": each.name, "owner": each.owner, "group": group, "kind": kind}
            for each, group, kind in notes
            if each.name not in unsaid
        ],
        "toldCalls": sorted(calls_worth_telling(book)),
        "namedByCalls": {
            call.name: {code: name for name, code in codes[call.names].items()}
            for call in book.calls
            if call.names in codes
        },
    }


def _rules(heading: dict[str, Any]) -> dict[str, Any]:
    readings, carried = heading.get("readings", {}), heading.get("rulebooks")
    page = for_players(explain(heading["game"], readings, carried=carried))
    sections = [
        {
            "title": title,
            "points": [{"name": p.name and sentence(p.name), "text": p.text} for p in points],
        }
        for title, points in page.sections()
        if title not in _FOR_TRANSCRIBERS
    ]
    return {"preface": page.preface, "sections": sections}
