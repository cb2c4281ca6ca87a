"""Applies a move's events to a position, as docs/modules.md tells an app to."""

from copy import deepcopy

PLACES = ("hands", "table", "stock", "piles", "aside", "turned")


def slot(position, spot):
    holder = position if spot["place"] in PLACES else position["places"]
    return (
        (holder, spot["place"]) if spot["seat"] is None else (holder[spot["place"]], spot["seat"])
    )


def applied(position, events):
    position = deepcopy(position)
    for event in events:
        if event["kind"] == "set":
            position[event["key"]] = deepcopy(event["value"])
        elif event["kind"] == "score":
            sheet = position["points"][event["side"]]
            sheet[event["rule"]] = sheet.get(event["rule"], 0) + event["points"]
            if not sheet[event["rule"]]:
                del sheet[event["rule"]]
        else:
            if event["from"]["place"] != "builds":
                holder, key = slot(position, event["from"])
                cards = (holder[key] or "").split()
                for card in event["cards"]:
                    cards.remove(card if card in cards else "??")
                holder[key] = " ".join(cards)
            if event["to"]["place"] != "builds":
                holder, key = slot(position, event["to"])
                holder[key] = " ".join([*(holder[key] or "").split(), *event["cards"]])
    return position


def comparable(position, stacks):
    """Without nulls, and with the cards in one order in each place that is not among the stacks."""

    def tidy(name, held):
        if isinstance(held, list):
            return [tidy(name, part) for part in held]
        return (held or "").split() if name in stacks else sorted((held or "").split())

    tidied = {key: value for key, value in position.items() if value is not None}
    tidied |= {name: tidy(name, position.get(name)) for name in PLACES}
    tidied["places"] = {name: tidy(name, held) for name, held in position.get("places", {}).items()}
    return tidied
