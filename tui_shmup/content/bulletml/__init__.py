"""BulletML 0.21, read into frozen programs that the simulation runs."""
