"""The simulation. It has no clock, no I/O and no mutable globals.

Start with `step.py`, which is one tick. Each folder imports only those listed before it: `state`, `movement`, `bodies`,
`collision`, `combat`, `patterns`, `rules`.
"""
