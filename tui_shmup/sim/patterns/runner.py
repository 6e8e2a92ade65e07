"""Running the world's BulletML scripts for one tick.

Scripts must run in a repeatable order, and a runaway one must stop without harming the rest of the game. It assumes
that most bullets are waiting or have no script, so those cost no Python time.

An emitter is an actor with a pattern, and its family is all the bullets that descend from it. Each tick first applies
the running changes of speed and direction to all bullets at once (`flight.py`). It then hands each thread that is due
to the interpreter. Instructions are counted by family and bullets in total. Past a limit, the family responsible is
released and the problem is reported.
"""

import numpy as np

from tui_shmup.content import limits
from tui_shmup.content.bulletml.program import Program
from tui_shmup.content.schema.components import Pattern
from tui_shmup.content.units import to_ticks
from tui_shmup.geometry.trig import bearing
from tui_shmup.sim.movement.pilots import toward_target
from tui_shmup.sim.patterns.flight import ramp_value, steer_bullets, update_velocity
from tui_shmup.sim.patterns.interpreter import Interpreter, ScriptError, Shot
from tui_shmup.sim.state.actors import WORLD_IS_FULL, has_room, release, report_volley, spawn
from tui_shmup.sim.state.scripts import DIRECTION, SPEED, Emitter, Ramp, Script, Thread, top_threads
from tui_shmup.sim.state.table import Origin
from tui_shmup.sim.state.world import World


def run_patterns(world: World) -> None:
    """Run the emitters, and then the bullets whose wait ends in this tick, oldest first."""
    if "pattern" not in world.level.components:
        return
    table = world.table
    steer_bullets(world)
    if not world.emitters and not world.scripts:
        return
    allowance = _TickAllowance(limits.PATTERN_BULLETS - int(np.count_nonzero(table.emitter_id)))
    for actor in list(world.emitters):
        if actor in world.emitters:
            _run_emitter(world, actor, allowance)
    for actor in sorted(table.id[table.wake == world.tick].tolist()) if world.scripts else ():
        if actor in world.scripts:
            _run_bullet(world, actor, allowance)


class _TickAllowance:
    """What patterns may still do in this tick."""

    def __init__(self, bullets_left: int) -> None:
        self.bullets_left = bullets_left
        self.steps_left: dict[int, int] = {}  # by family


class _ActorAdapter:
    """The `ScriptOwner` for an actor in the world."""

    def __init__(self, world: World, slot: int, program: Program, settings: Pattern, allowance: _TickAllowance) -> None:
        table = world.table
        self._world = world
        self._slot = slot
        self._program = program
        self._settings = settings
        self._allowance = allowance
        self._id = table.id.item(slot)
        self._at = table.position(slot)
        self._mirrored = bool(table.mirrored[slot])
        self._family = table.emitter_id.item(slot) or self._id
        self._aim: float | None = None
        self._fired: list[int] = []  # ids, for the thread that is running
        self.rank = world.rank if settings.rank is None else settings.rank
        self.flight: list[float] = table.flight[:, slot].tolist()
        self.vanished = False
        self.steps_left = allowance.steps_left.get(self._family, limits.PATTERN_STEPS)

    def rand(self) -> float:
        return self._world.random() if self._settings.rand is None else self._settings.rand

    def aim(self) -> float:
        if self._aim is None:
            dx, dy = toward_target(self._world, self._slot)
            self._aim = bearing(-dx if self._mirrored else dx, dy)
        return self._aim

    def fire(self, shot: Shot) -> None:
        world = self._world
        table = self._world.table
        settings = self._settings
        blueprint = world.level.prefabs[settings.bullets.get(shot.bullet.label or "", settings.bullet)]
        if self._allowance.bullets_left <= 0:
            self._make_room()
        if not has_room(world, blueprint):
            raise ScriptError(WORLD_IS_FULL, runaway=True)
        self._allowance.bullets_left -= 1
        origin = Origin(self._family, self._program.file, shot.line)
        turn = -shot.direction if self._mirrored else shot.direction
        self._fired.append(world.next_id)
        slot = spawn(world, blueprint, self._at, velocity=(0.0, 0.0), turn=turn, mirror=self._mirrored, origin=origin)
        table.emitter_id[slot] = self._family
        if not table.is_static[slot]:
            table.units_per_pixel[slot] = 1 / settings.pixels_per_unit
        table.flight[DIRECTION, slot] = shot.direction
        table.flight[SPEED, slot] = shot.speed
        table.steer_until[slot] = world.tick + 1  # a new bullet first moves in the next tick
        if shot.bullet.actions:
            thread = Thread(None, shot.bullet.actions, shot.parameters, world.tick + 1)
            world.scripts[table.id.item(slot)] = Script(thread, self._program, settings)
            table.wake[slot] = thread.clock

    def _make_room(self) -> None:
        """Recount the bullets and, at the limit, stop the family that has the most, whoever is firing."""
        world = self._world
        table = self._world.table
        families, sizes = np.unique(table.emitter_id[table.emitter_id > 0], return_counts=True)
        if sizes.sum() >= limits.PATTERN_BULLETS:
            problem = f"patterns have {limits.PATTERN_BULLETS:,} bullets alive, and most are this one's"
            largest_family = families.item(sizes.argmax())
            if largest_family == self._family:
                raise ScriptError(problem, runaway=True)
            newest = int(np.argmax(table.id * (table.emitter_id == largest_family)))
            origin = table.info(newest).origin
            assert origin
            world.report_problem(newest, "pattern", _stop_message(origin.file, origin.line, problem))
            _stop_family(world, largest_family)
        self._allowance.bullets_left = limits.PATTERN_BULLETS - int(np.count_nonzero(table.emitter_id))

    def run(self, thread: Thread, frame: int) -> tuple[Thread, dict[int, Ramp]]:
        """Run a thread. Returns its new state, which is finished if it failed, and the ramps that it began."""
        interpreter = Interpreter(self._program, thread, self)
        try:
            thread = interpreter.run(frame)
        except ScriptError as error:
            self._world.report_problem(
                self._slot, "pattern", _stop_message(self._program.file, interpreter.line, str(error))
            )
            thread = thread._replace(call=None, waiting=())
            if error.runaway:
                _stop_family(self._world, self._family)
        self._allowance.steps_left[self._family] = self.steps_left
        if self._fired:
            report_volley(self._world, self._id, self._at, self._fired)
            self._fired = []
        return thread, interpreter.ramps


