"""Talking to the terminal: the driver, key decoding, frame encoding and pacing."""
