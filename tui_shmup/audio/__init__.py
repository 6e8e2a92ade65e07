"""Sound: from a game's events and a level's tunes to samples, for a device or a file. The simulation never sees it.

`soundtrack.py` decides what is heard. `notes.py`, `synth.py` and `tracks.py` turn a tune into samples, `mixer.py` adds
them up, and `speaker.py` plays the result through `device.py`.
"""
