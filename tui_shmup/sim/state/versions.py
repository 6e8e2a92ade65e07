"""The versions of the rules. A new game runs under the newest, and a replay under the one that it names.

Each change to the results of an existing level is a switch here. Behaviour that a level has to ask for needs none.
"""

from msgspec import Struct


class RulesVersion(Struct, frozen=True, kw_only=True):
    number: int
    solves_bodies_together: bool = True  # version 1 has `sim/bodies/version1.py` instead
    continue_stops_time: bool = True  # while every pilot is dead and a continue is on offer
    checksums_fights: bool = True  # the checksum covers boss fights, captures and the worth of gems
    carries_power_and_bombs_separately: bool = True  # version 1 ignores either unless the other is given too
    has_teams: bool = True  # a second ship adds a pilot, and the two play by `sim/rules/team.py`


VERSION_1 = RulesVersion(
    number=1,
    solves_bodies_together=False,
    continue_stops_time=False,
    checksums_fights=False,
    carries_power_and_bombs_separately=False,
    has_teams=False,
)
VERSION_2 = RulesVersion(number=2)

NEWEST = VERSION_2
BY_NUMBER = {version.number: version for version in (VERSION_1, VERSION_2)}
