"""A game that the fork server has just started, and the app that takes the gateway's orders."""

import asyncio
import os
import resource
import sys
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection as Pipe
from pathlib import Path

from msgspec.structs import replace

from tui_shmup.game.modes import Board
from tui_shmup.host import messages
from tui_shmup.host.environment import adopt_environment
from tui_shmup.host.roster import Roster
from tui_shmup.play.catalogue import Catalogue
from tui_shmup.play.run_session import RunSession
from tui_shmup.play.runs import Result, best_result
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
    def __init__(self, ticket: messages.LaunchConfig, gateway: Pipe, catalogue: Catalogue) -> None:
        super().__init__(data_dir=ticket.folder)
        self.profile, self.catalogue = ticket.profile, catalogue
        self.records = _HostedRecords(self, Roster(ticket.roster) if ticket.roster else None)
        self._notice, self._gateway = ticket.notice, gateway

    def on_ready(self) -> None:
        _give_way()
        asyncio.get_running_loop().add_reader(self._gateway.fileno(), self._obey)
        if self._notice:
            self.notify(self._notice, markup=False)

    def report(self, subject: str, problem: str) -> None:
        """The host gets the details that the player must not."""
        super().report(subject, problem)
        self.tell(messages.Note(problem))

    def tell(self, message: object) -> None:
        with suppress(OSError):  # the gateway is gone, as `_obey` is about to find
            self._gateway.send(message)

    def _obey(self) -> None:
        try:
            order = self._gateway.recv()
        except (EOFError, OSError):
            asyncio.get_running_loop().remove_reader(self._gateway.fileno())
            order = messages.Disconnect(keep_run=False)
        match order:
            case messages.Disconnect(keep_run):
                connection_of(self).detach()
                if keep_run and self._is_in_a_run():
                    self.pause_play()
                    self.tell(messages.Parked())
                else:
                    self.exit()
            case messages.Resume(environment):
                adopt_environment(environment)
                self.change_settings(self.settings)  # the new terminal may have other colours
                connection_of(self).attach()
            case messages.Leave():
                self.exit()

    def _is_in_a_run(self) -> bool:
        on_show = any(isinstance(screen, PlayScreen) for screen in self.screen_stack)
        return on_show and isinstance(self.session, RunSession) and not self.session.is_over


class _HostedRecords(Records):
    def __init__(self, app: HostedApp, roster: Roster | None) -> None:
        """A guest is on no roster."""
        super().__init__(app.data_dir, app.profile, app.report)
        self._tell, self._roster = app.tell, roster

    def keep(self, board: Board | None, results: Sequence[Result]) -> ScoreEntry | None:
        if self._roster is not None:
            with suppress(StoreError):  # the gateway reports it
                # The host may have removed the name since this game began.
                self._profile = replace(self._profile, name=self._roster.name_of(self._profile.player) or "")
        entry = super().keep(board, results)
        score = (best_result(results) or results[0]).score
        status = f"place {entry.place}, id {entry.id}" if entry else "no place"
        self._tell(messages.Note(f"result: {score} in {board.title if board else 'practice'}, {status}"))
        return entry


def run_hosted_game(terminal: int, pipe: int, catalogue: Catalogue) -> None:
    gateway = Pipe(pipe)
    try:
        gateway.send(messages.Started(os.getpid()))
        ticket: messages.LaunchConfig = gateway.recv()
    except (EOFError, OSError):  # the gateway has given up on this game
        return
    _sit_at(terminal)
    with suppress(ValueError, OSError):  # the host's own limit is lower, or the system has none
        resource.setrlimit(resource.RLIMIT_DATA, (ticket.memory_bytes, ticket.memory_bytes))
    adopt_environment(ticket.environment)
    app = HostedApp(ticket, gateway, catalogue)
    if launch(app) != _CRASHED:
        app.tell(messages.Finished(crashed=False))
        return
    with suppress(OSError):  # a guest's folder is about to go
        (ticket.folder / ticket.crash_report.name).replace(ticket.crash_report)
        app.tell(messages.Note(f"the details of an internal error are in {ticket.crash_report}"))
    app.tell(messages.Finished(crashed=True))


def _give_way() -> None:
    """On a busy machine, to the gateway and to games that have yet to draw."""
    os.nice(_NICENESS)
    if sys.platform == "linux":
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # a waking game lets another finish its frame
            Path("/proc/self/autogroup").write_text(str(_NICENESS))  # each session may be weighed as a whole


def _sit_at(terminal: int) -> None:
    """Errors still go to the host's log, and never to the player."""
    log = os.dup(_STDERR)
    os.login_tty(terminal)
    os.dup2(log, _STDERR)
    os.close(log)
