"""Tune files: the notation for music and sound effects. docs/tunes.md describes it."""
