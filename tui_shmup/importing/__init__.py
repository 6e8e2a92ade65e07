"""Turning a Tiled map or a picture into the text of a level file."""
