"""The debugger's model: what it records about a game, and the questions that it answers."""
