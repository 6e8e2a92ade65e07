import re

import pytest

from tests.scenes import heard, make_game, run
from tui_shmup import LimitReached

STEADY = '<action label="top"><fire><bullet/></fire><wait>1</wait><actionRef label="top"/></action>'
SPLIT = '<fire><speed>0</speed><bulletRef label="b"/></fire>'
RUNAWAYS = {
    "endless recursion": ('<action label="top"><actionRef label="top"/></action>', "100,000 instructions"),
    "deep recursion": ('<action label="top"><actionRef label="top"/><wait>1</wait></action>', "1,000 deep"),
    "a billion repeats": (
        '<action label="top"><repeat><times>1000000000</times><action/></repeat></action>',
        "100,000 instructions",
    ),
    "a billion bullets": (
        '<action label="top"><repeat><times>1e9</times><action><fire><bullet/></fire></action></repeat></action>',
        "20,000 bullets",
    ),
    "doubling": (
        f'<action label="top">{SPLIT}</action><bullet label="b"><action>{SPLIT}{SPLIT}<vanish/></action></bullet>',
        "20,000 bullets",
    ),
    "division by zero": ('<action label="top"><wait>1 / (1 - 1)</wait></action>', "divides by zero"),
    "remainder of zero": ('<action label="top"><wait>1 % 0</wait></action>', "divides by zero"),
    "overflow": (
        '<action label="top"><wait>1</wait><actionRef label="top"><param>$1 * 1000</param></actionRef></action>',
        "grew past",
    ),
}


def beside_a_steady_pattern(body):
    return make_game(
        {"pattern": {"file": "wild.xml", "bullet": "wild"}},
        {"pattern": {"file": "steady.xml", "bullet": "steady"}},
        prefabs={"wild": {"pool": {}}, "steady": {"pool": {}}},
        files={"wild.xml": f"<bulletml>\n{body}</bulletml>", "steady.xml": f"<bulletml>{STEADY}</bulletml>"},
    )


@pytest.mark.parametrize(("body", "cause"), RUNAWAYS.values(), ids=RUNAWAYS)
def test_a_runaway_stops_with_a_message_that_names_it_and_the_game_goes_on(body, cause):
    game = beside_a_steady_pattern(body)
    events = heard(game, LimitReached)
    run(game, 30)
    [event] = events
    assert re.fullmatch(f"wild.xml:2: the pattern was stopped: .*{cause}.*", event.message)
    assert (game.pools()["wild"].active, game.pools()["steady"].active) == (0, 30)


def test_the_limits_allow_ten_thousand_bullets_in_one_tick():
    game = beside_a_steady_pattern(
        '<action label="top"><repeat><times>10000</times><action><fire><bullet/></fire></action></repeat></action>'
    )
    events = heard(game, LimitReached)
    run(game, 3)
    assert (game.pools()["wild"].active, events) == (10_000, [])


def test_the_pattern_with_most_bullets_is_stopped_whoever_reaches_the_limit():
    game = beside_a_steady_pattern(
        '<action label="top"><repeat><times>19995</times><action><fire><bullet/></fire></action></repeat></action>'
    )
    events = heard(game, LimitReached)
    run(game, 10)
    assert [event.message.split(":")[0] for event in events] == ["wild.xml"]
    assert game.pools()["steady"].active == 10
