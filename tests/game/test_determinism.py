"""The same level, seed and inputs give the same bits, whatever the machine does differently."""

import os
import random
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.outlines import random_basin
from tests.scenes import STATIC, ball, make_level
from tui_shmup import Game, Input, load_level, load_replay
from tui_shmup.content.loading.loader import built_in_ids
from tui_shmup.play.modes.campaign import boss_phases

COMMITTED = sorted((Path(__file__).parents[1] / "promises/format1/replays").glob("*.replay"))
VECTOR_FEATURES = " ".join(np.show_config(mode="dicts")["SIMD Extensions"].get("found", []))
MACHINES = {
    "another hash seed": {"PYTHONHASHSEED": "1"},
    "no vector code or FMA": {
        "PYTHONHASHSEED": "2",
        "NPY_DISABLE_CPU_FEATURES": VECTOR_FEATURES,
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-FMA,-AVX2",
    },
}


def tumbling_level():
    rng = random.Random(1)
    shapes = [{"circle": 0.4}, {"box": [1, 0.6]}, {"capsule": [0.5, 1.2]}] * 2
    material = {"kind": "dynamic", "gravity": 15, "bounce": 0.5, "friction": 0.3}
    bodies = [
        {"at": [rng.uniform(-2, 2), i], "angle": 17 * i, "collider": s, "body": material} for i, s in enumerate(shapes)
    ]
    paddle = {"at": [0, -1], "spin": 70, "collider": {"box": [4, 0.3]}, "body": {"kind": "kinematic"}}
    ground = {"collider": {"polygon": random_basin(rng)}, "body": STATIC}
    return make_level(ball(pilot={}, body={"kind": "dynamic"}), *bodies, paddle, ground)


def wandering(game, ticks):
    rng = random.Random(2)
    while game.tick < ticks:
        pilot_input = Input(rng.uniform(-1, 1), rng.uniform(-1, 1), fire=True, focus=rng.random() < 0.3)
        for _ in range(10):
            game.step(pilot_input)
    return game


@pytest.fixture(scope="module")
def fresh_replays(tmp_path_factory):
    """Each built-in level, at its last boss phase if it has one, and a scene of tumbling bodies."""
    folder = tmp_path_factory.mktemp("replays")
    for level in (*map(load_level, built_in_ids()), tumbling_level()):
        start = next((phase.start for phase in reversed(boss_phases(level))), None)
        wandering(Game(level, seed=7, difficulty="insane", start=start), 420).replay().save(folder / level.id)
    return sorted(folder.iterdir())


@pytest.mark.parametrize("machine", MACHINES.values(), ids=MACHINES)
@pytest.mark.slow
def test_replays_verify_on_a_machine_that_computes_differently(fresh_replays, machine):
    command = [sys.executable, "-m", "tui_shmup", "check", *fresh_replays]
    result = subprocess.run(command, env=os.environ | machine, capture_output=True, text=True, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.count("ok (replay)") == len(built_in_ids()) + 1


def test_the_committed_replays_still_verify():
    """They hold their own levels, so only a change in the engine's behaviour or the format can break them."""
    assert len(COMMITTED) >= 3
    for path in COMMITTED:
        replay = load_replay(path)
        assert replay.play().checksum() == replay.stages[-1].record.ending[0]
