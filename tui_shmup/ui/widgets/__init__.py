"""Widgets and styles that any screen may use. None knows which app it is in."""
