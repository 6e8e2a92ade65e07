"""Tune files: what they mean, how their mistakes are reported, and how they travel with a level."""

import re
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from tests.audio.listening import LOOP, PLAIN_VOICE, tune_of
from tests.scenes import level_text, make_level, seeded
from tui_shmup import ContentError, Game, load_level, load_replay
from tui_shmup.audio.notes import SAMPLE_RATE, notes_of
from tui_shmup.audio.sounds import EFFECT_OPTIONS
from tui_shmup.audio.tracks import render_effect
from tui_shmup.cli import main
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.content.tunes.parser import parse_tune
from tui_shmup.content.tunes.tune import Voice
from tui_shmup.editor.document.starters import built_in_copy
from tui_shmup.play.modes.catalogue import Catalogue, content_of

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("sound.md", "tunes.md"))


def played(text):
    """Each note's start and length in beats, and its pitches."""
    notes = notes_of(tune_of(f"tempo 60\n{PLAIN_VOICE}{text}"), "v")
    return [(note.start / SAMPLE_RATE, note.length / SAMPLE_RATE, *note.pitches) for note in notes]


@pytest.mark.parametrize(
    ("text", "notes"),
    [
        ("v: c4 . f#4 - | - Bb3  # c5", [(0, 1, 60), (2, 4, 66), (6, 2, 58)]),
        (
            "beats 1\nv: | a4 a4+e5 | % |\nv: x",
            [(0, 0.5, 69), (0.5, 0.5, 69, 76), (1, 0.5, 69), (1.5, 0.5, 69, 76), (2, 1, 48)],
        ),
        ("chords: Am | G7\nv: 3 7", [(0, 2, 60), (2, 2, 69), (4, 2, 59), (6, 2, 65)]),
        ("chords: F - - C\nv: . . * *", [(2, 1, 48, 53, 57), (3, 1, 48, 52, 55)]),
        ("part a\nv: c4\npart b\nv: d4\nintro b\norder a a-12", [(0, 4, 62), (4, 4, 60), (8, 4, 48)]),
        ("part a\nchords: C\nv: 8\npart b like a\nchords: D", [(0, 4, 60), (4, 4, 62)]),
    ],
)
def test_the_notation_means_what_the_manual_says(text, notes):
    assert played(text) == notes


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("v: c4 | c4 h4", 2, "bar 2 of this line: 'h4' is not a note"),
        ("\nv: c4 c4 c4", 3, "it has 3 steps, which do not fit 4 beats"),
        ("v: c4 || c4", 2, "it has 0 steps"),
        ("v: - c4", 2, "holds the step before"),
        ("v: %", 2, "repeats the bar before"),
        ("v: 2", 2, "not a degree"),
        ("v: 1", 2, "has no chords line"),
        ("v c4", 2, "write a colon"),
        ("w: c4", 2, "no voice above is named 'w'"),
        ("chords: Cmaj", 2, "not a chord"),
        ("chords: C | F | G\nv: c4 | c4", 3, "v has 2 bars and chords has 3"),
        ("temp 100", 2, "did you mean 'tempo'"),
        ("tempo nan", 2, "from 20 to 600"),
        ("tempo 90\ntempo 91", 3, "given already, in line 2"),
        ("v: c4\nbeats 3", 3, "before the first part"),
        ("voice w sine", 2, "unknown wave 'sine'"),
        ("voice w saw volum=1", 2, "did you mean 'volume'"),
        ("voice w saw volume=2", 2, "from 0 to 1"),
        ("voice w saw volume = 1", 2, "with no spaces"),
        ("voice v saw", 2, "is taken"),
        ("part a like b", 2, "no part above"),
        ("part a\npart b\nv: c4", 2, "has no lines"),
        ("part verse\nv: c4\norder vers", 4, "did you mean 'verse'"),
        ("part a\nv: c4\norder a+25", 4, "from -24 to 24"),
        ("part a\nv: c4\nintro a", 4, "no part is left"),
        ("", 1, "no notes"),
        ("v: c4+d4+e4+f4+g4", 2, "at most 4 notes"),
        ("v: c4" + " | -" * 6, 2, "at most 12 seconds"),
        ("part a\nv: c4\norder" + " a" * 301, 4, "602 seconds"),
        ("tempo 600\npart a\nv:" + " x" * 32 + "\norder" + " a" * 1000, 5, "32,000 notes"),
        ("".join(f"voice v{n} saw\n" for n in range(16)), 17, "at most 16 voices"),
        ("".join(f"part p{n}\n" for n in range(101)), 102, "at most 100 parts"),
        ("v:" + " ." * 32 + "|%" * 6300, 2, "200,000 steps"),
        ("#" * 100_000, None, "100,000 bytes"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_mistake_is_reported_with_its_file_line_and_cause(text, line, cause):
    with pytest.raises(ContentError, match=re.escape(cause)) as refusal:
        tune_of(PLAIN_VOICE + text)
    assert (refusal.value.file, refusal.value.line) == ("a.tune", line)


STEPS = st.sampled_from(["c0", "b9", "~e4", "-", ".", "x", "o", "*", "15", "1+7", "~", "+", "%", "|"])
SETTINGS = st.sampled_from(
    ["slide=60", "slide=-60", "vibrato=12", "arpeggio=100", "sustain=0", "decay=.005", "gate=.1", "echo=.8"]
)


@seeded(60)
@given(
    st.sampled_from(["pulse", "saw", "noise"]), st.sets(SETTINGS, max_size=3), st.lists(STEPS, min_size=4, max_size=4)
)
def test_a_tune_is_refused_or_else_gives_bounded_sound(wave, settings, steps):
    text = f"tempo 600\nvoice v {wave} {' '.join(sorted(settings))}\nchords: Bdim7\nv: {' '.join(steps)}"
    try:
        tune = tune_of(text)
    except ContentError as error:
        assert error.line
    else:
        assert (abs(render_effect(tune)) < 4).all()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", " \t\n"])
def test_a_tune_reads_the_same_however_it_was_saved(encoding, newline):
    assert parse_tune(LOOP.replace("\n", newline).encode(encoding), "a.tune") == tune_of(LOOP)


def test_check_lists_every_faulty_line_of_a_tune_alone_or_in_its_level(tmp_path):
    (tmp_path / "a.tune").write_text("voice v sine\nv: c4\nv: h4")
    (tmp_path / "a.toml").write_text(level_text(music="a.tune"))
    for name in ("a.tune", "a.toml"):
        result = CliRunner().invoke(main, ["check", str(tmp_path / name)])
        assert (result.exit_code, re.findall(r"a\.tune:(\d)", result.stderr)) == (1, ["1", "3"])
    (tmp_path / "song.txt").write_text(f"# A song\n{LOOP}")
    assert "ok (tune)" in CliRunner().invoke(main, ["check", str(tmp_path / "song.txt")]).output


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        ({"music": "lop.tune"}, r"test.toml:\d+: .*no such file"),
        ({"music": "../a.tune"}, "outside the level's folder"),
        ({"music": "long.tune", "cues": [{"sound": "long.tune"}]}, "long.tune.*a sound effect may last at most 5"),
        ({"cues": [{"sound": f"{n}.tune"} for n in range(65)]}, "at most 64 tunes"),
    ],
)
def test_a_level_whose_tunes_cannot_be_played_is_refused(tables, cause):
    files = {"long.tune": f"{PLAIN_VOICE}v: c4 | % | %"} | {f"{n}.tune": LOOP for n in range(65)}
    with pytest.raises(ContentError, match=cause):
        make_level(files=files, **tables)


