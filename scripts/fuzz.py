"""Feeds mutated files, messages and terminal input to the game, for longer than the tests do.

python -m scripts.fuzz [TARGET...] [--seconds N] [--first SEED] [--cases N]

It prints each kind of failure once, with its seed. `--first SEED --cases 1` repeats that case.
"""

import argparse
import signal
import sys
import time
import traceback
from typing import NoReturn

from scripts.fuzzing.targets import TARGETS, run_case

_SECONDS_A_CASE = 10  # of CPU time


def _too_slow(*_: object) -> NoReturn:
    raise TimeoutError(f"the case took more than {_SECONDS_A_CASE} s")


def fuzz(target: str, seeds: range, seconds: float) -> int:
    """Returns how many cases failed."""
    end = time.process_time() + seconds
    cases = accepted = failed = 0
    places = set()
    for seed in seeds:
        if time.process_time() > end:
            break
        cases += 1
        signal.setitimer(signal.ITIMER_PROF, _SECONDS_A_CASE)
        try:
            accepted += run_case(target, seed)
        except Exception as error:
            failed += 1
            frame = traceback.extract_tb(error.__traceback__)[-1]
            if (place := (type(error), frame.filename, frame.lineno)) not in places or type(error) is TimeoutError:
                places.add(place)
                print(f"\n{target}, seed {seed}:\n{traceback.format_exc(limit=-6)[-2000:]}", flush=True)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{target}: {cases:,} cases, {accepted:,} accepted, {failed:,} failed", flush=True)
    return failed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=f"any of {', '.join(TARGETS)}; by default, all")
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time for each target")
    parser.add_argument("--first", type=int, default=0, help="the first case's seed")
    parser.add_argument("--cases", type=int, default=10**9, help="the most for each target")
    options = parser.parse_args()
    if unknown := [target for target in options.targets if target not in TARGETS]:
        parser.error(f"there is no target {unknown[0]}")
    signal.signal(signal.SIGPROF, _too_slow)
    seeds = range(options.first, options.first + options.cases)
    sys.exit(sum(fuzz(target, seeds, options.seconds) for target in options.targets or TARGETS) > 0)


if __name__ == "__main__":
    main()
