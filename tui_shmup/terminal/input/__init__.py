"""Turns the bytes that a terminal sends into Textual events: `splitter` makes tokens, and `decoder` events."""
