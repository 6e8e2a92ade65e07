"""The editor's one screen: it lays out the modes, runs their commands and draws the result.

Keys come from the app, and the mouse as messages from the panels. Each becomes an action that goes through `attempt`,
which shows any EditError and asks for a frame. Panels never change the level: they are shown its state again after
every frame. Frames are throttled, so a flood of mouse reports costs one redraw, and the panels are throttled further.
"""

import math
import textwrap
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from textual import getters
from textual.app import ComposeResult
from textual.containers import Container, Horizontal
from textual.geometry import Region
from textual.screen import Screen
from textual.timer import Timer
from textual.widget import Widget
from textual.widgets import Static

from tui_shmup.content.units import SCREEN_HEIGHT, to_ticks
from tui_shmup.editor import tools
from tui_shmup.editor.document.changes import EditError
from tui_shmup.editor.document.open_file import OpenFile
from tui_shmup.editor.edits.items import SCREEN_CORNERS, actor_items
from tui_shmup.editor.selection import Selection, Subject
from tui_shmup.editor.wave_preview import WavePreview
from tui_shmup.game.authoring.level_preview import game_from_place, game_from_start
from tui_shmup.geometry.trig import Point
from tui_shmup.render.editor_overlay import EditorOverlay
from tui_shmup.render.level_picture import LevelPicture
from tui_shmup.render.output.compose import cells_of
from tui_shmup.terminal.connection import connection_of
from tui_shmup.ui.base.app import BaseApp
from tui_shmup.ui.editor.buttons import ButtonRow
from tui_shmup.ui.editor.camera import EditorCamera
from tui_shmup.ui.editor.context import EditorCommand
from tui_shmup.ui.editor.dialogs.basic import OptionDialog
from tui_shmup.ui.editor.dialogs.form import Form
from tui_shmup.ui.editor.dialogs.help import EditorHelp
from tui_shmup.ui.editor.dialogs.saving import SaveDialogs
from tui_shmup.ui.editor.layer_commands import LayerCommands
from tui_shmup.ui.editor.level_commands import LevelCommands
from tui_shmup.ui.editor.level_mouse import LevelMouse
from tui_shmup.ui.editor.panels.bars import Toolbar, fault_of, hint_for, set_text, status_line
from tui_shmup.ui.editor.panels.layer_matrix import LayerMatrix, LayerTable
from tui_shmup.ui.editor.panels.level_view import LevelView
from tui_shmup.ui.editor.panels.side_panel import SidePanel
from tui_shmup.ui.editor.panels.wave_timeline import WaveTimeline
from tui_shmup.ui.editor.throttle import Throttle
from tui_shmup.ui.editor.try_out import TryOut
from tui_shmup.ui.widgets.banner import Banner
from tui_shmup.ui.widgets.buttons import Callback
from tui_shmup.ui.widgets.lines import blank_controls
from tui_shmup.ui.widgets.palette import DANGER

SUBJECTS: tuple[Subject, ...] = ("outlines", "actors", "waves")
MODES = (*SUBJECTS, "layers")
_FRAME = 1 / 60  # seconds
_PANEL_PERIOD = 0.08  # panels go through Textual, which costs too much to do every frame
_NUDGES_END = 0.5  # after the last of a run
_WATCH_PERIOD = 0.5  # seconds between looks at the files
_PREVIEW_BUDGET = 0.04
_ABOVE_SCREEN = (0.0, SCREEN_HEIGHT / 2 + 1)  # where waves usually come from


def _camera_on_screen_and(point: Point) -> EditorCamera:
    return EditorCamera(np.concatenate([SCREEN_CORNERS, [point]]))


