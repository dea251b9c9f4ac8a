"""Turns arguments into what the compiled part takes, or says what is wrong with them."""

from __future__ import annotations

import operator
import os
from typing import Any, Sequence, SupportsIndex, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import InputError, RowError

_Integer = TypeVar("_Integer", np.uint32, np.int32, np.int64)
_Type = TypeVar("_Type")


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = 2**31 - 1) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least} to {most}, not {number}")
    return number


def whole_or_none(name: str, value: int | None, most: int = 2**31 - 1) -> int | None:
    return None if value is None else whole(name, value, 0, most)


def seed_of(seed: int) -> int:
    return whole("seed", seed, 0, 2**64 - 1)


def thread_count(threads: int | None) -> int:
    return 0 if threads is None else whole("threads", threads, 1, 1024)


def choice(name: str, value: str, choices: Sequence[str]) -> int:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")
    return choices.index(value)


def instance(name: str, value: object, kind: type[_Type]) -> _Type:
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def text(name: str, value: str) -> str:
    """Lone surrogates, which are no text, are spelled out for the error that they will cause."""
    return instance(name, value, str).encode(errors="backslashreplace").decode()


def path(name: str, value: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(value)
    if not encoded or b"\0" in encoded:
        raise InputError(f"{name} cannot be {value!r}")
    return encoded


def row_error(row: int, cause: str) -> RowError:
    error = RowError(f"row {row}: {cause}")
    error.row = row
    return error


def _refuse_row(name: str, rows: Any, row_shape: tuple[int, ...]) -> None:
    """Looks for the row that is to blame."""
    for number, row in enumerate(rows):
        cells = np.array(row, dtype=object)
        if cells.shape != row_shape:
            raise row_error(number, f"{name} needs rows of shape {row_shape}, not {cells.shape}")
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
            raise row_error(int(row), f"{name} cannot hold {array[(row, *column)]}")
    return np.require(array, kind, ["C", "A"])


def _is_position(given: object) -> bool:
    return isinstance(given, str) or isinstance(getattr(given, "sides", None), tuple)


def rows(sides: ArrayLike, clocks: ArrayLike | None = None) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
    if _is_position(sides) or (isinstance(sides, list | tuple) and any(map(_is_position, sides[:1]))):
        raise TypeError("sides must be an array of numbers: game.to_sides(positions) makes one of positions")
    checked = integers("sides", sides, np.uint32, (4,))
    if isinstance(clocks, int | np.integer):
        clocks = np.full(len(checked), clocks)
    checked_clocks = integers("clocks", () if clocks is None else clocks, np.int32)
    if clocks is not None and len(checked_clocks) != len(checked):
        counts = len(checked), len(checked_clocks)
        raise row_error(min(counts), "there are {} positions and {} clocks".format(*counts))
    return checked, checked_clocks
