"""The whole app, on the small campaign."""

from contextlib import asynccontextmanager

from tests.small_campaign import GIFT_SHOT, WON, small_catalogue
from tui_shmup import ShmupApp
from tui_shmup.store.profile import Profile

MENU = (
    *("Campaign", "Practice", "Endless", "Daily run", "Levels", "Boss rush", "High scores", "Replays", "Settings"),
    *("Ship", "Skill"),
)


def new_small_app(folder, **profile):
    app = ShmupApp(data_dir=folder / "home", seed=1, realtime=False)
    app.catalogue, app.profile = small_catalogue(folder / "built-in"), Profile(**{"name": "tester"} | profile)
    return app


@asynccontextmanager
async def small_app(folder, size=(80, 24), **profile):
    app = new_small_app(folder, **profile)
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield app, pilot


async def choose(pilot, label):
    menu = pilot.app.screen.query_one("Menu")
    menu.highlighted = menu.option_count - len(MENU) + MENU.index(label)  # saved runs come first
    await pilot.press("enter")
    await pilot.pause()


def boards(app):
    return app.records.boards().result()


async def win_stage(pilot):
    pilot.app.advance(WON)
    await pilot.pause()


async def crash(pilot):
    """With 100 points scored."""
    pilot.app.advance(GIFT_SHOT)
    await pilot.press("left")
    pilot.app.advance(80)
    await pilot.pause()
