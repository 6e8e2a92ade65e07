"""Whether the campaign is fair: who wins each stage, and what it costs them.

python -m benchmarks.campaign.fairness                        the whole table, and the campaign in one run on easy
python -m benchmarks.campaign.fairness STAGE                  one stage's rows
python -m benchmarks.campaign.fairness STAGE SHIP DIFFICULTY  one run, with the time of each hit and phase
"""

import sys
import time
from collections.abc import Callable

from tui_shmup import Damaged, Game, Input, Level, load_level
from tui_shmup.game.autopilot.pilot import Autopilot
from tui_shmup.game.game import world_of
from tui_shmup.game.views import hud_view
from tui_shmup.play.modes.campaign import Campaign
from tui_shmup.play.modes.catalogue import Catalogue

MOST_TICKS = 36_000


def play(game: Game, fly: Callable[[Game], Input], *, narrate: bool = False) -> str:
    world, start, most_bullets, phase = world_of(game), time.process_time(), 0, None

    def say(what: str) -> None:
        if narrate:
            print(f"  {game.tick / 60:6.1f} s (clock {world.clock / 60:5.1f}): {what}")

    game.on(Damaged, lambda event: say(f"hit by {event.source_prefab or 'a squeeze'}"), actor=world.pilots[0])
    bombs_used = 0
    while game.outcome == "playing" and game.tick < MOST_TICKS:
        bombs = hud_view(world).pilots[0].bombs or 0
        game.step(fly(game))
        hud = hud_view(world)
        most_bullets = max(most_bullets, int((world.table.emitter_id > 0).sum()))
        if (hud.pilots[0].bombs or 0) < bombs:
            bombs_used += 1
            say("bomb")
        if phase != (phase := hud.boss and f"{hud.boss.title}: {hud.boss.phase_names[hud.boss.phase]}"):
            say(phase or "boss down")
    cost = (time.process_time() - start) * 1000 / game.tick
    return (
        f"{game.outcome:7} {game.tick / 60:4.0f} s, {world.scoring.hits_taken} hits, {bombs_used} bombs,"
        f" score {game.score:>9,}, at most {most_bullets:3} bullets, {cost:.1f} ms a tick {' '.join(world.problems)}"
    )


def stage_rows(level: Level) -> None:
    for ship in level.ships:
        print(f"{level.id} normal, autopilot, {ship:8}", play(Game(level, ships=[ship]), Autopilot().fly))
    for name, pilot_input in (("still, firing", Input(fire=True)), ("still, not firing", Input())):
        print(f"{level.id} normal, {name:19}", play(Game(level), lambda _, pilot_input=pilot_input: pilot_input))


def whole_campaign() -> None:
    campaign = Campaign(Catalogue().stages, seed=0, difficulty="easy")
    while True:
        game = campaign.new_game()
        print(f"campaign on easy, {game.level.id:17}", play(game, Autopilot().fly))
        if game.outcome != "won" or campaign.on_last_stage:
            return
        campaign.advance(game)


if __name__ == "__main__":
    match sys.argv[1:]:
        case []:
            for stage in Catalogue().stages:
                stage_rows(stage)
            whole_campaign()
        case [stage_id]:
            stage_rows(load_level(stage_id))
        case [stage_id, ship, difficulty]:
            print(play(Game(load_level(stage_id), ships=[ship], difficulty=difficulty), Autopilot().fly, narrate=True))
        case _:
            sys.exit(__doc__)
