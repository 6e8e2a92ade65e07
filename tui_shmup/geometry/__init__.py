"""Shapes and contact tests, in arithmetic that gives the same bits on every machine."""
