"""Targets for what the game itself stores: replays and saved runs."""

import math
import zlib
from functools import cache
from random import Random

from msgspec.structs import asdict

from scripts.fuzzing.checks import SAMPLE_FOLDER, play, require_clear, sample_level
from scripts.fuzzing.mutators import mutated_bytes, mutated_msgpack
from tui_shmup import Carry, ContentError, DesyncError, Game, Input, Start
from tui_shmup.game.recordings.replay_file import encode_stages
from tui_shmup.game.recordings.stream import RunStream, encode_piece
from tui_shmup.game.replay import unpack_replay
from tui_shmup.game.rewind.timeline import Timeline
from tui_shmup.play.catch_up import CatchUp
from tui_shmup.play.modes.catalogue import Catalogue
from tui_shmup.play.modes.runs import CampaignRun, Choices
from tui_shmup.play.resuming import restore_run
from tui_shmup.play.stream_writer import StreamWriter


def replay(chance: Random) -> bool:
    """A replay that loads plays, or says where it differs."""
    header, packed = _sample_replay().split(b"\n", 1)
    try:
        loaded = unpack_replay(header + b"\n" + _mutated_zlib(chance, packed), "run.replay")
    except ContentError as error:
        require_clear(str(error))
        return False
    assert all(mark.isalpha() for mark in loaded.marks)
    try:
        game = loaded.play()
    except DesyncError as error:
        require_clear(str(error))
        first = loaded.stages[0]  # one that differs can still be watched
        game = Game(first.level, **asdict(first.record.setup))
    play(chance, game, 2)
    return True


def saved_run(chance: Random) -> bool:
    """A saved run that can be continued plays on, and leaves a replay that loads."""
    pieces = list(_sample_pieces()[: chance.randint(1, len(_sample_pieces()))])
    index = chance.randrange(len(pieces))
    if chance.random() < 0.1:
        pieces[index : index + 1] = chance.choices(pieces, k=chance.choice((0, 2)))
    else:
        pieces[index] = _mutated_zlib(chance, pieces[index])
    try:
        run, stage = restore_run(RunStream(pieces))
        catch_up = CatchUp(stage)
        catch_up.work(math.inf)
    except (ContentError, DesyncError) as error:
        require_clear(str(error))
        return False
    play(chance, catch_up.game, 2)
    assert run.board and run.board.title and run.board.order()
    unpack_replay(encode_stages([one.record for one in run.result(catch_up.game).whole.replay.stages]), "run.replay")
    return True


def _mutated_zlib(chance: Random, packed: bytes) -> bytes:
    """Damage compressed MessagePack, mostly in ways that still inflate."""
    if chance.random() < 0.1:
        return mutated_bytes(chance, packed)
    return zlib.compress(mutated_msgpack(chance, zlib.decompress(packed)))


@cache
def _sample_replay() -> bytes:
    carry = Carry(score=5, kills=1, hp=(2,), power=(2,), bombs=(1,), continues=1)
    game = Game(sample_level(), seed=7, ships=["ship"], carry=carry, start=Start(tick=8, phase=1))
    for _ in range(4):
        game.step(Input(dx=1, fire=True))
    foe = game.spawn("foe", (1, 1), (0, -1))
    game.set_max_health(foe, 5)
    game.damage(foe, 2)
    game.heal(foe, 1)
    game.move(1, (2, 2))
    game.set_invulnerable(1, True)
    game.set_collider_enabled(2, False)
    game.set_layers_collide("Foe", "Foe", True)
    game.set_velocity(foe, (1, 0))
    game.set_angle(foe, 30)
    game.set_scale(foe, 2)
    game.set_damage(foe, 2)
    game.set_layer(foe, "default")
    game.add_score(5)
    game.release(3)
    for _ in range(4):
        game.step(Input(bomb=True), Input())
    return encode_stages([game.replay().stages[0].record])


@cache
def _sample_pieces() -> tuple[bytes, ...]:
    """Save a campaign that wins its first stage and is in its second."""
    run = CampaignRun(Catalogue(SAMPLE_FOLDER / "campaign").stages, Choices(seed=1, difficulty="hard", ship="lance"))
    run.id = "1"
    pieces: list[bytes] = []
    writer = StreamWriter(run, lambda _, piece: pieces.append(encode_piece(piece)))
    for _ in range(2):
        timeline = Timeline(run.new_game())
        writer.start_stage(timeline)
        while timeline.game.outcome == "playing" and timeline.game.tick < 75:
            timeline.step(Input(dx=1))
            writer.add_tick(timeline.game, [Input(dx=1)])
            if timeline.game.tick % 25 == 0:
                writer.flush()
        writer.flush()
        if run.next_level:
            run.advance(timeline.game)
    return tuple(pieces)
