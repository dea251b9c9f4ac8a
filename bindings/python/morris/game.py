"""A board and its rules."""

from __future__ import annotations

import functools
import os
from pathlib import Path
from typing import IO, Any, Callable, Iterable, Iterator, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _native
from .arrays import MoveLists, Sides, lists_in, sides_in
from .errors import InputError, RecordError
from .position import Position
from .records import Record
from .vocabulary import COLORS, Color, Move

GAMES: tuple[str, ...] = tuple(_native.built_in_names())
"""The names of the built-in games."""


class Game:
    """A built-in game, or the one that a file defines. The 50-move rule is a `move_limit` of 100."""

    name: str
    title: str
    pieces: int
    """Of each side."""
    move_limit: int | None
    points: tuple[str, ...]
    """Their names, from bit 0."""
    lines: tuple[tuple[str, ...], ...]
    """Pieces slide between consecutive points of a line, and three make a mill."""
    symmetry_count: int
    move_count: int
    """How many move indices there are, and so the width of a mask."""
    rules: str
    """In a few sentences."""

    def __init__(
        self,
        game: str | os.PathLike[str] = "nine-mens-morris",
        *,
        move_limit: int | None = None,
        encoding: str | None = None,
    ) -> None:
        """`encoding` is for a file in neither UTF-8 nor Latin-1, and is one of iconv's names."""
        chosen = _native.choose_game(_checks.path("the game", game), _checks.text("encoding", encoding or ""))
        self._adopt(*chosen, move_limit)

    @classmethod
    def from_json(cls, definition: str, *, move_limit: int | None = None) -> Game:
        game = cls.__new__(cls)
        game._adopt(_native.parse_game(_checks.text("a definition", definition)), definition, move_limit)
        return game

    def _adopt(self, native: _native.Game, definition: str, move_limit: int | None) -> None:
        self._native = (
            native if move_limit is None else native.with_move_limit(_checks.whole("move_limit", move_limit))
        )
        self._definition = definition
        self._added_limit = move_limit
        facts = self._native.facts()
        self.name, self.title, self._fingerprint, self.pieces, limit, points, lines = facts[:7]
        self.symmetry_count, self.move_count, self.rules = facts[7:]
        self.move_limit = limit or None
        self.points = tuple(points)
        self.lines = tuple(tuple(points[point] for point in line) for line in lines)

    @property
    def start(self) -> Position:
        """The empty board, with Black to move."""
        return self.position("start")

    def position(self, text: str, *, first: Color | str = Color.BLACK) -> Position:
        """Reads position text, Sanmill's FEN, or "start", in which `first` is to move."""
        first_number = _checks.choice("first", first, COLORS)
        return Position(self, self._native.parse_position(_checks.text("a position", text), first_number))

    def from_sides(self, row: ArrayLike, *, turn: Color | str = Color.BLACK, clock: int = 0) -> Position:
        """The position in one row of an array, with `turn` as the mover's colour."""
        rows, _ = _checks.rows([row])  # type: ignore[arg-type]
        mover, other = (int(pieces) for pieces in rows[0, :2])
        mover_hand, other_hand = (_checks.whole("a hand", hand) for hand in rows[0, 2:])
        pieces, hands = (mover, other), (mover_hand, other_hand)
        if side := _checks.choice("turn", turn, COLORS):
            pieces, hands = (other, mover), (other_hand, mover_hand)
        return Position(self, self._native.position(pieces, hands, side, _checks.whole("clock", clock)))

    def to_sides(self, positions: Iterable[Position | str]) -> Sides:
        """An array with a row for each. It has no colours, and `to_clocks` gives the clocks."""
        return np.array([position.sides for position in self._as_rows(positions)], np.uint32).reshape(-1, 4)

    def to_clocks(self, positions: Iterable[Position | str]) -> NDArray[np.int32]:
        """The clock of each, which the functions on arrays need under a move limit."""
        return np.array([position.clock for position in self._as_rows(positions)], np.int32)

    def parse_record(
        self, text: str, *, first: Color | str | None = None, notation: str | None = None
    ) -> Record:
        """Reads one game: a list of moves, or PGN."""
        return Record._from_fields(
            self,
            _native.parse_record(self._native, _checks.text("a record", text), _choices(first, notation)),
        )

    def read_records(
        self,
        file: str | os.PathLike[str] | IO[Any],
        *,
        first: Color | str | None = None,
        notation: str | None = None,
        encoding: str | None = None,
        on_error: Callable[[RecordError], object] | None = None,
    ) -> Iterator[Record]:
        """The games in a file. A bad one raises RecordError, or is passed to `on_error` and skipped.

        `encoding` is for a file in neither UTF-8 nor Latin-1, and is one of iconv's names.
        """
        content = Path(file).read_bytes() if isinstance(file, str | os.PathLike) else file.read()
        if not isinstance(content, str):
            content = _native.decode(content, _checks.text("encoding", encoding or ""))
        return self._records_in(_native.Reader(self._native, content, _choices(first, notation)), on_error)

    def _records_in(
        self, reader: _native.Reader, on_error: Callable[[RecordError], object] | None
    ) -> Iterator[Record]:
        while True:
            try:
                fields = reader.next()
            except RecordError as error:
                if on_error is None:
                    raise
                on_error(error)
                continue
            if fields is None:
                return
            yield Record._from_fields(self, fields)

    def move_index(self, move: str) -> int:
        """The number of a whole turn, which is its column in a mask."""
        return self._native.move_index(_checks.text("a move", move))

    def move_at(self, index: int | np.integer[Any]) -> Move:
        return Move(self._native.move_at(_checks.whole("a move index", index, 0, self.move_count - 1)))

    def legal_moves(
        self, sides: ArrayLike, clocks: ArrayLike | None = None, *, threads: int | None = None
    ) -> MoveLists:
        """Those of each row. A game that is over has none."""
        lists = self._native.legal_moves(self._rows(sides, clocks), _checks.thread_count(threads))
        return lists_in(lists, self.move_count)

    def legal_masks(
        self, sides: ArrayLike, clocks: ArrayLike | None = None, *, threads: int | None = None
    ) -> NDArray[np.bool_]:
        return self.legal_moves(sides, clocks, threads=threads).masks(threads=threads)

    @overload
    def play_many(self, sides: ArrayLike, moves: ArrayLike, *, threads: int | None = None) -> Sides:
        """The positions after one move in each row, as the next player sees them."""

    @overload
    def play_many(
        self, sides: ArrayLike, moves: ArrayLike, clocks: ArrayLike, *, threads: int | None = None
    ) -> tuple[Sides, NDArray[np.int32]]:
        """The same, and their clocks."""

    def play_many(
        self,
        sides: ArrayLike,
        moves: ArrayLike,
        clocks: ArrayLike | None = None,
        *,
        threads: int | None = None,
    ) -> Sides | tuple[Sides, NDArray[np.int32]]:
        """The positions after one move in each row, as the next player sees them, and any clocks."""
        indices = _checks.integers("moves", moves, np.uint32)
        after, next_clocks = self._native.play_many(
            self._rows(sides, clocks), indices, _checks.thread_count(threads)
        )
        return sides_in(after) if clocks is None else (sides_in(after), np.frombuffer(next_clocks, np.int32))

    def canonical_keys(self, sides: ArrayLike, *, threads: int | None = None) -> NDArray[np.uint64]:
        """`Position.key` of each row."""
        return np.frombuffer(self._native.keys(_checks.rows(sides), _checks.thread_count(threads)), np.uint64)

    def images(self, sides: ArrayLike, *, threads: int | None = None) -> Sides:
        """Each row under each symmetry, in the shape (rows, symmetries, 4)."""
        images = self._native.images(_checks.rows(sides), _checks.thread_count(threads))
        return sides_in(images).reshape(-1, self.symmetry_count, 4)

    @functools.cached_property
    def move_images(self) -> NDArray[np.uint32]:
        """`move_images[symmetry, index]` is the index of that move's image."""
        images = np.frombuffer(self._native.move_images(), np.uint32).reshape(self.symmetry_count, -1)
        images.flags.writeable = False
        return images

    def _as_rows(self, positions: Iterable[Position | str]) -> Iterator[Position]:
        for number, given in enumerate(positions):
            try:
                position = self._own(given)
            except InputError as error:
                raise _checks.row_error(number, str(error)) from None
            if position.captures_pending:
                raise _checks.row_error(
                    number, "a capture is pending, but arrays hold positions between turns"
                )
            yield position

    def _rows(
        self, sides: ArrayLike, clocks: ArrayLike | None
    ) -> tuple[NDArray[np.uint32], NDArray[np.int32]]:
        """For a function whose result depends on the clocks, under a move limit."""
        rows = _checks.rows(sides, clocks)
        if clocks is None and self.move_limit:
            raise InputError(
                "under a move limit, this needs the clocks too: "
                "give clocks=game.to_clocks(positions), or clocks=0 if none has begun to run"
            )
        return rows

    def _own(self, position: Position | str) -> Position:
        if isinstance(position, str):
            return self.position(position)
        if _checks.instance("a position", position, Position).game != self:
            raise InputError(f"the position is one of {position.game!r}, not of {self!r}")
        return position

    def __repr__(self) -> str:
        limit = "" if self._added_limit is None else f", move_limit={self._added_limit}"
        return f"Game({self.name!r}{limit})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._fingerprint == other._fingerprint

    def __hash__(self) -> int:
        return self._fingerprint

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.name, self._definition, self._added_limit)


def _choices(first: Color | str | None, notation: str | None) -> _native.Choices:
    return (
        None if first is None else _checks.choice("first", first, COLORS),
        None if notation is None else _checks.text("notation", notation),
    )


# Each pickled position brings its game, which is then read only once.
@functools.lru_cache(maxsize=32)
def _unpickle(name: str, definition: str, move_limit: int | None) -> Game:
    return (
        Game.from_json(definition, move_limit=move_limit) if definition else Game(name, move_limit=move_limit)
    )
