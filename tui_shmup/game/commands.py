"""Changes made from outside the simulation, as data that a replay can store."""

from msgspec import Struct

from tui_shmup.content import limits
from tui_shmup.content.errors import suggestion
from tui_shmup.geometry.shapes import finite_point
from tui_shmup.geometry.trig import Point
from tui_shmup.sim.collision.contacts import end_broken_contacts
from tui_shmup.sim.combat import health
from tui_shmup.sim.movement import overrides
from tui_shmup.sim.rules.outcome import decide_outcome
from tui_shmup.sim.state import actors
from tui_shmup.sim.state.hierarchy import teleport
from tui_shmup.sim.state.world import World


class _Command(Struct, frozen=True, array_like=True, tag=str.lower):
    pass


class Spawn(_Command, frozen=True):
    prefab: str
    at: Point
    velocity: Point | None


class SetLayersCollide(_Command, frozen=True):
    a: str
    b: str
    on: bool


class Release(_Command, frozen=True):
    actor: int


class Move(_Command, frozen=True):
    actor: int
    at: Point


class Damage(_Command, frozen=True):
    actor: int
    amount: int


class Heal(_Command, frozen=True):
    actor: int
    amount: int


class SetMaxHealth(_Command, frozen=True):
    actor: int
    amount: int


class SetInvulnerable(_Command, frozen=True):
    actor: int
    on: bool


class SetColliderEnabled(_Command, frozen=True):
    actor: int
    on: bool


class SetVelocity(_Command, frozen=True):
    actor: int
    velocity: Point


class SetAngle(_Command, frozen=True):
    actor: int
    degrees: float


class SetScale(_Command, frozen=True):
    actor: int
    scale: float


class SetDamage(_Command, frozen=True):
    actor: int
    amount: int


class SetLayer(_Command, frozen=True):
    actor: int
    layer: str


class AddScore(_Command, frozen=True):
    points: int


_HealthCommand = Damage | Heal | SetMaxHealth | SetInvulnerable
_MotionCommand = Move | SetVelocity | SetAngle | SetScale
ActorCommand = Release | SetColliderEnabled | SetDamage | SetLayer | _HealthCommand | _MotionCommand
Command = Spawn | SetLayersCollide | AddScore | ActorCommand


class RefusedError(ValueError):
    """A recorded or typed command cannot be used. Catch this, since any other ValueError may be a behaviour's own."""


def apply(world: World, command: Command) -> bool:
    """Carry out a command. Returns False if its actor is gone.

    Raises ValueError, before changing anything, if the command is bad.
    """
    if isinstance(command, Spawn):
        _spawn(world, command)
    elif isinstance(command, SetLayersCollide):
        world.set_layers_meet(_layer(world, command.a), _layer(world, command.b), command.on)
    elif isinstance(command, AddScore):
        world.scoring.score = min(max(world.scoring.score + command.points, -limits.SCORE), limits.SCORE)
    elif command.actor in world.slot_of:
        _apply_to(world, world.slot_of[command.actor], command)
    else:
        return False
    if not isinstance(command, Spawn | _MotionCommand):  # these end no contact, and come in thousands
        end_broken_contacts(world, matrix_changed=isinstance(command, SetLayersCollide | SetLayer))
    decide_outcome(world)
    return True


def _apply_to(world: World, slot: int, command: ActorCommand) -> None:
    match command:
        case Release():
            actors.release(world, command.actor, "command")
        case Move():
            teleport(world, slot, _in_range("at", command.at))
        case Damage():
            health.damage(world, slot, command.amount)
        case Heal():
            health.heal(world, slot, command.amount)
        case SetMaxHealth():
            if command.amount > limits.WHOLE_NUMBER:
                raise ValueError(f"the maximum may be at most {limits.WHOLE_NUMBER:,}")
            health.set_max_health(world, slot, command.amount)
        case SetInvulnerable():
            health.set_invulnerable(world, slot, command.on)
        case SetColliderEnabled():
            world.table.collides[slot] = command.on and world.table.info(slot).blueprint.figure is not None
        case SetVelocity():
            overrides.set_velocity(world, slot, _in_range("velocity", command.velocity))
        case SetAngle():
            _require_between("the angle", command.degrees, -limits.COORDINATE, limits.COORDINATE)
            overrides.set_angle(world, slot, command.degrees)
        case SetScale():
            _require_between("the scale", command.scale, limits.SMALLEST_SIZE, limits.COORDINATE)
            overrides.set_scale(world, slot, command.scale)
        case SetDamage():
            _require_between("the damage", command.amount, 0, limits.WHOLE_NUMBER)
            if effect := world.table.info(slot).blueprint.spec.damage_on_contact:
                world.table.damage_change[slot] = command.amount - effect.damage
        case SetLayer():
            overrides.set_layer(world, slot, _layer(world, command.layer))


def _spawn(world: World, command: Spawn) -> None:
    prefabs = world.level.prefabs
    if command.prefab not in prefabs:
        raise ValueError(f"unknown prefab {command.prefab!r}; {suggestion(str(command.prefab), prefabs)}")
    if not actors.has_room(world, prefabs[command.prefab]):
        raise ValueError(actors.WORLD_IS_FULL)
    velocity = None if command.velocity is None else _in_range("velocity", command.velocity)
    actors.spawn(world, prefabs[command.prefab], _in_range("at", command.at), velocity=velocity)


def _layer(world: World, name: str) -> int:
    if name not in world.level.layers:
        raise ValueError(f"unknown layer {name!r}; {suggestion(str(name), world.level.layers)}")
    return world.level.layers.index(name)


def _in_range(what: str, point: Point) -> Point:
    if max(map(abs, finite_point(what, point))) > limits.COORDINATE:
        raise ValueError(f"{what} must be within ±{limits.COORDINATE:g}, not {point!r}")
    return point


def _require_between(what: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise ValueError(f"{what} must be from {least:g} to {most:g}, not {value!r}")
