"""Turns a game into a buffer of character cells."""
