"""Watching another player's run as it is played.

A live stage is a replay that keeps growing. `LiveStage` receives it, and `WatchSession` plays it a little behind its
end. So the debugger can seek in it as in any replay, and its checksums are verified. Nothing is sent to the player.
"""

from collections.abc import Callable
from time import monotonic

from tui_shmup.content.errors import ContentError
from tui_shmup.content.limits import REWIND_BYTES
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.commands import Command, RefusedError
from tui_shmup.game.game import start_stage
from tui_shmup.game.recordings.stage import DesyncError, Stage
from tui_shmup.game.recordings.stream import extended_stage
from tui_shmup.game.replay import unpack_replay
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.play.catch_up import WORK_SECONDS, CatchUp
from tui_shmup.play.live.messages import (
    LOST_SECONDS,
    QUIET_SECONDS,
    REPEAT_SECONDS,
    BetweenRuns,
    HostsUnreachable,
    LiveLink,
    PlayerListing,
    Refused,
    StageSoFar,
    StageTicks,
    StopWatching,
    ToGame,
    Watch,
)
from tui_shmup.play.live.publisher import LIVE_PIECE_TICKS
from tui_shmup.play.sessions.session import Session
from tui_shmup.play.sessions.status import RunStatus

MOST_BEHIND_TICKS = LIVE_PIECE_TICKS + 3  # beyond this, a watcher plays faster
FAR_BEHIND_TICKS = 2 * TICKS_PER_SECOND
_LOST = "That player's game has stopped answering."


class LiveStage:
    """The stage that a player is in, as far as it has arrived. Call `poll` several times a second."""

    def __init__(self, link: LiveLink, player: PlayerListing, now: Callable[[], float] = monotonic) -> None:
        self.stage: Stage | None = None
        self.serial = 0
        self.heading = ""
        self.names: tuple[str, ...] = (player.name,)
        self.is_between_runs = False
        self.problem: str | None = None  # why there will be no more
        self.changed: Callable[[], object] = lambda: None
        self._link = link
        self._peer = player.peer
        self._now = now
        self._needs_stage = True
        self._heard_at = now()
        self._excused_at = self._heard_at  # when the gateway last said why the player is silent
        self._stop_listening = link.listen(self._receive)
        self._ask()

    @property
    def is_silent(self) -> bool:
        """Whether nothing has arrived for long enough for the watcher to wonder."""
        return self._now() - self._heard_at > QUIET_SECONDS

    def poll(self) -> None:
        if self.problem or self._now() - self._asked_at < REPEAT_SECONDS:
            return
        if self._now() - max(self._heard_at, self._excused_at) > LOST_SECONDS:
            self.stop(_LOST)
        else:
            self._ask()

    def stop(self, problem: str = "You have stopped watching.") -> None:
        if self.problem is None:
            self.problem = problem
            self._stop_listening()
            self._link.send(StopWatching())
            self.changed()

    def _ask(self) -> None:
        self._asked_at = self._now()
        self._link.send(Watch(self._peer, self._needs_stage))

    def _receive(self, message: ToGame) -> None:
        try:
            match message:
                case StageSoFar():
                    self._take_stage(message)
                case StageTicks():
                    self._take_ticks(message)
                case BetweenRuns():
                    self.is_between_runs = True
                case Refused(reason):
                    self.stop(reason)
                case HostsUnreachable():
                    self._excused_at = self._now()
                    return
                case _:
                    return
        except (ContentError, ValueError) as error:
            self.stop(f"That run cannot be watched: {error}")
        self._heard_at = self._now()

    def _take_stage(self, message: StageSoFar) -> None:
        if not self._needs_stage:  # the answer to a repeat of the question
            return
        self.stage = unpack_replay(message.replay, "the live feed").stages[0]
        self.serial, self.heading, self.names = message.serial, message.heading, message.names
        self._needs_stage = self.is_between_runs = False
        self._ask()
        self.changed()

    def _take_ticks(self, message: StageTicks) -> None:
        if self.stage and (message.serial, message.first) == (self.serial, self.stage.record.ticks):
            if message.more:
                self.stage = extended_stage(self.stage, message.more)
        elif not self._needs_stage:
            self._needs_stage = True
            self._ask()


