"""Window sizes, as columns and rows."""

SMALLEST_SIZE = (64, 20)
FULL_SIZE = (80, 24)
