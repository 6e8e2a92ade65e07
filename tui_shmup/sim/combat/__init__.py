"""Weapons, hits, HP and score."""