class WatchSession(Session):
    """Follows the present until the watcher pauses or seeks. `return_to_real_time` goes back to it."""

    def __init__(self, live: LiveStage, *, rewind_budget: int = REWIND_BYTES) -> None:
        """`live` must have its first stage. Raises DesyncError."""
        assert live.stage
        self.live = live
        self._is_live = True
        self._stage = live.stage
        self._serial = live.serial
        self._catch_up: CatchUp | None = CatchUp(live.stage)
        self._heading = live.heading
        super().__init__(lambda: start_stage(self._stage), [], rewind_budget=rewind_budget)

    @property
    def status(self) -> RunStatus:
        return RunStatus(self._heading, pilot_names=self.live.names, is_watched_live=True)

    @property
    def progress(self) -> float | None:
        """How far it has caught up, from 0 to 1, or None if it is not catching up."""
        return self._catch_up.progress if self._catch_up else None

    @property
    def shows_present(self) -> bool:
        return self._is_live

    @property
    def at_rest(self) -> bool:
        return False

    def pass_time(self, sixtieths: int) -> int:
        """Take in what has arrived, and play what is due. Call it in every frame, even while paused."""
        self.live.poll()
        try:
            self._follow_live_stage()
        except DesyncError as error:
            self._catch_up = None
            self.live.stop(f"That run cannot be watched: {error}")
        if self._catch_up or not self.is_running:
            return 0
        behind = self.timeline.end - self.game.tick
        self._is_live = self._is_live or behind <= MOST_BEHIND_TICKS
        due = self.playback.ticks_due(sixtieths)
        if self._is_live:
            due = max(due, behind - MOST_BEHIND_TICKS)
        played = 0
        while played < min(due, behind) and self.is_running:
            self._tick()
            played += 1
        return played

    def pause(self) -> None:
        self._is_live = False
        super().pause()

    def step(self, ticks: int) -> None:
        self.pause()
        super().go_to(self.playback.position + ticks)

    def go_to(self, tick: int, on_arrival: Callable[[], None] | None = None) -> None:
        """Start to seek. To go to the end is to return to the present."""
        if tick >= self.timeline.end and on_arrival is None:
            self.return_to_real_time()
        else:
            self._is_live = False
            super().go_to(tick, on_arrival)

    def change_speed(self, steps: int) -> None:
        self._is_live = False
        super().change_speed(steps)

    def return_to_real_time(self) -> None:
        self._is_live = True
        self.playback.speed = 1.0
        if self.timeline.end - self.playback.position > FAR_BEHIND_TICKS:
            super().go_to(self.timeline.end)
        self.resume()

    def edit(self, command: Command) -> None:
        raise RefusedError("a watcher cannot change the game")

    def retry(self) -> None:
        """Do nothing, since the run is not the watcher's."""

    def _new_timeline(self) -> Timeline:
        return Timeline(self._new_game(), budget=self._rewind_budget, future=self._stage)

    def _follow_live_stage(self) -> None:
        """Lengthen the stage on show, or go on to a new one. One who is looking back first finishes the old one."""
        live = self.live
        assert live.stage
        if live.serial != self._serial and self._is_live:
            self._serial = live.serial
            self._catch_up = CatchUp(live.stage)
        if live.serial == self._serial:
            self._stage = live.stage
        if self._catch_up is None:
            self.timeline.extend(self._stage)
            return
        self._catch_up.stage = self._stage
        self._catch_up.work(WORK_SECONDS)
        if self._catch_up.is_done:
            timeline = Timeline(self._catch_up.game, budget=self._rewind_budget, future=self._stage)
            self._catch_up = None
            self._heading = live.heading
            self._adopt(timeline, speed=1.0)
