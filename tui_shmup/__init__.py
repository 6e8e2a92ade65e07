"""The public API. Importing it does not load Textual."""
