"""Tune files: the notation for music and sound effects. docs/sound.md describes it."""
