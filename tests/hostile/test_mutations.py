"""The first cases of each of the fuzzer's targets. `python -m scripts.fuzz` runs more."""

import pytest

from scripts.fuzzing.targets import TARGETS, run_case

CASES = {"level": 50, "shapes": 300, "level_text": 200, "pattern": 60, "tune": 200, "pack": 30, "settings": 500}
CASES |= {"tiled_map": 12, "picture": 40, "replay": 300, "saved_run": 100, "live_feed": 12}
CASES |= {"keys": 5000, "replies": 200}


@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.slow
def test_mutated_input_gives_a_result_or_a_clear_error(target):
    accepted = []
    for seed in range(CASES[target]):
        try:
            accepted.append(run_case(target, seed))
        except Exception as error:
            error.add_note(f"To repeat it: python -m scripts.fuzz {target} --first {seed} --cases 1")
            raise
    assert 0.05 < sum(accepted) / len(accepted) < 0.97, "the mutations should reach both outcomes"