def test_built_in_music_is_not_parsed_by_loading_but_is_by_check(tmp_path, monkeypatch):
    (tmp_path / "broken.tune").write_text("tempo 0")
    (tmp_path / "a.toml").write_text(level_text(music="builtin:broken.tune"))
    monkeypatch.setattr("tui_shmup.content.sources.BUILT_IN_FOLDER", tmp_path)
    assert load_level(tmp_path / "a.toml").music == "builtin:broken.tune"
    assert "builtin:broken.tune:1:" in CliRunner().invoke(main, ["check", str(tmp_path / "a.toml")]).stderr


def test_tunes_travel_in_packs_and_replays(tmp_path):
    (tmp_path / "sound").mkdir()
    files = {"sound/song.tune": LOOP, "sound/zap.tune": LOOP.replace("a4", "c4")}
    level = level_text({"sounds": {"fire": "sound/zap.tune"}}, music="sound/song.tune")
    for name, text in (files | {"a.toml": level}).items():
        (tmp_path / name).write_bytes(text.encode())
    assert CliRunner().invoke(main, ["pack", str(tmp_path / "a.toml"), "-o", str(tmp_path / "a.zip")]).exit_code == 0
    Game(load_level(tmp_path / "a.toml")).replay().save(tmp_path / "a.replay")
    for name in files:
        (tmp_path / name).unlink()
    for copy in (load_level(tmp_path / "a.zip"), load_replay(tmp_path / "a.replay").stages[0].level):
        assert {name: copy.files[name].decode() for name in copy.tunes} == files
        assert (copy.music, copy.effect_tunes) == ("sound/song.tune", ("sound/zap.tune",))


def test_a_saved_campaign_carries_the_music_of_stages_that_are_not_yet_loaded():
    assert "builtin:sound/music/last_boss.tune" in content_of(Catalogue().stages).files


def test_a_copy_of_a_built_in_stage_keeps_its_music():
    level = level_from_files("a.toml", {"a.toml": built_in_copy("stage1").encode()})
    assert level.music == "builtin:sound/music/stage1.tune"


def test_the_manuals_examples_load_and_its_tables_miss_nothing():
    march, clang = re.findall("```text\n(.*?)```", MANUAL, re.DOTALL)
    [level] = re.findall("```toml\n(.*?)```", MANUAL, re.DOTALL)
    files = {"a.toml": level, "march.tune": march, "clang.tune": clang}
    assert len(level_from_files("a.toml", {name: text.encode() for name, text in files.items()}).tunes) == 3
    assert [name for name in EFFECT_OPTIONS if f"`{name}`" not in MANUAL] == []
    defaults = re.findall(r"^\| `(\w+=\S+)` \|", MANUAL, re.MULTILINE)
    assert len(defaults) == len(Voice.__struct_fields__) - 1
    assert tune_of(f"voice v saw {' '.join(defaults)}\nv: x").voices["v"] == Voice("saw")
