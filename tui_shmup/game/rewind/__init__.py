"""Going back to any earlier tick of a game."""
