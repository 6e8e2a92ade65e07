"""The processes that run hosted games. They never speak SSH or hold the host key."""
