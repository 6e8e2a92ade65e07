"""Parsing and validating TOML, with errors that name the line and the key."""
