"""Which level files the catalogue takes for stages of the campaign."""

import pytest

from tui_shmup import ContentError, load_level
from tui_shmup.play.modes.catalogue import Catalogue


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    ("text", "is_stage"),
    [
        ("\tcampaign\t=\ttrue # yes", True),
        ("'campaign'=true\r[prefabs.a]", True),
        ('"\\u0063ampaign" = true', True),
        ('layers.collide = [\n["default", "default"]]\ncampaign = true', True),
        ('description = """\n[a]\n"""\ncampaign = true', True),
        ('description = """\ncampaign = true\n"""', False),
        ('description = """\ncampaign = true\n"""\ncampaign = true', True),
        ("campaign = false", False),
    ],
)
def test_the_catalogue_reads_the_flag_as_the_loader_does(tmp_path, text, is_stage, encoding):
    (tmp_path / "a.toml").write_bytes(f"format = 1\n{text}".encode(encoding))
    assert (Catalogue(tmp_path).stage_ids == ["a"]) == load_level(tmp_path / "a.toml").campaign == is_stage


@pytest.mark.parametrize("mistake", [b"name = oops", b"ships = [", b'name = "caf\xe9"', b"a = " + b"[" * 5000, b"]"])
def test_a_broken_stage_keeps_its_place_and_is_reported_when_loaded(tmp_path, mistake):
    (tmp_path / "a.toml").write_bytes(b"format = 1\n" + mistake + b"\ncampaign = true\n")
    (tmp_path / "folder.toml").mkdir()
    catalogue = Catalogue(tmp_path)
    assert (catalogue.stage_ids, catalogue.other_ids) == (["a"], ["folder"])
    with pytest.raises(ContentError, match=r"a\.toml:\d"):
        catalogue.stages[0]
