"""A run from its first tick to its result, with no widgets, clock, renderer or keyboard.

A `Session` takes one `InputSource` for each pilot and a `TimePolicy`, and is told how much time has passed. The screen,
the debugger and the stores follow it as `SessionObserver`s, so it depends on none of them.

`modes` makes runs, `sessions` plays them, and `live` shares them. The other modules store and continue them.
"""
