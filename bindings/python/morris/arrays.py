"""What the functions on arrays return."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Iterator, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from . import _checks, _native

Sides = NDArray[np.uint32]
"""A row a position: the mover's pieces, the other side's, and then their hands."""

Selection = slice | list[int] | NDArray[Any]


class Values(NamedTuple):
    outcomes: NDArray[np.int8]
    """-1, 0 or 1, for the side to move."""
    plies: NDArray[np.int32]
    """-1 for a draw, without depths, and under a move limit."""


@dataclass(frozen=True, eq=False)
class MoveLists:
    """For each row, the indices of some moves, ascending. Far smaller than masks."""

    starts: NDArray[np.int64]
    """Where each row's list starts in `moves`, and where the last ends."""
    moves: NDArray[np.uint32]
    width: int
    """The width of a mask, which is the game's `move_count`."""

    @property
    def counts(self) -> NDArray[np.int64]:
        return np.diff(self.starts)

    def masks(self, *, threads: int | None = None) -> NDArray[np.bool_]:
        """An array of `width` columns, true for the moves in each row's list."""
        masks = np.zeros((len(self), self.width), np.bool_)
        starts = _checks.integers("starts", self.starts, np.int64)
        moves = _checks.integers("moves", self.moves, np.uint32)
        _native.set_masks(locals(), self.width)
        return masks

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __iter__(self) -> Iterator[NDArray[np.uint32]]:
        return (self[row] for row in range(len(self)))

    @overload
    def __getitem__(self, rows: int | np.integer[Any]) -> NDArray[np.uint32]:
        """One row's moves."""

    @overload
    def __getitem__(self, rows: Selection) -> MoveLists:
        """Some of the rows, chosen as in numpy."""

    def __getitem__(self, rows: int | np.integer[Any] | Selection) -> NDArray[np.uint32] | MoveLists:
        firsts, ends = self.starts[:-1][rows], self.starts[1:][rows]
        if isinstance(rows, int | np.integer):
            return self.moves[int(firsts) : int(ends)]
        starts = np.append(np.int64(0), np.cumsum(ends - firsts))
        places = np.arange(starts[-1]) + np.repeat(firsts - starts[:-1], ends - firsts)
        return MoveLists(starts, self.moves[places], self.width)


class Sample(NamedTuple):
    sides: Sides
    outcomes: NDArray[np.int8]
    plies: NDArray[np.int32]


@dataclass(frozen=True, eq=False)
class PlaySample:
    """Positions from games, a row each. `sample[rows]` chooses some, as in numpy."""

    sides: Sides
    outcomes: NDArray[np.int8]
    plies: NDArray[np.int32]
    clocks: NDArray[np.int32]
    keys: NDArray[np.uint64]
    is_test: NDArray[np.bool_]
    optimal: MoveLists

    @property
    def train(self) -> PlaySample:
        return self[~self.is_test]

    @property
    def test(self) -> PlaySample:
        return self[self.is_test]

    def __len__(self) -> int:
        return len(self.sides)

    def __getitem__(self, rows: Selection) -> PlaySample:
        if isinstance(rows, int | np.integer):
            raise TypeError("choose rows by a slice, a list or an array; one row is in each of the columns")
        return PlaySample(**{name: column[rows] for name, column in vars(self).items()})
