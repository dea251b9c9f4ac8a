"""Perfect play for Nine Men's Morris and its relatives.

game = morris.Game("nine-holes")
database = morris.Database(game)
database.solve()
print(database.query(game.start.play("a1", "b2")).best)
"""

import numpy  # noqa: F401  # The compiled part needs it, and would hide that it is missing.

from . import _native
from ._native import Match, Position
from .arrays import MoveLists, PlaySample, Sample, Values
from .database import Database
from .errors import (
    DamagedTable,
    Error,
    InputError,
    MissingTable,
    RecordError,
    Remedy,
    ResourceError,
    RowError,
    TableError,
)
from .game import GAMES, Game
from .records import Analysis, JudgedMove, Puzzle, Record, RecordedMove
from .reports import Answer, Problem, ScoredMove, Summary, Verification
from .vocabulary import Color, Cost, Level, Move, Outcome, Rank, Result, Subspace, Svg, Value

__version__: str = _native.version

__all__ = [
    "GAMES",
    "Analysis",
    "Answer",
    "Color",
    "Cost",
    "DamagedTable",
    "Database",
    "Error",
    "Game",
    "InputError",
    "JudgedMove",
    "Level",
    "Match",
    "MissingTable",
    "Move",
    "MoveLists",
    "Outcome",
    "PlaySample",
    "Position",
    "Problem",
    "Puzzle",
    "Rank",
    "Record",
    "RecordError",
    "RecordedMove",
    "Remedy",
    "ResourceError",
    "Result",
    "RowError",
    "Sample",
    "ScoredMove",
    "Subspace",
    "Summary",
    "Svg",
    "TableError",
    "Value",
    "Values",
    "Verification",
]
