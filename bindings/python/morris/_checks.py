"""Turns what is given for an array into what the compiled part can borrow, or names the row at fault."""

from __future__ import annotations

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import Position
from .errors import RowError

_Integer = TypeVar("_Integer", np.uint32, np.int32, np.int64)


def _row_error(row: int, cause: str) -> RowError:
    error = RowError(f"row {row}: {cause}")
    error.row = row
    return error


def _refuse_row(name: str, rows: Any, row_shape: tuple[int, ...]) -> None:
    """Raises an error for the first row of the wrong shape or type, if there is one."""
    for number, row in enumerate(rows):
        cells = np.array(row, dtype=object)
        if cells.shape != row_shape:
            raise _row_error(number, f"{name} needs rows of shape {row_shape}, not {cells.shape}")
        for cell in cells.flat:
            if isinstance(cell, bool) or not isinstance(cell, int | np.integer):
                raise TypeError(f"row {number}: {name} must hold whole numbers, not {cell!r}")


def integers(
    name: str, given: ArrayLike, kind: type[_Integer], row_shape: tuple[int, ...] = ()
) -> NDArray[_Integer]:
    """Takes any type of integer, and copies only if it must."""
    if isinstance(given, list | tuple):
        _refuse_row(name, given, row_shape)
    array = np.asarray(given)
    if array.ndim == 0:
        raise TypeError(f"{name} must be an array with a row for each position, not {type(given).__name__}")
    if len(array) == 0:
        return np.empty((0, *row_shape), kind)
    if array.shape[1:] != row_shape or array.dtype.kind not in "iu":
        _refuse_row(name, array, row_shape)
    if array.dtype != kind:
        limits = np.iinfo(kind)
        for row, *column in np.argwhere((array < limits.min) | (array > limits.max))[:1]:
            raise _row_error(int(row), f"{name} cannot hold {array[(row, *column)]}")
    return np.require(array, kind, ["C", "A"])


def sides(given: ArrayLike) -> NDArray[np.uint32]:
    first = given[0] if isinstance(given, list | tuple) and given else given
    if isinstance(first, Position | str):
        raise TypeError("sides must be an array of numbers: game.to_sides(positions) makes one of positions")
    return integers("sides", given, np.uint32, (4,))


def rows(given: ArrayLike, clocks: ArrayLike | None) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    """The sides and their clocks, for which one number may stand. No clocks give an empty array."""
    checked = sides(given)
    if isinstance(clocks, int | np.integer):
        clocks = np.full(len(checked), clocks)
    checked_clocks = integers("clocks", () if clocks is None else clocks, np.int32)
    if clocks is not None and len(checked) and not len(checked_clocks):
        raise _row_error(0, "clocks is empty")
    return checked, checked_clocks
