"""Follows docs/tutorial-tiled.md: from a Tiled map and a PNG to a pack that plays without its folder."""

import re
import shutil
from pathlib import Path

from PIL import Image

from tui_shmup import ShmupApp

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial-tiled.md").read_text(encoding="utf-8")
WASP_COLOUR = 0xF0C020


def canyon():
    cliffs = [2 + row // 4 % 2 for row in range(48)]
    tiles = ",".join("1" if min(column, 17 - column) < cliff else "0" for cliff in cliffs for column in range(18))
    wasps = "".join(f'<object type="wasp" x="144" y="{y}"><point/></object>' for y in (400, 480, 560))
    return f"""<map orientation="orthogonal" width="18" height="48" tilewidth="16" tileheight="16">
      <layer name="walls" width="18" height="48"><data encoding="csv">{tiles}</data></layer>
      <objectgroup>{wasps}<object type="goal" width="288" height="256"/></objectgroup>
    </map>"""


async def test_a_map_and_a_picture_become_a_pack_that_the_autopilot_wins(command):
    *making, playing = re.findall(r"^tui-shmup (.+)", TUTORIAL, re.MULTILINE)
    Image.new("RGB", (5, 5), f"#{WASP_COLOUR:06x}").save("wasp.png")
    Path("canyon.tmx").write_text(canyon())
    Path("canyon").mkdir()
    Path("canyon/foes.toml").write_text(re.search(r"```toml\n(.+?)```", TUTORIAL, re.DOTALL)[1])
    results = {line.split()[0]: command(line) for line in making}
    assert [result.stderr for result in results.values() if result.exit_code] == []
    assert "outcome  won" in results["sim"].stdout and "kills    3" in results["sim"].stdout

    shutil.rmtree("canyon")
    assert playing == "play canyon.zip"
    assert command("sim canyon.zip --autoplay").stdout == results["sim"].stdout
    app = ShmupApp("canyon.zip", seed=0, realtime=False)
    async with app.run_test(size=(80, 24)) as pilot:
        await pilot.pause()
        assert f"#{WASP_COLOUR:06x}" in app.export_screenshot()
