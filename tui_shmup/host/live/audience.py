"""The watchers of one player's game."""

from collections.abc import Callable
from dataclasses import dataclass

from tui_shmup.play.live.messages import (
    LOST_SECONDS,
    BetweenRuns,
    Playing,
    Refused,
    StageSoFar,
    StageTicks,
    ToGame,
    Watchers,
)

_SECONDS_BETWEEN_STAGES = 1.0  # so that no watcher can keep the player's game busy with packing its stage
_WATCHING_IS_OFF = "This player has turned watching off."


@dataclass
class _Watcher:
    heard_at: float
    needs_stage: bool


class Audience:
    """Passes what a player publishes on to the watchers. The player learns only how many there are."""

    def __init__(self, player: str, deliver: Callable[[str, ToGame], None]) -> None:
        """`player` is the peer that is watched, and `deliver` sends to a peer."""
        self.playing = Playing(watchable=True)
        self._player = player
        self._deliver = deliver
        self._watchers: dict[str, _Watcher] = {}
        self._told_count = 0
        self._may_ask_at = 0.0

    def watch(self, peer: str, needs_stage: bool, now: float) -> None:
        if not self.playing.watchable:
            self._deliver(peer, Refused(_WATCHING_IS_OFF))
            return
        self._watchers[peer] = _Watcher(now, needs_stage)
        if not self.playing.stage:
            self._deliver(peer, BetweenRuns())
        self.advance(now)

    def stop_watching(self, peer: str) -> None:
        self._watchers.pop(peer, None)

    def update(self, playing: Playing) -> None:
        self.playing = playing
        if not playing.watchable:
            self.dismiss(_WATCHING_IS_OFF)

    def publish(self, message: StageSoFar | StageTicks) -> None:
        """Send ticks to every watcher, and a whole stage only to those who have asked for it."""
        for peer, watcher in self._watchers.items():
            if isinstance(message, StageTicks):
                self._deliver(peer, message)
            elif watcher.needs_stage:
                watcher.needs_stage = False
                self._deliver(peer, message)

    def dismiss(self, reason: str) -> None:
        for peer in self._watchers:
            self._deliver(peer, Refused(reason))
        self._watchers = {}

    def advance(self, now: float) -> None:
        """Forget the watchers who have gone silent, and tell the player of any change."""
        if not self._watchers and not self._told_count:
            return
        self._watchers = {peer: one for peer, one in self._watchers.items() if now - one.heard_at < LOST_SECONDS}
        is_wanted = bool(self.playing.stage) and any(watcher.needs_stage for watcher in self._watchers.values())
        needs_stage = is_wanted and now >= self._may_ask_at
        if needs_stage:
            self._may_ask_at = now + _SECONDS_BETWEEN_STAGES
        if needs_stage or len(self._watchers) != self._told_count:
            self._told_count = len(self._watchers)
            self._deliver(self._player, Watchers(self._told_count, needs_stage))
