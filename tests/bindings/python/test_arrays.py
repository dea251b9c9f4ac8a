import csv
import json
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import morris


def test_arrays_agree_with_single_positions(five, sample):
    game, some = five.game, sample[::25]
    outcomes, plies = five.probe_many(some.sides)
    legal, optimal = game.legal_masks(some.sides), five.optimal_masks(some.sides, keep="outcome")
    chosen = legal.argmax(axis=1)
    after, images = game.play_many(some.sides, chosen), game.images(some.sides)
    for row, sides in enumerate(some.sides):
        position = game.from_sides(sides)
        answer = five.query(position)
        assert answer.value == (outcomes[row], None if plies[row] == -1 else plies[row])
        assert set(map(game.move_at, np.flatnonzero(legal[row]))) == set(position.moves)
        keeping = {scored.move for scored in answer.moves if scored.value.outcome == outcomes[row]}
        assert set(map(game.move_at, np.flatnonzero(optimal[row]))) == keeping
        assert set(some.optimal[row]) == {
            game.move_index(s.move) for s in answer.moves if s.value == answer.value
        }
        assert tuple(after[row]) == position.play(game.move_at(chosen[row])).sides
        assert list(map(tuple, images[row])) == [image.sides for image in position.images]
    assert np.array_equal(game.canonical_keys(images[:, 5]), some.keys)
    assert np.array_equal(game.legal_masks(images[:, 5])[:, game.move_images[5]], legal)


def test_any_layout_and_type_of_integer_will_do(five, sample):
    sides = sample.sides[:50]
    unaligned = np.frombuffer(b"\0" + sides.tobytes(), np.uint32, offset=1).reshape(-1, 4)
    for given in [
        sides.astype(np.int64),
        sides.astype(">u4"),
        np.asfortranarray(sides),
        sides.tolist(),
        unaligned,
    ]:
        assert np.array_equal(five.probe_many(given).plies, sample.plies[:50])
    assert five.probe_many(sides[:0]).outcomes.shape == (0,)
    assert five.optimal_masks([]).shape == (0, five.game.move_count)
    assert len(five.sample_play(0)) == 0


START = [0, 0, 5, 5]


@pytest.mark.parametrize(
    "sides, error, cause",
    [
        (np.zeros((2, 3), np.uint32), morris.RowError, r"row 0: .* shape \(4,\), not \(3,\)"),
        (np.array(START, np.uint32), morris.RowError, "row 0: .* shape"),
        ([START, START, [0, 0, 5]], morris.RowError, "row 2: .* shape"),
        (np.array([START], float), TypeError, "row 0: .* whole numbers"),
        (np.ones((1, 4), bool), TypeError, "row 0: .* whole numbers"),
        ([START, [0, 0, 5, "5"]], TypeError, "row 1: .* whole numbers"),
        ("start", TypeError, "must be an array"),
        (np.array([START, [0, -1, 5, 5]]), morris.RowError, "row 1: sides cannot hold -1"),
        ([START, [2**70, 0, 5, 5]], morris.RowError, "row 1: sides cannot hold"),
        (np.array([START, [1, 1, 4, 4]], np.uint32), morris.RowError, "row 1: .* twice"),
        (np.array([START, [1 << 16, 0, 4, 5]], np.uint32), morris.RowError, "row 1: .* off the board"),
        (np.array([START, [0, 0, 2**32 - 1, 5]], np.uint32), morris.RowError, "row 1: .* hand"),
    ],
)
def test_a_bad_array_names_its_row(five, sides, error, cause):
    for function in [
        five.probe_many,
        five.optimal_masks,
        five.game.legal_masks,
        five.game.canonical_keys,
        five.game.images,
    ]:
        with pytest.raises(error, match=cause):
            function(sides)


def test_a_bad_move_names_its_row(five):
    for moves in [[0, 1], [0, five.game.move_count], [0]]:
        with pytest.raises(morris.RowError, match="row 1: "):
            five.game.play_many([START, START], moves)


def test_each_row_needs_a_clock_if_any_has(five):
    for clocks in [[], [0], [0, 0, 0]]:
        with pytest.raises(morris.RowError, match=f"row {min(len(clocks), 2)}: .*clocks"):
            five.probe_many([START, START], clocks)


