"""One game's tables."""

from __future__ import annotations

import functools
import os
import random
from pathlib import Path
from typing import Any, Callable, Iterable, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks, _native
from .arrays import MoveLists, PlaySample, Sample, Values, lists_in, sides_in, values_in
from .game import Game
from .position import Match, Position
from .records import Analysis, JudgedMove, Puzzle, PuzzleKind, Record
from .reports import Answer, Problem, ProblemKind, ScoredMove, Summary, Verdict, Verification
from .vocabulary import Cost, Depths, Keep, Level, Move, Outcome, Subspace, Svg, Value, rank_of, value_of

Progress = Callable[[float, str], object]
"""Told the share of the work that is done, and what is in hand. What it raises ends the call."""

SubspaceLike = tuple[int, int, int, int] | str


class Database:
    """Any number of threads may share one. Tables are opened when first needed.

    Without a folder it is the program's: $MORRIS_DB, or else `morris` in the user's data directory.
    Whatever reads tables may raise MissingTable or DamagedTable.
    """

    def __init__(
        self, game: Game, folder: str | os.PathLike[str] | None = None, *, cache_bytes: int = 256 << 20
    ) -> None:
        self._game = _checks.instance("the game", game, Game)
        self._cache_bytes = _checks.whole("cache_bytes", cache_bytes, 0, 2**62)
        given = _native.Database.default_directory() if folder is None else _checks.path("the folder", folder)
        if b":/" in given:
            # It refuses a URL, which would no longer look like one once it is absolute.
            _native.Database(game._native, given, 0)
        # Absolute, since tables are opened later, and perhaps by another process.
        self._directory = Path(os.fsdecode(given)).absolute()
        self._native = _native.Database(game._native, os.fsencode(self._directory), self._cache_bytes)

    @property
    def game(self) -> Game:
        return self._game

    @property
    def folder(self) -> Path:
        """Where this game's tables are."""
        return Path(os.fsdecode(self._native.folder()))

    def probe(self, position: Position | str) -> Value:
        if type(position) is not Position or position._game is not self._game:
            position = self._game._own(position)
        return value_of(self._native.probe(position._native))

    def query(self, position: Position | str, *, tries: bool = False) -> Answer:
        """Every move's value. Draws are in order of rank or, with `tries`, of their chances."""
        value, rank, to_capture, progress, moves, fifty_moves = self._native.query(
            self._game._own(position)._native, bool(tries)
        )
        scored = tuple(
            ScoredMove(Move(move), value_of(code), rank_of(ranked), distance, *(tried or (None, None, None)))
            for move, code, ranked, distance, tried in moves
        )
        own, *of_moves = (None if outcome is None else Outcome(outcome) for outcome in fifty_moves)
        return Answer(value_of(value), rank_of(rank), to_capture, progress, scored, own, tuple(of_moves))

    def line(self, position: Position | str) -> tuple[Move, ...]:
        """Perfect play to the end or, in a draw, to the first repeated position or for 100 plies."""
        return tuple(map(Move, self._native.line(self._game._own(position)._native)))

    def diagram(self, position: Position | str) -> Svg:
        """The board, with the value of each move."""
        return Svg(self._native.svg(self._game._own(position)._native))

    def check_perfect_play(self, position: Position | str = "start") -> None:
        """Raises MissingTable unless the tables let "perfect" finish every win that can arise from there."""
        self._native.check_perfect_play(self._game._own(position)._native)

    def choose_move(
        self, where: Match | Position | str, level: Level = "perfect", *, seed: int | None = None
    ) -> Move:
        """The computer's move. A match tells it what would be a repetition. Only "perfect" reads tables."""
        match = where if isinstance(where, Match) else Match(self._game._own(where))
        self._game._own(match.start)
        seed = random.getrandbits(64) if seed is None else _checks.seed_of(seed)
        return Move(self._native.choose_move(match._native, _checks.text("level", level), seed))

    def analyze(self, record: Record | str, *, partial: bool = False) -> Analysis:
        """Judges each move. With `partial`, those whose tables are missing are left unjudged."""
        if isinstance(record, str):
            record = self._game.parse_record(record)
        self._game._own(_checks.instance("the record", record, Record).start)
        moves, decisive, verdict, pgn = self._native.analyze(record._to_fields(), bool(partial))
        judged = []
        for played, (offered, value, best, offered_rank, rank, mistake, inaccuracy, comment) in zip(
            record.moves, moves
        ):
            values = _value_or_none(offered), _value_or_none(value), Move(best) if best else None
            judged.append(
                JudgedMove(
                    played, *values, rank_of(offered_rank), rank_of(rank), mistake, inaccuracy, comment
                )
            )
        return Analysis(tuple(judged), decisive, " ".join((verdict, *record.doubts)), pgn)

    def puzzles(
        self,
        count: int = 10,
        *,
        kind: PuzzleKind = "win",
        seed: int = 1,
        min_plies: int | None = None,
        max_plies: int | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> list[Puzzle]:
        """Positions from seeded games, shortest first. There are fewer if the games bring no more."""
        found = self._native.puzzles(
            _checks.whole("count", count),
            _checks.seed_of(seed),
            _checks.choice("kind", kind, get_args(PuzzleKind)),
            _checks.whole_or_none("min_plies", min_plies),
            _checks.whole_or_none("max_plies", max_plies),
            _checks.thread_count(threads),
            progress,
        )
        return [
            Puzzle(Position(self._game, at), kind, plies, tuple(map(Move, line)), is_long)
            for at, plies, line, is_long in found
        ]

    def probe_many(
        self, sides: ArrayLike, clocks: ArrayLike | None = None, *, threads: int | None = None
    ) -> Values:
        """The outcomes and the plies of many positions. The more there are, the less each costs."""
        rows = self._game._rows(sides, clocks)
        return values_in(self._native.probe_many(rows, _checks.thread_count(threads)))

    def optimal_moves(
        self,
        sides: ArrayLike,
        clocks: ArrayLike | None = None,
        *,
        keep: Keep = "plies",
        threads: int | None = None,
    ) -> MoveLists:
        """The moves that keep the outcome and the plies, or with keep="outcome" the outcome alone.

        The plies need the depths. On a pack for play, a winner gets the moves that advance the win instead.
        """
        lists = self._native.optimal_moves(
            self._game._rows(sides, clocks), _keep(keep), _checks.thread_count(threads)
        )
        return lists_in(lists, self._game.move_count)

    def optimal_masks(
        self,
        sides: ArrayLike,
        clocks: ArrayLike | None = None,
        *,
        keep: Keep = "plies",
        threads: int | None = None,
    ) -> NDArray[np.bool_]:
        return self.optimal_moves(sides, clocks, keep=keep, threads=threads).masks(threads=threads)

    def sample_play(
        self,
        size: int,
        *,
        seed: int = 1,
        random_moves: float = _native.random_moves,
        game_plies: int = _native.game_plies,
        test_share: float = _native.test_share,
        keep: Keep = "plies",
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> PlaySample:
        """The rows of `morris export --from-play`. There are fewer than `size` if new ones run out."""
        sides, values, clocks, keys, is_test, optimal = self._native.sample_play(
            _checks.whole("size", size, 0, 2**32 - 1),
            _checks.seed_of(seed),
            float(random_moves),
            _checks.whole("game_plies", game_plies),
            float(test_share),
            _keep(keep),
            _checks.thread_count(threads),
            progress,
        )
        return PlaySample(
            sides_in(sides),
            *values_in(values),
            np.frombuffer(clocks, np.int32),
            np.frombuffer(keys, np.uint64),
            np.frombuffer(is_test, np.bool_),
            lists_in(optimal, self._game.move_count),
        )

    def sample(
        self,
        size: int,
        *,
        seed: int = 1,
        subspace: SubspaceLike | None = None,
        up_to: int | None = None,
        threads: int | None = None,
    ) -> Sample:
        """The rows of `morris export --sample`: every symmetry class that is solved is equally likely."""
        count = _checks.whole("size", size, 1, 2**32 - 1)
        sides, values = self._native.sample(
            count, _checks.seed_of(seed), *_scope(subspace, up_to), _checks.thread_count(threads)
        )
        return Sample(sides_in(sides), *values_in(values))

    def stats(self, *, subspace: SubspaceLike | None = None, up_to: int | None = None) -> list[Summary]:
        """The counts of one subspace, or of each that is solved."""
        rows = self._native.stats(*_scope(subspace, up_to))
        return [Summary(Subspace(*row[0]), *row[1:]) for row in rows]

    def solve(
        self,
        *,
        depths: Depths = "all",
        ranks: bool = False,
        up_to: int | None = None,
        positions: Iterable[Position | str] = (),
        hands: bool = False,
        packed: bool = False,
        repair: bool = False,
        rebuild: Iterable[SubspaceLike] = (),
        memory: int | None = None,
        dry_run: bool = False,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Cost:
        """Makes the tables that are lacking, as `morris solve` does. After Ctrl-C, the same call goes on."""
        wanted = [positions] if isinstance(positions, str | Position) else positions
        options: dict[str, object] = dict(
            depths=_depths(depths),
            ranks=bool(ranks),
            up_to=_checks.whole_or_none("up_to", up_to),
            positions=[self._game._own(position)._native for position in wanted],
            hands=bool(hands),
            packed=bool(packed),
            repair=bool(repair),
            rebuild=[_subspace_text(subspace) for subspace in rebuild],
            memory=_checks.whole_or_none("memory", memory, 2**63),
            dry_run=bool(dry_run),
        )
        cost = Cost(*self._native.solve(options, _checks.thread_count(threads), progress))
        if progress is not None and not dry_run:
            progress(1.0, "done")
        return cost

    def pack(
        self,
        folder: str | os.PathLike[str],
        *,
        depths: Depths | None = None,
        up_to: int | None = None,
        ranks: bool | None = None,
        for_play: bool = False,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Database:
        """Writes a smaller copy that gives the same answers, as `morris pack` does, and opens it.

        By default it keeps the source's ranks, except `for_play` and with depths="none".
        """
        target = Database(self._game, folder, cache_bytes=self._cache_bytes)
        kept = None if depths is None else _depths(depths), _checks.whole_or_none("up_to", up_to)
        ranked = None if ranks is None else bool(ranks)
        self._native.pack(
            target._native, *kept, ranked, bool(for_play), _checks.thread_count(threads), progress
        )
        return target

    def verify(
        self,
        *,
        full: bool = False,
        up_to: int | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Verification:
        """Checks every file and a sample of the entries or, if `full`, proves each from the rules."""
        pieces = _checks.whole_or_none("up_to", up_to)
        verdict, value, entries, found = self._native.verify(
            bool(full), pieces, _checks.thread_count(threads), progress
        )
        problems = (
            Problem(get_args(ProblemKind)[kind], Path(os.fsdecode(file)), text) for kind, file, text in found
        )
        return Verification(get_args(Verdict)[verdict], _value_or_none(value), entries, tuple(problems))

    def __repr__(self) -> str:
        return f"Database({self._game!r}, {str(self._directory)!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._game, self._directory, self._cache_bytes)


def _value_or_none(code: int | None) -> Value | None:
    return None if code is None else value_of(code)


def _keep(keep: Keep) -> int:
    return _checks.choice("keep", keep, get_args(Keep))


def _depths(depths: Depths) -> int:
    return _checks.choice("depths", depths, get_args(Depths))


def _subspace_text(subspace: SubspaceLike) -> str:
    return _checks.text("a subspace", subspace if isinstance(subspace, str) else str(Subspace(*subspace)))


def _scope(subspace: SubspaceLike | None, up_to: int | None) -> tuple[str | None, int | None]:
    return None if subspace is None else _subspace_text(subspace), _checks.whole_or_none("up_to", up_to)


# A pool sends the database with each task. So that a worker's cache outlasts a task, it opens only one.
@functools.lru_cache(maxsize=4)
def _shared(game: Game, _definition: str, folder: Path, cache_bytes: int) -> Database:
    return Database(game, folder, cache_bytes=cache_bytes)


def _unpickle(game: Game, folder: Path, cache_bytes: int) -> Database:
    # A definition may equal a built-in game, and yet has its own tables.
    database = _shared(game, game._definition, folder, cache_bytes)
    database._native.refresh()
    return database
