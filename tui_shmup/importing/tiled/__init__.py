"""Reading a map made with the Tiled editor, and writing a level from it."""
