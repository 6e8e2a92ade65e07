"""SplitMix64: its whole state is one integer, and it gives the same numbers everywhere."""

MASK = (1 << 64) - 1


def next_random(state: int) -> tuple[int, float]:
    """Return the next state, and a number from 0 up to 1."""
    state = (state + 0x9E3779B97F4A7C15) & MASK
    bits = ((state ^ (state >> 30)) * 0xBF58476D1CE4E5B9) & MASK
    bits = ((bits ^ (bits >> 27)) * 0x94D049BB133111EB) & MASK
    return state, ((bits ^ (bits >> 31)) >> 11) / (1 << 53)
