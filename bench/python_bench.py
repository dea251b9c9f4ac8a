"""Times the Python package on positions from play. Run it with build/python on PYTHONPATH."""

import argparse
import resource
import statistics
import time
import timeit
from typing import Callable, TypeVar

import numpy as np

import morris

Result = TypeVar("Result")


def timed(name: str, rows: int, work: Callable[[], Result]) -> Result:
    start = time.perf_counter()
    result = work()
    seconds = time.perf_counter() - start
    print(f"{name}: {rows:,} rows in {seconds:.2f} s, {rows / seconds:,.0f} a second", flush=True)
    return result


def self_play(database: morris.Database, games: int, plies: int) -> None:
    """Perfect play keeps the draw, so no game ends."""
    game = database.game
    random = np.random.default_rng(1)
    sides = game.to_sides([game.start] * games)
    for _ in range(plies):
        lists = database.optimal_moves(sides)
        sides = game.play_many(sides, lists.moves[lists.starts[:-1] + random.integers(lists.counts)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", help="a database of Nine Men's Morris")
    parser.add_argument("--positions", type=int, default=10_000_000)
    arguments = parser.parse_args()
    game, size = morris.Game(), arguments.positions

    sample = timed("sample_play", size, lambda: morris.Database(game, arguments.db).sample_play(size))
    print(f"  peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e9:.2f} GB")
    print(f"  {np.mean(sample.outcomes == 0):.1%} draws, {np.mean(sample.sides[:, 2] > 0):.1%} placing")

    sides = sample.sides
    for rows in (size, size, size, size // 100):
        # A new one each time, so that no block is decoded already.
        database = morris.Database(game, arguments.db)
        outcomes, plies = timed("probe_many", rows, lambda: database.probe_many(sides[:rows]))
        assert np.array_equal(outcomes, sample.outcomes[:rows]) and np.array_equal(plies, sample.plies[:rows])
    database = morris.Database(game, arguments.db, cache_bytes=8 * 10**9)
    for name in ("probe_many, filling 8 GB", "probe_many again", "probe_many again", "probe_many again"):
        timed(name, size, lambda: database.probe_many(sides))
    database = morris.Database(game, arguments.db)
    timed("legal_moves", size, lambda: game.legal_moves(sides))
    timed("canonical_keys", size, lambda: game.canonical_keys(sides))
    timed("perfect self-play", 10_000 * 50, lambda: self_play(database, 10_000, 50))

    positions = [game.from_sides(row) for row in sides[:: max(1, size // 1000)]]
    rounds = timeit.repeat(lambda: [database.probe(position) for position in positions], number=1, repeat=101)
    print(f"probe, block cached: {statistics.median(rounds) / len(positions) * 1e6:.2f} µs")


if __name__ == "__main__":
    main()
