"""What a plan declares beside its functions: the pack, the state, the kinds of move, the sides."""

from typing import Literal, TypeAlias

from fishbook.compiler.plan.steps import Function, Kind
from fishbook.dsl.frozen import frozen

ENTRIES = (
    "open_deal", "settle", "list_moves", "make", "go_on", "objection", "appraise", "unseen_by",
    "cards_meant", "goes_face_down", "adds_up", "deal_winners", "match_winners", "match_over",
    "rule_for",
)  # fmt: skip
"""The kernel's functions that a target may call. They keep every parameter."""
BOT_ENTRIES = ("learn_worth", "choose_move")
"""Those of a plan with bots."""
BOTS = {"random": 0, "greedy": 0, "ismcts": 100, "expert": 600_000}
"""In the order that numbers them, each with its usual budget if it takes one."""
MOST_BUDGETS = {"ismcts": 1_000_000, "expert": 1_000_000_000}
STAGES = ("before deal", "before hands", "opening", "dealt", "turn", "move", "after turn", "end")
"""As a position names them. The kernel counts them from 1."""
Form: TypeAlias = Literal[
    "", "place", "mention", "marks", "number", "seat", "side", "sides", "flag", "word", "wild"
]
Owners: TypeAlias = Literal["players", "sides"]


@frozen
class Constant:
    name: str
    kind: Kind
    value: int | str | tuple[int, ...] | tuple[tuple[int, ...], ...]


@frozen
class Field:
    """A place or variable of a deal. Copies, pickles, positions and C's struct follow from these.

    length: a list starts with so many of `initial`, and may grow if that is 0: to an item for each
      card, or to its `room`.
    form: how a position gives it, under `key`, and that inside `group` if there is one. A card is
      in one "place" at most, and in any number of "mentions"; "marks" are mentions that do not
      hide an unseen card. A "seat" or "side" is nobody at `initial`, and counts up from there.
      "sides" are bits, and a "word" counts its `words` from 1. A field with no form is not given,
      or is one of those that every position has in a form of its own.
    queue: it is the queues of these owners, or just one, in a list as `kernel/queues.py` has it.
    most: it holds no more cards than this, and is null while it holds none.
    secret: a view gives only the viewer's own; or if it is a mention, only the cards seen.
    ordered: it is a stack, given bottom first.
    sparse: a position leaves it out while it is as it began.
    final: a position has it only once the deal is over.
    kept: it goes on to the match's next deal.
    harmless: a game that lacks it passes over its key in a position, and does not refuse it.
    """

    name: str
    kind: Kind
    length: int | Owners = 0
    room: int = 0
    initial: int = 0
    form: Form = ""
    key: str = ""
    group: str = ""
    words: tuple[str, ...] = ()
    queue: Owners | Literal["", "one"] = ""
    most: int = 0
    secret: bool = False
    ordered: bool = False
    sparse: bool = False
    final: bool = False
    kept: bool = False
    harmless: bool = False


@frozen
class MoveKind:
    """A move is a lead, cards taken and a value, and `pattern` is its text with those in braces.

    A move that plays `cards` is of the kind that has just its parts. Each `call` has a kind, and
    a lead past the pack's in their order. Where there are `values`, a move's value indexes them,
    and each is its text followed by other spellings.
    """

    name: str
    pattern: str
    example: str
    call: str = ""
    values: tuple[tuple[str, ...], ...] = ()
    secret: bool = False


@frozen
class Plan:
    """One game, in full.

    faces: for each card's text, what is said of it.
    seatings: for each number of players, each seat's side.
    packs: for each number of players, the cards in play.
    several: the most cards that one move plays. face_down: a move may hide them.
    shared_piles: a side's cards all go to the pile of its first seat.
    copies: the pack has some. A move then names the first copies of its cards.
    prepares_turns: `settle` does something even when the seat to move holds cards, and so must not
      run twice for one turn.
    ledger: `points[line * most_sides + side]` is what the rule `ledger[line]` has given that side.
    lacking: the fields that other games' positions have.
    constants: THROWN_IN_BY (the rules that can) and ENDLESS_MATCH are always among them.
    functions: each after those that it calls. `players` and `sides` are set before any is called.
    mind: in a plan with bots, the fields that they keep apart from the deal. Its lists can grow.
    """

    title: str
    file: str
    readings: tuple[tuple[str, str], ...]
    cards: tuple[str, ...]
    faces: tuple[tuple[str, tuple[tuple[str, str | None], ...]], ...]
    copies: bool
    seatings: tuple[tuple[int, ...], ...]
    packs: tuple[int, ...]
    several: int
    face_down: bool
    shared_piles: bool
    usual_players: int
    leader_deals: bool
    lowest_wins: bool
    prepares_turns: bool
    ledger: tuple[str, ...]
    moves: tuple[MoveKind, ...]
    fields: tuple[Field, ...]
    lacking: tuple[Field, ...]
    constants: tuple[Constant, ...]
    many_tables: bool
    """Whether tables are so varied that a cache keyed by their cards will often miss."""
    functions: tuple[Function, ...]
    mind: tuple[Field, ...] = ()

    @property
    def label(self) -> str:
        """The title and the readings, by which bots know a deal of their own game."""
        return ", ".join([self.title, *map("=".join, self.readings)])

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(map(len, self.seatings))

    @property
    def sides(self) -> dict[int, int]:
        return {len(seating): max(seating) + 1 for seating in self.seatings}

    @property
    def most_sides(self) -> int:
        return max(self.sides.values())

    @property
    def calls(self) -> tuple[MoveKind, ...]:
        return tuple(kind for kind in self.moves if kind.call)

    def deck(self, players: int) -> list[int]:
        pack = self.packs[self.players.index(players)]
        return [card for card in range(len(self.cards)) if pack >> card & 1]
