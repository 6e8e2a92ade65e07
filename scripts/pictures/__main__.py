"""Makes the manual's pictures by playing the real program on a pty.

python -m scripts.pictures [SCENE...]

It needs Linux, `ssh` and the font DejaVu Sans Mono. Run it on an idle machine, since a busy one sheds decoration.
"""

import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from PIL import Image

from benchmarks.arcade.hosting_rig import COMMAND, ROOT, TITLE, Server, new_key, ssh_command
from benchmarks.screen.terminal_pty import terminal_replies, wait_on_all
from scripts.pictures.terminal import PictureTerminal

OCTANT_TERMINAL = terminal_replies("kitty(0.42.0)", truecolor=True)
WIDE = (132, 40)
WASP = ["w...w", "wykyw", ".yky.", ".kyk.", "..y.."]
WASP_COLOURS = {".": (0, 0, 0, 0), "w": (220, 235, 255, 255), "y": (240, 192, 32, 255), "k": (120, 70, 20, 255)}


def page(name: str) -> str:
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def examples(name: str, language: str) -> list[str]:
    return re.findall(f"```{language}\n(.*?)```", page(name), re.DOTALL)


@contextmanager
def game(folder: Path, *arguments: str, size: tuple[int, int] = (80, 24)) -> Iterator[PictureTerminal]:
    """Run a command in `folder`, in a terminal that draws octants and reports no key releases."""
    command = ["env", "--chdir", str(folder), *COMMAND, *arguments]
    with PictureTerminal(command, folder, size=size, replies=OCTANT_TERMINAL, env={"USER": "ana"}) as terminal:
        terminal.until(lambda: terminal.text().strip())
        terminal.wait(1)
        yield terminal


def photograph(folder: Path, name: str, command: str, seconds: float, *keys: str) -> None:
    """Run a command, press keys, and save the screen that many seconds later."""
    with game(folder, *command.split()) as terminal:
        terminal.press(*keys)
        terminal.wait(seconds)
        terminal.save(name)


def menus(folder: Path) -> None:
    photograph(folder, "title", "", 4)
    photograph(folder, "help", "", 0, "?")
    photograph(folder, "settings", "", 0, "o")
    with game(folder) as terminal:
        terminal.press("o")
        terminal.click("Characters")
        terminal.save("picture-modes")


def fights(folder: Path) -> None:
    photograph(folder, "boss", "play stage4 --seed 1 --autoplay --from 67 --phase 0", 8.6)
    photograph(folder, "gizmos", "play stage2 --seed 1 --autoplay --from 20", 5, "g")
    photograph(folder, "ascent", "play ascent", 1)


def debugger(folder: Path) -> None:
    fight = ("play", "stage1", "--seed", "1", "--autoplay", "--from", "85", "--phase", "0", "--debug")
    for name, size in (("debugger", (80, 24)), ("debugger-wide", WIDE)):
        with game(folder, *fight, size=size) as terminal:
            terminal.wait(8.5)
            terminal.press("p")
            terminal.click("dreadwake")
            terminal.save(name)


def lesson(folder: Path) -> None:
    photograph(folder, "lesson", "play lesson", 1.5)
    with game(folder, "play", "lesson", "--debug") as terminal:
        terminal.follow(page("lesson.md"))


def replay(folder: Path) -> None:
    recording = ("sim", "stage5", "--seed", "1", "--autoplay", "--ticks", "1800", "--record", "run.replay")
    subprocess.run([*COMMAND, *recording], cwd=folder, check=True, capture_output=True)
    photograph(folder, "replay", "replay run.replay", 1, *["right"] * 3)


def editor(folder: Path) -> None:
    with game(folder, "edit", "cave.toml") as terminal:
        terminal.follow(page("tutorial.md"))
    with game(folder, "edit", "ascent") as terminal:
        terminal.press("enter", "tab", "f")
        terminal.save("editor")


