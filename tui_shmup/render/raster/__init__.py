"""Pixels, the canvas that holds them, and the part of the world that it shows."""
