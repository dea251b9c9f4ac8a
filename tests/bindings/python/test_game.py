import io
import json

import pytest

import morris

GAME = morris.Game()
GRID = {
    "name": "grid",
    "title": "Größe",
    "points": ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"],
    "lines": [["a1", "b1", "c1"], ["a1", "a2", "a3"], ["c1", "c2", "c3"], ["a3", "b3", "c3"], ["b1", "b2"]],
    "pieces": 5,
    "double-mill": "takes-two",
}


def test_a_position_is_a_value():
    position = GAME.start.play("d6", "f4", "d2")
    assert {position: 1}[morris.Game().start.play("D2", "f4", "d6")] == 1
    assert position != morris.Game("lasker-morris").position(str(position))
    assert eval(repr(position), vars(morris)) == GAME.position(position.fen) == position
    assert (position.turn, ~position.turn) == ("white", morris.Color.BLACK)
    assert (position.pieces("black"), position.hand("black"), position.hand("white")) == ({"d2", "d6"}, 7, 8)
    assert position.sides[0] == 1 << GAME.points.index("f4")
    assert position.subspace == (1, 2, 8, 7)
    assert GAME.from_sides(position.sides, turn="white") == position
    assert {image.key for image in position.images} == {position.key}
    assert len(set(position.images)) == 4
    assert "<svg" in position._repr_svg_()


def test_a_move_is_its_text():
    pending = GAME.start.play("a1", "d1", "a4", "d2", "a7")
    assert pending.captures_pending == 1
    assert set(pending.moves) == {"xd1", "xd2"}
    for text, parts in {
        "d6": (None, "d6", ()),
        "a1-a4xd7": ("a1", "a4", ("d7",)),
        "xd1xd2": (None, None, ("d1", "d2")),
    }.items():
        move = morris.Move(text)
        assert (move.source, move.target, move.takes) == parts


def test_a_match_knows_repetition():
    match = morris.Match(GAME.position("black=a1,b2,c3,g7 white=a7,b6,c5,g1 turn=black"))
    for move in "a1-a4 a7-d7 a4-a1 d7-a7".split() * 2:
        assert match.result is None
        match.play(move)
    assert match.result[:2] == (None, "repetition")
    assert match.undo() and match.result is None and len(match.moves) == 7
    assert GAME.position("black=a1,b2 white=a7,b6,c5 turn=black").result[:2] == ("white", "two_pieces")


@pytest.mark.parametrize(
    "encoding, named",
    [("utf-8", None), ("utf-8-sig", None), ("latin-1", None), ("utf-16", "utf-16"), ("cp850", "cp850")],
)
def test_files_read_alike_in_any_encoding(tmp_path, encoding, named):
    text = json.dumps(GRID, ensure_ascii=False, indent=1)
    (tmp_path / "grid.json").write_text(text, encoding, newline="\r\n")
    game = morris.Game(tmp_path / "grid.json", encoding=named)
    assert (game, game.title) == (morris.Game.from_json(text), "Größe")

    (tmp_path / "game.pgn").write_text('[White "Größe"]\n\n1. d6 f4 2. d2 *\n', encoding, newline="\r\n")
    [record] = GAME.read_records(tmp_path / "game.pgn", encoding=named)
    assert record.tags == {"White": "Größe"}
    assert record.end == GAME.position("start", first="white").play("d6", "f4", "d2")


@pytest.mark.parametrize("encoding", ["utf-16", "windows-1252"])
def test_a_file_in_another_encoding_is_refused_with_its_name(tmp_path, encoding):
    (tmp_path / "file").write_text("1. d6 f4 {“fine”}", encoding)
    for read in (morris.Game, GAME.read_records):
        with pytest.raises(morris.InputError, match=f"try encoding='{encoding}'"):
            read(tmp_path / "file")
        with pytest.raises(morris.InputError, match="no encoding 'runes'"):
            read(tmp_path / "file", encoding="runes")


def test_a_bad_record_need_not_cost_the_next():
    text = '[Event "1"]\n\n1. d6 d6 *\n\n[Event "2"]\n\n1. a1 *\n'
    errors = []
    records = GAME.read_records(io.StringIO(text), on_error=errors.append)
    assert [record.tags["Event"] for record in records] == ["2"]
    assert [(error.line, error.column) for error in errors] == [(3, 7)]
    with pytest.raises(morris.RecordError, match="occupied"):
        list(GAME.read_records(io.BytesIO(text.encode())))


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: morris.Game("chess"), morris.InputError, "nine-holes"),
        (lambda: morris.Game(move_limit=5000), ValueError, "1000"),
        (lambda: GAME.position("black=z9"), morris.InputError, "z9"),
        (lambda: GAME.position("\udcff"), morris.InputError, "udcff"),
        (lambda: GAME.position(7), TypeError, "must be a str"),
        (lambda: GAME.start.play("d6", "d6"), morris.InputError, "cannot play 'd6': d6 is occupied"),
        (lambda: GAME.start.hand("red"), morris.InputError, "one of black, white"),
        (lambda: GAME.move_at(-1), morris.InputError, "from 0 to 14999"),
        (lambda: GAME.move_at(1.5), TypeError, "must be a whole number"),
        (lambda: GAME.to_sides(["start", None]), TypeError, "must be a Position"),
        (lambda: GAME.to_sides(["start", "black=z9"]), morris.RowError, "row 1: .*z9"),
        (lambda: morris.Match("start"), TypeError, "must be a Position"),
        (lambda: morris.Database(GAME).solve(depths="some"), morris.InputError, "none, moving, all"),
        (lambda: morris.Database(GAME).solve(threads=0), morris.InputError, "threads must be from 1"),
        (lambda: morris.Database("nine-holes"), TypeError, "must be a Game"),
        (lambda: morris.Database(GAME, ""), morris.InputError, "folder"),
    ],
)
def test_bad_input_names_its_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
