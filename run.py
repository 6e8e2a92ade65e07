"""Play or test tui-shmup from a clone, setting up .venv on first use.

python3 run.py [ARGUMENTS]         tui-shmup with these arguments
python3 run.py test [ARGUMENTS]    pytest with these arguments
"""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
WORKERS = min((os.cpu_count() or 1) + 1, 4)  # one more than the cores, since many tests wait for a terminal


def install(extra: str) -> None:
    """Install the project, unless this environment already matches pyproject.toml."""
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = ENVIRONMENT / f"installed{extra}.txt"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {ENVIRONMENT} ...", file=sys.stderr)
    try:
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
        pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
        subprocess.run([*pip, "--editable", f".{extra}"], cwd=ROOT, check=True, stdout=sys.stderr)
    except subprocess.CalledProcessError:
        sys.exit("Set-up failed. It needs Python's venv module (python3-venv on Debian) and a way to reach packages.")
    compileall.compile_dir(ROOT / "tui_shmup", quiet=2)  # so that the first start is as quick as the rest
    stamp.write_text(wanted)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - runs before pip can check the version
        sys.exit("tui-shmup needs Python 3.11 or newer.")
    if arguments[:1] == ["test"]:
        install("[dev]")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", f"--numprocesses={WORKERS}", *arguments[1:]]
    else:
        install("")
        command = [str(PYTHON), "-m", "tui_shmup", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    # Become the game, so that signals and job control reach it directly.
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
