"""Waking scripts, firing their bullets, and stopping those that run away."""

import numpy as np

from tui_shmup.content import limits
from tui_shmup.content.bulletml.program import Program
from tui_shmup.content.schema.components import Pattern
from tui_shmup.content.units import to_ticks
from tui_shmup.geometry.trig import bearing
from tui_shmup.sim.movement.pilots import toward_nearest_pilot
from tui_shmup.sim.patterns.flight import apply_ramps, ramp_value, set_course
from tui_shmup.sim.patterns.interpreter import Interpreter, ScriptError, Shot
from tui_shmup.sim.state.actors import WORLD_IS_FULL, has_room, release, spawn
from tui_shmup.sim.state.scripts import DIRECTION, SPEED, Emitter, Ramp, Script, Thread, top_threads
from tui_shmup.sim.state.table import BodyKind, Origin
from tui_shmup.sim.state.world import World


def run_patterns(world: World) -> None:
    """Emitters run first, then the bullets that wake in this tick, oldest first."""
    table = world.table
    steered = (table.steer_until >= world.tick).nonzero()[0]
    if len(steered):
        apply_ramps(world, steered)
        set_course(table, steered)
    if not world.emitters and not world.scripts:
        return
    budget = _Budget(limits.PATTERN_BULLETS - int(np.count_nonzero(table.family)))
    for actor in list(world.emitters):
        if actor in world.emitters:
            _run_emitter(world, actor, budget)
    for actor in sorted(table.id[table.wake == world.tick].tolist()):
        if actor in world.scripts:
            _run_bullet(world, actor, budget)


class _Budget:
    """What patterns may still do in this tick."""

    def __init__(self, bullets_left: int) -> None:
        self.bullets_left = bullets_left
        self.steps_left: dict[int, int] = {}  # by family


class _Host:
    """An actor, as its script sees it."""

    def __init__(self, world: World, slot: int, program: Program, settings: Pattern, budget: _Budget) -> None:
        table = world.table
        self._world, self._slot, self._program, self._settings, self._budget = world, slot, program, settings, budget
        self._id, self._at, self._mirrored = table.id.item(slot), table.position(slot), bool(table.mirrored[slot])
        self._family = table.family.item(slot) or self._id
        self._aim: float | None = None
        self.rank = world.rank if settings.rank is None else settings.rank
        self.flight: list[float] = table.flight[:, slot].tolist()
        self.vanished = False
        self.steps_left = budget.steps_left.get(self._family, limits.PATTERN_STEPS)

    def rand(self) -> float:
        return self._world.random() if self._settings.rand is None else self._settings.rand

    def aim(self) -> float:
        if self._aim is None:
            dx, dy = toward_nearest_pilot(self._world, *self._at)
            self._aim = bearing(-dx if self._mirrored else dx, dy)
        return self._aim

    def fire(self, shot: Shot) -> None:
        world, table, settings = self._world, self._world.table, self._settings
        blueprint = world.level.prefabs[settings.bullets.get(shot.bullet.label or "", settings.bullet)]
        if self._budget.bullets_left <= 0:
            self._make_room()
        if not has_room(world, blueprint):
            raise ScriptError(WORLD_IS_FULL, runaway=True)
        self._budget.bullets_left -= 1
        origin = Origin(self._family, self._program.file, shot.line)
        turn = -shot.direction if self._mirrored else shot.direction
        slot = spawn(world, blueprint, self._at, velocity=(0.0, 0.0), turn=turn, mirror=self._mirrored, origin=origin)
        table.family[slot] = self._family
        if table.body.item(slot) != BodyKind.STATIC:
            table.pixel[slot] = 1 / settings.pixels_per_unit
        table.flight[DIRECTION, slot], table.flight[SPEED, slot] = shot.direction, shot.speed
        table.steer_until[slot] = world.tick + 1  # a new bullet first moves in the next tick
        if shot.bullet.actions:
            thread = Thread(None, shot.bullet.actions, shot.parameters, world.tick + 1)
            world.scripts[table.id.item(slot)] = Script(thread, self._program, settings)
            table.wake[slot] = thread.clock

    def _make_room(self) -> None:
        """At the limit, the family with the most bullets is the one to blame, whoever is firing."""
        world, table = self._world, self._world.table
        families, sizes = np.unique(table.family[table.family > 0], return_counts=True)
        if sizes.sum() >= limits.PATTERN_BULLETS:
            problem = f"patterns have {limits.PATTERN_BULLETS:,} bullets alive, and most are this one's"
            culprit = families.item(sizes.argmax())
            if culprit == self._family:
                raise ScriptError(problem, runaway=True)
            youngest = int(np.argmax(table.id * (table.family == culprit)))
            origin = table.info(youngest).origin
            assert origin
            world.report_problem(youngest, "pattern", _stopped(origin.file, origin.line, problem))
            _stop_family(world, culprit)
        self._budget.bullets_left = limits.PATTERN_BULLETS - int(np.count_nonzero(table.family))

    def run(self, thread: Thread, frame: int) -> tuple[Thread, dict[int, Ramp]]:
        """The thread afterwards, finished if it failed, and the changes that it began."""
        interpreter = Interpreter(self._program, thread, self)
        try:
            thread = interpreter.run(frame)
        except ScriptError as error:
            self._world.report_problem(
                self._slot, "pattern", _stopped(self._program.file, interpreter.line, str(error))
            )
            thread = thread._replace(call=None, waiting=())
            if error.runaway:
                _stop_family(self._world, self._family)
        self._budget.steps_left[self._family] = self.steps_left
        return thread, interpreter.ramps


