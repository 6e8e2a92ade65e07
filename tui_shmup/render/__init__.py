"""Turns a game into a buffer of character cells.

Start at `renderer`. It runs the `passes`, which paste cached pictures from `art` onto a canvas of pixels from `raster`.
Then `output` converts the canvas to cells.
"""
