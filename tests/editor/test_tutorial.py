"""Follows docs/tutorial.md to the letter: its commands, its keys, and what it says will be shown."""

import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from scripts.pictures.steps import steps_of
from tests.editor.piloting import CAVE, choose, editor_app, screen_text
from tui_shmup import Game, Input, load_level
from tui_shmup.cli import main

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial.md").read_text(encoding="utf-8")


@pytest.mark.slow
async def test_the_tutorial_works_when_followed_to_the_letter():
    first, *others = (shlex.split(line)[1:] for line in TUTORIAL.splitlines() if line.startswith("tui-shmup "))
    assert first == ["edit", str(CAVE)]
    app = editor_app()
    async with app.run_test(size=(80, 24)) as pilot:
        for step in steps_of(TUTORIAL):
            if step.action == "press":
                await pilot.press(step.text)
            elif step.action == "type":
                await pilot.press(*step.text)
            elif step.action == "choose":
                await choose(pilot, step.text)
            elif step.action == "see":
                assert step.text in await screen_text(pilot)
        assert app.return_code == 0
    for arguments in others:
        assert CliRunner().invoke(main, arguments).exit_code == 0

    level = load_level(CAVE)
    guard = level.actors[2].blueprint.spec
    assert (guard.collider.layer, guard.health.max, guard.mover.velocity) == ("Guard", 5, (0, 0))
    assert [arrival.tick for arrival in level.arrivals] == [120, 150, 180, 210]
    game = Game(level)
    for pilot_input, ticks in [(Input(dx=1), 27), (Input(fire=True), 100), (Input(dy=1), 100)]:
        for _ in range(ticks):
            game.step(pilot_input)
    assert (game.kills, game.outcome) == (1, "won")
