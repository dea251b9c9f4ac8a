"""Game records, what the tables say of them, and puzzles."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from . import _native
from .position import Position
from .vocabulary import Move, Rank, Value

if TYPE_CHECKING:
    from .game import Game


@dataclass(frozen=True)
class RecordedMove:
    before: Position
    move: Move
    number: str
    """Such as "5." or "5...": the record's own, where it has one."""
    written: str
    """As the record spells it."""
    notes: str
    """The marks, comments and variations that follow it, as PGN."""


@dataclass(frozen=True)
class Record:
    """One game, of which every move has been checked."""

    start: Position
    end: Position
    moves: tuple[RecordedMove, ...]
    tags: dict[str, str] = field(hash=False)
    title: str
    notes: str
    result: str
    """As the record gives it, such as "1-0". Empty if it gives none."""
    line: int
    """Where it starts in its file."""
    notation: str
    """The one in which it was read, such as "named" or "playok"."""
    doubts: tuple[str, ...]
    """What had to be assumed in reading it, in sentences."""
    _assumed: tuple[bool, str | None] = field(repr=False)

    @classmethod
    def _from_fields(cls, game: Game, fields: _native.RecordFields) -> Record:
        start, end, moves, tags, title, notes, result, line, notation, doubts, first_assumed, rival = fields
        played = tuple(
            RecordedMove(Position(game, before), Move(move), *rest) for before, move, *rest in moves
        )
        return cls(
            Position(game, start),
            Position(game, end),
            played,
            dict(tags),
            title,
            notes,
            result,
            line,
            notation,
            tuple(doubts),
            (first_assumed, rival),
        )

    def _to_fields(self) -> _native.RecordFields:
        moves = [(m.before._native, str(m.move), m.number, m.written, m.notes) for m in self.moves]
        words = self.title, self.notes, self.result
        return (
            self.start._native,
            self.end._native,
            moves,
            list(self.tags.items()),
            *words,
            self.line,
            self.notation,
            list(self.doubts),
            *self._assumed,
        )


@dataclass(frozen=True)
class JudgedMove:
    """Values are for the side that moves. They are None where an analysis is partial."""

    played: RecordedMove
    offered: Value | None
    value: Value | None
    best: Move | None
    """The move itself, if none is better."""
    offered_rank: Rank | None
    rank: Rank | None
    is_mistake: bool
    """It makes the outcome worse."""
    is_inaccuracy: bool
    """It keeps the draw, but settles for a worse ending."""
    comment: str
    """Empty unless it is one of those."""


@dataclass(frozen=True)
class Analysis:
    moves: tuple[JudgedMove, ...]
    decisive: int | None
    """The index of the last mistake, after which the outcome never changed."""
    verdict: str
    pgn: str = field(repr=False)
    """The record, with a comment on each move."""

    def __str__(self) -> str:
        return self.verdict


PuzzleKind = Literal["win", "save"]


@dataclass(frozen=True)
class Puzzle:
    """A position in which one move alone wins, or one alone saves the draw."""

    position: Position
    kind: PuzzleKind
    plies: int | None
    """The length of the win, or for a save that of the longest loss among the other moves."""
    line: tuple[Move, ...]
    """The solution, and in a win the perfect play that follows."""
    may_outlast_fifty_moves: bool
    """The 50-move rule might draw that win or those losses: their plies are over 100, or not known."""

    @property
    def solution(self) -> Move:
        return self.line[0]
