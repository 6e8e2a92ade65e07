import json

import numpy as np
import pyte
import pytest
from click.testing import CliRunner
from PIL import Image

from tui_shmup import Game, load_level
from tui_shmup.cli import main
from tui_shmup.export.clip import Clip
from tui_shmup.export.frames import frames_of
from tui_shmup.game.game import Replay


@pytest.fixture(scope="module")
def recorded():
    game = Game(load_level("lesson"))
    for _ in range(90):
        game.step()
    return game.replay()


@pytest.fixture
def export(recorded, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    recorded.save("run.replay")
    return lambda options: CliRunner().invoke(main, f"export run.replay {options}")


def test_a_gif_lasts_as_long_as_its_clip_and_shows_what_a_png_does(export):
    assert export("-o a.gif --from 0.5 --to 1").exit_code == export("-o a.png --from 0.95").exit_code == 0
    with Image.open("a.gif") as gif, Image.open("a.png") as png:
        assert (gif.n_frames, gif.info["duration"], gif.info["loop"]) == (10, 50, 0)
        first = np.array(gif.convert("RGB"))
        gif.seek(9)
        assert np.array_equal(gif.convert("RGB"), png)
        assert not np.array_equal(first, png)


def test_a_cast_draws_the_last_frame_in_a_terminal(export, recorded, tmp_path):
    assert export("-o a.cast --from 1 --to 99").exit_code == 0
    header, *events = map(json.loads, (tmp_path / "a.cast").read_text("utf-8").splitlines())
    screen = pyte.Screen(header["width"], header["height"])
    pyte.Stream(screen).feed("".join(output for _, _, output in events))
    [last] = frames_of(Clip(recorded, 90, 90), 1)
    assert [row[:54] for row in screen.display] == ["".join(map(chr, row)) for row in last.field.glyph]
    assert (header["version"], events[0][0], events[-1][0]) == (2, 0, 0.5)
    assert "SCORE" in "".join(screen.display)


def test_a_clip_runs_on_through_stages(recorded):
    frames = frames_of(Clip(Replay(recorded.stages * 2), 80, 110), 10)
    assert [frame.tick for frame in frames] == [0, 10, 20, 30]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o a.mp4", "ends in .gif, .png, .cast or .wav"),
        ("-o no/a.gif", "there is no folder"),
        ("-o a.gif --from 9", "past its end, at 1.50 seconds"),
        ("-o a.gif --from 1 --to 0.5", "must not come before"),
        ("-o a.gif --to nan", "number of seconds"),
    ],
)
def test_a_hopeless_export_names_the_cause_and_writes_nothing(export, tmp_path, options, cause):
    result = export(options)
    assert result.exit_code and cause in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["run.replay"]
