"""One deal between a person and bots."""

from collections.abc import Callable, Mapping
from difflib import get_close_matches
from random import Random

from fishbook._console.terminal import say
from fishbook._table.asking import ask, show
from fishbook._table.choosing import Chooser, Refusal, head
from fishbook._table.scene import Scene
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.playtest.bots import Bot, make_bot
from fishbook.playtest.engine import History, Move, Record

HELP = """\
A number       makes that move
7H             trails a card; 8S takes 2D 6C captures; 3D builds 8 on 5C builds
hint           suggests a move, from what you can see
undo           takes back your last move, and the bots' moves since
list [CARDS]   lists the moves, or those with these cards; more gives the next page
table          shows the cards again
cards          names the cards in your hand and on the table
piles          shows the cards taken so far
score          shows the points so far, by rule
history        shows the moves so far
quit           stops; the record is saved, and can be resumed"""

_COMMANDS = (
    "help", "hint", "undo", "list", "more", "table", "cards", "piles", "score", "history", "quit",
)  # fmt: skip
_SHORT = {"?": "help", "h": "hint", "moves": "list", "exit": "quit", "scores": "score"} | {
    name[0]: name for name in _COMMANDS if name[0] != "h"
}


class Sitting:
    """`save` is called with the record whenever it changes."""

    def __init__(
        self,
        history: History,
        seat: int,
        bots: Mapping[int, Bot],
        seed: int,
        save: Callable[[Record], None],
    ) -> None:
        self.history, self.seat, self.bots, self.seed, self.save = history, seat, bots, seed, save
        self.scene = Scene(history.game, history.deal.players, seat, you=True)
        self.fatal_move: Move | str | None = None

    def record(self) -> Record:
        """The deal so far, with the move on which the rules broke down, if they did."""
        record = self.history.record()
        if self.fatal_move is not None:
            record["play"].append(str(self.fatal_move))
        return record

    def run(self) -> None:
        """Plays until the deal is over. Raises `Left` or `EOFError` if the person goes first."""
        made = len(self.history.moves)
        if made:
            say(f"Resuming after {counted(made, 'move')}.")
            self._tell(max(1, made - self.scene.players + 1))
        elif gains := self.scene.gains([], self.history.moments[0].view(self.seat)):
            show(gains)
        while not (deal := self.history.deal).over:
            if deal.turn == self.seat:
                self._take_turn()
            else:
                self._make(self.bots[deal.turn].choose(deal, self._chance("bot")))
        show(["", *self.scene.ending(self.history)])

    def _chance(self, purpose: str) -> Random:
        """Fixed for each move, so that a hint or an undo does not change what the bots do."""
        return Random(f"{self.seed} {purpose} {len(self.history.moments)}")

    def _make(self, move: Move | str) -> None:
        try:
            self.history = self.history.after(move)
        except self.history.game.module.RulesError:
            self.fatal_move = move
            raise
        self.save(self.record())
        self._tell(len(self.history.moments) - 1)

    def _tell(self, first: int) -> None:
        for number in range(first, len(self.history.moments)):
            show(self.scene.move(self.history, number))

    def _take_turn(self) -> None:
        choice = Chooser(self.history, self.scene)
        self._show_table(choice)
        while self.history is choice.history:
            try:
                if typed := ask("Your call: " if choice.is_question else "Your move: "):
                    self._answer(typed, choice)
            except Refusal as refusal:
                say(printable(str(refusal)))
                if any(head(text) == refusal.card for text in choice.texts):
                    show(choice.moves_of(refusal.card))

    def _show_table(self, choice: Chooser) -> None:
        show(["", *self.scene.layout(self.history), *choice.opening()])

    def _answer(self, typed: str, choice: Chooser) -> None:
        first, *rest = typed.replace(",", " ").split() or [typed]
        word = _SHORT.get(first.lower(), first.lower())
        if choice.notation.find(first) or (word not in _COMMANDS and word in choice.calls):
            word = ""
        if word not in _COMMANDS:
            if not rest and (nearest := get_close_matches(word, _COMMANDS, n=1, cutoff=0.7)):
                raise Refusal(f"{typed!r} is not a move. Did you mean {nearest[0]}?")
            self._make(choice.pick(typed))
            return
        if rest and word != "list":
            raise Refusal(f"Type {word} on its own.")
        match word:
            case "help":
                lines = HELP.splitlines()
                if any(face.name for face in self.scene.rulebook.pack):
                    lines[1] = "CARD           trails a card; CARD takes CARDS captures"
                if choice.calls:
                    lines.insert(2, f"call NAME      makes a call: {', '.join(choice.calls)}")
                show(lines)
            case "hint":
                self._hint(choice)
            case "undo":
                self._undo()
            case "list":
                show(choice.search(rest))
            case "more":
                show(choice.more())
            case "table":
                self._show_table(choice)
            case "cards":
                show(self.scene.glossary(self.history))
            case "piles":
                show(self.scene.piles(self.history))
            case "score":
                show(self.scene.score_sheet(self.history))
            case "history" if self.history.moves:
                self._tell(1)
            case "history":
                say("No move has been made yet.")
            case "quit":
                raise Left

    def _hint(self, choice: Chooser) -> None:
        if choice.trouble:
            raise Refusal("There is no hint without a list of moves.")
        move = make_bot("ismcts", self.history.game).choose(self.history.deal, self._chance("hint"))
        say(f"Hint: {choice.describe(move)}")

    def _undo(self) -> None:
        history = self.history
        own = [n for n in range(1, len(history.moments)) if history.mover(n) == self.seat]
        if not own:
            raise Refusal("You have no move to take back.")
        self.history = history.until(own[-1] - 1)
        self.save(self.record())
        say(f"You take back {self.scene.cards.text(history.told(own[-1], self.seat))}.")


class Left(Exception):
    """The person has asked to stop."""
