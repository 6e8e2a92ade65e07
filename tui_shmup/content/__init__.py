"""Levels, packs, sprites, BulletML and tunes, read into frozen and validated data."""
