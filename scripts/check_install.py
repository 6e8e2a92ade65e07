"""Install the project as a user would, in a clean environment outside the checkout, and play it there.

python -m scripts.check_install [wheel] [sdist] [git]

`git` installs the last commit; the others build the files as they are.
"""

import json
import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("wheel", "sdist", "git")

# Run by the new environment: the title, the editor's templates and the type marker must all have been shipped.
PLAY_FROM_THE_TITLE = """
import asyncio, importlib.resources, sys
import tui_shmup

async def play():
    app = tui_shmup.ShmupApp(realtime=False)
    async with app.run_test() as pilot:
        await pilot.press("enter")
        await pilot.pause()
        app.advance(60)
        assert (app.game.level.id, app.game.tick) == ("stage1", 60)

assert tui_shmup.__file__.startswith(sys.prefix), tui_shmup.__file__
assert (importlib.resources.files(tui_shmup) / "py.typed").is_file()
asyncio.run(play())
"""


def run(*command: str | Path, folder: Path) -> str:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["TUI_SHMUP_HOME"] = str(folder / "home")
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def requirement(source: str, folder: Path) -> str:
    if source == "git":
        return f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "build", f"--{source}", "--outdir", folder / "dist", ROOT, folder=folder)
    [built] = (folder / "dist").iterdir()
    return str(built)


def check(source: str, folder: Path) -> None:
    venv.create(folder / "environment", with_pip=True)
    programs = folder / "environment" / ("Scripts" if os.name == "nt" else "bin")
    run(programs / "python", "-m", "pip", "install", requirement(source, folder), folder=folder)
    game = programs / "tui-shmup"
    levels = sorted(level["id"] for level in json.loads(run(game, "levels", "--json", folder=folder)))
    if levels != sorted(path.stem for path in (ROOT / "levels").glob("*.toml")):
        sys.exit(f"From the {source}, the only levels are {levels}.")
    run(game, "new", "mine", folder=folder)
    for level in (*levels, "mine/stage.toml"):
        run(game, "sim", level, "--ticks", "120", "--autoplay", folder=folder)
    run(programs / "python", "-c", PLAY_FROM_THE_TITLE, folder=folder)
    print(f"{source}: {run(game, '--version', folder=folder).strip()} plays its {len(levels)} levels")


def main(sources: list[str]) -> None:
    if not set(sources) <= set(SOURCES):
        sys.exit(__doc__)
    for source in sources or SOURCES:
        with tempfile.TemporaryDirectory() as folder:
            check(source, Path(folder).resolve())


if __name__ == "__main__":
    main(sys.argv[1:])
