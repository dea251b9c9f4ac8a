"""Colours, moves, values and the other small things that the rest is made of."""

from __future__ import annotations

import enum
import functools
import re
from typing import Literal, NamedTuple, get_args

from . import _native

Level = Literal["easy", "medium", "hard", "perfect"]
Depths = Literal["none", "moving", "all"]
Keep = Literal["plies", "outcome"]
Cause = Literal["two_pieces", "row", "blocked", "full_board", "repetition", "resignation", "move_limit"]


class Color(str, enum.Enum):
    """Equal to its name, so "black" serves wherever `Color.BLACK` does. `~color` is the other."""

    BLACK = "black"
    WHITE = "white"

    def __invert__(self) -> Color:
        return Color.WHITE if self is Color.BLACK else Color.BLACK

    def __str__(self) -> str:
        return self.name.lower()


COLORS = (Color.BLACK, Color.WHITE)


class Outcome(enum.IntEnum):
    """The numbers are those of `Database.probe_many`."""

    LOSS = -1
    DRAW = 0
    WIN = 1

    def __str__(self) -> str:
        return self.name.lower()


class Value(NamedTuple):
    """The result of perfect play, for the side to move."""

    outcome: Outcome
    plies: int | None = None
    """Turns of both sides to the end. None for a draw, without depths, and under a move limit."""

    def __str__(self) -> str:
        return str(self.outcome) if self.plies is None else f"{self.outcome!s} in {self.plies}"


@functools.cache
def value_of(code: int) -> Value:
    plies, outcome = divmod(code, 3)
    return Value(Outcome(outcome - 1), plies - 1 if plies else None)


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


class Rank(NamedTuple):
    """The ending in which a drawn game settles, as one side sees it. A greater number is better."""

    number: int
    own: int
    other: int


def rank_of(fields: _native.RankFields) -> Rank | None:
    return None if fields is None else Rank(*fields)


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


def result_of(fields: _native.ResultFields) -> Result | None:
    if fields is None:
        return None
    winner, cause, text = fields
    return Result(None if winner is None else COLORS[winner], get_args(Cause)[cause], text)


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
