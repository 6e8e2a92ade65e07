"""Sessions on the small campaign, with keys to set and a store that only remembers."""

import math
from concurrent.futures import Future

from tests.small_campaign import BOMB, FIRE, GIFT_SHOT, LEFT, WON, small_catalogue
from tui_shmup import Input
from tui_shmup.game.recordings.stream import encode_piece
from tui_shmup.play.modes.runs import CampaignRun, Choices
from tui_shmup.play.recorder import Recorder
from tui_shmup.play.sessions.run_session import RunSession

CHOICES = Choices(seed=1, difficulty="normal", ship="lance")


class Keys:
    input = Input()

    def next_input(self, game):
        return self.input


def answer(value):
    future = Future()
    future.set_result(value)
    return future


class Results:
    BEST, PLACE = 1234, 7

    def __init__(self):
        self.results, self.points, self.pieces, self.released = [], [], [], []

    def best(self, board):
        return answer(self.BEST)

    def keep(self, result):
        self.results.append(result)
        return answer(self.PLACE)

    def reach(self, point):
        self.points.append(point)

    def save(self, run, number, piece):
        self.pieces[number:] = [encode_piece(piece)]

    def release(self, run_id, *, ended):
        self.released.append((run_id, ended))


def campaign_session(catalogue, **options):
    keys, store = Keys(), Results()
    session = RunSession(lambda: CampaignRun(catalogue.stages, CHOICES), [keys], **options)
    session.observe(Recorder(session, store))
    return session, keys, store


def fly(session, keys, *moves):
    for ticks, keys.input in moves:
        session.pass_time(ticks)


def play_eventful_campaign(folder):
    """Die and continue in the first stage, rewind in the second, win both, and return the last result."""
    session, keys, store = campaign_session(small_catalogue(folder))
    fly(session, keys, (GIFT_SHOT, FIRE), (20, LEFT), (60, Input()), (1, BOMB), (15, Input(dx=1)), (WON, FIRE))
    session.next_stage()
    fly(session, keys, (100, FIRE))
    session.go_to(50)
    session.continue_seek(math.inf)
    session.resume()
    fly(session, keys, (WON, FIRE))
    return store.results[-1]
