"""All that morris raises, besides TypeError, MemoryError and KeyboardInterrupt."""

from __future__ import annotations

import functools
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable

from .vocabulary import Cost, Subspace


class Error(Exception):
    """The base of the package's errors."""


class InputError(Error, ValueError):
    """An impossible position, an illegal move, or text that cannot be read."""


class RowError(InputError):
    """The first row of an array that is at fault, counting from 0."""

    row: int


class RecordError(InputError):
    """A game record that cannot be read. Its place counts from 1."""

    line: int
    column: int


class ResourceError(Error, OSError):
    """The system refused a read, a write, memory or a lock. Trying again may work."""


@dataclass(frozen=True)
class Remedy:
    """The cheapest solve that mends a fault: `database.solve(**remedy.arguments)`."""

    arguments: dict[str, Any]
    cost: Cost

    def __str__(self) -> str:
        arguments = ", ".join(f"{name}={value!r}" for name, value in self.arguments.items())
        return f"This mends it, in {self.cost}:\n  database.solve({arguments})"


class TableError(Error):
    """A table that is needed cannot be used. The message ends with the remedy."""

    _find_remedy: Callable[[], Remedy | None] | None = None

    # A remedy is found only when it is wanted, since finding one reads the whole folder.
    @functools.cached_property
    def remedy(self) -> Remedy | None:
        """None where no solve can help, as with a file from a later release."""
        try:
            return self._find_remedy() if self._find_remedy else None
        except Error:
            return None

    def __str__(self) -> str:
        return super().__str__() + (f". {self.remedy}" if self.remedy else "")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self.args, {**vars(self), "remedy": self.remedy, "_find_remedy": None}


class MissingTable(TableError):
    """A table has not been solved, or its file is gone."""

    subspace: Subspace


class DamagedTable(TableError):
    """A table's file is corrupt, holds another table, or is in a newer format."""

    file: Path
