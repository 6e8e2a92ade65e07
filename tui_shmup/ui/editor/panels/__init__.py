"""The widgets of the editor's screen. They show what they are given, and post messages about the mouse."""
