"""A pilot with a player's limits: it sees only the screen, reacts late, and has only the keys."""
