"""A game process that the fork server has just started, and the app that handles the gateway's requests in it."""

import asyncio
import os
import resource
import sys
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe
from pathlib import Path

from msgspec.structs import replace

from tui_shmup.game.results import RunResult
from tui_shmup.host import messages
from tui_shmup.host.environment import adopt_environment
from tui_shmup.host.roster import Roster
from tui_shmup.play.catalogue import Catalogue
from tui_shmup.play.run_session import RunSession
from tui_shmup.store.database import StoreError
from tui_shmup.store.records import Records
from tui_shmup.store.scores import ScoreEntry
from tui_shmup.terminal.connection import connection_of
from tui_shmup.ui.app import ShmupApp
from tui_shmup.ui.launch import launch
from tui_shmup.ui.play.screen import PlayScreen

_STDERR = 2
_CRASHED = 1  # the exit status
_NICENESS = 4


class HostedApp(ShmupApp):
    def __init__(self, launch_config: messages.LaunchConfig, gateway: Pipe, catalogue: Catalogue) -> None:
        super().__init__(data_dir=launch_config.folder)
        self.profile = launch_config.profile
        self.catalogue = catalogue
        self.records = _HostedRecords(self, Roster(launch_config.roster) if launch_config.roster else None)
        self._notice = launch_config.notice
        self._gateway = gateway

    def on_ready(self) -> None:
        _lower_priority()
        asyncio.get_running_loop().add_reader(self._gateway.fileno(), self._handle_request)
        if self._notice:
            self.notify(self._notice, markup=False)

    def report(self, subject: str, problem: str) -> None:
        """Report a problem to the player, and log for the host the details that the player must not see."""
        super().report(subject, problem)
        self.send_to_gateway(messages.LogLine(problem))

    def send_to_gateway(self, message: object) -> None:
        with suppress(OSError):  # the gateway is gone, as `_obey` is about to find
            self._gateway.send(message)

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
            case messages.Quit():
                self.exit()

    def _is_in_a_run(self) -> bool:
        on_show = any(isinstance(screen, PlayScreen) for screen in self.screen_stack)
        return on_show and isinstance(self.session, RunSession) and not self.session.is_over


class _HostedRecords(Records):
    def __init__(self, app: HostedApp, roster: Roster | None) -> None:
        """A guest is on no roster."""
        super().__init__(app.data_dir, app.profile, app.report)
        self._send_to_gateway, self._roster = app.send_to_gateway, roster

    def _enter_score(self, result: RunResult) -> ScoreEntry | None:
        if self._roster is not None:
            with suppress(StoreError):  # the gateway reports it
                # The host may have removed the name since this game began.
                self._profile = replace(self._profile, name=self._roster.name_of(self._profile.player) or "")
        entry = super()._enter_score(result)
        score = (result.ranked or result.whole).score
        board = result.board
        status = f"place {entry.place}, id {entry.id}" if entry else "no place"
        self._send_to_gateway(messages.LogLine(f"result: {score} in {board.title if board else 'practice'}, {status}"))
        return entry


def run_hosted_game(terminal: int, pipe: int, catalogue: Catalogue) -> None:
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
    app = HostedApp(launch_config, gateway, catalogue)
    if launch(app) != _CRASHED:
        app.send_to_gateway(messages.Finished(crashed=False))
        return
    with suppress(OSError):  # a guest's folder is about to go
        (launch_config.folder / launch_config.crash_report.name).replace(launch_config.crash_report)
        app.send_to_gateway(messages.LogLine(f"the details of an internal error are in {launch_config.crash_report}"))
    app.send_to_gateway(messages.Finished(crashed=True))


def _lower_priority() -> None:
    """Yield the CPU, on a busy machine, to the gateway and to games that have yet to draw."""
    os.nice(_NICENESS)
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # a waking game lets another finish its frame
            Path("/proc/self/autogroup").write_text(str(_NICENESS))  # each session may be weighed as a whole


def _set_controlling_terminal(terminal: int) -> None:
    """Make the pty this process's terminal. Standard error stays the host's log, so no player sees it."""
    log = os.dup(_STDERR)
    os.login_tty(terminal)
    os.dup2(log, _STDERR)
    os.close(log)