def _stopped(file: str | None, line: int | None, problem: str) -> str:
    return f"{file}:{line}: the pattern was stopped: {problem}"


def _stop_family(world: World, family: int) -> None:
    world.emitters.pop(family, None)
    for bullet in sorted(world.table.id[world.table.family == family].tolist()):
        release(world, bullet, "vanished")


def _run_bullet(world: World, actor: int, budget: _Budget) -> None:
    table, slot, script = world.table, world.slot_of[actor], world.scripts[actor]
    host = _Host(world, slot, script.program, script.settings, budget)
    thread, ramps = host.run(script.thread, world.tick)
    if host.vanished:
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


def _run_emitter(world: World, actor: int, budget: _Budget) -> None:
    table, slot, emitter = world.table, world.slot_of[actor], world.emitters[actor]
    blueprint = table.info(slot).blueprint
    program, settings = blueprint.program, blueprint.spec.pattern
    assert program and settings
    if not (settings.offscreen or world.on_screen(slot)) or any(world.is_dead(row) for row in world.lineage(slot)):
        return
    frame = emitter.frame + 1
    if not any(emitter.ramps) and all(thread.finished or thread.clock > frame for thread in emitter.threads):
        world.emitters[actor] = emitter._replace(frame=frame)
        return

    host = _Host(world, slot, program, settings, budget)
    threads, all_ramps = [], []
    for thread, running in zip(emitter.threads, emitter.ramps, strict=True):
        for quantity, ramp in running:
            host.flight[quantity] = ramp_value(ramp, frame)
        ramps = {quantity: ramp for quantity, ramp in running if frame < ramp.last_frame}
        if not thread.finished and thread.clock <= frame:
            thread, begun = host.run(thread, frame)
            ramps |= begun
            if actor not in world.emitters:
                return
        threads.append(thread)
        all_ramps.append(tuple(ramps.items()))
    if host.vanished:
        release(world, actor, "vanished")
        return

    if any(emitter.ramps) and table.body.item(slot) != BodyKind.STATIC:
        table.flight[:, slot], table.pixel[slot] = host.flight, 1 / settings.pixels_per_unit
        set_course(table, np.array([slot]))
    if settings.repeat_after is not None and all(thread.finished for thread in threads):
        end = max(frame + 1, *(thread.clock for thread in threads))
        threads = list(top_threads(program, end + to_ticks(settings.repeat_after)))
    world.emitters[actor] = Emitter(frame, tuple(threads), tuple(all_ramps))