def test_clocks_count_under_a_move_limit(tmp_path):
    game = morris.Game("three-mens-morris", move_limit=3)
    database = morris.Database(game, tmp_path)
    database.solve()
    sample = database.sample_play(200, random_moves=0.5)
    assert sample.clocks.max() == 2 and (sample.plies == -1).all()
    assert np.array_equal(database.probe_many(sample.sides, sample.clocks).outcomes, sample.outcomes)
    assert not np.array_equal(database.probe_many(sample.sides, 0).outcomes, sample.outcomes)
    moves = sample.optimal.moves[sample.optimal.starts[:-1]]
    assert np.array_equal(
        database.probe_many(*game.play_many(sample.sides, moves, sample.clocks)).outcomes, -sample.outcomes
    )
    with pytest.raises(morris.InputError, match="needs the clocks"):
        game.play_many(sample.sides, moves)

    positions = [game.from_sides(row, clock=int(clock)) for row, clock in zip(sample.sides, sample.clocks)]
    sides, clocks = game.to_sides(positions), game.to_clocks(positions)
    assert list(database.probe_many(sides, clocks).outcomes) == [database.probe(p).outcome for p in positions]
    for function in [database.probe_many, database.optimal_masks, game.legal_masks]:
        with pytest.raises(morris.InputError, match="to_clocks"):
            function(sides)


def test_positions_in_place_of_an_array_are_told_of_to_sides(five):
    for given in [[five.game.start], ["start"], five.game.start]:
        with pytest.raises(TypeError, match=r"game\.to_sides"):
            five.probe_many(given)


def test_random_optimal_moves_finish_every_win_on_a_pack_for_play(tmp_path):
    game = morris.Game("five-mens-morris")
    source = morris.Database(game, tmp_path / "source")
    source.solve(up_to=4)
    for_play = source.pack(tmp_path / "play", for_play=True)
    drawn = source.sample(20000, up_to=4)
    sides = drawn.sides[np.argsort(-drawn.plies * drawn.outcomes, kind="stable")[:100]]
    random = np.random.default_rng(1)
    for ply in range(100):
        optimal = for_play.optimal_moves(sides)
        over = optimal.counts == 0
        assert ply % 2 == 1 or not over.any()
        sides, optimal = sides[~over], optimal[~over]
        sides = game.play_many(sides, optimal.moves[optimal.starts[:-1] + random.integers(optimal.counts)])
    assert len(sides) == 0
    with pytest.warns(RuntimeWarning, match="without their plies"):
        for_play.sample(100, up_to=4)
    with pytest.warns(RuntimeWarning, match="subspaces that are solved"):
        source.sample(100)


def test_threads_share_a_database(five, sample):
    with ThreadPoolExecutor(4) as pool:
        for lists in pool.map(five.optimal_moves, [sample.sides] * 8):
            assert np.array_equal(lists.moves, sample.optimal.moves)


def test_the_split_shares_no_class_even_between_samples(five, sample):
    other = five.sample_play(5000, seed=4)
    assert len(set(sample.keys)) == len(sample) == len(sample.train) + len(sample.test)
    assert 400 < len(sample.test) < 600
    assert set(sample.test.keys) & set(other.keys)
    assert not set(sample.test.keys) & set(five.game.canonical_keys(other.train.sides))


def test_export_writes_the_same_sample(five, sample, program):
    arguments = "export --from-play --sample 300 --seed 3 --random-moves 0.3".split()
    objects = [json.loads(line) for line in program(*arguments, "--format", "jsonl").splitlines()]
    rows = list(csv.DictReader(program(*arguments).splitlines()))
    assert len(objects) == len(rows) == 300
    for number, (fields, row) in enumerate(zip(objects, rows)):
        plies = fields["plies"]
        assert row == {
            **fields,
            "plies": "" if plies is None else str(plies),
            "optimal": " ".join(fields["optimal"]),
        }
        assert five.game.position(row["position"]).sides == tuple(sample.sides[number])
        assert row["value"] == str(morris.Outcome(sample.outcomes[number]))
        assert int(row["key"], 16) == sample.keys[number].item()
        assert fields["optimal"] == list(map(five.game.move_at, sample.optimal[number]))
        assert row["split"] == ("test" if sample.is_test[number] else "train")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("--from-play", "needs --sample"),
        ("--sample 5 --test-share 0.5", "need --from-play"),
        ("--from-play --sample 5 --random-moves 10", "from 0 to 1"),
        ("--from-play --sample 5 --random-moves nan", "from 0 to 1"),
        ("--from-play --sample 5 --value win", "takes no"),
    ],
)
def test_export_refuses_what_it_cannot_do(program, arguments, cause):
    assert cause in program("export", *arguments.split(), status=2)
