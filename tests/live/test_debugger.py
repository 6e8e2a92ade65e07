"""The debugger shows a shared or a watched run, and none of its buttons changes it."""

import pytest

from tests.live.test_coop import flying
from tests.live.test_watching import Player, watch
from tui_shmup.ui.debugger.pages.registry import PAGES
from tui_shmup.ui.debugger.rows import Rows
from tui_shmup.ui.debugger.state import DebuggerState


async def shared_session(network, catalogue):
    ana, _ = await flying(network, catalogue)
    return ana.session


async def watched_session(network, catalogue):
    Player(network, catalogue)
    return await watch(network)


def buttons_of(state, page):
    rows = Rows(34)
    PAGES[page](state, rows)
    return [span.callback for index in range(len(rows)) for span in rows[index] if span.callback]


@pytest.mark.parametrize(
    ("new_session", "refusal"),
    [(shared_session, "a shared run cannot be edited"), (watched_session, "a watcher cannot change the game")],
)
async def test_every_edit_is_refused_with_the_reason(network, catalogue, new_session, refusal):
    session = await new_session(network, catalogue)
    state = DebuggerState(session, is_open=True)
    before = session.game.checksum()
    refusals = []
    for page in PAGES:
        state.pick(session.game.pilots[0])
        for press in buttons_of(state, page):
            press()
            if state.prompt:
                state.answer_with("1 1" if state.prompt.takes_place else "1")
            refusals.append(state.refusal)
            state.cancel()
    state.prefab_to_spawn = "kestrel"
    state.pick_at((0, 0))
    assert (state.refusal, session.game.checksum()) == (refusal, before)
    assert refusals.count(refusal) >= 10
