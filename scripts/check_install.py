"""Install the project as a user would, in a clean environment outside the checkout, and play and test it there.

python -m scripts.check_install [wheel] [sdist] [git] [--extras]

`git` installs the last commit; the others build the files as they are. `--extras` then adds the postgres extra.
"""

import html
import json
import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCES = ("wheel", "sdist", "git")
# The tests in docs/testing.md, each with something that its picture must show.
SNAPSHOTS = {
    "test_the_lesson": "SCORE",
    "test_the_pools_panel": "prewarm 20",
    "test_game_over": "GAME OVER",
    "test_the_editor": "cave.toml",
    "test_the_field_in_my_own_app": "▀",
}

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


def run(*command: str | Path, folder: Path, fails: bool = False, **variables: str) -> str:
    """Run a command, and return its output. If it `fails`, it must exit with 1, and its errors are returned."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"TUI_SHMUP_HOME": str(folder / "home"), **variables}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if result.returncode != int(fails):
        sys.exit(f"{' '.join(map(str, command))} failed:\n{result.stdout}{result.stderr}")
    return result.stderr if fails else result.stdout


def requirement(source: str, folder: Path) -> str:
    if source == "git":
        return f"git+{ROOT.as_uri()}"
    run(sys.executable, "-m", "build", f"--{source}", "--outdir", folder / "dist", ROOT, folder=folder)
    [built] = (folder / "dist").iterdir()
    return str(built)


def check_snapshot_tests(python: Path, project: Path) -> None:
    """Run the manual's snapshot tests as a user's own project, and again in another terminal and in parallel."""
    project.mkdir()
    manual = (ROOT / "docs/testing.md").read_text(encoding="utf-8")
    for number, example in enumerate(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)):
        (project / f"test_{number}.py").write_text(example, encoding="utf-8")
    run(python, "-m", "pip", "install", "pytest<9", "pytest-textual-snapshot", "pytest-xdist", folder=project)
    run(python, "-m", "pytest", "--snapshot-update", folder=project, TERM="xterm-256color")
    run(python, "-m", "pytest", "-n", "2", folder=project, TERM="dumb", NO_COLOR="1")
    for test, words in SNAPSHOTS.items():
        [snapshot] = project.glob(f"__snapshots__/*/{test}.*")
        if words not in html.unescape(snapshot.read_text(encoding="utf-8")).replace("\N{NO-BREAK SPACE}", " "):
            sys.exit(f"The snapshot of {test} does not show {words!r}.")
    if (project / "home").exists():
        sys.exit("The snapshot tests wrote to the user's own data folder.")


def check_sharing(game: Path, folder: Path) -> None:
    """Run the commands that have libraries and files of their own: for maps, pictures and sound."""
    run(game, "import", ROOT / "scripts/fuzzing/samples/tiled/map.tmx", "-o", "map.toml", folder=folder)
    run(game, "sim", "stage1", "--ticks", "30", "--record", "run.replay", folder=folder)
    for output in ("run.png", "run.wav"):
        run(game, "export", "run.replay", "-o", output, folder=folder)


def check_database_error(game: Path, folder: Path, words: str) -> None:
    """See that each command with --database fails with these words. The URL's socket does not exist."""
    database = f"--database=postgresql:///arcade?host={folder}"
    for arguments in (("scores", database), ("host", database, "players"), ("serve", "--port=0", database)):
        message = run(game, *arguments, folder=folder, fails=True)
        if words not in message or "Traceback" in message:
            sys.exit(f"tui-shmup {arguments[0]} should have said {words!r}, and said:\n{message}")


def check(source: str, folder: Path, *, extras: bool) -> None:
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
    check_snapshot_tests(programs / "python", folder / "project")
    check_sharing(game, folder)
    check_database_error(game, folder, "pip install 'tui-shmup[postgres]'")
    if extras:
        run(programs / "python", "-m", "pip", "install", "tui-shmup[postgres]", folder=folder)  # as the error advised
        check_database_error(game, folder, "cannot be reached")
    print(f"{source}: {run(game, '--version', folder=folder).strip()} plays its {len(levels)} levels")


def main(arguments: list[str]) -> None:
    sources = [argument for argument in arguments if argument != "--extras"]
    if not set(sources) <= set(SOURCES):
        sys.exit(__doc__)
    for source in sources or SOURCES:
        with tempfile.TemporaryDirectory() as folder:
            check(source, Path(folder).resolve(), extras="--extras" in arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
