"""What a person sees and types at a terminal, which Wine turns into a console."""

import os
import re
import select
import signal

import pytest
from conftest import COMMAND, IS_FOR_WINDOWS, wait_until

termios = pytest.importorskip("termios", reason="Python cannot drive a console of Windows")


class Terminal:
    def __init__(self, morris, *arguments):
        self.shown = b""
        self.process, self.keyboard = os.forkpty()
        if self.process == 0:
            # A script's background job ignores Ctrl-C, and would hand that down.
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.chdir(morris.folder)
            os.execvpe(COMMAND[0], [*COMMAND, *arguments], {**morris.environment, "TERM": "xterm"})

    def text(self):
        """All that has been shown. Wine moves the cursor where another terminal would get spaces."""
        try:
            while select.select([self.keyboard], [], [], 0)[0] and (more := os.read(self.keyboard, 65536)):
                self.shown += more
        except OSError:
            pass
        text = re.sub(
            r"\x1b\[(\d*)C", lambda move: " " * int(move[1] or 1), self.shown.decode(errors="replace")
        )
        return re.sub(r"\x1b\[[?\d;]*\w", "", text)

    def expect(self, pattern):
        return wait_until(lambda: re.search(pattern, self.text()), self.text)

    def type(self, keys):
        # Wine's console takes Enter for Enter only once the program is reading, and the terminal is raw.
        if IS_FOR_WINDOWS and keys.endswith("\r"):
            wait_until(lambda: not termios.tcgetattr(self.keyboard)[3] & termios.ICANON)
        os.write(self.keyboard, keys.encode())

    def wait(self):
        def ended():
            self.text()
            process, status = os.waitpid(self.process, os.WNOHANG)
            return [status] if process != 0 else None

        status = wait_until(ended)[0]
        os.close(self.keyboard)
        return status


@pytest.fixture
def browser(morris):
    """A file that gets the address of each page that is opened."""
    folder = morris.folder / "bin"
    folder.mkdir()
    for name in ["xdg-open", "open"]:
        (folder / name).write_text(f'#!/bin/sh\necho "$1" >>"{folder}/pages"\n')
        (folder / name).chmod(0o755)
    morris.environment["PATH"] = f"{folder}{os.pathsep}{os.environ['PATH']}"
    (folder / "pages").touch()
    return folder / "pages"


def test_a_game_shows_its_board_and_survives_ctrl_c(morris):
    terminal = Terminal(morris, "play", "--game", "nine-holes", "--level", "easy", "--seed", "1")
    terminal.expect(r"a +b +c[^>]*>")
    terminal.type("王\r")
    terminal.expect("'王'")
    terminal.type("b2\r")
    terminal.expect(r"(?s)-B-.*>")
    terminal.type("\x03")
    terminal.expect(r"1\.\.\. b2 2\.")
    assert terminal.wait() == 0


def test_a_solve_shows_its_progress_and_goes_on_after_ctrl_c(morris):
    terminal = Terminal(morris, "solve", "--up-to", "5", "--threads", "1", "--db", "表格")
    terminal.expect(r"(?s)表 ?格.*\[[#.]{20}\] +\d+%")
    terminal.type("\x03")
    assert terminal.wait() != 0
    morris.run("solve", "--up-to", "5", "--db", "表格")
    assert morris.has_reference_hashes("--up-to", "5", "--db", "表格")


@pytest.mark.parametrize("answer", ["yes", "n"])
def test_start_builds_the_tables_only_if_told_to_and_opens_the_page(morris, browser, answer):
    terminal = Terminal(morris, "start", "--game", "achi", "--port", "0")
    terminal.expect(r"(?s)memory.*disk.*time.*Build them now")
    assert not list(morris.folder.glob("db/*/*.wins"))
    terminal.type(answer + "\r")
    page = terminal.expect(r"http://127\.0\.0\.1:\d+/")[0]
    assert wait_until(browser.read_text).strip() == page
    assert bool(list(morris.folder.glob("db/*/*.wins"))) == (answer == "yes")
    terminal.type("\x03")
    terminal.wait()


@pytest.mark.skipif(not IS_FOR_WINDOWS, reason="only Windows gives a program a window of its own")
def test_a_double_click_starts_and_keeps_an_error_on_the_screen(morris):
    (morris.folder / "db").write_text("in the way")
    terminal = Terminal(morris)
    terminal.expect(r"(?s)is a file.*Press Enter")
    terminal.type("\r")
    assert terminal.wait() != 0
