"""Follows docs/lesson.md to the letter."""

from pathlib import Path

import pytest

from scripts.pictures.steps import steps_of
from tests.ui.debugger.debugging import click, running, shown

TOUR = (Path(__file__).parents[3] / "docs/lesson.md").read_text(encoding="utf-8")
LONGEST_WAIT = 600  # ticks


@pytest.mark.slow
async def test_the_tour_shows_what_it_says():
    steps = list(steps_of(TOUR))
    assert sum(step.action == "see" for step in steps) > 15
    async with running("lesson", debug=True) as (app, pilot):
        app.advance(30)
        for step in steps:
            if step.action == "press":
                await pilot.press(step.text)
            elif step.action == "type":
                await pilot.press(*step.text)
            elif step.action == "click":
                await click(pilot, step.text, on_line_with=step.beside)
            elif step.action == "see":
                app.advance(LONGEST_WAIT)  # a paused game stays paused
                assert step.text in await shown(pilot)
        assert app.settings.autofire
