"""An episode as it looks to someone who sees every card."""

from fishbook._console.terminal import say
from fishbook._table.scene import Scene
from fishbook.playtest.adapters.actions import Stage


def show(stage: Stage) -> None:
    """Prints the move under way; or else the last move, and the table or the result."""
    history, deal = stage.history, stage.history.deal
    scene, moves = Scene(history.game, deal.players, None), len(history.moments) - 1
    if stage.steps:
        steps = ", ".join(stage.actions.names[step] for step in stage.steps)
        lines = [f"{scene.names[deal.turn]}, so far: {scene.cards.text(steps)}"]
    else:
        lines = [*scene.move(history, moves), ""] if moves else []
        lines += scene.ending(history) if deal.over else scene.layout(history)
    say("\n".join([*lines, ""]))
