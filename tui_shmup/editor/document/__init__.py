"""A level's text and its file: changes, undo, saving and recovery."""
