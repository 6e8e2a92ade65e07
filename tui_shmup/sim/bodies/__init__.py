"""Dynamic bodies: what solids push back. `solver.py` is the way in."""
