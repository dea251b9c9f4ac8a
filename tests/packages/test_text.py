"""Files, pipes and encodings."""

import pytest
from conftest import IS_FOR_WINDOWS

HOLES = ("--game", "nine-holes")
RECORD = '[White "{}"]\r\n\r\n1. a1 b2 2. a2 c3 3. a3\r\n'


@pytest.mark.parametrize(
    "name, saved_as, options",
    [
        ("Zoë 王", "utf-8", ()),
        ("Zoë 王", "utf-8-sig", ()),
        ("Zoë", "latin-1", ()),
        ("Zoë 王", "utf-16", ("--encoding", "utf-16")),
        ("Žofia", "cp1252", ("--encoding", "windows-1252")),
        ("王明", "gbk", ("--encoding", "gbk")),
    ],
)
def test_a_record_is_read_in_its_encoding(morris, name, saved_as, options):
    morris.run("solve", *HOLES)
    (morris.folder / "棋谱.pgn").write_bytes(RECORD.format(name).encode(saved_as))
    said = morris.run("analyze", *HOLES, *options, "棋谱.pgn")
    assert name in said and "\r" not in said


def test_text_in_another_encoding_is_refused(morris):
    said = morris.run("analyze", *HOLES, given=RECORD.format("Žofia").encode("cp1252"), status=2)
    assert "--encoding windows-1252" in said
    given = RECORD.format("Zoë").encode("latin-1")
    assert "not in 'utf-8'" in morris.run("analyze", *HOLES, "--encoding", "utf-8", given=given, status=2)


def test_a_definition_may_be_piped_in(morris):
    assert "is a" in morris.run("solve", "--game", "/dev/stdin", given=b'{"base": "achi", "pieces": 3}\r\n')


def test_a_closed_pipe_ends_the_program_quietly(morris):
    morris.run("solve", "--up-to", "3")
    export = morris.start("export", "--subspace", "3-3-0-0")
    assert export.stdout.readline()
    export.stdout.close()
    assert export.wait() == 0
    assert b"cannot" not in export.stderr.read()


@pytest.mark.skipif(not IS_FOR_WINDOWS, reason="elsewhere the shell expands them")
def test_wildcards_name_files(morris):
    morris.run("solve", *HOLES)
    for name in ["b.pgn", "A.PGN", "c.txt"]:
        (morris.folder / name).write_text(RECORD.format(f"Player {name[0]}"))
    said = morris.run("analyze", *HOLES, "*.pgn")
    assert said.index("Player A") < said.index("Player b") and "Player c" not in said
    assert "*.none" in morris.run("analyze", *HOLES, "*.none", status=2)
