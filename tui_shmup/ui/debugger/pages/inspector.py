"""Every component of the selection, and the commands that change it."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import asdict

from tui_shmup.content.schema.level_file import Components
from tui_shmup.game import commands
from tui_shmup.game.debug.debugger import ActorRecord, PickRole
from tui_shmup.game.debug.inspection import pattern_line
from tui_shmup.ui.debugger.prompt import NUMBER_KEYPAD, Prompt, number, vector
from tui_shmup.ui.debugger.rows import FIELD_WIDTH, GAP, Rows, button, checkbox, health_bar, health_style, shown
from tui_shmup.ui.debugger.state import DebuggerState
from tui_shmup.ui.widgets.buttons import Callback, Span
from tui_shmup.ui.widgets.lines import fit
from tui_shmup.ui.widgets.palette import ACCENT, DANGER, GOLD, KEY, LABEL

_SHOWN_ELSEWHERE = ("prefab", "angle", "scale", "children", "health", "collider", "damage_on_contact")
_MOST_ITEMS = 6  # of a list, such as a polygon's points
_BAR_WIDTH = 12
_SET_BUTTON = "[set]"


def inspector_page(state: DebuggerState, rows: Rows) -> None:
    actor = state.debugger.selected
    if actor is None:
        rows.prose("Nothing is selected. Click an actor on the field, or choose one:", LABEL)
        rows.add(button("from the tree", partial(state.turn_to, "Actors")), GAP, button("on the field", state.aim))
        return
    seen, absence = state.debugger.record_of(actor), state.debugger.absence(actor)
    rows.add(Span(fit(state.debugger.label(actor), rows.width), KEY + GOLD))
    if absence:
        rows.prose(absence, DANGER)
    if seen is None:
        return
    if absence:
        way_back = " (press [ to see it)" if seen.tick == state.debugger.game.tick - 1 else ""
        rows.prose(f"At tick {seen.tick}{way_back}:", LABEL)
    else:
        _general_commands(state, rows, actor)
    _identity(state, rows, seen)
    _motion(state, rows, seen, editable=not absence)
    _health(state, rows, seen, editable=not absence)
    _collider(state, rows, seen, editable=not absence)
    _damage(state, rows, seen, editable=not absence)
    _other_components(rows, seen.components)


def _general_commands(state: DebuggerState, rows: Rows, actor: int) -> None:
    def move(text: str) -> None:
        state.edit(commands.Move(actor, vector(text)))

    def ask_place() -> None:
        state.prompt = Prompt("Move to x y, or click", move, takes_place=True, keypad=NUMBER_KEYPAD)

    def ask_why(role: PickRole) -> None:
        state.debugger.choose(role, actor)
        state.turn_to("Why")

    rows.add(button("move", ask_place), GAP, button("release", partial(state.edit, commands.Release(actor))))
    roles = button("attacker", partial(ask_why, "attacker")), GAP, button("target", partial(ask_why, "target"))
    rows.add(Span("why no hit? ", LABEL), *roles)


def _identity(state: DebuggerState, rows: Rows, seen: ActorRecord) -> None:
    view, origin = seen.view, seen.origin
    rows.field("id", Span(f"#{view.id}"), Span("  prefab ", LABEL), Span(shown(view.prefab)))
    if view.parent:
        rows.field("parent", _link(state, view.parent))
    if origin:
        rows.field("emitter", _link(state, origin.emitter))
    if origin and origin.file:
        line = f":{origin.line}"
        name = fit(PurePath(origin.file).name, rows.width - FIELD_WIDTH - len(line)).rstrip()
        rows.field("pattern", Span(name + line))
        rows.prose(fit(pattern_line(state.debugger.level, origin) or "", 2 * rows.width), LABEL, indent=2)


def _motion(state: DebuggerState, rows: Rows, seen: ActorRecord, *, editable: bool) -> None:
    view = seen.view
    body = seen.components.body
    can_move = editable and not (body and body.kind == "static")

    def ask(question: str, command: Callable[[str], commands.Command]) -> None:
        state.prompt = Prompt(question, lambda text: state.edit(command(text)), keypad=NUMBER_KEYPAD)

    ask_velocity = partial(ask, "Velocity x y, in units/s", lambda text: commands.SetVelocity(view.id, vector(text)))
    ask_angle = partial(ask, "Angle, in degrees clockwise", lambda text: commands.SetAngle(view.id, number(text)))
    ask_scale = partial(ask, "Scale", lambda text: commands.SetScale(view.id, number(text)))
    rows.field("at", Span(shown(view.at)))
    _editable_field(rows, "velocity", view.velocity, ask_velocity if can_move else None)
    _editable_field(rows, "angle", view.angle, ask_angle if editable else None)
    _editable_field(rows, "scale", view.scale, ask_scale if editable else None)


def _editable_field(rows: Rows, label: str, value: object, ask: Callback | None) -> None:
    """Add a field, with a button that asks for a new value if it can be changed."""
    if ask is None:
        rows.field(label, Span(shown(value)))
    else:
        text = fit(shown(value), rows.width - FIELD_WIDTH - len(_SET_BUTTON) - 1)
        rows.field(label, Span(f"{text} "), Span(_SET_BUTTON, ACCENT, ask))


def _health(state: DebuggerState, rows: Rows, seen: ActorRecord, *, editable: bool) -> None:
    actor, health, spec = seen.view.id, seen.view.health, seen.components.health
    if not health or not spec:
        return
    figure = f" {health.current}/{health.max}{' dead' if health.dead else ''}"
    rows.heading("health ", *health_bar(health, _BAR_WIDTH), Span(figure, health_style(health)))
    if editable:
        rows.add(
            *(button("-1", partial(state.edit, commands.Damage(actor, 1))), GAP),
            *(button("+1", partial(state.edit, commands.Heal(actor, 1))), GAP),
            *(button("damage", partial(state.ask_amount, "Damage", partial(commands.Damage, actor))), GAP),
            *(button("heal", partial(state.ask_amount, "Heal", partial(commands.Heal, actor))), GAP),
            button("max", partial(state.ask_amount, "Maximum HP", partial(commands.SetMaxHealth, actor))),
        )
        toggle = partial(state.edit, commands.SetInvulnerable(actor, not health.invulnerable))
        rows.add(checkbox(health.invulnerable, "invulnerable", toggle))
    _settings(rows, spec, leaving_out=("max",))


def _collider(state: DebuggerState, rows: Rows, seen: ActorRecord, *, editable: bool) -> None:
    view, collider = seen.view, seen.components.collider
    if not collider:
        return

    def set_layer(text: str) -> None:
        state.edit(commands.SetLayer(view.id, text.strip()))

    def ask_layer() -> None:
        state.prompt = Prompt("Layer", set_layer, keypad="", choices=state.debugger.level.layers)

    rows.heading("collider")
    if editable:
        toggle = partial(state.edit, commands.SetColliderEnabled(view.id, not view.collider_enabled))
        rows.add(checkbox(view.collider_enabled, "enabled", toggle))
    _editable_field(rows, "layer", view.layer, ask_layer if editable else None)
    _settings(rows, collider, leaving_out=("enabled", "layer"))
    rows.add_actors(state.debugger.touching(view.id), lambda other: [Span("touches ", LABEL), _link(state, other)])


def _damage(state: DebuggerState, rows: Rows, seen: ActorRecord, *, editable: bool) -> None:
    effect = seen.components.damage_on_contact
    if not effect:
        return
    ask = partial(state.ask_amount, "Damage on contact", partial(commands.SetDamage, seen.view.id))
    rows.heading("damage_on_contact")
    _editable_field(rows, "damage", seen.view.damage, ask if editable else None)
    _settings(rows, effect, leaving_out=("damage",))


def _other_components(rows: Rows, components: Components) -> None:
    """Show whatever else the level gave it, so that a new kind of component shows without more code."""
    given = {name: value for name, value in asdict(components).items() if name not in _SHOWN_ELSEWHERE}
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
        rows.field(name, Span(text))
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


def _link(state: DebuggerState, actor: int) -> Span:
    return Span(state.debugger.label(actor), ACCENT, partial(state.pick, actor))
