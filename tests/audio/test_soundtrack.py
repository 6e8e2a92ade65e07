"""Which effects and music a game gets, and the WAV file of a replay."""

from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

from tests.audio.listening import LOOP, PLAIN_VOICE, between, exported, largest_step, loudness, onset, pitch, read_wav
from tests.scenes import ball, make_game, prefab, run
from tests.small_campaign import BOMB, FIRE, LEFT, WON, small_level
from tui_shmup import Game, Input
from tui_shmup.audio.mixer import CEILING, Priority
from tui_shmup.audio.soundtrack import Soundtrack
from tui_shmup.cli import main
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.game.game import Replay

PILOT = ball(0, -5, pilot={}, health={"max": 5})
BEEP = {"beep.tune": f"tempo 600\n{PLAIN_VOICE}v: a5"}


def name_of(file):
    return file and Path(file.name).stem


def listen(game, ticks, *inputs, soundtrack=None):
    """List the effects of these ticks, each with its tick."""
    soundtrack, heard = soundtrack or Soundtrack(game), []
    for _ in range(ticks):
        game.step(*inputs)
        heard += [(game.tick, name_of(sound.file)) for sound in soundtrack.take_effects()]
    return heard


def names(heard):
    return [name for _, name in heard]


def sounds_of_damage(game, *actors):
    soundtrack = Soundtrack(game)
    for actor in actors:
        game.damage(actor, 1)
    return soundtrack.take_effects()


def small_game(**tables):
    return Game(level_from_files("a.toml", {"a.toml": small_level("A", **tables).encode()}))


def boss_game(phases, **boss):
    spec = {"title": "B", "entrance": 0.1, "pause": 0.1, "warning": 0.5, "phases": phases} | boss
    prefabs = {"still": {}, "boss": prefab(ball(health={"max": 4}, boss=spec))}
    files = {"level.tune": LOOP, "fight.tune": LOOP}
    waves = [{"time": 1, "prefab": "boss", "at": [0, 4]}]
    return make_game(PILOT, prefabs=prefabs, waves=waves, music="level.tune", files=files)


@pytest.mark.parametrize(
    ("actor", "effects"),
    [
        (ball(health={"max": 2}), ["hit"]),
        (ball(health={"max": 2}, role="boss"), ["boss_hit"]),
        (ball(health={"max": 2}, body={"kind": "static"}), ["solid_hit"]),
        (ball(health={}), ["kill_small"]),
        (ball(radius=1, health={}), ["kill_medium"]),
        (ball(scale=4, health={}), ["kill_large"]),
        (ball(health={}, role="boss"), ["kill_boss"]),
        (ball(30, health={}), []),
        (PILOT, ["damage"]),
        (ball(health={}, sounds={"death": "beep.tune"}), ["beep"]),
        (ball(health={"max": 2}, sounds={"hit": "beep.tune"}), ["beep"]),
    ],
)
def test_a_hits_sound_follows_from_role_and_size_unless_the_actor_has_its_own(actor, effects):
    assert [name_of(sound.file) for sound in sounds_of_damage(make_game(actor, files=BEEP), 1)] == effects


def test_a_ships_own_sound_for_damage_is_as_urgent_as_the_usual_one():
    [sound] = sounds_of_damage(make_game(PILOT | {"sounds": {"hit": "beep.tune"}}, files=BEEP), 1)
    assert (name_of(sound.file), sound.options.priority) == ("beep", Priority.URGENT)


@pytest.mark.parametrize(
    ("pickup", "effect"),
    [
        ({"pickup": {"score": 1}}, "pickup"),
        ({"pickup": {"power": 1, "score": 1}}, "power_up"),
        ({"pickup": {"heal": 1}}, "repair"),
        ({"pickup": {"gem": True}}, "gem"),
        ({"pickup": {"heal": 1}, "sounds": {"collect": "beep.tune"}}, "beep"),
    ],
)
def test_a_pickup_sounds_like_what_it_gives(pickup, effect):
    assert names(listen(make_game(PILOT, ball(0, -5, **pickup), files=BEEP), 2)) == [effect]


def test_a_pilots_shots_an_enemys_and_a_prefabs_own_are_told_apart():
    weapon = {"weapon": {"projectile": "pellet", "shots_per_second": 1}}
    guns = (PILOT | weapon, ball(3, **weapon), ball(-3, **weapon, sounds={"fire": "beep.tune"}))
    game = make_game(*guns, prefabs={"pellet": {"lifetime": 0.1}}, files=BEEP)
    assert set(names(listen(game, 70, FIRE))) == {"shot", "enemy_shot", "beep"}


def test_cues_sound_their_blasts_warnings_and_own_tunes():
    cues = [{"effect": "blast", "size": 3}, {"warning": [1, 1]}, {"sound": "beep.tune"}, {"text": "silent"}]
    game = make_game(PILOT, cues=[cue | {"time": 0.1 * n} for n, cue in enumerate(cues, 1)], files=BEEP)
    assert names(listen(game, 30)) == ["kill_large", "caution", "beep"]


