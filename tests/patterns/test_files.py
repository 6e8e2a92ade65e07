import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.scenes import level_text, make_game, make_level, run, seeded
from tui_shmup import ContentError
from tui_shmup.content.bulletml.parser import parse_pattern
from tui_shmup.content.loading.loader import level_from_files
from tui_shmup.game.authoring.pattern_trace import trace

# Other people's patterns, with libbulletml's results. They are not part of this project.
REFERENCE = Path(__file__).parents[3] / "shared/reference/bulletml"

PLAIN = """<?xml version="1.0" ?>
<bulletml type="vertical">
<action label="top">
  <repeat><times>4 + $rank * 4</times><action>
    <fire><direction type="sequence">17</direction><speed>1.5</speed><bulletRef label="弾"/></fire>
    <wait>9</wait>
  </action></repeat>
</action>
<bullet label="弾"><action>
  <changeSpeed><speed>$1</speed><term>20</term></changeSpeed>
</action></bullet>
</bulletml>
"""


def declared(encoding):
    return PLAIN.replace('"1.0" ', f'"1.0" encoding="{encoding}"')


SAVED = {
    "DOCTYPE": PLAIN.replace("?>", '?>\n<!DOCTYPE bulletml SYSTEM "no/such/bulletml.dtd">').encode(),
    "namespace": PLAIN.replace("<bulletml", '<bulletml xmlns="urn:example:bulletml"').encode(),
    "prefix": re.sub(r"<(/?)(?=[a-z])", r"<\1b:", PLAIN).encode(),
    "CRLF": PLAIN.replace("\n", "\r\n").encode(),
    "BOM": PLAIN.encode("utf-8-sig"),
    "Shift_JIS": declared("Shift_JIS").replace("<wait>", "<!-- ① --><wait>").encode("cp932"),
    "Shift_JIS undeclared": PLAIN.encode("shift_jis"),
    "Shift_JIS declared but saved with a BOM": declared("Shift_JIS").encode("utf-8-sig"),
    "EUC-JP": declared("EUC-JP").encode("euc_jp"),
    "a codec that is no character set": declared("punycode").encode(),
    "an unknown encoding": declared("klingon").encode(),
    "UTF-16": declared("UTF-16").encode("utf-16"),
    "UTF-16 with no BOM": PLAIN.encode("utf-16-be"),
    "blank first line": f"\n{PLAIN}".encode(),
    "comment and line breaks in an expression": PLAIN.replace("4 + $rank", "\n4 <!-- four -->\n+\n$rank").encode(),
    "children out of order": PLAIN.replace(
        "<speed>$1</speed><term>20</term>", "<term>20</term><speed>$1</speed>"
    ).encode(),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_file_as_people_have_it_gives_the_same_result(tmp_path, saved):
    (tmp_path / "plain.xml").write_text(PLAIN, encoding="utf-8")
    (tmp_path / "[弾幕] 1.xml").write_bytes(saved)
    frames, problems = trace(tmp_path / "[弾幕] 1.xml", 0.75, 0.5)
    assert (frames, problems) == trace(tmp_path / "plain.xml", 0.75, 0.5)
    assert frames["300"]["fired"] == 7


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ('label="top"', 'label="main"', "2: there is no top action"),
        ('Ref label="弾"', 'Ref label="玉"', "5: no <bullet> has the label '玉'"),
        ("<wait>9", "<wait>9 +", "6: bad expression '9 +' in <wait>: it ends where a number should be"),
        ("<wait>9", "<wait>(9", "6: bad expression '(9' in <wait>: a bracket is not closed"),
        ("<wait>9", "<wait>9 9", "6: bad expression '9 9' in <wait>: expected an operator"),
        ("<wait>9", "<wait>__import__('os')", "6: bad expression \"__import__('os')\" in <wait>: expected a number"),
        ("$rank", "$rnak", "4: bad expression '4 + $rnak * 4' in <times>: unknown variable $rnak"),
        ("<wait>9</wait>", "<wiat>9</wiat>", "6: unknown element <wiat>; did you mean 'wait'?"),
        ('"sequence"', '"sequense"', "5: <direction> has the unknown type 'sequense'; did you mean 'sequence'?"),
        ("<term>20</term>", "", "10: <changeSpeed> needs a <term>"),
        ("</wait>", "", "7: not valid XML: mismatched tag (inside <wait> from line 6)"),
        ("?>", '?><!DOCTYPE bulletml [<!ENTITY a "1">]>', "1: entity declarations are not allowed"),
        ("<wait>9", "<action>" * 200, "6: elements are nested more than 100 deep"),
        (PLAIN, "<html/>", "1: the root element is <html>"),
        (PLAIN, "\x7f\x7f\0\0", "1: this is a binary file"),
        (PLAIN, "", "1: the file is empty"),
    ],
    ids=lambda value: value[:24],
)
def test_a_mistake_gets_file_line_and_cause(old, new, error):
    with pytest.raises(ContentError, match="^" + re.escape(f"p.xml:{error}")):
        parse_pattern(PLAIN.replace(old, new).encode(), "p.xml")


