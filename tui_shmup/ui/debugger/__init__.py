"""Panels that show the engine at work."""
