from tests.small_campaign import BOMB, FIRE, GIFT_SHOT, LEFT, WON, small_catalogue
from tui_shmup.play.modes.campaign import Campaign
from tui_shmup.play.modes.summary import StageSummary


def fly(game, *stretches):
    for pilot_input, ticks in stretches:
        for _ in range(ticks):
            game.step(pilot_input)
    return game


def test_each_stage_has_its_own_points_and_continues(tmp_path):
    campaign = Campaign(small_catalogue(tmp_path).stages, seed=0, difficulty="normal")
    first = fly(campaign.new_game(), (FIRE, WON))
    campaign.advance(first)
    second = fly(campaign.new_game(), (FIRE, GIFT_SHOT))
    assert campaign.summary(second) == (
        StageSummary("Shallows", WON, first.score, continues=0, cleared=True),
        StageSummary("The Deep", GIFT_SHOT, 100, continues=0, cleared=False),
    )
    fly(second, (LEFT, 90), (BOMB, 1))
    assert campaign.summary(second)[1] == StageSummary("The Deep", second.tick, 0, continues=1, cleared=False)
