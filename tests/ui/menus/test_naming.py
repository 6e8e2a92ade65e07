"""Setting the name on the boards after a run."""

from msgspec.structs import replace

from tests.ui.debugger.debugging import shown
from tests.ui.small_app import boards, choose, crash, small_app, win_stage
from tui_shmup.play.sessions.session import AFTERMATH_TICKS
from tui_shmup.ui.play.screen import PlayScreen


def names(app):
    return [entry.name for entries in boards(app).values() for entry in entries]


async def earn_a_place(pilot):
    await crash(pilot)
    pilot.app.advance(AFTERMATH_TICKS)


async def test_a_name_is_text_goes_on_that_entry_and_is_kept_for_later_runs(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await choose(pilot, "Endless")
        await earn_a_place(pilot)
        await pilot.press("r")
        await earn_a_place(pilot)
        await pilot.press("n", *"[/]rq", "enter")
        assert "n name: [/]rq" in await shown(pilot)
        assert (names(app), app.session.is_over) == (["tester", "[/]rq"], True)
    async with small_app(tmp_path) as (app, pilot):
        await choose(pilot, "Endless")
        await earn_a_place(pilot)
        await pilot.press("n", "x", "escape")
        assert names(app) == ["tester", "[/]rq", "[/]rq"]
        await pilot.press("enter")
        assert app.game.tick == 0


async def test_the_ending_takes_a_name(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        for _ in app.catalogue.stages:
            await pilot.press("enter")
            await win_stage(pilot)
        await pilot.press("enter", "n", "Z", "enter")
        assert ("enter title  n name: Z" in await shown(pilot), names(app)) == (True, ["Z"])


async def test_a_key_that_retries_is_not_taken_for_the_name(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        app.change_settings(replace(app.settings, keys={"retry": ("n",)}))
        await choose(pilot, "Endless")
        await earn_a_place(pilot)
        await pilot.press("n")
        assert (isinstance(app.screen, PlayScreen), app.game.tick) == (True, 0)


async def test_a_kiosk_neither_asks_for_a_name_nor_uses_the_one_in_the_settings(tmp_path):
    async with small_app(tmp_path, kiosk=True) as (app, pilot):
        app.change_settings(replace(app.settings, name="other"))
        await choose(pilot, "Endless")
        await earn_a_place(pilot)
        await pilot.press("n")
        assert ("name" in await shown(pilot), names(app)) == (False, ["tester"])
