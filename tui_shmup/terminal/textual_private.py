"""Every private name of Textual that the game uses, and why no public one will do.

Textual may change these in any release, so pyproject.toml allows one minor version at a time, and
tests/terminal/test_textual_private.py fails when one of them stops working.
"""

from typing import Any

from textual._keyboard_protocol import FUNCTIONAL_KEYS, MODIFIER_FUNCTIONAL_KEYS
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.driver import Driver
from textual.keys import _character_to_key


def new_input_parser() -> XTermParser:
    """Create Textual's parser of terminal input.

    Our driver reads the input itself, but bindings only match if keys get the names that Textual would give them.
    Nothing public turns an escape sequence into a key or mouse event.
    """
    return XTermParser()


def functional_key_names() -> tuple[str, ...]:
    """Return the names of the keys that type no character. The public `Keys` lacks those of the kitty protocol."""
    return tuple(FUNCTIONAL_KEYS.values())


def functional_key_name(code: int, final: str) -> str:
    """Return the name of the functional key with this code and final character, or the empty string."""
    return FUNCTIONAL_KEYS.get(f"{code}{final}", "")


def is_modifier_key(name: str) -> bool:
    """Return whether a functional key is Shift, Ctrl or one of their kind."""
    return name in MODIFIER_FUNCTIONAL_KEYS


def key_name_of(character: str) -> str:
    """Return the name of the key that types a character.

    The public `key_to_character` goes the other way, and fails on Unicode names that have a hyphen.
    """
    return _character_to_key(character)


def running_driver(app: App[Any]) -> Driver | None:
    """Return the app's driver, or None before the app runs.

    Screens ask the driver whether there is room for a frame. `App.driver_class` gives only its class.
    """
    return app._driver


def fatal_error(app: App[Any]) -> Exception | None:
    """Return the exception that ended the app, if one did.

    The crash report needs the exception itself. `App.run` prints a traceback and does not raise it.
    """
    return app._exception
