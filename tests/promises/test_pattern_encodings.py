"""Replays of patterns that do not decode as they declare. Release 1.0.0 stored these files: never regenerate them."""

from pathlib import Path

import pytest

from tests.scenes import run
from tui_shmup import Game, load_level, load_replay

STORED = Path(__file__).with_name("pattern_encodings")


@pytest.mark.parametrize(
    "name", ["shift_jis", "euc_jp", "cp1252", "cp1252_misread", "wrong_declaration", "wide_space", "unmapped"]
)
def test_a_stored_replay_verifies_and_can_be_recorded_again(tmp_path, name):
    game = load_replay(STORED / f"{name}.replay").play()
    assert game.tick == 70
    game.replay().save(tmp_path / "again.replay")
    assert load_replay(tmp_path / "again.replay").play().checksum() == game.checksum()


@pytest.mark.parametrize("comment", [b"caf\xe9", b"\x81 \xff"])
def test_a_new_replay_verifies_when_its_pattern_has_a_stray_byte(tmp_path, comment):
    pattern = '<bulletml><action label="top"><fire><bullet label="épi"/></fire></action></bulletml>'
    (tmp_path / "p.xml").write_bytes(pattern.encode() + b"<!-- " + comment + b" -->")
    (tmp_path / "a.toml").write_text(
        "format = 1\n[prefabs.dot]\n[prefabs.big]\nscale = 2\n[[actors]]\n"
        'pattern = { file = "p.xml", bullet = "dot", bullets = { "épi" = "big" } }',
        encoding="utf-8",
    )
    game = Game(load_level(tmp_path / "a.toml"))
    run(game, 5)
    game.replay().save(tmp_path / "new.replay")
    replayed = load_replay(tmp_path / "new.replay").play()
    assert "big" in {replayed.inspect(actor).prefab for actor in replayed.ids()}
