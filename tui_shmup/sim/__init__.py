"""The simulation. It has no clock, no I/O and no mutable globals."""