def test_a_stage_sounds_from_its_first_bomb_to_its_fanfare_and_is_not_changed_by_it():
    game, silent = small_game(), small_game()
    soundtrack = Soundtrack(game)
    heard = names(listen(game, 1, BOMB, soundtrack=soundtrack) + listen(game, WON, FIRE, soundtrack=soundtrack))
    story = ["bomb", "shot", "kill_small", "warning", "phase_start", "boss_hit", "capture", "kill_large", "kill_boss"]
    assert list(dict.fromkeys(heard))[: len(story) - 1] == story[:-1]
    assert [heard.count(name) for name in ("warning", "kill_boss", "stage_clear")] == [1, 1, 1]
    run(silent, 1, BOMB)
    run(silent, WON, FIRE)
    assert game.checksum() == silent.checksum()


def test_a_lost_stage_sounds_the_graze_the_hit_and_the_end():
    assert set(names(listen(small_game(), 100, Input(dx=-0.3)))) == {"graze", "damage", "ship_lost", "game_over"}


def test_each_of_a_phases_last_ten_seconds_sounds_once():
    heard = listen(boss_game([{"name": "P", "attack": "still"}], seconds=11), 760)
    assert names(heard) == ["warning", "phase_start", *["countdown"] * 7, *["countdown_end"] * 3, "time_out"]
    assert set(np.diff([tick for tick, _ in heard[1:]])) == {60}


def test_a_boss_with_music_replaces_the_levels_until_its_death_is_over():
    game = boss_game([{"name": "P", "attack": "still"}], music="fight.tune", death={"seconds": 0.5})
    soundtrack, music = Soundtrack(game), []
    for tick in range(150):
        game.step()
        if tick == 90:
            game.damage(2, 4)
        music += [] if music[-1:] == [name_of(soundtrack.music)] else [name_of(soundtrack.music)]
    assert music == ["level", "fight", None, "level"]


# The exported file.


def replay_of_kills(places, **tables):
    """Half a second of nothing, and half a second after they all die."""
    game = make_game(*(ball(x, health={}) for x in places), layers={}, **tables)
    run(game, 30)
    for actor in range(1, len(places) + 1):
        game.damage(actor, 1)
    run(game, 30)
    return game.replay()


def test_an_effect_is_exported_at_its_tick_and_on_its_side():
    left, right = exported(replay_of_kills([-8])), exported(replay_of_kills([8]))
    assert (len(left), onset(left)) == (44_100, pytest.approx(0.5, abs=0.001))
    assert loudness(left[:, 0]) > 2 * loudness(left[:, 1]) and np.array_equal(left, right[:, ::-1])


def test_a_hundred_kills_at_once_are_a_little_louder_than_one():
    assert 1.1 < loudness(exported(replay_of_kills([0] * 100))) / loudness(exported(replay_of_kills([0]))) < 1.5


def test_exported_music_is_in_tune_and_in_time_and_loops_without_a_click():
    game = make_game(music="a.tune", files={"a.tune": LOOP})
    run(game, 180)
    sound = exported(game.replay())
    assert [pitch(between(sound, half / 2 + 0.01, half / 2 + 0.49)) for half in range(6)] == [440, 659] * 3
    assert np.array_equal(between(sound, 0.9, 1.1), between(sound, 1.9, 2.1))
    assert largest_step(sound) < 1.5 * largest_step(between(sound, 0.6, 0.9))
    assert loudness(between(sound, 0.995, 1.005)) > 0.5 * loudness(sound)
    assert np.array_equal(exported(game.replay(), 60, 150)[300:-300], between(sound, 1, 2.5)[300:-300])


def test_the_loudest_tune_is_exported_without_clipping():
    loud = "".join(f"voice v{n} saw volume=1 sustain=1\nv{n}: c3+g3+c4\n" for n in range(16))
    sound = exported(replay_of_kills([0], music="a.tune", files={"a.tune": loud}))
    assert 0.8 < abs(sound).max() <= CEILING + 1e-4


def test_each_stage_of_a_replay_starts_its_music_again():
    game = make_game(music="a.tune", files={"a.tune": f"tempo 60\n{PLAIN_VOICE}v: a4 a5 a5 a5"})
    run(game, 90)
    sound = exported(Replay(game.replay().stages * 2))
    assert [pitch(between(sound, start, start + 0.3)) for start in (0.1, 1.1, 2.2)] == [440, 880, 440]


def test_the_hit_that_ends_a_replay_rings_out():
    game = small_game()
    while game.outcome == "playing":
        game.step(LEFT)
    sound = exported(game.replay())
    assert len(sound) == (game.tick + 60) * 735 and loudness(sound[-44_100:]) > 0.05 and not sound[-1].any()


def test_a_replay_of_release_1_0_0_is_exported_with_the_usual_effects(tmp_path):
    replay = Path(__file__).parents[1] / "promises" / "rules1" / "patrol.replay"
    result = CliRunner().invoke(main, ["export", str(replay), "-o", str(tmp_path / "a.WAV"), "--to", "3"])
    sound = read_wav((tmp_path / "a.WAV").read_bytes())
    assert (result.exit_code, len(sound)) == (0, 3 * 44_100) and loudness(sound) > 0.003


def test_too_long_a_wav_is_refused_before_any_work(tmp_path, monkeypatch):
    monkeypatch.setattr("tui_shmup.export.formats.MOST_SECONDS", {".wav": 0.5})
    replay_of_kills([0]).save(tmp_path / "a.replay")
    command = ["export", str(tmp_path / "a.replay"), "-o", str(tmp_path / "a.wav")]
    assert "may last at most" in CliRunner().invoke(main, command).stderr and not (tmp_path / "a.wav").exists()
    assert CliRunner().invoke(main, [*command, "--from", "0.5"]).exit_code == 0
