import pytest

pytest.importorskip("termios")

from benchmarks.screen.terminal_pty import PtyTerminal, Wire
from tests.terminal.test_real_pty import GAME
from tests.terminal.test_terminals_on_a_pty import KITTY, OCTANT

STAGE = [*GAME, "play", "stage2", "--seed", "1", "--difficulty", "easy"]


def test_a_slow_link_drops_from_octants_to_half_blocks(tmp_path):
    with PtyTerminal(STAGE, tmp_path, replies=KITTY, wire=Wire(30_000, 0.05)) as terminal:
        terminal.until(lambda: OCTANT.search(terminal.text()))
        terminal.until(lambda: "SLOW LINK" in terminal.text() and not OCTANT.search(terminal.text()))
        assert "▀" in terminal.text()


def test_a_large_window_is_filled_and_shows_bombs_and_the_core_at_the_ship(tmp_path):
    with PtyTerminal([*GAME, "play", "stage1", "--seed", "1"], tmp_path, size=(200, 50)) as terminal:
        terminal.until(lambda: b"HOW TO PLAY" in terminal.output and b"inspect" in terminal.output)
        before = len(terminal.output)
        terminal.type(b"f")
        terminal.until(lambda: b"48;2;0;0;0" in terminal.output[before:])  # the gap around the core
        terminal.type(b"x")
        terminal.until(lambda: b"bomb, " in terminal.output)
        terminal.type(b"p")
        terminal.until(lambda: b"PAUSED" in terminal.output)
        lines = terminal.text().splitlines()
    assert lines[1].startswith(" LOG")
    assert max(len(line.rstrip()) for line in lines) >= 199
    assert any("♥" in line[44:157] for line in lines)


def test_the_selected_row_is_black_on_cyan_and_not_bold_in_sixteen_colours(tmp_path):
    with PtyTerminal(GAME, tmp_path, env={"TERM": "linux", "COLORTERM": ""}) as terminal:
        terminal.until_shown("Campaign")
        terminal.type(b"\x1b[A" * 2)  # to the ship, whose name is bold

        def selected():
            rows = terminal.emulator().screen.buffer.values()
            return [cell for row in rows for x, cell in row.items() if x > 55 and cell.bg == "brightcyan"]

        terminal.until(lambda: "kestrel" in "".join(cell.data for cell in selected()))
        assert {(cell.fg, cell.bold) for cell in selected() if cell.data.strip()} == {("black", False)}
