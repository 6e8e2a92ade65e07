"""Whatever a level calls things, it reaches the screen and the terminal's streams as plain text."""

import pytest
from click.testing import CliRunner

from tests.editor.piloting import editor_app, screen_text
from tests.scenes import ball, layers, level_text
from tui_shmup import ShmupApp
from tui_shmup.cli import main

# An escape sequence in both its forms, a direction override, and markup that would raise if it were obeyed.
NASTY = "[/x]\x1b[2J\x9b\u202e"
PATTERN = '<bulletml><action label="top"><fire><bullet/></fire><wait>20</wait><wait>1/0</wait></action></bulletml>'


@pytest.fixture
def level(tmp_path, monkeypatch):
    monkeypatch.setenv("TUI_SHMUP_HOME", str(tmp_path / "home"))
    bullet, boss, attack = (f"{NASTY}{number}" for number in range(3))
    pattern = "[b]\x1b[2J\u202e.xml"
    prefabs = {
        bullet: {"collider": {"circle": 0.5, "layer": NASTY}, "damage_on_contact": {}, "pool": {}},
        attack: {"pattern": {"file": pattern, "bullet": bullet}},
        boss: {
            "health": {},
            "boss": {"title": NASTY, "warning": 0.5, "entrance": 0, "phases": [{"name": NASTY, "attack": attack}]},
        },
    }
    text = level_text(
        ball(name=NASTY, layer=NASTY, pilot={}, health={}),
        name=NASTY,
        description=NASTY,
        layers=layers((NASTY, NASTY)),
        prefabs=prefabs,
        waves=[{"prefab": boss, "name": NASTY, "time": 0.5, "at": [0, 2]}],
        hints=[{"text": NASTY, "time": 0.2}],
        areas=[{"name": NASTY, "hint": NASTY}],
        goal={"defeat": boss, "reach": NASTY},
    )
    (tmp_path / pattern).write_text(PATTERN)
    (tmp_path / "[b]\x1b[2J.toml").write_text(text)
    return tmp_path / "[b]\x1b[2J.toml"


def is_plain(text):
    return text.replace("\n", "").isprintable()


async def test_in_play_and_in_the_debugger(level):
    app, screens = ShmupApp(level, realtime=False), []
    async with app.run_test(size=(120, 36), notifications=True) as pilot:
        await pilot.pause()
        for ticks in (5, 15, 15, 20, 200):
            app.advance(ticks)
            screens.append(await screen_text(pilot))
        assert app.game.outcome == "lost"
        for key in ("e", *"123456789"):
            await pilot.press(key)
            screens.append(await screen_text(pilot))
    assert [screen for screen in screens if not is_plain(screen)] == []
    assert len({screen for screen in screens if "[/x]" in screen}) > 8


async def test_in_the_editor(level):
    screens = []
    async with editor_app(path=level).run_test(size=(120, 36), notifications=True) as pilot:
        for key in ("2", "tab", "e", "escape", "a", "escape", "3", "tab", "e", "escape", "4"):
            await pilot.press(key)
            screens.append(await screen_text(pilot))
    assert [screen for screen in screens if not is_plain(screen)] == []
    assert len({screen for screen in screens if "[/x]" in screen}) > 4


def test_from_the_commands(level):
    record = level.with_suffix(".replay")
    said = ""
    for command in (
        ["check", level],
        ["sim", level, "--debug", "--record", record],
        ["sim", level, "--ship", "none"],
        ["replay", record, "--verify"],
        ["pattern", "--trace", *level.parent.glob("*.xml")],
    ):
        # Without `color`, click would hide escape sequences from the test.
        said += CliRunner().invoke(main, list(map(str, command)), color=True, catch_exceptions=False).output
    assert is_plain(said)
    assert r"[/x]\x1b[2J\x9b\u202e" in said
