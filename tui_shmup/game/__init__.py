"""The Game object, and everything that reads or records one."""
