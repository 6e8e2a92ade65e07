"""A game process that the fork server has just started, and the app that handles the gateway's requests in it."""

import asyncio
import os
import resource
import socket
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe

from tui_shmup.game.results import RunResult
from tui_shmup.host.live.live_socket import TO_GAME, LiveSocket
from tui_shmup.host.process import messages
from tui_shmup.host.process.environment import adopt_environment
from tui_shmup.host.process.store_pipes import connect_to_stores
from tui_shmup.host.worker.priority import CROWD_NICENESS, USUAL_NICENESS, ProcessPriority
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.store.outbox import Outbox
from tui_shmup.store.protocols import ScoreEntry, StoreError
from tui_shmup.store.records import Records
from tui_shmup.store.service import StoreAccess
from tui_shmup.store.settings import SettingsFile, StoredSettings
from tui_shmup.terminal.connection import connection_of
from tui_shmup.terminal.key_names import key_problem
from tui_shmup.ui.base.clock import Clock
from tui_shmup.ui.launch import launch
from tui_shmup.ui.live.app import ArcadeApp
from tui_shmup.ui.play.screen import PlayScreen

_STDERR = 2
_CRASHED = 1  # the exit status
_ACTIVITY_SECONDS = 0.5


class HostedApp(ArcadeApp):
    def __init__(
        self,
        launch_config: messages.LaunchConfig,
        gateway: Pipe,
        live: socket.socket,
        stores: StoreAccess,
        catalogue: Catalogue,
    ) -> None:
        self._launch_config = launch_config
        self._stores = stores
        self._live_socket = LiveSocket(TO_GAME)
        self._live_end = live
        super().__init__(self._live_socket, launch_config.profile, launch_config.folder)
        self.catalogue = catalogue
        self.records = _HostedRecords(self, stores)
        self._gateway = gateway
        self._priority = ProcessPriority()
        self._sending = threading.Lock()
        self._reported_late_ticks = Clock.late_ticks

    def open_settings(self) -> SettingsFile:
        """Fetch a key's settings. A guest's, and those that cannot be fetched, are a file on this host."""
        if not self._launch_config.profile.guest:
            with suppress(StoreError):
                text = self._stores.settings()
                folder = self._launch_config.folder
                return StoredSettings(folder, key_problem, text, lambda text: self.records.save_settings(text))
        return super().open_settings()

    async def on_load(self) -> None:
        await self._live_socket.open(self._live_end)

    def on_mount(self) -> None:  # type: ignore[override]
        self.set_interval(_ACTIVITY_SECONDS, self._report_activity)
        match self._launch_config.destination:
            case messages.Destination("coop", room):
                self.enter_room(room)
            case messages.Destination("watch", name):
                self.only_watch(name)

    def on_ready(self) -> None:
        self._priority.lower_to(USUAL_NICENESS)
        asyncio.get_running_loop().add_reader(self._gateway.fileno(), self._handle_request)
        if notice := self._launch_config.notice:
            self.notify(notice, markup=False)

    def report(self, subject: str, problem: str, effect: str = "") -> None:
        """Report a problem to the player, and log for the host the details that the player must not see."""
        super().report(subject, problem, effect)
        self.send_to_gateway(messages.LogLine(problem or effect))

    def send_to_gateway(self, message: object) -> None:
        with self._sending, suppress(OSError):  # the gateway is gone, as `_handle_request` is about to find
            self._gateway.send(message)

    def _report_activity(self) -> None:
        if self.take_use():
            self.send_to_gateway(messages.Active())
        if late_ticks := Clock.late_ticks - self._reported_late_ticks:
            self._reported_late_ticks += late_ticks
            self.send_to_gateway(messages.LateTicks(late_ticks))

    def _handle_request(self) -> None:
        try:
            request = self._gateway.recv()
        except (EOFError, OSError):
            asyncio.get_running_loop().remove_reader(self._gateway.fileno())
            request = messages.Disconnect(keep_run=False)
        match request:
            case messages.Disconnect(keep_run):
                connection_of(self).detach()
                if keep_run and self._is_in_a_run():
                    self.pause_play()
                    self.send_to_gateway(messages.Suspended())
                else:
                    self.exit()
            case messages.Resume(environment):
                adopt_environment(environment)
                self.change_settings(self.settings)  # the new terminal may have other colours
                connection_of(self).attach()
            case messages.SavedRunsChanged():
                self._title_screen.call_later(self._title_screen.look_for_saved_runs)
            case messages.Crowded():
                self._priority.lower_to(CROWD_NICENESS)
            case messages.Quit():
                self.exit()

    def _is_in_a_run(self) -> bool:
        """Return whether there is a run to keep paused. A shared one goes on, and is rejoined by a new game."""
        on_show = any(isinstance(screen, PlayScreen) for screen in self.screen_stack)
        session = self.session
        return on_show and isinstance(session, RunSession) and session.policy.may_pause and not session.is_over


class _HostedRecords(Records):
    """Logs each result for the host."""

    def __init__(self, app: HostedApp, access: StoreAccess) -> None:
        super().__init__(app.data_dir, app.profile, app.report, access=access)
        self._send_to_gateway = app.send_to_gateway

    def _find_entry(self, result: RunResult) -> ScoreEntry | None:
        entry = super()._find_entry(result)
        score = (result.ranked or result.whole).score
        board = result.board
        status = f"place {entry.place}, id {entry.id}" if entry else "no place"
        self._send_to_gateway(messages.LogLine(f"result: {score} in {board.title if board else 'practice'}, {status}"))
        return entry


def run_hosted_game(terminal: int, pipe: int, live: int, store_pipes: Sequence[int], catalogue: Catalogue) -> None:
    """Run one player's game on the pty `terminal`, exchanging messages with the gateway on `pipe`."""
    gateway = Pipe(pipe)
    try:
        gateway.send(messages.Started(os.getpid()))
        launch_config: messages.LaunchConfig = gateway.recv()
    except (EOFError, OSError):  # the gateway has given up on this game
        return
    _set_controlling_terminal(terminal)
    with suppress(ValueError, OSError):  # the host's own limit is lower, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (launch_config.memory_bytes, launch_config.memory_bytes))
    adopt_environment(launch_config.environment)
    quick, slow = store_pipes
    stores = connect_to_stores(quick, slow, Outbox(launch_config.outbox))
    app = HostedApp(launch_config, gateway, socket.socket(fileno=live), stores, catalogue)
    if launch(app) != _CRASHED:
        app.send_to_gateway(messages.Finished(crashed=False, not_stored=app.farewell))
        return
    with suppress(OSError):  # a guest's folder is about to go
        (launch_config.folder / launch_config.crash_report.name).replace(launch_config.crash_report)
        app.send_to_gateway(messages.LogLine(f"the details of an internal error are in {launch_config.crash_report}"))
    app.send_to_gateway(messages.Finished(crashed=True, not_stored=app.farewell))


def _set_controlling_terminal(terminal: int) -> None:
    """Make the pty this process's terminal. Standard error stays the host's log, so no player sees it."""
    log = os.dup(_STDERR)
    os.login_tty(terminal)
    os.dup2(log, _STDERR)
    os.close(log)
