import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.scenes import ball, level_text, make_game, run, seeded
from tui_shmup import ContentError, Damaged, DesyncError, Game, Input, load_level, load_replay
from tui_shmup.content import limits
from tui_shmup.game.game import mark_run
from tui_shmup.game.recordings.replay_file import encode_stages

LESSON = load_level("lesson")


def reloaded(game, folder):
    game.replay().save(folder / "run.replay")
    return load_replay(folder / "run.replay")


def lesson_record():
    game = Game(LESSON, seed=-3)
    for tick in range(200):
        game.step(Input(dx=(tick % 7 - 3) / 3, fire=True))
    return game.replay().stages[0].record


def test_a_replay_holds_the_inputs_and_plays_to_the_same_end(tmp_path):
    game, inputs = Game(LESSON), [Input(dx=0.3, dy=-1, fire=True), Input(focus=True, bomb=True)] * 50
    for pilot_input in inputs:
        game.step(pilot_input)
    game.step()
    replay = reloaded(game, tmp_path)
    assert list(replay.inputs) == [*inputs, Input()]
    assert (replay.play().checksum(), replay.modified) == (game.checksum(), False)


def test_every_pilots_input_is_recorded(tmp_path):
    game = make_game(ball(pilot={}), ball(pilot={}))
    run(game, 5, Input(dx=1), Input(dy=1))
    assert reloaded(game, tmp_path).play().inspect(2) == game.inspect(2)


def test_commands_are_recorded_even_inside_listeners_and_mark_the_replay(tmp_path):
    game = Game(LESSON)
    game.on(Damaged, lambda event: game.heal(event.target, 1))
    foe = game.spawn("insect", (0, 0), velocity=(0, -1))
    run(game, 60, Input(fire=True))
    game.set_max_health(foe, 9)
    game.damage(foe, 3)
    game.move(foe, (1, 1))
    game.set_invulnerable(1, True)
    game.set_collider_enabled(2, False)
    game.set_layers_collide("Enemy", "Enemy", True)
    run(game, 10)
    game.release(3)
    replay = reloaded(game, tmp_path)
    assert (replay.play().checksum(), replay.marks) == (game.checksum(), {"edited"})


def test_a_mark_survives_saving(tmp_path):
    game = Game(LESSON)
    mark_run(game, "rewound")
    assert reloaded(game, tmp_path).play().replay().marks == {"rewound"}


def test_a_replay_still_plays_after_its_level_is_deleted(tmp_path):
    files = {
        "level.toml": level_text({"pattern": {"file": "fan.xml", "bullet": "shot"}}, include=["shots.toml"]),
        "shots.toml": "format = 1\n[prefabs.shot]",
        "fan.xml": '<bulletml><action label="top"><fire><speed>$rand</speed><bullet/></fire></action></bulletml>',
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    game = Game(load_level(tmp_path / "level.toml"), seed=5, difficulty="hard")
    run(game, 30)
    for name in files:
        (tmp_path / name).unlink()
    assert reloaded(game, tmp_path).play().inspect(2) == game.inspect(2) is not None


@pytest.mark.parametrize(("tick", "second"), [(10, 1), (130, 3), (195, 4)])
def test_a_desync_names_the_first_second_that_differs(tmp_path, tick, second):
    record = lesson_record()
    inputs = bytearray(record.inputs)
    inputs[tick * 4 + 2] = 127
    (tmp_path / "run.replay").write_bytes(encode_stages([replace(record, inputs=bytes(inputs))]))
    with pytest.raises(DesyncError, match=f"second {second} of stage 1"):
        load_replay(tmp_path / "run.replay").play()


def test_a_forged_score_does_not_verify(tmp_path):
    record = lesson_record()
    (tmp_path / "run.replay").write_bytes(encode_stages([replace(record, ending=(record.ending[0], 9999, "won"))]))
    with pytest.raises(DesyncError):
        load_replay(tmp_path / "run.replay").play()


def test_a_replay_of_several_stages_plays_them_all(tmp_path):
    record = lesson_record()
    (tmp_path / "run.replay").write_bytes(encode_stages([record, replace(record, checksums=("0",) * 3)]))
    replay = load_replay(tmp_path / "run.replay")
    assert len(replay.inputs) == 400
    with pytest.raises(DesyncError, match="second 1 of stage 2"):
        replay.play()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda record: b"format = 1", "not a tui-shmup replay"),
        (lambda record: encode_stages([record])[:-20], "cut short"),
        (lambda record: encode_stages([record]).replace(b"replay 1", b"replay 2"), "format 2.*upgrade"),
        (lambda record: encode_stages([replace(record, rules=99)]), "rules version 99.*upgrade"),
        (lambda record: encode_stages([replace(record, ticks=999)]), "do not match its length"),
        (lambda record: encode_stages([replace(record, main_file="gone.toml")]), "gone.toml: no such file"),
        (lambda record: b"tui-shmup replay 1\n" + zlib.compress(bytes(limits.REPLAY_BYTES + 9), 1), "unpacks to more"),
    ],
)
def test_a_damaged_replay_gets_a_clear_error(tmp_path, damage, message):
    (tmp_path / "run.replay").write_bytes(damage(lesson_record()))
    with pytest.raises(ContentError, match=message):
        load_replay(tmp_path / "run.replay")


def test_a_mutated_replay_plays_or_gets_a_clear_error(tmp_path):
    game = make_game(ball(pilot={}, health={"max": 2}), prefabs={"rock": {}})
    run(game, 3, Input(dx=1))
    game.spawn("rock", (1, 1))
    game.damage(1, 1)
    header, body = encode_stages([game.replay().stages[0].record]).split(b"\n", 1)
    body, refused = zlib.decompress(body), []

    @seeded(300)
    @given(st.integers(0, len(body) - 1), st.binary(min_size=1, max_size=1))
    def mutate(position, byte):
        (tmp_path / "run.replay").write_bytes(
            header + b"\n" + zlib.compress(body[:position] + byte + body[position + 1 :])
        )
        try:
            load_replay(tmp_path / "run.replay").play()
        except (ContentError, DesyncError) as error:
            refused.append(error)

    mutate()
    assert len(refused) > 200


def test_a_failed_save_names_the_file_and_leaves_nothing_behind(tmp_path):
    with pytest.raises(OSError, match=r"missing/run\.replay"):
        Game(LESSON).replay().save(tmp_path / "missing/run.replay")
    assert list(tmp_path.iterdir()) == []
