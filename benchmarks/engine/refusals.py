"""How long `tui-shmup check` takes, and how much memory, on a file past each limit and on the worst files within them.

python -m benchmarks.engine.refusals [WORD]

The figures include starting Python. It exits with 1 if a refusal misses its target or says the wrong thing.
"""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.engine.oversize import OVER, UNDER, Case, write

MOST_SECONDS, MOST_MEGABYTES = 2, 300
_BYTES_IN_RSS = 1 if sys.platform == "darwin" else 1024


def _write(name: str, folder: Path) -> Path:
    return write((OVER | UNDER)[name].files(), folder)


def measure(name: str, case: Case) -> tuple[float, float, bool]:
    """Seconds, megabytes, and whether it said what it should."""
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1) as writer:  # a child's peak memory starts from its parent's, so that stays small
            path = writer.submit(_write, name, Path(folder)).result()
        start, command = time.perf_counter(), [sys.executable, "-m", "tui_shmup", "check", path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as check:
            said = check.stdout.read()
            _, status, usage = os.wait4(check.pid, 0)
            check.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - start
    megabytes = usage.ru_maxrss * _BYTES_IN_RSS / 1e6
    is_right = case.message in said and check.returncode == (0 if "ok (" in case.message else 1)
    figures = f"{seconds:6.2f} s {usage.ru_utime + usage.ru_stime:6.2f} s of CPU {megabytes:5.0f} MB"
    print(f"  {name:34}{figures}{'' if is_right else f'  WRONG: {said[-300:]}'}", flush=True)
    return seconds, megabytes, is_right


def main() -> None:
    word, results = "".join(sys.argv[1:2]), []
    for title, cases in (("Past a limit", OVER), ("Within the limits", UNDER)):
        print(title)
        results.append([measure(name, case) for name, case in cases.items() if word in name])
    refusals, others = results
    seconds, megabytes = (max((result[i] for result in refusals), default=0) for i in (0, 1))
    print(f"The slowest refusal took {seconds:.2f} s (target: under {MOST_SECONDS})")
    print(f"The largest took {megabytes:.0f} MB (target: under {MOST_MEGABYTES})")
    all_right = all(is_right for *_, is_right in refusals + others)
    sys.exit(0 if all_right and seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES else 1)


if __name__ == "__main__":
    main()
