"""Geometry in arrays, for many shapes at once. It agrees with the exact, pair-by-pair tests of the folder above."""
