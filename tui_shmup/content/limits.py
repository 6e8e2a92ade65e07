"""Bounds on content and on what it can make the simulation do. All are far above real use."""

FILE_BYTES = 2_000_000
LEVEL_FILES = 500
NESTING = 32  # of tables, includes, prefabs and parents
LAYERS = 32
OUTLINE_POINTS = 4_000
COORDINATE = 1e9
SMALLEST_SIZE = 1e-6
SECONDS = 86_400
WHOLE_NUMBER = 1_000_000_000
POOL_SLOTS = 200_000  # prewarmed, in all pools together
WAVE_SPAWNS = 100_000
LIVE_ACTORS = 250_000

PATTERN_NESTING = 100  # of XML elements
EXPRESSION_TOKENS = 400
PATTERN_BULLETS = 20_000  # alive at once
PATTERN_STEPS = 100_000  # instructions in one tick, by one emitter and its bullets
PATTERN_DEPTH = 1_000  # unfinished actions inside one another
PATTERN_NUMBER = 1e12

REPLAY_BYTES = 32_000_000  # packed or unpacked
REPLAY_TICKS = 60 * SECONDS
REPLAY_STAGES = 100