class EditorScreen(Screen[None]):
    AUTO_FOCUS = None
    app = getters.app(BaseApp)

    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        self.file = file
        self.selection = Selection(file.document)
        pilots = (item.pose.at for item in actor_items(file.document) if "pilot" in item.table)
        self.selection.cursor = next(pilots, self.selection.cursor)
        self.mode = "outlines"
        self.save_dialogs = SaveDialogs(self, lambda: self.app.exit())
        self.level_view = LevelView(_camera_on_screen_and(self.selection.cursor))
        self.timeline = WaveTimeline()
        self.matrix = LayerMatrix()
        self.side = SidePanel()
        self.mode_bar = Toolbar("flat")
        self.status_bar = Static(id="status")
        self.button_bar = Toolbar("raised")
        self._level_commands = LevelCommands(self, self.level_view, self.timeline)
        self._layer_commands = LayerCommands(self)
        self._mouse = LevelMouse(self, self.level_view)
        self.banner = Banner()
        self._workspace = Horizontal(Container(self.level_view), Container(self.side, id="side"), id="workspace")
        self._picture = LevelPicture()
        self._preview = WavePreview(file.document.level)
        # Waves are placed on the screen and all else in the world, so each has a view and a cursor of its own.
        self._other_view = _camera_on_screen_and(_ABOVE_SCREEN), _ABOVE_SCREEN
        self._message = self._error_text = ""
        self._frames = Throttle(self, _FRAME, self._draw_frame)
        self._panels = Throttle(self, _PANEL_PERIOD, self._draw_panels)
        self._nudges_end: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self.mode_bar, self._workspace, self.matrix, self.timeline, self.status_bar, self.button_bar)
        yield self.banner

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self._request_frame())
        self.show_mode("outlines")
        self.save_dialogs.offer_lost_edits()
        self.set_interval(_WATCH_PERIOD, self._watch_files)

    def on_screen_resume(self) -> None:
        self.level_view.undo_form_pan()
        self._request_frame()

    def on_button_row_command_pressed(self, event: ButtonRow.CommandPressed) -> None:
        self.attempt(event.command.run)

    def on_option_dialog_picked(self, event: OptionDialog.Picked) -> None:
        self.attempt(event.option.pick)

    def on_side_panel_item_picked(self, event: SidePanel.ItemPicked) -> None:
        self.attempt(partial(self._level_commands.select_listed, event.index))

    def on_layer_table_clicked(self, event: LayerTable.Clicked) -> None:
        self.attempt(partial(self._layer_commands.click, event.row, event.column))

    def on_level_view_pressed(self, event: LevelView.Pressed) -> None:
        self.attempt(partial(self._mouse.press, event.cell, is_left_button=event.is_left_button))

    def on_level_view_dragged(self, event: LevelView.Dragged) -> None:
        self.attempt(partial(self._mouse.drag, event.cell))

    def on_level_view_hovered(self, event: LevelView.Hovered) -> None:
        if self.selection.sketch is not None:
            self.attempt(partial(self._mouse.move_cursor, event.cell))

    def on_level_view_zoomed(self, event: LevelView.Zoomed) -> None:
        self.attempt(partial(self._mouse.zoom, event.steps, event.cell))

    def on_level_view_released(self) -> None:
        self.attempt(self.selection.release)

    def on_wave_timeline_wave_picked(self, event: WaveTimeline.WavePicked) -> None:
        self.attempt(partial(self.selection.select_item, event.wave))

    def on_wave_timeline_wave_dragged(self, event: WaveTimeline.WaveDragged) -> None:
        self.attempt(partial(self.selection.retime, event.seconds))

    def on_wave_timeline_scrubbed(self, event: WaveTimeline.Scrubbed) -> None:
        self.attempt(partial(self.selection.seek, event.seconds))

    def on_wave_timeline_stepped(self, event: WaveTimeline.Stepped) -> None:
        self.attempt(partial(self.selection.scrub, event.seconds))

    def on_wave_timeline_drag_ended(self) -> None:
        self.attempt(self.selection.release)

    @property
    def input_route(self) -> list[Widget]:
        """The widgets through which the mouse's messages pass, in order."""
        return [self.level_view, self.timeline, self]

    def press(self, key: str) -> bool:
        """Run the key's command. Returns whether it has one."""
        command = next((command for command in self._commands() if key in command.keys), None)
        if command:
            self.app.capture_mouse(None)  # a key ends a drag
            self._mouse.cancel_drag()
            self.attempt(command.run)
        return command is not None

    def attempt(self, action: Callback) -> None:
        self._message = self._error_text = ""
        try:
            action()
        except EditError as error:
            self._error_text = str(error)
        if self._nudges_end:
            self._nudges_end.stop()
        if self.file.document.pending and self.app.realtime and not self.app.mouse_captured:
            self._nudges_end = self.set_timer(_NUDGES_END, partial(self.attempt, self.selection.release))
        if self._message or self._error_text:  # an answer does not wait its turn
            self._panels.run_now()
        self._request_frame()

    def say(self, message: str) -> None:
        self._message = message

    def open(self, screen: Screen[Any]) -> None:
        self.selection.release()
        self.timeline.stop()
        self.app.push_screen(screen)

    def show_mode(self, mode: str) -> None:
        selection = self.selection
        tools.finish(selection)
        self.timeline.stop()
        self.mode = mode
        for subject in SUBJECTS:
            if subject == mode != selection.subject:
                selected = selection.selected
                cursor = selection.cursor
                if "waves" in (subject, selection.subject):
                    leaving = self.level_view.camera, cursor
                    self.level_view.camera, cursor = self._other_view
                    self._other_view = leaving
                selection.subject = subject
                selection.select(selected.key if selected else None)
                selection.cursor = cursor
        self._workspace.display = mode != "layers"
        self.matrix.display = mode == "layers"
        self.timeline.display = mode == "waves"

    def _commands(self) -> list[EditorCommand]:
        return [*self._mode_commands(), *self._history(), *self._tabs(), *self._general()]

    def _mode_commands(self) -> list[EditorCommand]:
        return self._layer_commands.commands if self.mode == "layers" else self._level_commands.commands

    def _tabs(self) -> list[EditorCommand]:
        modes = enumerate(MODES, 1)
        tabs = [
            EditorCommand((str(n),), partial(self.show_mode, mode), "Change mode", mode.title()) for n, mode in modes
        ]
        return [*tabs, EditorCommand(("5",), self._edit_level, "Goal, camera, prefabs", "Level")]

    def _history(self) -> list[EditorCommand]:
        return [
            EditorCommand(("u", "ctrl+z"), partial(self._step_history, tools.undo, "Undid"), "Undo (also ^z)", "Undo"),
            EditorCommand(("r", "ctrl+y"), partial(self._step_history, tools.redo, "Redid"), "Redo (also ^y)", "Redo"),
        ]

    def _general(self) -> list[EditorCommand]:
        here = "Play from this time" if self.mode == "waves" else "Play from the cursor"
        return [
            EditorCommand(("t", "f5"), partial(self._try, from_start=self.mode == "layers"), here, "Try"),
            EditorCommand(("T",), partial(self._try, from_start=True), "Play from the start"),
            EditorCommand(("ctrl+s",), self.save_dialogs.save, "Save", "Save"),
            EditorCommand(("?", "f1"), lambda: self.open(EditorHelp(self.mode, self._commands())), "", "Help"),
            EditorCommand(("q",), self.save_dialogs.quit, "Quit", "Quit"),
        ]

    def _step_history(self, step: Callable[[Selection], str], done: str) -> None:
        self.say(f"{done}: {step(self.selection)}")
        self.file.write_recovery_copy(tools.sketch_edit(self.selection))

    def _edit_level(self) -> None:
        tools.finish(self.selection)
        self.open(Form(self, (), "Level"))

    def _try(self, *, from_start: bool) -> None:
        tools.finish(self.selection)
        self._take_outside_edits()
        level = self.file.document.playable()
        if from_start:
            start = game_from_start(level)
        elif self.mode == "waves":
            start = self._current_preview().preview.take_over(to_ticks(self.selection.time))
        else:
            start = game_from_place(level, tools.free_spot(self.selection))
        self.open(TryOut(start.copy))

    def _watch_files(self) -> None:
        is_busy = self.app.screen is not self or self.file.document.pending or self.selection.sketch is not None
        if not (is_busy or self.app.mouse_captured) and self.file.has_changed_on_disk():
            self.attempt(partial(self._take_outside_edits, self._message))

    def _take_outside_edits(self, otherwise: str = "") -> None:
        """Follow the files on disk. `otherwise` is the message to keep if they bring nothing new, as after a save."""
        selected = self.selection.selected
        if self.file.take_outside_edits():
            self.selection.select(selected.key if selected else None)
            self.say("Loaded the changes on disk")
        else:
            self.say(otherwise)

    def _current_preview(self) -> WavePreview:
        if self._preview.preview.level is not self.file.document.level:
            self._preview = WavePreview(self.file.document.level)
        return self._preview

    def _request_frame(self) -> None:
        if self.app.realtime:
            self._frames.request()
        else:
            self._draw_frame()

    def _draw_frame(self) -> None:
        connection = connection_of(self.app)
        if not (connection.has_room() or connection.stalled()):
            self._frames.request()
            return
        if self.mode != "layers" and self.level_view.size.area:
            self._draw_level()
        if self.app.realtime:
            self._panels.request()
        else:
            self._draw_panels()

    def _draw_level(self) -> None:
        camera = self.level_view.camera
        look = self.app.look
        camera.resize(self.level_view.size)
        view = camera.view.with_cell(look.cell)
        if self.mode == "waves":
            preview = self._current_preview()
            game = preview.game_at(self.selection.time, _PREVIEW_BUDGET if self.app.realtime else math.inf)
            canvas = self._picture.of_screen(game, view, look)
            if preview.progress < 1:
                self._request_frame()
        else:
            canvas = self._picture.of_world(self.selection, view, look)
        EditorOverlay(canvas, self.selection, look).draw()
        self.level_view.show(cells_of(canvas, look))

    def _draw_panels(self) -> None:
        width = self.size.width
        general = [command for command in self._general() if command.button]
        self.mode_bar.show_modes(self._tabs(), MODES.index(self.mode), general)
        self.button_bar.show_commands(self._mode_commands(), self._history())
        status = status_line(self.file, fault_of(self.selection), self._message, self._hint(), width)
        set_text(self.status_bar, status)
        if self.mode == "layers":
            self.matrix.show(self.file.document, self._layer_commands.cursor)
        else:
            self.side.show(self.selection, self._level_commands.view_buttons)
        if self.mode == "waves":
            self.timeline.show_waves(self.selection)
        lines = textwrap.wrap(blank_controls(self._error_text), max(min(width - 8, 70), 10), max_lines=8)
        self.banner.announce([[(line, DANGER)] for line in lines], Region(0, 0, width, self.size.height * 2))

    def _hint(self) -> str:
        if self.mode == "layers":
            return "Two colliders meet only if their layers are ticked"
        if self.mode == "waves" and self._preview.progress < 1:
            return f"Playing up to {self.selection.time:g} s: {self._preview.progress:.0%}"
        return hint_for(self.selection)