def test_a_level_cannot_map_a_label_that_its_pattern_lacks():
    emitter = {"pattern": {"file": "p.xml", "bullet": "dot", "bullets": {"big": "dot"}}}
    with pytest.raises(ContentError, match=r"p\.xml has no bullet labelled 'big'"):
        make_level(emitter, prefabs={"dot": {}}, files={"p.xml": PLAIN})


def mapping(label, pattern):
    level = {"pattern": {"file": "p.xml", "bullet": "dot", "bullets": {label: "dot"}}}
    return level_from_files("a.toml", {"a.toml": level_text(level, prefabs={"dot": {}}).encode(), "p.xml": pattern})


LABELS = [("flèche", "cp1252"), ("弾", "shift_jis"), ("弾", "euc_jp")]


@pytest.mark.parametrize(("label", "encoding"), LABELS)
def test_a_label_is_read_in_the_declared_encoding(label, encoding):
    level = mapping(label, declared(encoding).replace("弾", label).encode(encoding))
    assert list(level.actors[0].blueprint.program.bullets) == [label]


@pytest.mark.parametrize("mapped", ["flèche", "fl鐵he", r"fl\xe8che"])
def test_an_undeclared_label_gets_no_invented_letters_and_cannot_be_mapped(mapped):
    pattern = PLAIN.replace("弾", "flèche").encode("cp1252")
    assert list(parse_pattern(pattern, "p.xml").bullets) == [r"fl\xe8che"]
    with pytest.raises(ContentError, match="declare its encoding"):
        mapping(mapped, pattern)


def test_an_undeclared_byte_in_an_expression_asks_for_a_declaration():
    with pytest.raises(ContentError, match=r"p\.xml:6: bad expression .*declare its encoding"):
        parse_pattern(PLAIN.replace("<wait>9", "<wait>\u30009").encode("shift_jis"), "p.xml")


TOKENS = re.split(r"([\w$.]+|[<>/\"])", PLAIN)


@seeded(300)
@given(
    st.integers(0, len(TOKENS) // 2 - 1),
    st.sampled_from(["", "0", "1/0", "1e999", "-1e11", "top", "aim", "&x;", "<", "\0"]),
)
def test_a_mutated_pattern_runs_or_gets_an_error_with_a_line(index, replacement):
    text = "".join([*TOKENS[: 2 * index + 1], replacement, *TOKENS[2 * index + 2 :]])
    try:
        game = make_game({"pattern": {"file": "p.xml", "bullet": "dot"}}, prefabs={"dot": {}}, files={"p.xml": text})
    except ContentError as error:
        assert 1 <= error.line <= text.count("\n") + 1
    else:
        run(game, 12)
        assert all(abs(coordinate) < 1e15 for actor in game.ids() for coordinate in game.inspect(actor).at)


@pytest.mark.skipif(not REFERENCE.is_dir(), reason="the public BulletML patterns are not beside this clone")
def test_public_patterns_match_libbulletml():
    cases = [json.loads(line) for line in (REFERENCE / "expected.jsonl").read_text().splitlines()]
    assert len(cases) >= 141
    for case in cases:
        frames, problems = trace(REFERENCE / case["file"], 0.75, 0.5)
        assert problems == []
        for frame, expected in case["frames"].items():
            assert (frames[frame]["fired"], frames[frame]["live"]) == (expected["fired"], expected["live"]), case[
                "file"
            ]
            assert frames[frame] == pytest.approx(expected, rel=0.01, abs=0.5), case["file"]
