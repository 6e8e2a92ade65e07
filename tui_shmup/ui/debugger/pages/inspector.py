"""Every component of the selection, and the commands that change it."""

from functools import partial
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import asdict

from tui_shmup.game import commands
from tui_shmup.game.inspection import pattern_line, touched_by
from tui_shmup.game.investigation import Role, Sighting
from tui_shmup.sim.table import Life
from tui_shmup.ui.debugger.desk import Desk
from tui_shmup.ui.debugger.prompt import Prompt, place
from tui_shmup.ui.debugger.rows import FIELD_WIDTH, GAP, Rows, button, checkbox, health_bar, health_style, shown
from tui_shmup.ui.palette import ACCENT, DANGER, GOLD, KEY, LABEL
from tui_shmup.ui.panels.buttons import Piece
from tui_shmup.ui.panels.lines import fit

_SHOWN_ELSEWHERE = ("prefab", "angle", "scale", "children", "health", "collider")
_MOST_ITEMS = 6  # of a list, such as a polygon's points
_BAR_WIDTH = 12


def inspector_page(desk: Desk, rows: Rows) -> None:
    actor = desk.investigation.selected
    if actor is None:
        rows.prose("Nothing is selected. Click an actor on the field, or choose one:", LABEL)
        rows.add(button("from the tree", partial(desk.turn_to, "Actors")), GAP, button("on the field", desk.aim))
        return
    seen, absence = desk.investigation.sighting(actor), desk.investigation.absence(actor)
    rows.add(Piece(fit(desk.investigation.label(actor), rows.width), KEY + GOLD))
    if absence:
        rows.prose(absence, DANGER)
    if seen is None:
        return
    if absence:
        way_back = " (press [ to see it)" if seen.tick == desk.world.tick - 1 else ""
        rows.prose(f"At tick {seen.tick}{way_back}:", LABEL)
    else:
        _general_commands(desk, rows, actor)
    _identity(desk, rows, seen)
    _health(desk, rows, seen, editable=not absence)
    _collider(desk, rows, seen, editable=not absence)
    _other_components(rows, seen.life)


def _general_commands(desk: Desk, rows: Rows, actor: int) -> None:
    def move(text: str) -> None:
        desk.edit(commands.Move(actor, place(text)))

    def ask_place() -> None:
        desk.prompt = Prompt("Move to x y, or click", move, takes_place=True)

    def ask_why(role: Role) -> None:
        desk.investigation.choose(role, actor)
        desk.turn_to("Why")

    rows.add(button("move", ask_place), GAP, button("release", partial(desk.edit, commands.Release(actor))))
    roles = button("attacker", partial(ask_why, "attacker")), GAP, button("target", partial(ask_why, "target"))
    rows.add(Piece("why no hit? ", LABEL), *roles)


def _identity(desk: Desk, rows: Rows, seen: Sighting) -> None:
    view, origin = seen.view, seen.life.origin
    rows.field("id", Piece(f"#{view.id}"), Piece("  prefab ", LABEL), Piece(shown(view.prefab)))
    rows.field("at", Piece(shown(view.at)))
    rows.field("velocity", Piece(shown(view.velocity)))
    rows.field("angle", Piece(shown(view.angle)), Piece("  scale ", LABEL), Piece(shown(view.scale)))
    if view.parent:
        rows.field("parent", _link(desk, view.parent))
    if origin:
        rows.field("emitter", _link(desk, origin.emitter))
    if origin and origin.file:
        line = f":{origin.line}"
        name = fit(PurePath(origin.file).name, rows.width - FIELD_WIDTH - len(line)).rstrip()
        rows.field("pattern", Piece(name + line))
        rows.prose(fit(pattern_line(desk.world.level, origin) or "", 2 * rows.width), LABEL, indent=2)


def _health(desk: Desk, rows: Rows, seen: Sighting, *, editable: bool) -> None:
    actor, health, spec = seen.view.id, seen.view.health, seen.life.blueprint.spec.health
    if not health or not spec:
        return
    figure = f" {health.current}/{health.max}{' dead' if health.dead else ''}"
    rows.heading("health ", *health_bar(health, _BAR_WIDTH), Piece(figure, health_style(health)))
    if editable:
        rows.add(
            *(button("-1", partial(desk.edit, commands.Damage(actor, 1))), GAP),
            *(button("+1", partial(desk.edit, commands.Heal(actor, 1))), GAP),
            *(button("damage", partial(desk.ask_amount, "Damage", partial(commands.Damage, actor))), GAP),
            *(button("heal", partial(desk.ask_amount, "Heal", partial(commands.Heal, actor))), GAP),
            button("max", partial(desk.ask_amount, "Maximum HP", partial(commands.SetMaxHealth, actor))),
        )
        toggle = partial(desk.edit, commands.SetInvulnerable(actor, not health.invulnerable))
        rows.add(checkbox(health.invulnerable, "invulnerable", toggle))
    _settings(rows, spec, leaving_out=("max",))


def _collider(desk: Desk, rows: Rows, seen: Sighting, *, editable: bool) -> None:
    view, collider = seen.view, seen.life.blueprint.spec.collider
    if not collider:
        return
    rows.heading("collider")
    if editable:
        toggle = partial(desk.edit, commands.SetColliderEnabled(view.id, not view.collider_enabled))
        rows.add(checkbox(view.collider_enabled, "enabled", toggle))
    _settings(rows, collider, leaving_out=("enabled",))
    rows.add_actors(touched_by(desk.world, view.id), lambda other: [Piece("touches ", LABEL), _link(desk, other)])


def _other_components(rows: Rows, life: Life) -> None:
    """Whatever else the level gave it, so that a new kind of component shows without more code."""
    given = {name: value for name, value in asdict(life.blueprint.spec).items() if name not in _SHOWN_ELSEWHERE}
    for name, value in given.items():
        if isinstance(value, Struct):
            rows.heading(name)
            _settings(rows, value)
    rows.add()
    for name, value in given.items():
        if value and not isinstance(value, Struct):
            _setting(rows, name, value)


def _settings(rows: Rows, component: Struct, leaving_out: tuple[str, ...] = ()) -> None:
    for name, value in asdict(component).items():
        if name not in leaving_out and value not in (None, (), {}):
            _setting(rows, name, value)


def _setting(rows: Rows, name: str, value: object) -> None:
    text = _spelled(value)
    if max(len(name) + 1, FIELD_WIDTH) + len(text) <= rows.width:
        rows.field(name, Piece(text))
    else:
        rows.field(name)
        rows.prose(text, indent=2)


def _spelled(value: object) -> str:
    if isinstance(value, Struct):
        value = asdict(value)
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_spelled(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple):
        more = f", and {len(value) - _MOST_ITEMS:,} more" if len(value) > _MOST_ITEMS else ""
        return f"[{', '.join(map(_spelled, value[:_MOST_ITEMS]))}{more}]"
    return shown(value)


def _link(desk: Desk, actor: int) -> Piece:
    return Piece(desk.investigation.label(actor), ACCENT, partial(desk.pick, actor))
