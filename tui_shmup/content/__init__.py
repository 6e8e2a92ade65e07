"""Levels, sprites and BulletML, read into frozen and validated data."""
