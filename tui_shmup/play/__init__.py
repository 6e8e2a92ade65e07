"""A run from its first tick to its result, with no widgets, clock, renderer or keyboard."""
