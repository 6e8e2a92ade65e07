"""The `tui-shmup` command."""

import gc
import importlib
import io
import keyword
import os
import sys
from typing import Any

import click

from tui_shmup.content.errors import ContentError, printable, suggestion

# Each is a function in the module of its name, imported only when needed.
_COMMANDS = (
    *("play", "sim", "levels", "check", "edit", "new", "pattern", "replay"),
    *("import", "pack", "export", "schema"),
    *("serve", "host", "scores", "doctor", "completion"),
)
_EPILOG = """\b
Examples:
  tui-shmup                        the campaign and every other mode
  tui-shmup play lesson --debug    watch collisions become damage
  tui-shmup new mine               then: tui-shmup edit mine/stage.toml

Set TUI_SHMUP_HOME to keep all settings, scores and replays in one folder. The exit status is 1 for bad input or a
failed check, and 2 for wrong usage."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        name = f"{cmd_name}_" if keyword.iskeyword(cmd_name) else cmd_name
        command: click.Command = getattr(importlib.import_module(f"tui_shmup.cli.{name}"), name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in _COMMANDS and not args[0].startswith("-") and not ctx.resilient_parsing:
            ctx.fail(printable(f"No such command {args[0]!r}; {suggestion(args[0], _COMMANDS)}"))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread a core, and never use them
        if isinstance(sys.stdout, io.TextIOWrapper):  # a pipe on Windows lacks most letters that a name may have
            sys.stdout.reconfigure(errors="backslashreplace")
        gc.disable()  # start-up makes many objects and next to no garbage
        try:
            return super().invoke(ctx)
        except ContentError as error:
            click.echo(error, err=True)
        except OSError as error:
            if error.filename is None:
                raise
            click.echo(printable(f"{error.filename}: {error.strerror}"), err=True)
        finally:
            gc.enable()
        raise click.exceptions.Exit(1)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    epilog=_EPILOG,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 120},
)
@click.version_option(package_name="tui-shmup", message="%(package)s %(version)s")
@click.option("--kiosk", is_flag=True, help="For a public machine: the player can read, write or name no file.")
@click.pass_context
def main(context: click.Context, kiosk: bool) -> None:
    """A shoot-'em-up for the terminal. With no command, it opens the title screen."""
    if kiosk and context.invoked_subcommand:
        raise click.UsageError("--kiosk opens the title screen and takes no command.")
    if context.invoked_subcommand not in (None, "play"):  # those two turn it on after their first frame
        gc.enable()
    if context.invoked_subcommand is None:
        from tui_shmup.cli.title import open_title

        open_title(kiosk=kiosk)
