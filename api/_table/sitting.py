"""A deal or a match between people, who share the terminal, and bots."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import partial
from random import Random

import click

from fishbook._console.terminal import say
from fishbook._table.asking import ask, is_attended, show, wipe
from fishbook._table.choosing import Chooser, Refusal, head
from fishbook._table.company import Company
from fishbook._table.matches import MatchLog
from fishbook._table.scene import Scene
from fishbook.dsl.diagnostics import printable
from fishbook.dsl.english import counted
from fishbook.playtest.bots import make_bot
from fishbook.playtest.engine import History, Move, PlaytestError, Record

HELP = """\
A number       makes that move
7H             trails a card; 8S takes 2D 6C captures; 3D builds 8 on 5C builds
hint           suggests a move, from what you can see
undo           takes back the last move that a person made, and the bots' moves since
list [CARDS]   lists the moves, or those with these cards; more gives the next page
table          shows the cards again
cards          names the cards in your hand and on the table
piles          shows the cards taken so far
score          shows the points so far, by rule, and those of the match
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
        self, start: History | MatchLog, company: Company, save: Callable[[Record], None]
    ) -> None:
        self.log = start if isinstance(start, MatchLog) else None
        self.history = start.histories[-1] if isinstance(start, MatchLog) else start
        self.company, self.save = company, save
        self._names = company.names(in_match=self.log is not None)
        self._breakdown: Record | None = None
        self._seat_players()

    def _seat_players(self) -> None:
        """For the deal in play. `_untold` has the first move that each person has yet to hear."""
        game, players = self.history.game, self.history.deal.players
        self._players = self.log.match.seats if self.log else list(range(players))
        names = [self._names[player] for player in self._players]
        self._scenes = {
            seat: Scene(game, players, seat, names)
            for seat, player in enumerate(self._players)
            if player in self.company.people
        }
        self._is_shared = len(self._scenes) > 1
        self._looking = None if self._is_shared else next(iter(self._scenes))
        made = len(self.history.moves)
        self._news = max(1, made - players + 1) if made else 0
        self._untold = dict.fromkeys(self._scenes, self._news)

    @property
    def scene(self) -> Scene:
        """Of the person who has the screen."""
        assert self._looking is not None
        return self._scenes[self._looking]

    @property
    def is_over(self) -> bool:
        return self.log.match.over if self.log else self.history.deal.over

    @property
    def has_broken_down(self) -> bool:
        return self._breakdown is not None

    def record(self) -> Record:
        """Play so far, with the move or the deck on which the rules broke down, if they did."""
        return self._breakdown or (self.log or self.history).record()

    def run(self) -> None:
        """Plays to the end. Raises `Left` or `EOFError` if the people go first."""
        if self.log:
            self._announce()
        if made := len(self.history.moves):
            say(f"Resuming after {counted(made, 'move')}.")
        while True:
            deal = self.history.deal
            if not self._is_shared:
                self._catch_up()
            if deal.over:
                self._close_deal()
                if self.is_over:
                    return
                if self._pause("Press Enter for the next deal"):
                    self._deal_again()
            elif bot := self.company.bots.get(self._players[deal.turn]):
                self._make(bot.choose(deal, self._chance("bot"), bot.memory_of(self.history)))
            elif self._looking == deal.turn or self._hand_over(deal.turn):
                self._catch_up()
                self._take_turn()

    def _chance(self, purpose: str) -> Random:
        """Fixed for each move, so that a hint or an undo does not change what the bots do."""
        later = f" of {len(self.log.histories)}" if self.log and self.log.histories[1:] else ""
        return Random(f"{self.company.seed} {purpose} {len(self.history.moments)}{later}")

    def _go_to(self, history: History, index: int = -1) -> None:
        self.history, self.log = history, self.log and self.log.at(history, index)
        self.save(self.record())

    def _make(self, move: Move | str) -> None:
        try:
            history = self.history.after(move)
        except self.history.game.module.RulesError:
            record = self._breakdown = self.record()
            (record["deals"][-1] if self.log else record)["play"].append(str(move))
            raise
        self._go_to(history)

    def _deal_again(self) -> None:
        assert self.log
        try:
            self.log = self.log.shuffled(Random(f"{self.company.seed} {len(self.log.histories)}"))
        except PlaytestError as error:
            self._breakdown = error.record or self.record()
            raise
        self._go_to(self.log.histories[-1])
        self._seat_players()
        self._announce()

    def _announce(self) -> None:
        assert self.log
        game, players = self.history.game, len(self._players)
        leader, dealer = (self._names[self._players[s]] for s in (0, game.dealer(players)))
        roles = f" To lead: {leader}. Dealer: {dealer}." if players > 1 else ""
        show(["", click.style(f"Deal {len(self.log.histories)}.", bold=True) + roles])

    def _close_deal(self) -> None:
        if self._is_shared:
            self._clear_screen()
        show(["", *self._for_all(lambda scene: scene.ending(self.history))])
        if self.log:
            show(self._match_sheet())

    def _match_sheet(self) -> list[str]:
        assert self.log
        match, game = self.log.match, self.history.game
        scene = Scene(game, len(self._players), None, self._names)
        lines = ["", *scene.match_sheet(self.log.scores(), match.totals)]
        if match.over:
            return [*lines, "", "The match is over. " + scene.result(match.winners, "match")]
        goals = [origin.text for origin in game.rulebook.origins if origin.name == "target"]
        return [*lines, *(f"({printable(goal)})" for goal in goals)]

    def _told(self, scene: Scene, number: int) -> list[str]:
        """A move; or for 0, what the opening scored."""
        if number:
            return scene.move(self.history, number)
        return scene.gains([], self.history.moments[0].view(scene.seat))

    def _tell(self, first: int) -> None:
        for number in range(first, len(self.history.moments)):
            if lines := self._told(self.scene, number):
                show(lines)

    def _catch_up(self) -> None:
        assert self._looking is not None
        self._tell(self._untold[self._looking])
        self._untold[self._looking] = len(self.history.moments)

    def _for_all(self, lines_of: Callable[[Scene], list[str]]) -> list[str]:
        """The lines that every person would be shown, which are safe for all to read."""
        first, *others = map(lines_of, self._scenes.values())
        return [line for line in first if all(line in lines for lines in others)]

    def _clear_screen(self) -> None:
        """Hides the last person's cards, and tells what all may know of the moves since."""
        if self._looking is not None:
            wipe()
        self._looking = None
        for number in range(self._news, len(self.history.moments)):
            lines = self._for_all(partial(self._told, number=number))
            if number and (not lines or click.unstyle(lines[0]).startswith(" ")):
                lines.insert(0, f"{self._name(self.history.mover(number))} has moved.")
            if lines:
                show(lines)
        self._news = len(self.history.moments)

    def _name(self, seat: int) -> str:
        return self._names[self._players[seat]]

    def _hand_over(self, seat: int) -> bool:
        """False if a move is taken back instead."""
        self._clear_screen()
        show(["", click.style(f"{self._name(seat)} is to play.", bold=True)])
        if not self._pause("Press Enter when nobody else is looking"):
            return False
        if is_attended():
            wipe()
        self._looking = seat
        return True

    def _pause(self, prompt: str) -> bool:
        """Waits, if anyone is typing. False if a move is taken back instead."""
        while is_attended() and (typed := ask(f"{prompt}, or type undo or quit: ").lower()):
            try:
                if _SHORT.get(typed, typed) == "quit":
                    raise Left
                if _SHORT.get(typed, typed) == "undo":
                    self._undo()
                    return False
            except Refusal as refusal:
                say(str(refusal))
        return True

    def _take_turn(self) -> None:
        choice = Chooser(self.history, self.scene)
        self._show_table(choice)
        whose = f"{self._name(self.history.deal.turn)}, your" if self._is_shared else "Your"
        while self.history is choice.history:
            try:
                if typed := ask(f"{whose} {'call' if choice.is_question else 'move'}: "):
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
                if self.log:
                    show(self._match_sheet())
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
        """Goes back to before a person's last move, into an earlier deal if need be."""
        histories = self.log.histories if self.log else (self.history,)
        for index, history in reversed(list(enumerate(histories))):
            players = self.log.openings[index].seats if self.log else self._players
            for number in reversed(range(1, len(history.moments))):
                if players[history.mover(number)] in self.company.people:
                    self._take_back(history, number, index)
                    return
        raise Refusal(f"{'There is' if self._is_shared else 'You have'} no move to take back.")

    def _take_back(self, history: History, number: int, index: int) -> None:
        is_earlier, mover = history is not self.history, history.mover(number)
        if self._is_shared:
            wipe()
        self._go_to(history.until(number - 1), index)
        self._seat_players()
        if is_earlier:
            self._announce()
        if self._is_shared:
            self._news = number
            say(f"The last move of {self._name(mover)} is taken back.")
        else:
            self._untold[mover] = number
            say(f"You take back {self.scene.cards.text(history.told(number, mover))}.")


class Left(Exception):
    """A person has asked to stop."""
