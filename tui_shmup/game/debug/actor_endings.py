"""How actors ended, and which hit ended the run."""

from collections import OrderedDict
from collections.abc import Callable, Collection
from typing import NamedTuple

from tui_shmup.game.debug.event_log import other_of, target_of
from tui_shmup.game.game import Game, world_of
from tui_shmup.sim.state.events import Damaged, Died, Released, ReleaseReason
from tui_shmup.sim.state.world import World

_MOST_ENDINGS = 1_000
_HOW: dict[ReleaseReason, str] = {
    "died": "killed",
    "consumed": "consumed without doing harm",
    "left_screen": "left the screen",
    "hit_wall": "stopped at a wall",
    "vanished": "vanished with its pattern",
    "parent": "released with its parent",
    "command": "released by a command",
}


class ActorEnding(NamedTuple):
    released: Released
    hit: Damaged | Died | None  # that killed it, or that it was consumed to deal

    def __str__(self) -> str:
        how = _HOW.get(self.released.reason, self.released.reason)
        if isinstance(self.hit, Died):
            how = f"killed by {killer_of(self.hit)}"
        elif self.hit:
            how = f"consumed, taking {self.hit.amount} HP from {target_of(self.hit)}"
        return f"{how} at tick {self.released.tick}"


def killer_of(death: Died) -> str:
    return other_of(death) or "a command or a squeeze"


class ActorEndings:
    """Remembers the latest endings, and those of the actors that `pinned` names for as long as it does."""

    def __init__(self, pinned: Callable[[], Collection[int | None]]) -> None:
        self.fatal_hit: Died | None = None  # the latest death of a pilot
        self._pinned = pinned
        self._endings: OrderedDict[int, ActorEnding] = OrderedDict()  # by id
        self._last_death: Died | None = None

    def follow(self, game: Game) -> None:
        game.on(Damaged, self._damaged)
        game.on(Died, lambda event: self._died(event, world_of(game)))
        game.on(Released, self._released)

    def forget_after(self, tick: int) -> None:
        self._endings = OrderedDict(item for item in self._endings.items() if item[1].released.tick <= tick)
        if self.fatal_hit and self.fatal_hit.tick > tick:
            self.fatal_hit = None

    def ending(self, actor: int) -> ActorEnding | None:
        return self._endings.get(actor)

    def _damaged(self, event: Damaged) -> None:
        ending = self._endings.get(event.source or 0)
        if ending and ending.released.reason == "consumed":
            self._endings[ending.released.target] = ActorEnding(ending.released, event)

    def _died(self, event: Died, world: World) -> None:
        self._last_death = event
        if event.target in world.pilots and not (self.fatal_hit and self.fatal_hit.tick > event.tick):
            self.fatal_hit = event

    def _released(self, event: Released) -> None:
        # A tick that is played again must not wipe out a hit that landed later.
        self._endings.setdefault(event.target, ActorEnding(event, self._last_death if event.reason == "died" else None))
        while len(self._endings) > _MOST_ENDINGS:
            actor, ending = self._endings.popitem(last=False)
            if actor in self._pinned():
                self._endings[actor] = ending
