"""The bytes that plain `ssh`, with no `-C`, receives from an arcade during the campaign's first stage at 80×24.

Run with `python -m benchmarks.arcade.wire`, on an idle Linux machine.
`benchmarks.screen.stages` estimates the same for every stage.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.arcade.hosting_rig import TITLE, Server, ssh_command
from benchmarks.screen.terminal import Figure, frames_per_second, kilobytes_per_second, run_chosen, watch
from benchmarks.screen.terminal_pty import PtyTerminal, terminal_replies

WARM_UP_SECONDS = 6  # until the first waves are in view
SWEEPS = 8
KEY_SECONDS = 0.05
SWEEP_KEYS = [b"a"] * 15 + [b"d"] * 15


def bytes_read(pid: int) -> int:
    """Return all that a process has read. For `ssh` that is its socket, and the few bytes that were typed."""
    return int(re.search(r"rchar: (\d+)", Path(f"/proc/{pid}/io").read_text())[1])


def measure(server: Server, folder: Path, *, truecolor: bool) -> Iterator[Figure]:
    replies = terminal_replies(truecolor=truecolor)
    with PtyTerminal(ssh_command(server, folder, None), folder, env={"COLORTERM": ""}, replies=replies) as terminal:
        terminal.until(lambda: TITLE.encode() in terminal.output)
        terminal.type(b"\r")
        terminal.wait(WARM_UP_SECONDS)
        before = bytes_read(terminal.process.pid)
        arrivals = []
        for key in SWEEP_KEYS * SWEEPS:
            terminal.type(key)
            arrivals += watch(terminal, KEY_SECONDS)
        received = bytes_read(terminal.process.pid) - before
    seconds = arrivals[-1].written - arrivals[0].written
    colours = "truecolor" if truecolor else "256 colours"
    yield Figure(f"{colours}, frames", frames_per_second(arrivals, seconds), "fps", at_least=58)
    yield Figure(f"{colours}, before compression", kilobytes_per_second(arrivals, seconds), "kB/s")
    yield Figure(f"{colours}, on the wire", received / seconds / 1000, "kB/s", at_most=20)


def wire(folder: Path) -> Iterator[Figure]:
    with Server(folder / "arcade") as server:
        for truecolor in (True, False):
            yield from measure(server, folder, truecolor=truecolor)


if __name__ == "__main__":
    sys.exit(run_chosen(wire))
