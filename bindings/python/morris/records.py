"""Game records, what the tables say of them, and puzzles."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from ._native import Position
from .vocabulary import Move, Rank, Value


@dataclass(frozen=True)
class RecordedMove:
    before: Position
    move: Move
    number: str
    """Such as "5." or "5...": the record's own, where it has one."""
    written: str
    """The move as the record spells it."""
    notes: str
    """The marks, comments and variations that follow the move, as PGN."""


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
    """Such as "1-0". Empty if the record gives no result."""
    line: int
    """Where the record starts in its file."""
    notation: str
    """The notation in which the record was read, such as "named" or "playok"."""
    first_assumed: bool
    """Nothing said who moved first, so the colours of its positions are mere labels."""
    doubts: tuple[str, ...]
    """What had to be assumed in reading it, in sentences."""
    also_legal_in: str | None = None
    """Another notation in which its list of numbers would be a legal, but different, game."""


@dataclass(frozen=True)
class JudgedMove:
    """Values are for the side that moves. They are None where an analysis is partial."""

    played: RecordedMove
    offered: Value | None
    """The value of the position before the move."""
    value: Value | None
    best: Move | None
    """The move itself, if none is better."""
    offered_rank: Rank | None
    """The rank of a drawn position before the move, where ranks are stored."""
    rank: Rank | None
    is_mistake: bool
    """The move makes the outcome worse."""
    is_inaccuracy: bool
    """The move keeps the draw, but settles for a worse endgame."""
    comment: str
    """Empty unless the move is a mistake or an inaccuracy."""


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