def file_formats(folder: Path) -> None:
    """Play the examples of the reference pages."""
    (folder / "pebbles.toml").write_text(examples("levels.md", "toml")[0], encoding="utf-8")
    photograph(folder, "pebbles", "play pebbles.toml", 1.5)
    (folder / "spiral.xml").write_text(examples("patterns.md", "xml")[0], encoding="utf-8")
    photograph(folder, "pattern", "pattern spiral.xml --rank 1", 1)
    scene = "format = 1\nbackdrop = 'dusk'\nactors = [{ prefab = 'turf' }, { prefab = 'ship', at = [3, 1] }]\n"
    (folder / "art.toml").write_text(scene + "".join(examples("art.md", "toml")), encoding="utf-8")
    photograph(folder, "art", "play art.toml", 0)


def canyon(folder: Path) -> None:
    """Follow the Tiled tutorial, with a map and a picture like those that it describes."""
    wasp = Image.new("RGBA", (5, 5))
    wasp.putdata([WASP_COLOURS[pixel] for row in WASP for pixel in row])
    wasp.save(folder / "wasp.png")
    cliffs = [2 + abs(row // 2 % 6 - 3) for row in range(48)]
    tiles = ",".join(str(int(min(column, 17 - column) < cliff)) for cliff in cliffs for column in range(18))
    wasps = "".join(f'<object type="wasp" x="{x}" y="{400 + x // 2}"><point/></object>' for x in (104, 128, 176))
    (folder / "canyon.tmx").write_text(
        f"""<map orientation="orthogonal" width="18" height="48" tilewidth="16" tileheight="16">
        <layer name="walls" width="18" height="48"><data encoding="csv">{tiles}</data></layer>
        <objectgroup>{wasps}<object type="goal" width="288" height="256"/></objectgroup></map>"""
    )
    (folder / "canyon").mkdir()
    (folder / "canyon/foes.toml").write_text(examples("tutorial-tiled.md", "toml")[0], encoding="utf-8")
    *making, playing = re.findall(r"^tui-shmup (.+)", page("tutorial-tiled.md"), re.MULTILINE)
    for line in making:
        subprocess.run([*COMMAND, *line.split()], cwd=folder, check=True, capture_output=True)
    photograph(folder, "canyon", playing, 1)


def arcade(folder: Path) -> None:
    """Fly two pilots over `ssh`, while a third player looks at the title screen and then watches them."""
    terminals: list[PictureTerminal] = []
    with ExitStack() as stack:
        server = stack.enter_context(Server(folder / "home"))

        def connect(name: str, *command: str) -> PictureTerminal:
            home = Path(tempfile.mkdtemp(dir=folder))
            ssh, *arguments = ssh_command(server, home, new_key())
            terminals.append(
                PictureTerminal([ssh, "-t", "-l", name, *arguments, *command], home, replies=OCTANT_TERMINAL)
            )
            stack.enter_context(terminals[-1])
            return terminals[-1]

        pilots = connect("ana", "coop", "den"), connect("bo", "coop", "den")
        for pilot in pilots:
            pilot.until_shown("Press Enter")
        for pilot in pilots:
            pilot.type(b"\r")
        visitor = connect("cy")
        watcher = connect("di", "watch", "ana")
        wait_on_all(terminals, 16)
        assert TITLE in visitor.text()
        for name, terminal in (("coop", pilots[0]), ("arcade", visitor), ("watching", watcher)):
            terminal.save(name)


SCENES: dict[str, Callable[[Path], None]] = {
    scene.__name__: scene for scene in (menus, fights, debugger, lesson, replay, editor, file_formats, canyon, arcade)
}


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in SCENES]:
        sys.exit(f"There is no scene {unknown[0]!r}. The scenes are: {', '.join(SCENES)}.")
    for name in names or SCENES:
        with tempfile.TemporaryDirectory() as folder:
            SCENES[name](Path(folder))


if __name__ == "__main__":
    main(sys.argv[1:])
