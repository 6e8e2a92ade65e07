"""Turning a replay into a GIF, a PNG or an asciinema cast."""
