"""The `tui-shmup` command."""
