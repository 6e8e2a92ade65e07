"""Driving the debugger as a player does: by what is on the screen."""

from contextlib import asynccontextmanager

from tui_shmup import ShmupApp
from tui_shmup.ui.options import PlayOptions

RAIN = """<bulletml>
  <action label="top"><repeat><times>999</times><action>
    <fire><direction type="aim">0</direction><speed>4</speed><bullet/></fire>
    <wait>20</wait>
  </action></repeat></action>
</bulletml>"""

# A turret on a tower shoots the player dead in about three seconds.
SIEGE = """
format = 1
name = "Siege"
layers = { names = ["Player", "Enemy", "Fire"], collide = [["Player", "Fire"]] }

[prefabs.drop]
collider = { layer = "Fire", circle = 0.25 }
damage_on_contact = {}
pool = { prewarm = 2, max_size = 50 }

[[actors]]
name = "player"
at = [0, -6]
collider = { layer = "Player", circle = 0.5 }
health = { max = 3, remove_on_death = false }
pilot = {}

[[actors]]
name = "tower"
at = [4, 5]
collider = { layer = "Enemy", box = [3, 2] }
health = { max = 20 }

[[actors]]
name = "turret"
parent = "tower"
at = [0, -1.5]
collider = { layer = "Enemy", circle = 0.5 }
pattern = { file = "rain.xml", bullet = "drop" }
"""
PLAYER, TOWER, TURRET, FIRST_DROP = 1, 2, 3, 4


def write_siege(folder):
    (folder / "rain.xml").write_text(RAIN)
    (folder / "siege.toml").write_text(SIEGE)
    return folder / "siege.toml"


def app_for(level=None, **options):
    app = ShmupApp(level, seed=1, realtime=False)
    app.options = PlayOptions(**options)
    return app


@asynccontextmanager
async def running(level=None, size=(80, 24), **options):
    app = app_for(level, **options)
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield app, pilot


def lines_of(app):
    return [strip.text for strip in app.screen._compositor.render_strips()]


async def shown(pilot):
    """The whole screen. A toast takes several rounds of messages to appear, which one pause may not cover."""
    for _ in range(100):
        await pilot.pause()
        if sum(toast.region.area > 0 for toast in pilot.app.screen.query("Toast")) >= len(pilot.app._notifications):
            break
    return "\n".join(lines_of(pilot.app))


def panel(app):
    """The debugger's text, with lines joined and runs of blanks made one."""
    return " ".join(app.screen.view.debug_panel.text.split())


async def click(pilot, text, *, on_line_with="", skip=0):
    """Click the first place on the screen that shows `text`, or `skip` columns to its right."""
    await pilot.pause()
    row, line = next(
        (row, line) for row, line in enumerate(lines_of(pilot.app)) if text in line and on_line_with in line
    )
    await pilot.click(offset=(line.index(text) + skip, row))


async def click_field(pilot, point):
    screen = pilot.app.screen
    cell = screen.view.renderer.viewport(*screen.view.field.size).to_cell(point)
    await pilot.click(offset=screen.view.field.region.offset + cell)
