"""One pilot's copy of a run for two.

It must play exactly the ticks that the partner's copy plays, whatever this player does or fails to do.

So it has no clock and applies no input of its own. It sends its pilot's input to the room, and plays the pairs that the
room publishes. Everything else follows from those: a stage that is won leads to the next after a fixed number of them.
A copy that is far behind, as after a rejoin, plays at full speed with nothing drawn. Its pilot counts as away then,
and also while the room's ticks do not arrive, so that no ship flies unseen.
"""

import hashlib
import math
from dataclasses import replace
from time import monotonic

from msgspec import structs

from tui_shmup.content.errors import ContentError
from tui_shmup.content.limits import REWIND_BYTES
from tui_shmup.content.units import TICKS_PER_SECOND
from tui_shmup.game.modes import ENDLESS, RANKS
from tui_shmup.game.recordings.replay_file import encode_stages
from tui_shmup.game.replay import unpack_replay
from tui_shmup.play.catch_up import WORK_SECONDS
from tui_shmup.play.live.messages import SEATS, Checksum, RunEnded, StageReached
from tui_shmup.play.live.room_client import RoomClient
from tui_shmup.play.modes import runs
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.sessions.inputs import InputSource
from tui_shmup.play.sessions.run_session import RunSession
from tui_shmup.play.sessions.status import RunStatus
from tui_shmup.play.sessions.time_policy import TOGETHER, Pauses
from tui_shmup.sim.state.inputs import NO_INPUT, Input
from tui_shmup.sim.state.versions import NEWEST

TALLY_TICKS = 5 * TICKS_PER_SECOND  # between stages
FAR_BEHIND_TICKS = TICKS_PER_SECOND
AWAY_AFTER_TICKS = TICKS_PER_SECOND  # in a menu; at once, a menu would be a free shield
DESYNC = "The two games have come to differ, so this run ends with no score."
_RUN_NAME = "the shared run"  # in messages, where a file's name would be
_ENDED_ELSEWHERE = "The run has ended."
_AWAY = Input(away=True)


def game_version(catalogue: Catalogue) -> str:
    """Identify the rules and the levels, which two pilots on different hosts may not share."""
    digest = hashlib.blake2b(digest_size=8)
    for name, data in sorted(catalogue.files.items()):
        digest.update(b"%s\0%d\0%s" % (name.encode(), len(data), data))
    return f"{NEWEST.number}-{digest.hexdigest()}"


def shared_run(room: RoomClient, catalogue: Catalogue) -> runs.Run:
    """Make the run that a room has started, at the last stage that it has reached. Raises ContentError."""
    view = room.view
    assert view and view.run and room.stage_reached
    if view.difficulty not in RANKS:
        raise ContentError(_RUN_NAME, None, f"this release has no difficulty {view.difficulty!r}")
    first, second = view.run.ships
    choices = runs.Choices(seed=view.run.seed, difficulty=view.difficulty, ship=first, partner_ship=second)
    run = runs.coop_run(catalogue, choices, view.run.pilots, endless=view.mode == ENDLESS)
    run.id = view.run.id
    if room.stage_reached.replay and isinstance(run, runs.CampaignRun):
        *won, present = unpack_replay(room.stage_reached.replay, _RUN_NAME).stages
        if present.record.setup.carry is None or len(won) >= len(catalogue.stages):
            raise ContentError(_RUN_NAME, None, "it is not at a stage of this campaign")
        run.restore(won, present.record.rules, present.record.setup.carry)
    return run


