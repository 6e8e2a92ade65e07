"""The level editor's app and screens."""
