"""What a level file may hold, and the Level that it becomes."""
