"""Colours, moves, values and the other small things that the rest is made of."""

from __future__ import annotations

import enum
import re
from typing import Literal, NamedTuple

from . import _native

Level = Literal["easy", "medium", "hard", "perfect"]
Depths = Literal["none", "moving", "all"]
Keep = Literal["plies", "outcome"]
Cause = Literal["two_pieces", "row", "blocked", "full_board", "repetition", "resignation", "move_limit"]


class Color(str, enum.Enum):
    """Equal to its name, so "black" serves wherever `Color.BLACK` does. `~color` is the opponent."""

    BLACK = "black"
    WHITE = "white"

    def __invert__(self) -> Color:
        return Color.WHITE if self is Color.BLACK else Color.BLACK

    def __str__(self) -> str:
        return self.name.lower()


class Outcome(enum.IntEnum):
    """A loss, a draw or a win, with the numbers that `Database.probe_many` gives."""

    LOSS = -1
    DRAW = 0
    WIN = 1

    def __str__(self) -> str:
        return self.name.lower()


class Rank(NamedTuple):
    """The endgame in which a drawn game settles, as one side sees it. A greater number is better."""

    number: int
    own: int
    other: int


class Value(NamedTuple):
    """The result of perfect play: of a position for the side to move, or of a move for its maker."""

    outcome: Outcome
    plies: int | None = None
    """Turns of both sides to the end. None for a draw, without depths, and under a move limit."""

    def __str__(self) -> str:
        return _native.describe(self.outcome, self.plies)


class Move(str):
    """A whole turn. It is its own text, such as "d6", "a1-a4" or "g7xd6"."""

    __slots__ = ()

    @property
    def source(self) -> str | None:
        """None for a placement."""
        return self.partition("-")[0] if "-" in self else None

    @property
    def target(self) -> str | None:
        """None for a capture that was pending."""
        return re.sub(r".*-|x.*", "", self) or None

    @property
    def takes(self) -> tuple[str, ...]:
        return tuple(self.split("x")[1:])


class Subspace(NamedTuple):
    """All positions with so many pieces on the board and in hand."""

    mover: int
    other: int
    mover_hand: int = 0
    other_hand: int = 0

    def __str__(self) -> str:
        return "-".join(map(str, self))


class Result(NamedTuple):
    """How a game ended."""

    winner: Color | None
    cause: Cause
    text: str

    def __str__(self) -> str:
        return self.text


class Cost(NamedTuple):
    """What a solve takes. All but `files` are estimates, and sizes are in bytes."""

    files: int
    seconds: float
    memory: int
    disk: int
    text: str

    def __str__(self) -> str:
        return self.text


class Svg(str):
    """A picture, which a notebook shows."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)
