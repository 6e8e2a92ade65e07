"""The course of a stage: waves, bosses, trigger zones, revival, and winning or losing."""
