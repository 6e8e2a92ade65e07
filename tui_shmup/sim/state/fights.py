"""Where each boss fight has got to. All of it is immutable, so copying the world only copies references."""

from typing import Literal, NamedTuple

from msgspec import Struct

from tui_shmup.content.schema.arcade import Boss, Phase
from tui_shmup.content.units import to_ticks
from tui_shmup.geometry.trig import Point, clamp
from tui_shmup.sim.state.table import ActorInfo

# A boss waits before each phase, then attacks. "judged" lasts from a command that wins the stage to the next tick.
FightState = Literal["waiting", "attacking", "judged", "dying", "escaping"]


class Leg(NamedTuple):
    """One move of a boss, planned in the world: it holds still for a warning, flies a parabola, then waits."""

    move: int | None  # index in the phase's moves; None for the flight home before a phase, and for an escape
    start: Point
    via: Point  # half-way
    end: Point
    warning: int  # ticks
    flight: int
    wait: int
    ease: bool
    age: int = 0

    @property
    def is_over(self) -> bool:
        return self.age >= self.warning + self.flight + self.wait

    @property
    def is_announced(self) -> bool:
        """Whether it has a warning, and has not yet arrived."""
        return self.warning > 0 and self.age < self.warning + self.flight

    def progress(self, age: float) -> float:
        """Return the share of the way that is behind the boss at this age."""
        share = clamp((age - self.warning) / self.flight, 0.0, 1.0)
        return share * share * (3 - 2 * share) if self.ease else share

    def position(self, age: float) -> Point:
        return self.point(self.progress(age))

    def point(self, share: float) -> Point:
        """Return the point that is this share of the way along."""
        bulge = 4 * share * (1 - share)
        (x, y), (via_x, via_y), (end_x, end_y) = self.start, self.via, self.end
        return (
            x + (end_x - x) * share + (via_x - (x + end_x) / 2) * bulge,
            y + (end_y - y) * share + (via_y - (y + end_y) / 2) * bulge,
        )


class Fight(Struct, frozen=True):
    boss: ActorInfo
    at: Point  # where the boss, or its wreck, was last seen
    mirrored: bool
    phase: int
    attacks_at: int  # tick
    state: FightState = "waiting"
    age: int = 0  # ticks since the wait before this phase began, or since the death or the escape did
    attack: int | None = None  # ids
    wreck: int | None = None
    leg: Leg | None = None
    killed: bool = False
    # Since the phase's attack began.
    flawless: bool = True  # no pilot has been hit or has bombed
    captured: bool = False
    grazes: int = 0
    spawn_score: int = 0

    @property
    def spec(self) -> Boss:
        boss = self.boss.blueprint.spec.boss
        assert boss
        return boss

    @property
    def phase_spec(self) -> Phase:
        return self.spec.phases[self.phase]

    @property
    def is_ending(self) -> bool:
        """Whether the fight is decided, and has a staged death or an escape to play out."""
        return self.state == "escaping" or (self.killed and self.spec.death is not None)

    @property
    def holds_fire(self) -> bool:
        return self.leg is not None and self.leg.move is not None and self.phase_spec.moves[self.leg.move].hold_fire

    @property
    def time_limit(self) -> int | None:
        """The ticks after which the phase times out."""
        seconds = self.phase_spec.seconds or self.spec.seconds
        return None if seconds is None else to_ticks(seconds)

    def ticks_left(self, tick: int) -> int | None:
        limit = self.time_limit
        return None if limit is None else min(max(self.attacks_at + limit - tick, 0), limit)

    def capture_bonus(self, tick: int) -> int:
        """Return what a capture would pay now. It falls evenly to a tenth as the phase's time runs out."""
        full = self.spec.capture if self.phase_spec.capture is None else self.phase_spec.capture
        limit, left = self.time_limit, self.ticks_left(tick)
        return full if limit is None or left is None else full * (limit + 9 * left) // (10 * limit)
