"""A level being edited: its text, the edits that can be made to it, undo, saving and recovery."""