class CoopSession(RunSession):
    """Call `report_attention` and then `pass_time` in every frame, and `leave` at the end."""

    def __init__(
        self, room: RoomClient, run: runs.Run, source: InputSource, *, rewind_budget: int = REWIND_BYTES
    ) -> None:
        """`run` is from `shared_run`, and `source` flies this player's own ship."""
        assert room.view and room.stage_reached
        self.room = room
        self.own_pilot = room.view.own_seat
        self.room_tick = room.stage_reached.tick
        self._tally_ticks_left = TALLY_TICKS
        self.problem: str | None = None  # why the run has stopped before its end
        self._source = source
        self._ticks = room.ticks
        self._catching_up_from: int | None = None  # a room tick
        self._unattended_ticks = 0
        self.has_ended = False
        super().__init__(lambda: run, [source] * SEATS, policy=TOGETHER, rewind_budget=rewind_budget)

    @property
    def status(self) -> RunStatus:
        return structs.replace(super().status, own_pilot=self.own_pilot)

    @property
    def progress(self) -> float | None:
        """How far it has caught up, from 0 to 1, or None if it is not catching up."""
        if self._catching_up_from is None:
            return None
        played = self.room_tick - self._catching_up_from
        return played / max(played + len(self._ticks), 1)

    @property
    def tally_seconds_left(self) -> int:
        return math.ceil(self._tally_ticks_left / TICKS_PER_SECOND)

    @property
    def is_running(self) -> bool:
        return not (self.pauses.any or self.has_ended or self.progress is not None)

    def report_attention(self, sixtieths: int, *, at_controls: bool, silent: bool) -> None:
        """Say whether the player can fly just now, and whether their terminal has stopped answering."""
        if silent:
            self._unattended_ticks = AWAY_AFTER_TICKS
        elif at_controls and not self.pauses.too_small:
            self._unattended_ticks = 0
        else:
            self._unattended_ticks += max(sixtieths, 1)

    def report_window(self, *, too_small: bool) -> None:
        self.pauses = structs.replace(self.pauses, too_small=too_small)

    def toggle_pause(self) -> None:
        """Ask for a pause, which begins once the partner asks too, or take that back."""
        self.room.update(wants_pause=not self.room.state.wants_pause)

    def pass_time(self, sixtieths: int) -> int:
        """Play the ticks that the room has published, and send it this pilot's next input."""
        self.room.poll()
        before = self.room_tick
        if len(self._ticks) > FAR_BEHIND_TICKS or self._catching_up_from is not None:
            self._catch_up()
        while self._ticks and self._catching_up_from is None and not self.has_ended:
            self._play_room_tick()
        if not self.has_ended:
            self._follow_room()
        if not self.has_ended:
            self.room.update(input=self._own_input(max(self.room_tick - before, 1)))
        return self.room_tick - before

    def finish(self) -> None:
        """Do nothing. The result waits for `leave`, by when the checksums of the last ticks have been compared."""

    def leave(self) -> None:
        """Stop playing, and hand over the result so far, unless the two games have differed."""
        if not self.has_ended:
            self.has_ended = True
            self.room.update(input=_AWAY, wants_pause=False)
            super().finish()

    def _hand_over_result(self) -> None:
        if self.has_ended and not self.room.checksums_differ:
            super()._hand_over_result()

    def _catch_up(self) -> None:
        if self._catching_up_from is None:
            self._catching_up_from = self.room_tick
            self.room.update(input=_AWAY)
        deadline = monotonic() + WORK_SECONDS
        while self._ticks and not self.has_ended and monotonic() < deadline:
            self._play_room_tick()
        if not self._ticks or self.has_ended:
            self._catching_up_from = None
            for observer in self._observers:
                observer.game_replaced()

    def _tick(self) -> None:
        if self._catching_up_from is None or self.decided:
            super()._tick()
        else:
            self.game.step(*self._gather_inputs())  # with no keyframes and no effects, which would take twice as long

    def _play_room_tick(self) -> None:
        inputs = self._ticks.popleft()
        self.room_tick += 1
        if not self.at_rest:
            with self.flown_with(inputs):
                self._tick()
        elif self._tally_ticks_left > 1:
            self._tally_ticks_left -= 1
        else:
            self._go_on_to_next_stage()
        if self.room_tick % TICKS_PER_SECOND == 0:
            self.room.send(Checksum(self.room_tick, self.game.checksum()))
        if self.at_rest and self.is_over:
            self.room.send(RunEnded(self.run.id))
            self.leave()

    def _go_on_to_next_stage(self) -> None:
        assert isinstance(self.run, runs.CampaignRun)
        self._tally_ticks_left = TALLY_TICKS
        self.next_stage()
        so_far = self.run.campaign.replay(self.game)
        self.room.send(StageReached(self.room_tick, encode_stages([stage.record for stage in so_far.stages])))

    def _follow_room(self) -> None:
        """Take on the room's pause, or stop if the run cannot go on."""
        room, view = self.room, self.room.view
        assert view
        if room.checksums_differ:
            self.problem = DESYNC
        elif room.refusal:
            self.problem = room.refusal.reason
        elif not self._ticks and (view.run is None or view.run.id != self.run.id):
            self.problem = _ENDED_ELSEWHERE
        if self.problem:
            self.leave()
            return
        pauses = Pauses(by_player=view.paused, too_small=self.pauses.too_small, count_in_ticks=view.count_in_ticks)
        if self.pauses.by_player != pauses.by_player:
            # Either pilot ends a pause for both, and one who comes back in the middle of it joins it.
            room.update(wants_pause=pauses.by_player)
        self.pauses = pauses

    def _own_input(self, ticks: int) -> Input:
        """Ask the source once for each tick that has passed, since its steering counts them."""
        is_cut_off = self.room.is_silent or self.room.missing_ticks > FAR_BEHIND_TICKS
        if is_cut_off or self._catching_up_from is not None or self._unattended_ticks >= AWAY_AFTER_TICKS:
            return _AWAY
        if self._unattended_ticks or self.pauses.by_player:
            return NO_INPUT
        inputs = [self._source.next_input(self.game) for _ in range(min(ticks, FAR_BEHIND_TICKS))]
        return replace(inputs[-1], bomb=any(one.bomb for one in inputs))
