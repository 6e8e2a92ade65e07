"""Textual still has the private names that the game uses, and only one module uses them."""

import re
from pathlib import Path

from textual.app import App

import tui_shmup
from tui_shmup.terminal import textual_private


def test_textuals_parser_still_names_keys_and_locates_the_mouse():
    assert [event.key for event in textual_private.new_input_parser().feed("\x1b[1;2A")] == ["shift+up"]
    move = textual_private.new_input_parser().parse_mouse_code("\x1b[<35;10;5M")
    assert (move.x, move.y) == (9, 4)


def test_textual_still_lists_its_key_names():
    assert {"left_shift", "f35", "escape"} <= set(textual_private.functional_key_names())
    assert textual_private.is_modifier_key(textual_private.functional_key_name(57441, "u"))
    assert [textual_private.key_name_of(character) for character in "a/?"] == ["a", "slash", "question_mark"]


async def test_the_running_driver_can_still_be_reached():
    app = App()
    assert textual_private.running_driver(app) is None
    async with app.run_test():
        assert textual_private.running_driver(app).is_headless


def test_the_error_that_ended_an_app_can_still_be_reached():
    error = RuntimeError("a planted fault")

    class FailingApp(App):
        def on_mount(self):
            raise error

    app = FailingApp()
    assert textual_private.fatal_error(app) is None
    app.run(headless=True)
    assert textual_private.fatal_error(app) is error


def test_no_other_module_imports_a_private_textual_module_or_reads_an_apps_private_attribute():
    private = re.compile(r"\btextual[\w.]*(?:\.| import )_\w|\b_?app\._[a-z]")
    sources = Path(tui_shmup.__file__).parent.rglob("*.py")
    assert [path.name for path in sources if private.search(path.read_text("utf-8"))] == ["textual_private.py"]
