"""Turning a replay into a GIF, a PNG, an asciinema cast or a WAV."""
