"""What the app must do differently when it has behaviours."""

import pytest

from tests.small_campaign import BOSS_FIGHTS
from tests.ui.debugger.debugging import running, shown
from tests.ui.small_app import new_small_app, small_app
from tui_shmup import Behaviour, Damaged
from tui_shmup.game.commands import Damage
from tui_shmup.ui.options import PlayOptions


class Fussy(Behaviour):
    listens = (Damaged,)

    def on_event(self, game, event):
        game.spawn("nothing", (0, 0))


async def test_a_behaviours_value_error_at_a_typed_command_is_no_refusal():
    async with running("lesson", behaviours=(Fussy(),), debug=True) as (app, _):
        state = app.screen.debug_state
        state.ask_amount("Damage", lambda amount: Damage(app.game.find("player"), amount))
        state.answer_with("one")
        assert "not a whole number" in state.refusal
        with pytest.raises(ValueError, match="nothing"):
            state.answer_with("1")


async def test_a_saved_run_is_not_offered_to_an_app_with_behaviours_and_is_kept(tmp_path):
    async with small_app(tmp_path) as (app, pilot):
        await pilot.press("enter")
        app.advance(BOSS_FIGHTS)
    app = new_small_app(tmp_path)
    app.options = PlayOptions(behaviours=(Behaviour(),))
    async with app.run_test() as pilot:
        assert "Continue" not in await shown(pilot)
        await pilot.press("enter")
        app.advance(BOSS_FIGHTS)
        assert len(app.records.saved_runs().result()) == 1
