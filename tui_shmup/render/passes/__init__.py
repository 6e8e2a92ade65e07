"""The drawing passes of one frame."""
