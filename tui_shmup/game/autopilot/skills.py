"""The grades of autopilot. All use one planner; the three models of people give it worse eyes and hands."""

from typing import NamedTuple


class Skill(NamedTuple):
    reaction: int  # ticks from seeing to acting
    hold: int  # ticks from one decision to the next
    bullets_seen: int | None = None  # the nearest so many; None for all
    position_error: float = 0.0  # units, as a standard deviation
    velocity_error: float = 0.0  # a share of the velocity, likewise
    lapses: float = 0.0  # a second; during one it holds its keys
    bomb_chance: float = 1.0  # each time that it sees no way out


SKILLS = {
    "novice": Skill(21, 14, bullets_seen=4, position_error=0.25, velocity_error=0.15, lapses=0.10, bomb_chance=0.10),
    "average": Skill(18, 11, bullets_seen=7, position_error=0.16, velocity_error=0.09, lapses=0.05, bomb_chance=0.25),
    "good": Skill(15, 9, bullets_seen=12, position_error=0.09, velocity_error=0.05, lapses=0.02, bomb_chance=0.50),
    "best": Skill(12, 8),
}
BEST = SKILLS["best"]
INSTANT = Skill(0, 4, bomb_chance=0.0)  # for tools that ask what is possible, not what is likely
LAPSE_SECONDS = (0.3, 0.75)
