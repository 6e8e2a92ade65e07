"""Using the editor through Textual's pilot, as a person would: by what is on the screen."""

from pathlib import Path

from textual import events

from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.ui.editor.app import EditorApp

CAVE = Path("cave.toml")


def editor_app(text=None, path=CAVE):
    if text is not None:
        path.write_text(text)
    return EditorApp(OpenFile(path), realtime=False)


async def screen_lines(pilot):
    await pilot.pause()
    return [strip.text for strip in pilot.app.screen._compositor.render_strips()]


async def screen_text(pilot):
    return "\n".join(await screen_lines(pilot))


async def find_text(pilot, text):
    lines = await screen_lines(pilot)
    places = [(line.index(text), row) for row, line in enumerate(lines) if text in line]
    assert places, f"{text!r} is not on the screen:\n" + "\n".join(lines)
    return places[-1]


async def click_text(pilot, text):
    await pilot.click(offset=await find_text(pilot, text))


def cell_of(pilot, point):
    level_view = pilot.app.editor.level_view
    return level_view.region.offset + level_view.camera.view.to_cell(point)


async def drag(pilot, start, end, *, drop=True):
    await pilot.mouse_down(offset=start)
    x, y = end
    pilot.app.post_message(events.MouseMove(None, x, y, 0, 0, 1, False, False, False, x, y))
    await pilot.pause()
    if drop:
        await pilot.mouse_up(offset=end)


async def choose(pilot, label):
    """Press the label's first letter until its line is highlighted, and then Enter."""
    await pilot.pause()
    menu = pilot.app.screen.menu
    for _ in range(menu.option_count + 1):
        if menu.highlighted_option.prompt.plain.lstrip(" +").split()[0] == label:
            await pilot.press("enter")
            return
        await pilot.press(label[0])
    raise AssertionError(f"there is no {label!r} to choose:\n{await screen_text(pilot)}")
