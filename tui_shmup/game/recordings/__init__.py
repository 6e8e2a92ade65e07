"""A run as data: what a game records, and the forms in which that is stored and sent."""
