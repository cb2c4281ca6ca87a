"""Which rule allows a move, for whoever asks what the move would do."""

from fishbook.compiler.kernel.builds import building, find_builds, simple_rule_for
from fishbook.compiler.kernel.captures import capturing, may_take
from fishbook.compiler.kernel.copies import held_copy
from fishbook.compiler.kernel.moves import locate, moving, playable
from fishbook.compiler.kernel.searches import shape_of, table_values
from fishbook.compiler.kernel.state import deal, game
from fishbook.compiler.plan.primitives import Cards, Reason, Sets


def rule_for(card: int, meant: Cards, value: int) -> Reason:
    """The name of the first rule that allows a legal move of cards."""
    seat = deal.turn
    if game.copies:
        card = held_copy(card, playable())
        meant = locate(seat, card, meant, value)
    if game.builds and value:
        if building.simple:
            return simple_rule_for(seat, card, meant, value)
        loose = deal.table & ~deal.built
        shape = shape_of(loose)
        for way in building.rules:
            found: Sets = []
            for own in table_values(card):
                find_builds(found, seat, card, own, value, loose, shape, rule=way)
            if meant in found:
                return way.name
    elif meant:
        for rule in capturing.outranking:
            if may_take(seat, card, deal.table, meant, rule=rule):
                return rule.name
        for rule in capturing.others:
            if may_take(seat, card, deal.table, meant, rule=rule):
                return rule.name
    return moving.trail_rule(seat, card)
