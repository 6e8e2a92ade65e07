"""Reading level files and resolving them into a Level."""
