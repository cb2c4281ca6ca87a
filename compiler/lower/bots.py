"""What the bots must be told of a game: which fields follow unseen cards, and which are secret."""

from collections.abc import Sequence

from fishbook.compiler.lower.draft import Draft, Given
from fishbook.compiler.plan import Field
from fishbook.dsl.model import rules as r

FOLLOWERS = ("built", "left", "hidden", "shown", "seen")


def give_guessing(draft: Draft, fields: Sequence[Field]) -> None:
    rulebook, has = draft.rulebook, {field.name for field in fields}
    following = [
        field
        for field in fields
        if (field.form == "place" and field.kind != "ints")
        or field.name in FOLLOWERS
        or (field.form == "mention" and field.secret)
    ]
    secrets = [field for field in fields if field.secret and field.form != "mention"]
    flags = {call.name: 1 << index for index, call in enumerate(rulebook.calls)}
    asks = [part for part in draft.parts if isinstance(part, r.Ask) and part.at_once]
    questions = {ask: sum(flags[name] for name in set(ask.calls)) for ask in asks}
    counts = range(max(rulebook.players) + 1)
    draft.give(
        "guessing",
        packs=draft.constant("in_play", "sets", (draft.layout.packs.get(n, 0) for n in counts)),
        masks=tuple(
            Given("SharedPlace").give(cards=f"deal.{it.name}")
            for it in following
            if it.kind == "cards"
        ),
        mask_lists=tuple(
            Given("OwnedPlace").give(parts=f"deal.{it.name}")
            for it in following
            if it.kind == "sets"
        ),
        told_apart=bool(has & {"hidden", "laid"}),
        veiled="hidden" in has
        or any(zone.secret for zone in rulebook.zones)
        or any(call.names == "cards" for call in rulebook.calls),
        secrets=bool(secrets),
        numbers=tuple(secret(it) for it in secrets if not it.queue and it.form != "marks"),
        marks=tuple(secret(it) for it in secrets if not it.queue and it.form == "marks"),
        queues=tuple(secret(it) for it in secrets if it.queue),
        put_to_each=tuple(
            {calls for ask, calls in questions.items() if str(ask.party).startswith("each")}
        ),
        put_at_once=draft.constant("put_at_once", "ints", sorted(set(questions.values()))),
        stuck=draft.reason("no guess", "the move is not on offer"),
    )


def secret(field: Field) -> Given:
    owners = field.queue or field.length
    place = f"deal.{field.name}" + "[owner]" * bool(field.length)
    return Given("Secret").give(
        owners=f"deal.{field.length}" if field.length else 1,
        entries=f"deal.{field.name}",
        own={"players": "seat", "sides": "side_of(seat)"}.get(str(owners), "-1"),
        held_by=place,
        put=[f"{place} = told"],
    )
