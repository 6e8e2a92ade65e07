"""Loading the behaviours that a Python file defines. Only the user's own command line names such a file."""

import ast
import inspect
import sys
import traceback
import types
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path

from tui_shmup.content.errors import ContentError
from tui_shmup.content.files import decode_text, read_bytes
from tui_shmup.content.limits import FILE_BYTES
from tui_shmup.game.behaviours import Behaviour, EndlessEventsError, UncopyableError, checked_behaviours


def load_mods(paths: Sequence[Path]) -> tuple[Behaviour, ...]:
    """Run each file, and make one instance of each Behaviour class that it defines. Raises ContentError."""
    behaviours: tuple[Behaviour, ...] = ()
    for number, path in enumerate(paths):
        source = _read_source(path)
        try:
            classes = _behaviour_classes(_run_as_module(source, path, f"tui_shmup_mod_{number}"))
        except SyntaxError as error:
            raise ContentError(error.filename or str(path), error.lineno, f"SyntaxError: {error.msg}") from None
        except Exception as error:
            raise mod_error(error, [path]) or ContentError(str(path), None, _summary(error)) from None
        if not classes:
            raise ContentError(str(path), None, "this mod defines no subclass of tui_shmup.Behaviour")
        for kind in classes:
            try:
                behaviours = checked_behaviours([*behaviours, kind()])
            except Exception as error:
                line = _line_of_class(kind.__name__, source)
                raise mod_error(error, [path]) or ContentError(str(path), line, _summary(error)) from None
    return behaviours


def mod_error(error: BaseException, paths: Sequence[Path]) -> ContentError | None:
    """Describe an exception by the last line of a mod that it passed through. Returns None if it is no mod's."""
    files = [str(path) for path in paths]
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename in files:
            return ContentError(frame.filename, frame.lineno, _summary(error))
    if files and isinstance(error, EndlessEventsError | UncopyableError):
        return ContentError(", ".join(files), None, str(error))
    return None


def _read_source(path: Path) -> str | bytes:
    """Read a mod. Python decodes a file itself, but for UTF-16, which Notepad and PowerShell can write."""
    data = read_bytes(path, FILE_BYTES)
    return decode_text(data, str(path)) if b"\0" in data else data


def _run_as_module(source: str | bytes, path: Path, name: str) -> types.ModuleType:
    """Run a file as `python FILE` would, though not as `__main__`. No cached bytecode is read or left behind."""
    spec = ModuleSpec(name, SourceFileLoader(name, str(path)), origin=str(path))  # tracebacks ask for the loader
    module = sys.modules[name] = module_from_spec(spec)  # dataclasses look their module up there
    module.__file__ = str(path)
    sys.path.append(str(path.resolve().parent))  # it may import the files beside it
    exec(compile(source, str(path), "exec", dont_inherit=True), vars(module))
    return module


def _behaviour_classes(module: types.ModuleType) -> list[type[Behaviour]]:
    """List the Behaviour classes that a module defines, in order, without imported, private or abstract ones."""
    classes = (value for value in vars(module).values() if isinstance(value, type) and issubclass(value, Behaviour))
    own = (kind for kind in classes if kind.__module__ == module.__name__ and not kind.__name__.startswith("_"))
    return [kind for kind in dict.fromkeys(own) if not inspect.isabstract(kind)]


def _line_of_class(name: str, source: str | bytes) -> int | None:
    definitions = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ClassDef))
    return next((node.lineno for node in definitions if node.name == name), None)


def _summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__
