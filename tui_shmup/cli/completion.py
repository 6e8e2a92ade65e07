"""`tui-shmup completion`."""

import click
from click.shell_completion import get_completion_class


@click.command(
    epilog="""\b
To use it, add one line to the shell's start-up file:
  ~/.bashrc                   eval "$(tui-shmup completion bash)"
  ~/.zshrc, after compinit    eval "$(tui-shmup completion zsh)"
  ~/.config/fish/config.fish  tui-shmup completion fish | source"""
)
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print a script for Tab completion in a shell."""
    script = get_completion_class(shell)
    assert script
    click.echo(script(context.find_root().command, {}, "tui-shmup", "_TUI_SHMUP_COMPLETE").source())