def _stop_message(file: str | None, line: int | None, problem: str) -> str:
    return f"{file}:{line}: the pattern was stopped: {problem}"


def _stop_family(world: World, family: int) -> None:
    world.emitters.pop(family, None)
    for bullet in sorted(world.table.id[world.table.emitter_id == family].tolist()):
        release(world, bullet, "vanished")


def _run_bullet(world: World, actor: int, allowance: _TickAllowance) -> None:
    """Run a bullet's thread, and store its ramps and the tick on which it next runs."""
    table = world.table
    slot = world.slot_of[actor]
    script = world.scripts[actor]
    owner = _ActorAdapter(world, slot, script.program, script.settings, allowance)
    thread, ramps = owner.run(script.thread, world.tick)
    if owner.vanished:
        release(world, actor, "vanished")
    if actor not in world.slot_of:
        return
    for quantity, ramp in ramps.items():
        table.ramps[:, quantity, slot] = ramp
        table.steer_until[slot] = max(table.steer_until.item(slot), int(ramp.last_frame), world.tick + 1)
    if thread.finished:
        del world.scripts[actor]
    else:
        world.scripts[actor] = Script(thread, script.program, script.settings)
        table.wake[slot] = max(thread.clock, world.tick + 1)


def _holds_fire(world: World, slot: int) -> bool:
    """Return whether this actor is, or is part of, a boss whose move pauses its patterns."""
    info = world.table.info(slot)
    return any(fight.holds_fire and boss in (info.id, *info.ancestors) for boss, fight in world.fights.items())


def _run_emitter(world: World, actor: int, allowance: _TickAllowance) -> None:
    """Advance an emitter's threads by one frame, unless it is dead or has to wait until it is on the screen."""
    table = world.table
    slot = world.slot_of[actor]
    emitter = world.emitters[actor]
    blueprint = table.info(slot).blueprint
    program = blueprint.program
    settings = blueprint.spec.pattern
    assert program and settings
    if not (settings.offscreen or world.on_screen(slot)) or world.is_part_of_dead(slot):
        return
    if world.fights and _holds_fire(world, slot):
        return
    frame = emitter.frame + 1
    if emitter.is_idle(frame):
        world.emitters[actor] = Emitter(frame, emitter.threads, emitter.ramps)
        return

    owner = _ActorAdapter(world, slot, program, settings, allowance)
    threads = []
    all_ramps = []
    for thread, running in zip(emitter.threads, emitter.ramps, strict=True):
        for quantity, ramp in running:
            owner.flight[quantity] = ramp_value(ramp, frame)
        ramps = {quantity: ramp for quantity, ramp in running if frame < ramp.last_frame}
        if not thread.finished and thread.clock <= frame:
            thread, begun = owner.run(thread, frame)
            ramps |= begun
            if actor not in world.emitters:
                return
        threads.append(thread)
        all_ramps.append(tuple(ramps.items()))
    if owner.vanished:
        release(world, actor, "vanished")
        return

    if any(emitter.ramps) and not table.is_static[slot]:
        table.units_per_pixel[slot] = 1 / settings.pixels_per_unit
        update_velocity(table, slot, owner.flight)
    if settings.repeat_after is not None and all(thread.finished for thread in threads):
        end = max(frame + 1, *(thread.clock for thread in threads))
        threads = list(top_threads(program, end + to_ticks(settings.repeat_after)))
    world.emitters[actor] = Emitter(frame, tuple(threads), tuple(all_ramps))
